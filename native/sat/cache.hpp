// The counts of components already met. All of it lies in two arrays, so it is freed at once.
#pragma once

#include <span>

#include "sat/natural.hpp"

namespace ariane::sat {

class Cache {
 public:
  using Key = std::span<const uint32_t>;

  bool find(Key key, Natural& count) const {
    const uint32_t hash = hash_of(key);
    for (size_t i = hash; slots_[i &= slots_.size() - 1].start; ++i) {
      const uint32_t* entry = &words_[slots_[i].start];
      if (slots_[i].hash != hash || !std::ranges::equal(key, Key(entry + 2, entry[0]))) continue;
      count.digits.assign(entry + 2 + entry[0], entry + 2 + entry[0] + entry[1]);
      return true;
    }
    return false;
  }

  // A full cache starts again from nothing.
  void store(Key key, const Natural& count) {
    if (words_.size() > kMostWords) *this = Cache();
    if (2 * ++entries_ > slots_.size()) {
      std::vector<Slot> old(2 * slots_.size());
      old.swap(slots_);
      for (Slot slot : old)
        if (slot.start) place(slot);
    }
    place({hash_of(key), uint32_t(words_.size())});
    words_.push_back(uint32_t(key.size()));
    words_.push_back(uint32_t(count.digits.size()));
    words_.insert(words_.end(), key.begin(), key.end());
    words_.insert(words_.end(), count.digits.begin(), count.digits.end());
  }

 private:
  static constexpr size_t kMostWords = 60'000'000;

  struct Slot {
    uint32_t hash = 0, start = 0;
  };

  static uint32_t hash_of(Key key) {
    uint64_t hash = 0;
    for (uint32_t word : key) hash = ((hash ^ hash >> 29) + word + 1) * 0x9e3779b97f4a7c15;
    return uint32_t(hash >> 32);
  }

  void place(Slot slot) {
    size_t i = slot.hash;
    while (slots_[i &= slots_.size() - 1].start) ++i;
    slots_[i] = slot;
  }

  std::vector<Slot> slots_ = std::vector<Slot>(64);
  std::vector<uint32_t> words_{0};  // entries: key size, count size, key, count
  size_t entries_ = 0;
};

}  // namespace ariane::sat
