// Numbers the distinct records that it is given, from 0.
#pragma once

#include "prolog/record.hpp"

namespace ariane::prolog {

class RecordSet {
 public:
  size_t size() const { return ends_.size(); }
  std::span<const Word> words() const { return words_; }
  std::span<const Word> operator[](size_t i) const {
    return {words_.data() + start_of(i), ends_[i] - start_of(i)};
  }

  // The record's number, and whether it is new.
  std::pair<size_t, bool> insert(const Record& record) {
    if (size() >= kFew && 2 * size() >= slots_.size()) rehash();
    Slot* slot = nullptr;
    if (slots_.empty()) {
      for (size_t i = 0; i < size(); ++i) {
        if (std::ranges::equal((*this)[i], record)) return {i, false};
      }
    } else if (slot = &slot_for(record); slot->number) {
      return {slot->number - 1, false};
    }
    words_.resize(start_of(size()));  // in case memory ran out the last time
    words_.insert(words_.end(), record.begin(), record.end());
    ends_.push_back(words_.size());
    if (slot) slot->number = static_cast<uint32_t>(size());
    return {size() - 1, true};
  }

 private:
  // Most tables hold one answer, and so few are searched without hashing.
  static constexpr size_t kFew = 4;

  struct Slot {
    uint32_t hash = 0, number = 0;  // from 1; 0 if it is free
  };

  size_t start_of(size_t i) const { return i ? ends_[i - 1] : 0; }

  // The one that holds the record, or the free one where it belongs.
  Slot& slot_for(std::span<const Word> record) {
    Word mixed = 0;
    for (const Word w : record) mixed = (std::rotl(mixed, 29) ^ w) * 0x9E3779B97F4A7C15;
    const auto hash = static_cast<uint32_t>(mixed >> 32);
    for (size_t i = hash;; ++i) {
      Slot& slot = slots_[i & (slots_.size() - 1)];
      if (!slot.number) return slot.hash = hash, slot;
      if (slot.hash == hash && std::ranges::equal((*this)[slot.number - 1], record)) return slot;
    }
  }

  void rehash() {
    const std::vector<Slot> old = std::exchange(slots_, std::vector<Slot>(4 * size()));
    for (uint32_t i = 0; old.empty() && i < size(); ++i) slot_for((*this)[i]).number = i + 1;
    for (const Slot& slot : old) {
      if (!slot.number) continue;
      size_t i = slot.hash;
      while (slots_[i & (slots_.size() - 1)].number) ++i;
      slots_[i & (slots_.size() - 1)] = slot;
    }
  }

  std::vector<Word> words_;
  std::vector<size_t> ends_;
  std::vector<Slot> slots_;
};

}  // namespace ariane::prolog
