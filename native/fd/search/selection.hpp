// Variable selection, for the store's own search and for Prolog's labeling/2. Each function takes
// iterators over views, of which the first is not fixed. Ties go to the earliest.
#pragma once

#include "fd/search/orders.hpp"
#include "fd/store.hpp"

namespace ariane::fd {

template <class Iterator, class End, class Score>
Iterator lowest(const Store& store, Iterator x, End end, Score score) {
  Iterator best = x;
  auto best_score = score(*x);
  while (++x != end) {
    if (store.fixed(*x)) continue;
    if (const auto own = score(*x); own < best_score) best = x, best_score = own;
  }
  return best;
}

template <class Iterator, class End>
Iterator smallest_domain(const Store& store, Iterator x, End end) {
  Iterator best = x;
  for (uint64_t fewest = UINT64_MAX; x != end; ++x) {
    const uint64_t beyond_two = store.size(*x) - 2;  // wraps round for a fixed view
    if (beyond_two < fewest) best = x, fewest = beyond_two;
    if (!fewest) break;
  }
  return best;
}

// Among the views of `size` values, or among all the open ones if that is 0.
template <class Iterator, class End, class Degree>
Iterator highest_degree(const Store& store, Iterator x, End end, Degree degree, uint64_t size) {
  Iterator best = x;
  auto most = degree(x);
  while (++x != end) {
    if (size ? store.size(*x) != size : store.fixed(*x)) continue;
    if (const auto own = degree(x); own > most) best = x, most = own;
  }
  return best;
}

// The orders that need only the domains, and `degree(iterator)`, a count of constraints.
template <class Iterator, class End, class Degree>
Iterator select_by_domain(const Store& store, Iterator first, End end, Select order,
                          Degree degree) {
  switch (order) {
    case Select::kFirstFail:
      return smallest_domain(store, first, end);
    case Select::kAntiFirstFail:
      return lowest(store, first, end, [&](View x) { return ~store.size(x); });
    case Select::kSmallest:
      return lowest(store, first, end, [&](View x) { return store.min(x); });
    case Select::kLargest:
      return lowest(store, first, end, [&](View x) { return -store.max(x); });
    case Select::kOccurrence:
      return highest_degree(store, first, end, degree, 0);
    case Select::kMostConstrained:
      first = smallest_domain(store, first, end);
      return highest_degree(store, first, end, degree, store.size(*first));
    case Select::kMaxRegret:
      return lowest(store, first, end, [&](View x) {
        return ~distance(store.min(x), store.next(x, store.min(x) + 1));
      });
    default:
      return first;
  }
}

}  // namespace ariane::fd
