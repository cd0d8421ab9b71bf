// A stack holds what is left to write: terms, each with the priority allowed at its place and its
// depth, and the punctuation between them. A space goes between two tokens only if they would
// otherwise read as one.
#include "prolog/text/writer.hpp"

#include "prolog/text/notation.hpp"
#include "prolog/text/streams.hpp"
#include "prolog/walk.hpp"

namespace ariane::prolog {

namespace {

constexpr size_t kStepsBeforeCycleCheck = 2000;

bool is_printable(uint32_t code) { return code < 0x7F ? code >= ' ' : unicode::is_printable(code); }

// Whether the text is one token that starts with a character of the class `first`.
bool is_token(std::string_view text, Syntax first) {
  for (size_t at = 0; at < text.size();) {
    const bool is_first = at == 0;
    const uint32_t code = next_code(text, at);
    const Syntax kind = syntax_of(code);
    if (is_first || first == Syntax::kSymbol ? kind != first : !is_alphanumeric(kind)) return false;
    if (!is_printable(code)) return false;
  }
  return !text.empty();
}

bool needs_quotes(std::string_view name) {
  if (is_token(name, Syntax::kSmall) || name == "!" || name == ";" || name == "{}") return false;
  return !is_token(name, Syntax::kSymbol) || name == "." || name.starts_with("/*");
}

void append_quoted(std::string& out, std::string_view text, char quote, bool escapes) {
  out += quote;
  for (size_t at = 0, start = 0; at < text.size(); start = at) {
    const uint32_t code = next_code(text, at);
    if (text[start] == quote) out += escapes ? '\\' : quote;
    if (code == '\\' && escapes) out += '\\';
    if (is_printable(code) || !escapes) {
      out.append(text, start, at - start);
    } else if (code >= '\a' && code <= '\r') {
      out += {'\\', "abtnvfr"[code - '\a']};
    } else {
      char room[16];
      out.append(room, size_t(std::snprintf(room, sizeof room, "\\x%X\\", unsigned{code})));
    }
  }
  out += quote;
}

bool would_join(uint32_t before, uint32_t after) {
  const Syntax left = syntax_of(before), right = syntax_of(after);
  if (is_alphanumeric(left))
    return is_alphanumeric(right) || (after == '\'' && left == Syntax::kDigit);
  if (left == Syntax::kSymbol) return right == Syntax::kSymbol;
  return before == after && (before == '\'' || before == '"');
}

class Writer {
 public:
  Writer(Machine& m, std::string& out, const Style& style)
      : m_(m),
        out_(out),
        style_(style),
        table_(m.extension<Notation>().operators()),
        names_(m, {&style.names, 1}) {
    if (!style.portray) return;
    const Predicate* hook = m.database.find(m.predicate("user", "portray", 1));
    portrays_ = hook && (hook->clauses.size() || hook->native);
  }

  // Gives up, returning false, if the term is cyclic and has no limit on its depth.
  bool write(Word whole) {
    const Handles kept(m_, {&whole, 1});
    index_names();
    push(style_.operand ? kOperand : kArgument, whole, style_.priority, 1);
    for (size_t steps = 0; !tasks_.empty();) {
      if (++steps == kStepsBeforeCycleCheck && !style_.max_depth && is_cyclic(kept[0]))
        return false;
      const Task task = tasks_.pop();
      const Word term = deref(m_.handles.back());
      m_.handles.pop_back();
      switch (task.role) {
        case kMark:
          mark(static_cast<char>(task.priority));
          break;
        case kInfix:
          infix(term);
          break;
        case kPostfix:
          name(term);
          break;
        case kKey:
          subterm(term, task), token(":"), prefix_ = atom::kColon;
          break;
        case kRest:
          rest_of_list(term, task.depth);
          break;
        default:
          subterm(term, task);
      }
    }
    return true;
  }

 private:
  enum Role { kArgument, kOperand, kMark, kInfix, kPostfix, kKey, kRest };
  // Its term is among the machine's handles, where portray/1 cannot lose it.
  struct Task {
    Role role;
    int priority;
    int64_t depth;
  };

  void push(Role role, Word term, int priority = 0, int64_t depth = 0) {
    m_.handles.push_back(term);
    tasks_.push({role, priority, depth});
  }
  void push_mark(char punctuation) { push(kMark, atom::kNil, punctuation); }
  bool is_too_deep(int64_t depth) const { return style_.max_depth && depth > style_.max_depth; }

  void index_names() {
    by_variable_ = {}, indexed_at_ = m_.collections;
    for (Word list = deref(names_[0]); is_list(list); list = argument(list, 1)) {
      const Word variable = argument(argument(list, 0), 1);
      if (is_var(variable) && !by_variable_.find(variable)) {
        by_variable_[variable] = argument(argument(list, 0), 0);
      }
    }
  }

  // Returns whether a space had to go before it.
  bool token(std::string_view text) {
    if (text.empty()) return false;
    size_t at = 0;
    const uint32_t first = next_code(text, at);
    bool is_spaced = last_ != ' ' && would_join(last_, first);
    if (const Word prefix = std::exchange(prefix_, 0)) {
      is_spaced |= first == '(' || (first == '{' && prefix != atom::kColon) ||
                   (prefix == atom::kMinus && syntax_of(first) == Syntax::kDigit);
    }
    if (is_spaced) out_ += ' ';
    out_ += text;
    last_ = next_code(text, at = previous_start(text, text.size()));
    return is_spaced;
  }

  void mark(char punctuation) {
    out_ += punctuation, last_ = ' ', prefix_ = 0;
    if (punctuation == ',' && style_.spacing) out_ += ' ';
  }

  bool quoted(std::string_view text, char quote) {
    piece_.clear();
    append_quoted(piece_, text, quote, !style_.no_escapes);
    return token(piece_);
  }

  bool name(Word atom) {
    const std::string_view text = is_barrier(atom) ? "$choice_point" : m_.atoms.text(atom);
    const bool is_bare = !style_.quoted || atom == atom::kNil || !needs_quotes(text);
    return is_bare ? token(text) : quoted(text, '\'');
  }

  void infix(Word atom) {
    if (atom == atom::kComma) return mark(',');
    if (atom == atom::kBar) return mark('|'), void(style_.spacing && (mark(' '), true));
    if (m_.atoms.text(atom) == ".") return void(token("."));
    if (name(atom)) mark(' ');
  }

  void atomic(Word term) {
    piece_.clear();
    if (is_atom(term)) {
      m_.atoms.is_blob(term) ? void(token(m_.atoms.text(term))) : void(name(term));
    } else if (is_box(term, kString)) {
      style_.quoted ? quoted(box_bytes(term), '"') : token(box_bytes(term));
    } else if (!is_var(term)) {
      append_number(m_, piece_, term), token(piece_);
    } else if (const Word* given = by_variable_.find(term)) {
      token(*TextArgument(m_, *given));
    } else {
      token('_' + std::to_string(m_.heap_position(term)));
    }
  }

  void subterm(Word term, const Task& task) {
    if (is_too_deep(task.depth)) return void(token("..."));
    if (portrays_ && !is_var(term)) {
      const Handles kept(m_, {&term, 1});
      const auto text =
          captured_output(m_, m_.make(atom::kColon, {atom::kUser, m_.make("portray", {term})}));
      if (indexed_at_ != m_.collections) index_names();
      if (text) return void(token(*text));
      term = kept[0];
    }
    if (is_compound(term)) return compound(term, task.priority, task.depth + 1);
    if (task.role != kOperand || !is_atom(term) || !table_.of(term)) return atomic(term);
    token("("), name(term), mark(')');
  }

  // `depth` is that of its arguments.
  void compound(Word term, int allowed, int64_t depth) {
    const Word atom = functor_name(functor_of(term));
    const std::string_view text = m_.atoms.text(atom);
    const size_t arity = arity_of(term);
    if (is_list(term) && !style_.no_lists && !style_.dotlists) return token("["), item(term, depth);
    if (arity == 1 && text.starts_with('$') && special(text, argument(term, 0))) return;
    if (arity == 1 && text == "{}" && !style_.no_braces) {
      return token("{"), push_mark('}'), push(kArgument, argument(term, 0), 1200, depth);
    }
    if (is_dict(term)) return dict(term, depth);
    if (!style_.ignore_ops && operation(term, atom, allowed, depth)) return;
    is_list(term) && style_.dotlists ? token(".") : name(atom);
    mark('('), push_mark(')');
    for (size_t i = arity; i-- > 0;) {
      push(kArgument, argument(term, i), 999, depth);
      if (i) push_mark(',');
    }
  }

  // Each item lies one level deeper than the one before, so that `max_depth` cuts lists.
  void item(Word list, int64_t depth) {
    push(kRest, argument(list, 1), 0, depth + 1), push(kArgument, argument(list, 0), 999, depth);
  }

  void rest_of_list(Word rest, int64_t depth) {
    if (rest == atom::kNil) return mark(']');
    if (is_list(rest) && !is_too_deep(depth)) return mark(','), item(rest, depth);
    mark('|'), push_mark(']'), push(kArgument, rest, 999, depth);
  }

  bool special(std::string_view functor, Word value) {
    piece_.clear();
    if (functor == "$stream" && is_int(value)) {
      append_number(m_, piece_ = "<stream>(0x", value, 16), piece_ += ')';
    } else if (functor != "$VAR" || !style_.numbervars) {
      return false;
    } else if (is_int(value) && int_value(value) < 0) {
      piece_ = "S_" + std::to_string(-int_value(value));
    } else if (is_int(value)) {
      piece_ = static_cast<char>('A' + int_value(value) % 26);
      if (int_value(value) >= 26) piece_ += std::to_string(int_value(value) / 26);
    } else if (is_atom(value) && is_token(m_.atoms.text(value), Syntax::kCapital)) {
      piece_ = m_.atoms.text(value);
    }
    return token(piece_), !piece_.empty();
  }

  void dict(Word term, int64_t depth) {
    push_mark('}');
    for (size_t i = arity_of(term) - 1; i > 0; i -= 2) {
      push(kArgument, argument(term, i - 1), 999, depth), push(kKey, argument(term, i), 0, depth);
      if (i > 2) push_mark(',');
    }
    push_mark('{'), push(kArgument, argument(term, 0), 0, depth);
  }

  // Beside a number or a symbol, a dot would read as a part of it or as a full stop.
  bool fits_dot(Word term) {
    return std::ranges::none_of(std::span(arguments(term), arity_of(term)), [&](const Word& cell) {
      const Word side = deref(cell);
      if (!is_compound(side) && !is_atom(side)) return is_number(side);
      const std::string_view text = m_.atoms.text(functor_of(side));
      return is_token(text, Syntax::kSymbol) && (text != "." || &cell != arguments(term));
    });
  }

  bool operation(Word term, Word atom, int allowed, int64_t depth) {
    const size_t arity = arity_of(term);
    const Operators& as = table_.of(atom);
    const Operator& used = arity == 2 ? as.infix : as.prefix ? as.prefix : as.postfix;
    if (!used || arity < 1 || arity > 2) return false;
    if (m_.atoms.text(atom) == "." && !fits_dot(term)) return false;
    if (used.priority > allowed) token("("), push_mark(')');
    if (arity == 2 || as.prefix) push(kOperand, argument(term, arity - 1), used.right, depth);
    if (arity == 1 && as.prefix) return name(atom), prefix_ = atom, true;
    push(arity == 2 ? kInfix : kPostfix, atom), push(kOperand, argument(term, 0), used.left, depth);
    return true;
  }

  Machine& m_;
  std::string& out_;
  const Style& style_;
  OperatorTable& table_;
  const Handles names_;
  WordMap<Word> by_variable_;
  size_t indexed_at_ = 0;
  bool portrays_ = false;
  SmallStack<Task> tasks_;
  std::string piece_;
  uint32_t last_ = ' ';
  // The prefix operator just written, if any.
  Word prefix_ = 0;
};

}  // namespace

void append_written(Machine& m, std::string& text, Word term, const Style& style) {
  const size_t start = text.size();
  const Word roots[] = {term, style.names};
  const Handles kept(m, roots);
  if (Writer(m, text, style).write(term)) return;
  text.resize(start);
  Style finite = style;
  finite.numbervars = true, finite.names = kept[1];
  Writer(m, text, finite).write(ask_host(m, "as_equations", {kept[0]}));
}

}  // namespace ariane::prolog
