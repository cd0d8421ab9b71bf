// Reads one clause from a stream, and moves past it even if it is wrong.
#pragma once

#include "prolog/text/streams.hpp"

namespace ariane::prolog {

struct Reading {
  // Both are 0 at the end of the stream. A problem is the argument of syntax_error/1.
  Word term = 0, problem = 0;
  // Where the clause starts, or the token at fault.
  Word position = 0;
  // Lists of `Name = Variable`: all that have a name, and those that occur once.
  Word names = atom::kNil, singletons = atom::kNil;
  // Whether the term has a dict's functional notation, as in `Point.x`.
  bool has_dots = false;
};

Reading read_clause(Machine& m, Stream& stream, bool needs_full_stop);

}  // namespace ariane::prolog
