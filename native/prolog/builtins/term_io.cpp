// Terms in and out, and the primitives under boot/term_io.pl, prolog/notation.py and the loader.
#include "prolog/text/lexer.hpp"
#include "prolog/text/notation.hpp"
#include "prolog/text/reader.hpp"
#include "prolog/text/writer.hpp"

namespace ariane::prolog {

namespace {

using enum Builtin::Kind;

template <const Style& kStyle, bool kEndsLine = false>
bool write(Machine& m, Word* args) {
  const Word named = output_of(m, args, 1).term(m);
  const Handles kept(m, {&named, 1});
  std::string text;
  append_written(m, text, args[m.current->arity - 1], kStyle);
  if (kEndsLine) text += '\n';
  return m.extension<Streams>().find(kept[0]).write(m, text), true;  // portray/1 may have closed it
}

// '$term_text'(+Term, +Settings, +Form, -Text). The settings are the fields of Style, as a list of
// Name(Value), in which the last of a name wins.
bool term_text(Machine& m, Word* args) {
  Style style;
  for (const Word setting : list_argument(m, args[1])) {
    const Word value = argument(compound_argument(m, setting), 0);
    const bool is_on = value == atom::kTrue;
    // clang-format off
    switch (m.atoms.prefix(functor_of(setting))) {
      case key("quoted"): style.quoted = is_on; break;
      case key("numbervars"): style.numbervars = is_on; break;
      case key("portray"): style.portray = is_on; break;
      case key("ignore_ops"): style.ignore_ops = is_on; break;
      case key("spacing"): style.spacing = is_on; break;
      case key("no_lists"): style.no_lists = is_on; break;
      case key("dotlists"): style.dotlists = is_on; break;
      case key("no_braces"): style.no_braces = is_on; break;
      case key("no_escapes"): style.no_escapes = is_on; break;
      case key("operand"): style.operand = is_on; break;
      case key("max_depth"): style.max_depth = integer_argument(m, value); break;
      case key("priority"): style.priority = static_cast<int>(integer_argument(m, value)); break;
      case key("names"): style.names = value; break;
    }
    // clang-format on
  }
  const Word form = key_of(m, args[2]);
  const Handles result(m, {args + 3, 1});
  std::string text;
  append_written(m, text, args[0], style);
  return m.unify(result[0], make_text(m, text, form));
}

// `term(Term, Position, Names, Singletons, HasDots)`, `fault(Problem, Position)` or
// `end(Position)`.
Word outcome(Machine& m, const Reading& r) {
  if (r.problem) return m.make("fault", {r.problem, r.position});
  if (!r.term) return m.make("end", {r.position});
  return m.make("term", {r.term, r.position, r.names, r.singletons, make_int(r.has_dots)});
}

// '$read'(+Stream, +NeedsFullStop, -Outcome)
bool read(Machine& m, Word* args) {
  Stream& stream = input_of(m, args, 2);
  const Reading reading = read_clause(m, stream, deref(args[1]) == atom::kTrue);
  if (!reading.term && !reading.problem) stream.reach_end(m);
  return m.unify(args[2], outcome(m, reading));
}

// '$read_text'(+Text, -Outcome)
bool read_text(Machine& m, Word* args) {
  Stream stream;
  stream.buffer = *TextArgument(m, args[0], Spelling::kAny);
  return m.unify(args[1], outcome(m, read_clause(m, stream, false)));
}

// '$clause_text'(+Stream, -Text-IsComplete) takes the next clause without parsing it.
bool clause_text(Machine& m, Word* args) {
  Stream& stream = input_of(m, args, 1);
  const std::vector<Token> tokens = Lexer(m, stream).clause();
  const bool is_complete = tokens.back().kind == Token::kFullStop &&
                           std::ranges::none_of(tokens, [&](const Token& token) {
                             return token.kind == Token::kFault &&
                                    has_functor(token.value, m.intern("end_of_file_in_quoted"), 1);
                           });
  const size_t start = tokens[0].start, end = stream.next = tokens.back().end;
  return m.unify(args[1],
                 m.make(atom::kMinus, {stream.string(m, start, end), make_int(is_complete)}));
}

// '$load'(+Stream, +Module, +Source, +Wanted, -Outcome) adds clauses until it reads something that
// needs the loader. `Wanted` is `clauses`, or a fact: only ground facts of its predicate are added.
bool load(Machine& m, Word* args) {
  Module& module = m.database.module(atom_argument(m, args[1]));
  const Word wanted = deref(args[3]), grammar = m.intern("-->"), single_sided = m.intern("=>");
  for (Word* const heap_top = m.heap_top;; m.heap_top = heap_top) {
    const Reading r = read_clause(m, input_of(m, args, 4), true);
    const bool is_wanted =
        r.term && is_callable(r.term) && !r.has_dots &&
        (is_compound(wanted)
             ? functor_of(r.term) == functor_of(wanted) && r.names == atom::kNil
             : !has_functor(r.term, atom::kNeck, 1) && !has_functor(r.term, grammar, 2) &&
                   !has_functor(r.term, single_sided, 2));
    if (!is_wanted) return m.unify(args[4], outcome(m, r));
    Clause& clause = m.add_clause(r.term, &module, true, true, nullptr);
    clause.source = static_cast<int>(integer_argument(m, args[2]));
    clause.line = static_cast<int>(int_value(argument(r.position, 1)));
  }
}

Word lasting_atom(Machine& m, Word term) { return m.atoms.keep(atom_argument(m, term)); }

// '$notation'(+Setting, ?New, -Old) leaves the setting as it is if `New` is unbound.
bool swap_setting(Machine& m, Word* args) {
  Notation& notation = m.extension<Notation>();
  const Word name = key_of(m, args[0]);
  Word& setting = name == key("double_quotes") ? notation.double_quotes
                  : name == key("back_quotes") ? notation.back_quotes
                  : name == key("lookalikes")  ? notation.lookalikes
                                               : notation.module;
  return m.unify(
      args[2], is_var(deref(args[1])) ? setting : std::exchange(setting, lasting_atom(m, args[1])));
}

// '$define_operators'(+Module, +Priority, +Kind, +Names), which have been checked.
bool define_operators(Machine& m, Word* args) {
  OperatorTable& table = m.extension<Notation>().tables[lasting_atom(m, args[0])];
  const auto priority = static_cast<int>(integer_argument(m, args[1]));
  const Word kind = lasting_atom(m, args[2]);
  const std::string_view shape = m.atoms.text(kind);
  for (const Word name : list_argument(m, args[3])) {
    Operators& as = table[lasting_atom(m, name)];
    (shape.size() == 3        ? as.infix
     : shape.starts_with('f') ? as.prefix
                              : as.postfix) = {priority, priority - !shape.starts_with('y'),
                                               priority - !shape.ends_with('y'), kind};
  }
  return true;
}

// '$copy_operators'(+From, +To)
bool copy_operators(Machine& m, Word* args) {
  auto& tables = m.extension<Notation>().tables;
  tables[lasting_atom(m, args[1])] = tables[lasting_atom(m, args[0])];
  return true;
}

// '$operators'(?Name, -Operators), as `op(Priority, Kind, Name)`.
bool operators(Machine& m, Word* args) {
  std::vector<Word> found;
  const auto add = [&](Word name, const Operators& as) {
    for (const Operator& op : {as.prefix, as.infix, as.postfix}) {
      if (op) found.push_back(m.make("op", {make_int(op.priority), op.kind, name}));
    }
  };
  OperatorTable& table = m.extension<Notation>().operators();
  const Word name = deref(args[0]);
  is_var(name) ? table.each(add) : add(name, table.of(name));
  return m.unify(args[1], m.make_list(found));
}

const Builtins table{
    {"write", 1, write<kWrite>, kCalled},
    {"write", 2, write<kWrite>, kCalled},
    {"writeln", 1, write<kWrite, true>, kCalled},
    {"writeln", 2, write<kWrite, true>, kCalled},
    {"writeq", 1, write<kWriteq>, kCalled},
    {"writeq", 2, write<kWriteq>, kCalled},
    {"print", 1, write<kPrint>, kCalled},
    {"print", 2, write<kPrint>, kCalled},
    {"$term_text", 4, term_text, kCalled},
    {"$read", 3, read, kCalled},
    {"$read_text", 2, read_text},
    {"$clause_text", 2, clause_text, kCalled},
    {"$load", 5, load, kCalled},
    {"$notation", 3, swap_setting},
    {"$define_operators", 4, define_operators},
    {"$copy_operators", 2, copy_operators},
    {"$operators", 2, operators},
};

}  // namespace

}  // namespace ariane::prolog
