// A copy of a FlatModel (ariane/cp/flat/model.py) that native back ends share between threads.
// It never changes once made, and all its domains lie within ±kLargest.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>

#include "fd/view.hpp"

namespace ariane::flat {

using fd::Int;
using fd::Intervals;
using fd::View;
using fd::Wide;

using Handle = uint32_t;
using Numbers = std::span<const Int>;
using Test = std::function<bool(Numbers)>;

inline constexpr Handle kNoHandle = ~Handle{0};

enum class Relation : uint8_t { kEqual, kNotEqual, kAtMost };

// Constraints, with the arguments of all of them end to end.
class Constraints {
 public:
  // One constraint. ariane/cp/flat/kinds/ says what the arguments of each kind are.
  class Constraint {
   public:
    uint32_t kind;       // a position in `kinds`
    Handle enforcement;  // a literal without which it need not hold, or kNoHandle
    int32_t origin;

    Numbers numbers(size_t i) const {
      const size_t* at = &owner_->starts_[first_ + i];
      return Numbers(owner_->numbers_).subspan(at[0], at[1] - at[0]);
    }
    Int number(size_t i) const { return numbers(i)[0]; }
    Handle handle(size_t i) const { return Handle(number(i)); }
    // An integer that may pass 64 bits. Beyond kWideInfinity all are alike.
    Wide wide(size_t i) const {
      const Numbers parts = numbers(i);
      return parts.size() == 1 ? Wide{parts[0]} : Wide{parts[0]} * fd::kLargest + parts[1];
    }
    Intervals domain(size_t i) const {
      Intervals set;
      const Numbers ends = numbers(i);
      for (size_t at = 0; at < ends.size(); at += 2) set.push_back({ends[at], ends[at + 1]});
      return set;
    }
    const Test& test(size_t i) const { return owner_->tests[size_t(number(i))]; }
    const std::string& name() const { return owner_->kinds[kind]; }

   private:
    friend class Constraints;
    const Constraints* owner_;
    size_t first_;
  };

  Constraints() = default;
  Constraints(const Constraints&) = delete;

  size_t size() const { return items_.size(); }
  const Constraint& operator[](size_t i) const { return items_[i]; }
  auto begin() const { return items_.begin(); }
  auto end() const { return items_.end(); }

  // To add one: `open` it, then for each argument `push` its numbers and `close_argument`.
  void open(uint32_t kind, Handle enforcement, int32_t origin) {
    Constraint& c = items_.emplace_back();
    c.kind = kind, c.enforcement = enforcement, c.origin = origin;
    c.owner_ = this, c.first_ = starts_.size() - 1;
  }
  void push(Int number) { numbers_.push_back(number); }
  void close_argument() { starts_.push_back(numbers_.size()); }

  std::vector<std::string> kinds;
  std::vector<Test> tests;  // each may take the interpreter's lock, and throw

 private:
  std::vector<Constraint> items_;
  std::vector<size_t> starts_{0};
  std::vector<Int> numbers_;
};

using Constraint = Constraints::Constraint;

struct Interval {
  Handle start, size, end, presence;  // `end` may be kNoHandle
};

struct Table {
  size_t arity;
  std::vector<Int> cells;
};

struct Objective {
  Handle handle;
  std::vector<Int> terms;  // coefficients and handles, in turn
  Wide constant;
};

struct Model {
  size_t size() const { return views.size(); }
  bool is_view(Handle x) const { return views[x].variable() != x; }
  // Of a handle that is no view.
  const Intervals& domain(Handle x) const { return domains[domain_numbers[x]]; }

  std::vector<View> views;  // by handle; each is on the handle of its base
  std::vector<uint32_t> domain_numbers;
  std::vector<Intervals> domains;
  Constraints constraints;
  std::vector<Interval> intervals;
  std::vector<Table> tables;
  std::optional<Objective> objective;  // the first in priority
};

}  // namespace ariane::flat
