// Delimited continuations, which let a tabled call wait for answers that are not known yet.
#pragma once

#include "prolog/machine.hpp"

namespace ariane::prolog {

// What remains to be done up to the nearest delimiter, copied off the stacks together with a term.
// It refers to compiled code, which whoever holds it must keep from being freed.
//
// Capturing is followed by failure, so a negation or a condition that is under way goes on to its
// `else`. That is right for as long as the condition never succeeds. In the copy its barrier is
// kLostBarrier, and cutting back to that is an error.
class Continuation {
 public:
  // From a native predicate: what the machine goes on with will fail when it reaches this point.
  static void delimit(Machine& m);

  // Returns false if there is no delimiter within the running query and findall/3.
  bool capture(Machine& m, Word term);
  // Has the native predicate return into a fresh copy, and gives the copy of the term. A cut in it
  // removes only the choice points made since.
  Word resume(Machine& m) const;

  bool is_in_condition() const { return is_in_condition_; }
  const Record& record() const { return record_; }

 private:
  // '$'(Term, Frame...), outermost first; each is '$'(Continuation, Slot...).
  Record record_;
  std::vector<size_t> barriers_;
  bool is_in_condition_ = false;
};

[[noreturn]] void refuse_lost_cut(Machine& m);

}  // namespace ariane::prolog
