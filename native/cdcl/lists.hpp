// A growing list for each literal. Millions of std::vectors would spend seconds in the allocator,
// and be too slow to free after Ctrl-C; these are cut from a few large slabs.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <memory>
#include <vector>

namespace ariane::cdcl {

inline void prefetch([[maybe_unused]] const void* address) {
#if defined(__GNUC__)
  __builtin_prefetch(address);
#endif
}

template <class T>
class Lists {
 public:
  class List {
   public:
    T* begin() const { return items_; }
    T* end() const { return items_ + size_; }
    size_t size() const { return size_; }
    T& operator[](size_t i) const { return items_[i]; }

    void clear() { size_ = 0; }
    void end_at(T* end) { size_ = uint32_t(end - items_); }
    template <class Predicate>
    void erase_if(Predicate unwanted) {
      end_at(std::remove_if(begin(), end(), unwanted));
    }

   private:
    friend class Lists;
    T* items_ = nullptr;
    uint32_t size_ = 0, capacity_ = 0;
  };

  explicit Lists(size_t count = 0) : lists_(count) {}
  Lists(const Lists&) = delete;

  size_t size() const { return lists_.size(); }
  void resize(size_t count) { lists_.resize(count); }
  void reserve(size_t count) { lists_.reserve(count); }
  List& operator[](size_t i) { return lists_[i]; }

  // May move the items of this list, but of no other.
  void push(size_t i, T item) {
    List& list = lists_[i];
    if (list.size_ == list.capacity_) [[unlikely]]
      grow(list);
    list.items_[list.size_++] = item;
  }

  // Makes room in an unused list for exactly so many items.
  void fit(size_t i, uint32_t capacity) {
    if (List& list = lists_[i]; !list.items_ && capacity)
      list.items_ = cut(capacity), list.capacity_ = capacity;
  }

 private:
  static constexpr size_t kFirstSlab = 1 << 10, kLargestSlab = 1 << 20;

  void grow(List& list) {
    const uint32_t capacity = std::bit_ceil(std::max(4u, list.capacity_ + list.capacity_ / 2));
    T* const items = allocate(capacity);
    std::copy(list.begin(), list.end(), items);
    if (list.capacity_ >= 4) spare_[std::bit_width(list.capacity_) - 1].push_back(list.items_);
    list.items_ = items, list.capacity_ = capacity;
  }

  T* allocate(uint32_t capacity) {
    if (std::vector<T*>& spare = spare_[std::countr_zero(capacity)]; !spare.empty()) {
      T* const items = spare.back();
      spare.pop_back();
      return items;
    }
    return cut(capacity);
  }

  T* cut(uint32_t capacity) {
    if (room_ < capacity) {
      slab_size_ = std::clamp(2 * slab_size_, kFirstSlab, kLargestSlab);
      room_ = std::max<size_t>(slab_size_, capacity);
      slabs_.push_back(std::unique_ptr<T[]>(new T[room_]));
    }
    return slabs_.back().get() + (room_ -= capacity);
  }

  std::vector<List> lists_;
  std::vector<std::unique_ptr<T[]>> slabs_;
  std::vector<T*> spare_[32];  // by the logarithm of their capacity, rounded down
  size_t slab_size_ = 0, room_ = 0;
};

}  // namespace ariane::cdcl
