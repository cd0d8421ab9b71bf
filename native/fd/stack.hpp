// A stack for the store's inner loops. It can push without a branch, and it grows by `realloc`,
// which moves gigabytes without copying them, so that limits still act promptly.
#pragma once

#include <cstdlib>
#include <new>
#include <span>
#include <type_traits>

namespace ariane::fd {

template <class Item>
class Stack {
  static_assert(std::is_trivially_copyable_v<Item>);

 public:
  Stack() = default;
  Stack(const Stack&) = delete;
  ~Stack() { std::free(bottom_); }

  size_t size() const { return size_t(top_ - bottom_); }
  size_t capacity() const { return size_t(end_ - bottom_); }
  std::span<const Item> items() const { return {bottom_, top_}; }
  void clear() { top_ = bottom_; }

  void make_room() {
    if (top_ == end_) [[unlikely]] {
      grow();
    }
  }
  // Needs room, whether the item is `wanted` or not.
  void push_if(bool wanted, const Item& item) {
    *top_ = item;
    top_ += wanted;
  }
  void push(const Item& item) { make_room(), push_if(true, item); }

  void grow() {
    const size_t used = size(), wanted = capacity() + capacity() / 2 + 32;
    void* const moved = std::realloc(bottom_, wanted * sizeof(Item));
    if (!moved) throw std::bad_alloc();
    bottom_ = static_cast<Item*>(moved);
    top_ = bottom_ + used;
    end_ = bottom_ + wanted;
  }

  // Pops all but `kept` items, the latest first.
  template <class Visit>
  void unwind(size_t kept, Visit visit) {
    Item* const first = bottom_ + kept;
    for (const Item* item = top_; item != first;) visit(*--item);
    top_ = first;
  }

 private:
  Item *bottom_ = nullptr, *top_ = nullptr, *end_ = nullptr;
};

}  // namespace ariane::fd
