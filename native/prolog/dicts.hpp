// A dict is the compound term kDict(Tag, Value, Key, Value, Key, ...), its keys in standard order.
#pragma once

#include "prolog/machine.hpp"

namespace ariane::prolog {

// The cell of the key's value, or null. Throws unless it is given a dict and a key.
Word* dict_value(Machine& m, Word dict, Word key);

}  // namespace ariane::prolog
