// Ascending intervals, with the spare room kept where the last change was, as in a text editor.
// A sweep of changes in either direction, and its undoing, then take linear time in all.
#pragma once

#include <span>

#include "fd/numbers.hpp"

namespace ariane::fd {

class Gaps {
 public:
  size_t size() const { return items_.size() - room_; }
  const Interval& operator[](size_t i) const { return items_[i + (i < cursor_ ? 0 : room_)]; }

  // The place of the first interval that ends at `value` or later.
  size_t first_reaching(Int value) const {
    const bool early = cursor_ && items_[cursor_ - 1].high >= value;
    const std::span<const Interval> all(items_);
    const auto half = early ? all.first(cursor_) : all.subspan(cursor_ + room_);
    const auto found =
        std::ranges::partition_point(half, [=](Interval i) { return i.high < value; });
    return size_t(found - half.begin()) + (early ? 0 : cursor_);
  }

  // The intervals that a change at this place has to move.
  size_t cost(size_t place) const { return place < cursor_ ? cursor_ - place : place - cursor_; }

  void erase(size_t place, size_t count) { move_to(place), room_ += count; }

  void insert(size_t place, Interval gap) {
    move_to(place);
    if (!room_) {
      const size_t more = items_.size() / 2 + 2;
      items_.reserve(items_.size() + more);
      items_.insert(items_.begin() + place, more, {});
      room_ = more;
    }
    items_[cursor_++] = gap, --room_;
  }

 private:
  void move_to(size_t place) {
    Interval* const items = items_.data();
    if (room_ && place < cursor_) {
      std::copy_backward(items + place, items + cursor_, items + cursor_ + room_);
    } else if (room_) {
      std::copy(items + cursor_ + room_, items + place + room_, items + cursor_);
    }
    cursor_ = place;
  }

  Intervals items_;
  size_t cursor_ = 0, room_ = 0;
};

}  // namespace ariane::fd
