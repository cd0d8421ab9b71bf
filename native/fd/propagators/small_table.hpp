// Tables of no more than a few thousand rows, in which each column spans fewer than 64 values.
#pragma once

#include "fd/constraints.hpp"

namespace ariane::fd {

struct SmallTable;
// Null if the table is not of that kind.
std::shared_ptr<const SmallTable> make_small_table(size_t arity, std::span<const Int> cells);
void small_table(Store& store, const Views& xs, std::shared_ptr<const SmallTable> rows);

}  // namespace ariane::fd
