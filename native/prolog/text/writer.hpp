// Writes terms as SWI-Prolog does.
#pragma once

#include "prolog/text/spelling.hpp"

namespace ariane::prolog {

// The options of write_term/2.
struct Style {
  bool quoted = false, numbervars = false, portray = false, ignore_ops = false, spacing = false;
  bool no_lists = false, dotlists = false, no_braces = false, no_escapes = false;
  // Whether the whole term is an operand, so that an operator in its place needs brackets.
  bool operand = false;
  int64_t max_depth = 0;
  int priority = 1200;
  // A list of `Name = Variable`.
  Word names = atom::kNil;
};

constexpr Style kWrite{.numbervars = true};
constexpr Style kWriteq{.quoted = true, .numbervars = true};
constexpr Style kPrint{.quoted = true, .numbervars = true, .portray = true};

// With `portray` it may run queries: the registers are then lost, and terms may move.
void append_written(Machine& m, std::string& text, Word term, const Style& style);

}  // namespace ariane::prolog
