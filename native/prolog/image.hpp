// A term as bytes that any machine of this build can read: a record, then the atoms that it uses.
#pragma once

#include "prolog/machine.hpp"

namespace ariane::prolog {

std::string encode_term(Machine& m, Word term);
// The bytes are trusted to come from `encode_term`.
Word decode_term(Machine& m, std::string_view image);

}  // namespace ariane::prolog
