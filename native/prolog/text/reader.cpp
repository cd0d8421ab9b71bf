// Builds a term from tokens by operator precedence, without recursion. Operators wait on a stack
// until one of higher priority, or the end of the operand, reduces them.
#include "prolog/text/reader.hpp"

#include "prolog/order.hpp"
#include "prolog/text/lexer.hpp"
#include "prolog/text/notation.hpp"
#include "prolog/walk.hpp"

namespace ariane::prolog {

namespace {

class Parser {
 public:
  Parser(Machine& m, const std::vector<Token>& tokens, Reading& reading)
      : m_(m),
        table_(m.extension<Notation>().operators()),
        token_(tokens.data()),
        reading_(reading) {}

  // Returns the token at fault, or null.
  const Token* parse() {
    for (open(kClause); !brackets_.empty(); ++token_) {
      if (!(ends_operand() ? close_operand() : term_ ? operation() : operand())) return token_;
    }
    reading_.term = term_;
    while (!variables_.empty()) {
      const auto [binding, is_repeated] = variables_.pop();
      reading_.names = m_.make_list({&binding, 1}, reading_.names);
      if (!is_repeated) reading_.singletons = m_.make_list({&binding, 1}, reading_.singletons);
    }
    return nullptr;
  }

 private:
  enum Inside { kClause, kArguments, kItems, kTail, kParentheses, kBraces, kPairs };
  static constexpr char kClosers[] = {Token::kFullStop, ')', ']', ']', ')', '}', '}'};

  struct Bracket {
    Inside inside;
    Word name;  // of a compound, or a dict's tag
    size_t first_item, first_waiting;
  };
  struct Waiting {
    Word name, left;  // `left` is 0 for a prefix operator
    int priority, right;
  };
  struct Variable {
    Word binding;
    bool is_repeated;
  };

  bool fail(Word problem) { return reading_.problem = problem, false; }
  bool fail(const char* problem) { return fail(m_.intern(problem)); }
  bool found(Word term, int priority = 0) { return term_ = term, priority_ = priority, true; }
  bool has_waiting() { return waiting_.size() > brackets_.top().first_waiting; }
  bool is_next(char kind) const { return token_[1].kind == kind && token_[1].start == token_->end; }
  static bool is_name(const Token& token) {
    return token.kind == Token::kName || token.kind == Token::kQuotedName;
  }
  static bool is_closer(char kind) {
    return kind == ')' || kind == ']' || kind == '}' || kind == Token::kFullStop ||
           kind == Token::kEndOfFile;
  }

  bool ends_operand() {
    const Inside inside = brackets_.top().inside;
    if (token_->kind == '|') return inside == kItems || inside == kTail;
    if (token_->kind != ',') return is_closer(token_->kind);
    return inside != kClause && inside != kParentheses && inside != kBraces;
  }

  bool open(Inside inside, Word name = 0) {
    brackets_.push({inside, name, items_.size(), waiting_.size()});
    return true;
  }

  bool operand() {
    const Word value = token_->value;
    switch (token_->kind) {
      case Token::kNumber:
      case Token::kText:
        return found(value);
      case Token::kVariable:
        return is_next('{') ? open_dict(variable(value)) : found(variable(value));
      case Token::kFault:
        return fail(value);
      case '(':
        return open(kParentheses);
      case '[':
        return token_[1].kind == ']' ? (++token_, name(atom::kNil)) : open(kItems);
      case '{':
        return token_[1].kind == '}' ? (++token_, name(m_.intern("{}"))) : open(kBraces);
      case ',':
      case '|':
        return drop_operand() ? operation() : fail("quoted_punctuation");
    }
    if (token_->kind == Token::kQuotedName) return is_next('{') ? open_dict(value) : name(value);
    if (value == atom::kMinus && is_next(Token::kNumber))
      return found(negated(m_, (++token_)->value));
    if (is_next('(')) return name(value);
    const Operators& as = table_.of(value);
    if (is_next('{') && (!as.prefix || starts_pair(token_ + 2))) return open_dict(value);
    if (as.prefix) return waiting_.push({value, 0, as.prefix.priority, as.prefix.right}), true;
    return as.infix && follows_atom(as.infix) && drop_operand() ? operation() : found(value);
  }

  bool name(Word atom) { return is_next('(') ? (++token_, open(kArguments, atom)) : found(atom); }

  Word variable(Word name) {
    if (name == m_.atoms.character('_')) return m_.new_variable();
    size_t& number = numbers_[name];
    if (!number) variables_.push({m_.make(atom::kEqual, {name, m_.new_variable()}), false});
    Variable& known = *(&variables_.top() - (number ? variables_.size() - number : 0));
    known.is_repeated = number != 0;
    if (!number) number = variables_.size();
    return argument(known.binding, 1);
  }

  // Whether an infix operator that follows another operator is meant as one, as in `- = x`.
  bool follows_atom(const Operator& infix) {
    const Token& next = token_[1];
    if (!has_waiting() || is_closer(next.kind) || next.kind == ',' || next.kind == '|')
      return false;
    const bool is_compound =
        next.kind == Token::kName && token_[2].kind == '(' && token_[2].start == next.end;
    return infix.left > waiting_.top().priority || next.kind != Token::kName || is_compound ||
           !table_.of(next.value).infix;
  }

  // The newest prefix operator was an atom after all, or the newest infix one was postfix.
  bool drop_operand() {
    if (!has_waiting()) return false;
    const Waiting last = waiting_.top();
    const int postfix = table_.of(last.name).postfix.priority;
    if (last.left && !postfix) return false;
    waiting_.pop();
    return last.left ? found(m_.make(last.name, {last.left}), postfix) : found(last.name);
  }

  bool operation() {
    const Word name = token_->value;
    if (token_->kind == Token::kFault) return fail(name);
    const bool is_mark = token_->kind == ',' || token_->kind == '|';
    if (!is_mark && !is_name(*token_)) return fail("operator_expected");
    const Operators& as = table_.of(name);
    const Operator& used = as.infix ? as.infix : as.postfix;
    if (!used) return fail("operator_expected");
    if (!reduce(used.left)) return false;
    if (priority_ > used.left) return fail("operator_clash");
    if (!as.infix) return found(m_.make(name, {term_}), used.priority);
    reading_.has_dots |= name == m_.atoms.character('.');
    waiting_.push({name, std::exchange(term_, 0), used.priority, used.right});
    return true;
  }

  // Applies the waiting operators of priority up to `limit`.
  bool reduce(int limit) {
    while (has_waiting() && waiting_.top().priority <= limit) {
      const auto [name, left, priority, right] = waiting_.pop();
      if (priority_ > right) return fail("operator_clash");
      found(left ? m_.make(name, {left, term_}) : m_.make(name, {term_}), priority);
    }
    return true;
  }

  bool close_operand() {
    Bracket& bracket = brackets_.top();
    const char kind = token_->kind;
    const bool is_empty = !term_ && !has_waiting() && items_.size() == bracket.first_item;
    if (is_empty && kind == ')' && bracket.inside == kArguments) return close_bracket();
    if (!term_ && !drop_operand()) return lack_operand();
    if (!reduce(1200)) return false;
    items_.push(std::exchange(term_, 0));
    if (kind == kClosers[bracket.inside]) return close_bracket();
    if (kind == Token::kEndOfFile) return fail("end_of_file");
    if (is_closer(kind))
      return fail(kind == Token::kFullStop ? "operator_expected" : "cannot_start_term");
    if (bracket.inside == kTail) return fail("list_rest");
    if (kind == '|') bracket.inside = kTail;
    return bracket.inside != kPairs || dict_key();
  }

  bool lack_operand() {
    const char kind = token_->kind;
    if (kind == Token::kEndOfFile) return fail("end_of_file");
    if (kind == ',' || kind == '|') return fail("quoted_punctuation");
    if (!has_waiting())
      return fail(kind == Token::kFullStop ? "end_of_clause" : "cannot_start_term");
    const Word name = waiting_.top().name;
    if (name != atom::kComma && name != atom::kBar) return fail("operator_balance");
    return fail(m_.make("punct", {name, m_.atoms.character(uint32_t(kind))}));
  }

  bool close_bracket() {
    const auto [inside, name, first_item, _] = brackets_.pop();
    const size_t count = items_.size() - first_item;
    const std::span<Word> items(count ? &items_.top() + 1 - count : nullptr, count);
    for (size_t i = 0; i < count; ++i) items_.pop();
    if (inside == kPairs) return close_dict(name, items);
    if (inside == kItems) return found(m_.make_list(items));
    if (inside == kTail) return found(m_.make_list(items.first(count - 1), items.back()));
    if (inside == kBraces) return found(m_.make("{}", {items[0]}));
    if (inside != kArguments) return found(items[0]);
    found(m_.new_compound(name, count));
    std::ranges::copy(items, arguments(term_));
    return true;
  }

  static bool is_key(const Token& token) {
    return is_name(token) || (token.kind == Token::kNumber && is_int(token.value));
  }
  static bool starts_pair(const Token* first) {
    return is_key(*first) && first[1].kind == Token::kName && first[1].value == atom::kColon;
  }

  bool open_dict(Word tag) {
    ++token_, open(kPairs, tag);
    return token_[1].kind == '}' ? (++token_, close_bracket()) : dict_key();
  }

  bool dict_key() {
    const bool is_negative = (++token_)->value == atom::kMinus && is_next(Token::kNumber);
    token_ += is_negative;
    if (!starts_pair(token_)) return fail(is_key(*token_) ? "colon_expected" : "key_expected");
    items_.push(is_negative ? negated(m_, token_->value) : token_->value);
    return ++token_, true;
  }

  bool close_dict(Word tag, std::span<const Word> items) {
    std::vector<std::pair<Word, Word>> pairs;
    for (size_t i = 0; i < items.size(); i += 2) pairs.emplace_back(items[i], items[i + 1]);
    std::ranges::sort(
        pairs, [this](auto a, auto b) { return compare_terms(m_.atoms, a.first, b.first) < 0; });
    found(m_.new_compound(atom::kDict, 1 + items.size()));
    Word* cell = arguments(term_);
    *cell = tag;
    for (size_t i = 0; i < pairs.size(); ++i) *++cell = pairs[i].second, *++cell = pairs[i].first;
    const auto twice = std::ranges::adjacent_find(pairs, {}, &std::pair<Word, Word>::first);
    return twice == pairs.end() || fail(m_.make("duplicate_key", {twice->first}));
  }

  Machine& m_;
  OperatorTable& table_;
  const Token* token_;
  Reading& reading_;
  // The operand just read, or 0 where one is expected.
  Word term_ = 0;
  int priority_ = 0;
  SmallStack<Bracket> brackets_;
  SmallStack<Waiting> waiting_;
  SmallStack<Word> items_;
  SmallStack<Variable> variables_;
  WordMap<size_t> numbers_;  // positions in `variables_`, from 1
};

// Where the first line that ends in a full stop ends, or 0.
size_t end_of_clause_in(std::string_view text) {
  for (size_t dot = text.find('.'); dot != text.npos; dot = text.find('.', dot + 1)) {
    const size_t after = text.find_first_not_of(" \t\r", dot + 1);
    if (after == text.npos || (text[after] != '\n' && text[after] != '%')) continue;
    return text.find('\n', after) + 1;
  }
  return 0;
}

// Returns the first cause of an error, which may not be the token where parsing stopped. A quote
// that runs over the end of its clause must not swallow the next clauses, so `end` may move back.
const Token& diagnose(Machine& m, std::string_view text, const std::vector<Token>& tokens,
                      const Token& stop, Word& problem, size_t& end) {
  Notation& notation = m.extension<Notation>();
  for (const Token& token : tokens) {
    const std::string_view spelt = text.substr(token.start, token.end - token.start);
    if (spelt.find_first_of("'\"`") == 0 && &token <= &stop) {
      const bool is_unclosed = spelt.size() == 1;
      const size_t length = end_of_clause_in(is_unclosed ? text.substr(token.start) : spelt);
      if (length) end = token.start + length;
      if (is_unclosed) return problem = token.value, token;
      if (length)
        return problem = m.make("end_of_clause_in_quoted", {m.intern(spelt.substr(0, 1))}), token;
    }
    const bool is_word = token.kind == Token::kName || token.kind == Token::kVariable;
    if (!is_word || notation.operators().of(token.value)) continue;
    for (size_t at = 0, start = 0; at < spelt.size(); start = at) {
      const uint32_t code = next_code(spelt, at);
      if (code < 0x80 ||
          m.atoms.text(notation.lookalikes).find(spelt.substr(start, at - start)) == text.npos)
        continue;
      return problem = m.make("look_alike", {m.atoms.character(code), problem}), token;
    }
  }
  return stop;
}

}  // namespace

Reading read_clause(Machine& m, Stream& stream, bool needs_full_stop) {
  std::vector<Token> tokens = Lexer(m, stream).clause();
  Reading reading;
  size_t end = tokens.back().end;
  stream.next = tokens[0].start;
  if (tokens[0].kind != Token::kEndOfFile) {
    if (!needs_full_stop) tokens.back().kind = Token::kFullStop;
    if (const Token* stop = Parser(m, tokens, reading).parse()) {
      stream.next = diagnose(m, stream.buffer, tokens, *stop, reading.problem, end).start;
    }
  }
  reading.position = stream.position_term(m);
  stream.next = end;
  return reading;
}

}  // namespace ariane::prolog
