// Walking terms that may be deep, shared or cyclic, without recursion.
#pragma once

#include <algorithm>
#include <memory>
#include <vector>

#include "prolog/word_map.hpp"

namespace ariane::prolog {

// Notices that a depth-first walk is going over old ground, for one comparison a step: it watches
// for the node met at the last power of two (Brent's method).
class RepeatAlarm {
 public:
  bool rings(Word node, Word partner = 0) {
    if (node == node_ && partner == partner_) return true;
    if (++steps_ == next_) node_ = node, partner_ = partner, next_ *= 2;
    return false;
  }

 private:
  Word node_ = 0, partner_ = 0;
  size_t steps_ = 0, next_ = 64;
};

// Tells whether a node, or a pair of nodes, may be skipped as seen before. It keeps no table until
// the alarm rings, so a plain tree costs almost nothing.
class Revisits {
 public:
  bool seen(Word node, Word partner = 0) {
    if (!careful_ && !(careful_ = alarm_.rings(node, partner))) return false;
    for (Word key = (node ^ std::rotl(partner, 32)) | 1;; key += 2) {
      std::pair<Word, Word>& met = met_[key];
      if (met.first == node && met.second == partner) return true;
      if (met.first) continue;
      met = {node, partner};
      return false;
    }
  }

 private:
  RepeatAlarm alarm_;
  bool careful_ = false;
  WordMap<std::pair<Word, Word>> met_;
};

class Machine;

// Names the machine, if any, whose limits the walks of this thread obey until the end of its scope.
class WalkLimits {
 public:
  explicit WalkLimits(Machine* machine);
  WalkLimits(const WalkLimits&) = delete;
  ~WalkLimits();

 private:
  Machine* outer_;
};

// One walk may take exponential time on a shared term, and quadratic time on two cyclic ones. So
// `step` polls, and may throw wherever an allocation may.
class Pace {
 public:
  void step() {
    if (++steps_ == 0) [[unlikely]]
      lap();
  }

 private:
  static void lap();

  uint8_t steps_ = 0;
};

// The stack of a walk, which it paces. It allocates nothing while it is shallow.
template <class T>
class SmallStack {
 public:
  bool empty() const { return size_ == 0; }
  size_t size() const { return size_; }
  T& top() { return items_[size_ - 1]; }
  T pop() { return items_[--size_]; }

  void push(const T& item) {
    pace_.step();
    if (size_ == room_) grow();
    items_[size_++] = item;
  }

 private:
  void grow() {
    std::unique_ptr<T[]> larger(new T[room_ *= 4]);
    std::copy_n(items_, size_, larger.get());
    spilled_ = std::move(larger);
    items_ = spilled_.get();
  }

  T first_[32];
  std::unique_ptr<T[]> spilled_;
  T* items_ = first_;
  size_t size_ = 0, room_ = 32;
  Pace pace_;
};

// Calls `visit` on the unbound variables of `term`, left to right, until it returns false.
template <class Visit>
bool each_variable(Word term, Visit visit) {
  SmallStack<Word> pending;
  Revisits revisits;
  pending.push(term);
  while (!pending.empty()) {
    term = deref(pending.pop());
    if (is_var(term) && !visit(term)) return false;
    if (!is_compound(term) || revisits.seen(term)) continue;
    for (size_t i = arity_of(term); i-- > 0;) pending.push(arguments(term)[i]);
  }
  return true;
}

// Overwrites variables with marks, and restores them at the end of its scope.
class VariableMarks {
 public:
  VariableMarks() = default;
  VariableMarks(const VariableMarks&) = delete;
  ~VariableMarks() {
    while (!marked_.empty()) {
      const Word variable = marked_.pop();
      *cells(variable) = variable;
    }
  }

  void mark(Word variable, Word note) {
    marked_.push(variable);
    *cells(variable) = note << 3 | kHeader;
  }
  static bool is_mark(Word w) { return tag(w) == kHeader; }
  static Word note(Word mark) { return mark >> 3; }

 private:
  SmallStack<Word> marked_;
};

// Follows a list to its end: `[]`, a variable, another term, or a cell if the list is cyclic.
inline Word skip_list(Word list, size_t& length) {
  RepeatAlarm alarm;
  length = 0;
  for (list = deref(list); is_list(list) && !alarm.rings(list); ++length) list = argument(list, 1);
  return list;
}

std::vector<Word> variables_of(Word term);
bool is_ground(Word term);
bool is_cyclic(Word term);

}  // namespace ariane::prolog
