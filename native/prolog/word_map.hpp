// A hash table keyed by non-zero words, with open addressing and linear probing.
#pragma once

#include <utility>
#include <vector>

#include "prolog/term.hpp"

namespace ariane::prolog {

template <class Value>
class WordMap {
 public:
  size_t size() const { return size_; }

  // The pointer is good until the table next changes.
  Value* find(Word key) {
    if (size_ == 0) return nullptr;
    Entry& entry = entries_[position(key)];
    return entry.key ? &entry.value : nullptr;
  }

  // Takes no memory for a key that is present.
  Value& operator[](Word key) {
    if (2 * size_ >= mask_ && !find(key)) grow();
    Entry& entry = entries_[position(key)];
    if (!entry.key) entry.key = key, ++size_;
    return entry.value;
  }

  // The key must be present.
  void erase(Word key) {
    size_t hole = position(key);
    for (size_t i = (hole + 1) & mask_; entries_[i].key; i = (i + 1) & mask_) {
      if (((i - home(entries_[i].key)) & mask_) < ((i - hole) & mask_)) continue;
      entries_[hole] = std::move(entries_[i]);
      hole = i;
    }
    entries_[hole] = Entry{};
    --size_;
  }

  template <class Visit>
  void each(Visit visit) {
    for (Entry& entry : entries_) {
      if (entry.key) visit(entry.key, entry.value);
    }
  }

 private:
  struct Entry {
    Word key = 0;
    Value value{};
  };

  size_t home(Word key) const { return key * 0x9E3779B97F4A7C15 >> shift_; }

  size_t position(Word key) const {
    size_t i = home(key);
    while (entries_[i].key != key && entries_[i].key) i = (i + 1) & mask_;
    return i;
  }

  void grow() {
    std::vector<Entry> old(entries_.empty() ? 8 : 2 * entries_.size());
    old.swap(entries_);
    mask_ = entries_.size() - 1;
    shift_ = std::countl_zero(Word{mask_});
    for (Entry& entry : old) {
      if (entry.key) entries_[position(entry.key)] = std::move(entry);
    }
  }

  std::vector<Entry> entries_;
  size_t size_ = 0;
  size_t mask_ = 0;
  int shift_ = 0;
};

}  // namespace ariane::prolog
