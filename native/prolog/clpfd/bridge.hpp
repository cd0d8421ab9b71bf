// Joins a finite-domain store to the Prolog machine.
//
// A constrained variable has the attribute fd(Number, Variable, Constraints, Exact): its number in
// the store, itself, the source forms of its constraints, and what library(clpfd) knows of it
// beyond the store's range, or []. Between built-ins the store is at a fixpoint, and a variable is
// bound if the store has fixed it.
#pragma once

#include <exception>

#include "prolog/clpfd/propagators.hpp"
#include "prolog/clpfd/value_truths.hpp"
#include "prolog/machine.hpp"

namespace ariane::prolog::clpfd {

enum Field { kNumber, kVariable, kConstraints, kExact };

class Bridge final : public Extension {
 public:
  explicit Bridge(Machine& machine);

  // The machine's bridge, ready for changes that backtracking will undo.
  static Bridge& entered(Machine& m) {
    Bridge& bridge = m.extension<Bridge>();
    if (!m.has_undo_since_choice(bridge)) bridge.mark();
    return bridge;
  }

  // Propagates, binds what became fixed, and schedules the goals that are due.
  bool settle();

  // The attribute of a dereferenced term, or 0 if it is not a variable of this store.
  Word find_record(Word term) const {
    if (tag(term) != kAttVar) return 0;
    const Word value = m_.get_attribute(term, module_);
    return value && is_current(deref(value)) ? deref(value) : 0;
  }
  // The same for any unbound variable, which enters the store if it must.
  Word record(Word variable);
  // False once the store has let go of a variable that it had fixed.
  bool is_current(Word record) const {
    if (!has_functor(record, fd_, 4)) return false;
    const auto number = size_t(int_value(arguments(record)[kNumber]));
    return number < records_.size() && records_[number] == record;
  }
  View view_of_record(Word record) const {
    return store.resolve(View::of(uint32_t(int_value(argument(record, kNumber)))));
  }
  // Of a variable or a small integer.
  View view(Word term);
  fd::Views views(Word list);

  // Of the Prolog variable that a resolved view stands for now, after any unifications.
  Word record_of(View x) const { return find_record(argument(records_[x.variable()], kVariable)); }

  // Keeps a constraint's source form on its variables.
  void attach(Word form, std::span<const Word> records);
  // Has `goal` run now, and after each change to one of the views.
  void alarm(const fd::Views& views, Word goal);
  void schedule(const char* name, std::initializer_list<Word> args);

  // Sets are lists of Low-High, with `inf` and `sup`. Reading widens what the store cannot hold.
  fd::Intervals read_set(Word list) const;
  fd::Interval read_interval(Word low, Word high) const;
  Word domain_term(View x);

  void undo(Word serial) override;
  bool forget(Word serial) override;
  void roots(const std::function<void(Word&)>& visit) override;

  ValueTruths value_truths;  // it must outlive the store
  fd::Store store;
  Predicate& label;

 private:
  class Alarm;
  struct Checkpoint {
    fd::Store::Mark mark;
    size_t alarms;
    uint32_t first_open;
    Word serial;
    bool forgotten;
  };
  // Holds back what the machine throws until the store has stopped in good order.
  struct Poll final : Stop {
    explicit Poll(Machine& machine) : m(machine) {}
    bool interrupted() override;
    Machine& m;
    std::exception_ptr thrown;
  };

  void mark();
  void drop_forgotten();
  void restore(const Checkpoint& checkpoint);
  void reclaim();
  bool bind_fixed(uint32_t number);
  const Word* attributes_to_copy(Word variable);

  Machine& m_;
  const Word module_, fd_, copy_, constraint_, inf_, sup_;
  std::optional<Poll> poll_;
  // By variable number; 0 for those that only the store knows.
  std::vector<Word> records_;
  std::vector<Word> alarms_;
  std::vector<uint32_t> due_;
  // One for each of our entries on the machine's trail.
  std::vector<Checkpoint> checkpoints_;
  Word serials_ = 0;
  bool has_forgotten_ = false;
  // Every variable below this one is fixed.
  uint32_t first_open_ = 0;
  fd::Intervals scratch_;
};

}  // namespace ariane::prolog::clpfd
