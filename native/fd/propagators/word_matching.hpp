// Régin's filter for all_different, on bit sets: the usual case, in which the values fit one word.
#pragma once

#include "fd/store.hpp"

namespace ariane::fd {

// Sees only the open views: another propagator takes the values of fixed ones away first.
class WordMatchingFilter {
 public:
  static constexpr bool kIdempotent = true;

  // Every value lies between `base` and base + 63, and there are at most 64 views.
  WordMatchingFilter(const Views& xs, Int base) : base_(base) {
    members_.reserve(xs.size());
    for (const View x : xs) members_.push_back({x, 0, 0});
  }

  bool filter(Store& store) {
    Member* open[64];
    int count = 0;
    for (Member& member : members_) {
      if (store.fixed(member.view)) continue;
      member.values = store.mask(member.view, base_);
      open[count++] = &member;
    }
    if (count < 3) return true;
    store.tick(count * count / 4);
    const std::span<Member*> members(open, size_t(count));
    return match(members) && prune(store, members);
  }

 private:
  struct Member {
    View view;
    uint64_t values;
    int held;  // its value in the previous matching, which is tried first
  };

  static constexpr uint64_t bit(int position) { return uint64_t{1} << position; }

  bool match(std::span<Member*> members) {
    taken_ = 0;
    Member* unmatched[64];
    int count = 0;
    for (Member* member : members) {
      const bool still_free = member->values & ~taken_ & bit(member->held);
      still_free ? take(*member, member->held) : void(unmatched[count++] = member);
    }
    while (count--) {
      uint64_t tried = 0;
      if (!augment(*unmatched[count], tried)) return false;
    }
    return true;
  }

  void take(Member& member, int value) {
    holders_[member.held = value] = &member;
    taken_ |= bit(value);
  }

  // Recurses once for each value at most.
  bool augment(Member& member, uint64_t& tried) {
    if (const uint64_t free = member.values & ~taken_) {
      return take(member, std::countr_zero(free)), true;
    }
    const uint64_t options = member.values & ~tried;
    tried |= options;
    for (uint64_t left = options; left; left &= left - 1) {
      const int value = std::countr_zero(left);
      if (augment(*holders_[value], tried)) return take(member, value), true;
    }
    return false;
  }

  // A value leads to those of its holder. If all that it leads to is taken, those values are a Hall
  // set, which is closed to every member that holds none of them.
  bool prune(Store& store, std::span<Member*> members) const {
    uint64_t reach[64];
    for (size_t i = 0; i < members.size(); ++i) reach[i] = members[i]->values;
    for (size_t via = 0; via < members.size(); ++via) {
      const uint64_t onward = reach[via];
      const int held = members[via]->held;
      for (size_t i = 0; i < members.size(); ++i) reach[i] |= onward & (0 - (reach[i] >> held & 1));
    }
    for (size_t i = 0; i < members.size(); ++i) {
      const uint64_t hall = reach[i];
      if (hall & ~taken_ || hall == taken_) continue;
      for (Member* other : members) {
        if (hall & bit(other->held) || !(hall & other->values)) continue;
        if (!store.keep(other->view, base_, other->values &= ~hall)) return false;
      }
    }
    return true;
  }

  std::vector<Member> members_;
  Int base_;
  uint64_t taken_ = 0;
  Member* holders_[64];
};

}  // namespace ariane::fd
