// Terms kept off the heap: clauses, exceptions, the answers of findall/3 and of tables.
//
// A record is laid out as on the heap, its root first, with offsets in place of addresses. Putting
// it back is one linear pass.
#pragma once

#include "prolog/store.hpp"

namespace ariane::prolog {

using Record = std::vector<Word>;

enum class Keep {
  kAttributes,
  kPlain,
  // Plain, and nothing shared, so that variants have equal records. The term must not be cyclic.
  kTree,
};

// Appends a copy of `term`, with its root in the existing cell `root`. Returns whether the copy
// shares subterms, as that of a cyclic term does.
bool append_term(const Store& store, Record& record, size_t root, Word term, Keep keep);

inline bool record_term(const Store& store, Record& record, Word term, Keep keep) {
  record.assign(1, 0);
  return append_term(store, record, 0, term, keep);
}

Word instantiate(Store& store, std::span<const Word> record);

}  // namespace ariane::prolog
