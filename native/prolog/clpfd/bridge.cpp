#include "prolog/clpfd/bridge.hpp"

#include "prolog/errors.hpp"

namespace ariane::prolog::clpfd {

namespace {

// A generous guess at what a variable or a propagator takes, to count against the stack limit.
constexpr size_t kBytesPerEntry = 256;
constexpr uint32_t kWorthReclaiming = 256;

// Anything beyond the store's range comes back as just beyond it.
Int clamped(Word integer) {
  if (is_int(integer)) return int_value(integer);
  const Int beyond = fd::kLargest + 1;
  if (box_bytes(integer).size() > sizeof(Int)) return is_negative(integer) ? -beyond : beyond;
  return std::clamp(Int(cells(integer)[1]), -beyond, beyond);
}

}  // namespace

class Bridge::Alarm final : public fd::Propagator {
 public:
  Alarm(fd::Store& store, const fd::Views& views, std::vector<uint32_t>& due, uint32_t number)
      : Propagator(fd::Cost::kHeavy), due_(due), number_(number) {
    for (const View x : views) store.watch(*this, x, fd::kDomain);
  }

  fd::Verdict propagate(fd::Store&) override {
    return due_.push_back(number_), fd::Verdict::kFixpoint;
  }
  bool on_alias(fd::Store&) override { return due_.push_back(number_), false; }

 private:
  std::vector<uint32_t>& due_;
  uint32_t number_;
};

bool Bridge::Poll::interrupted() {
  try {
    m.poll();
  } catch (...) {
    thrown = std::current_exception();
  }
  return bool(thrown);
}

Bridge::Bridge(Machine& machine)
    : label(machine.system_predicate("$fd_label", 3)),
      m_(machine),
      module_(machine.intern("clpfd")),
      fd_(machine.intern("fd")),
      copy_(machine.intern("copy")),
      constraint_(machine.intern("c")),
      inf_(machine.intern("inf")),
      sup_(machine.intern("sup")),
      poll_(std::in_place, machine) {
  store.passes_all_holes = true;
  machine.attributes_to_copy = [this](Word variable) { return attributes_to_copy(variable); };
}

void Bridge::mark() {
  checkpoints_.push_back({store.mark(), alarms_.size(), first_open_, ++serials_, false});
  try {
    m_.trail_undo(*this, serials_);
  } catch (const std::bad_alloc&) {
    checkpoints_.pop_back();
    throw;
  }
}

void Bridge::restore(const Checkpoint& checkpoint) {
  store.undo(checkpoint.mark);
  if (records_.size() > checkpoint.mark.variables) records_.resize(checkpoint.mark.variables);
  alarms_.resize(checkpoint.alarms);
  first_open_ = checkpoint.first_open;
  due_.clear();
}

void Bridge::undo(Word) {
  if (has_forgotten_) drop_forgotten();
  restore(checkpoints_.back());
  checkpoints_.pop_back();
}

bool Bridge::forget(Word serial) {
  std::ranges::lower_bound(checkpoints_, serial, {}, &Checkpoint::serial)->forgotten = true;
  return has_forgotten_ = true;
}

void Bridge::drop_forgotten() {
  std::erase_if(checkpoints_, [](const Checkpoint& checkpoint) { return checkpoint.forgotten; });
  has_forgotten_ = false;
}

void Bridge::roots(const std::function<void(Word&)>& visit) {
  for (Word& record : records_) {
    if (record) visit(record);
  }
  for (Word& goal : alarms_) visit(goal);
}

// When every variable is fixed, and all the work since the last choice point was on newer ones,
// undoing that work changes nothing that Prolog can see. A loop then runs in constant memory.
void Bridge::reclaim() {
  const uint32_t count = store.variable_count(), before = first_open_;
  while (first_open_ < count && store.fixed(store.resolve(View::of(first_open_)))) ++first_open_;
  if (first_open_ < count || before == count) return;
  if (has_forgotten_) drop_forgotten();
  const auto recent = std::span(checkpoints_).last(m_.undos_since_choice(*this));
  Checkpoint& oldest = recent.front();
  if (count < oldest.mark.variables + kWorthReclaiming) return;
  for (const uint32_t changed : store.changed_since(oldest.mark)) {
    if (changed < oldest.mark.variables) return;
  }
  restore(oldest);
  const fd::Store::Mark mark = store.mark();
  for (Checkpoint& checkpoint : recent) {
    checkpoint = {mark, alarms_.size(), first_open_, checkpoint.serial, false};
  }
}

bool Bridge::settle() {
  const fd::Propagation outcome = store.propagate(*poll_);
  if (poll_->thrown) [[unlikely]] {
    const std::exception_ptr thrown = poll_->thrown;
    poll_.emplace(m_);
    std::rethrow_exception(thrown);
  }
  if (outcome != fd::Propagation::kConsistent) return false;
  for (const uint32_t number : store.newly_fixed()) {
    if (!bind_fixed(number)) return false;
  }
  for (const uint32_t number : store.newly_outgrown()) {
    if (number < records_.size() && records_[number]) {
      schedule("outgrown", {argument(records_[number], kVariable)});
    }
  }
  store.clear_newly_fixed();
  if (!due_.empty()) {
    std::ranges::sort(due_);
    due_.erase(std::unique(due_.begin(), due_.end()), due_.end());
    for (const uint32_t number : due_) m_.schedule(alarms_[number]);
    due_.clear();
  }
  if (store.variable_count() >= kWorthReclaiming) reclaim();
  return true;
}

bool Bridge::bind_fixed(uint32_t number) {
  if (number >= records_.size() || !records_[number]) return true;
  const Word variable = argument(records_[number], kVariable);
  const Int value = store.value(View::of(number));
  // Our own hook would only tell the store what it knows, so it is not woken.
  if (const Word record = find_record(variable);
      record && argument(deref(cells(variable)[1]), 2) == atom::kNil) {
    const View x = view_of_record(record);
    if (store.fixed(x) && store.value(x) == value) {
      return m_.assign(cells(variable), m_.make_integer(value)), true;
    }
  }
  return m_.unify(variable, m_.make_integer(value));
}

Word Bridge::record(Word variable) {
  if (const Word known = find_record(variable)) return known;
  const size_t entries = size_t{store.variable_count()} + store.propagator_count();
  if (entries * kBytesPerEntry > m_.stack_limit) throw Overflow{};
  Word copied = tag(variable) == kAttVar ? m_.get_attribute(variable, module_) : 0;
  if (copied && !has_functor(copied = deref(copied), copy_, 3)) {
    type_error(m_, "clpfd_attribute", copied);
  }
  const View x = copied ? store.variable(read_set(argument(copied, 0))) : store.variable();
  const Word exact = copied ? argument(copied, 2) : atom::kNil;
  const Word made = m_.make(fd_, {make_int(x.variable()), variable, atom::kNil, exact});
  m_.put_attribute(variable, module_, made);
  records_.resize(x.variable());
  records_.push_back(made);
  if (copied) schedule("repost", {argument(copied, 1)});
  return made;
}

// A copy cannot share a place in the store. It gets copy(Domain, Constraints, Exact), and enters
// the store when it is first used. Variables are marked meanwhile, so none may be followed.
const Word* Bridge::attributes_to_copy(Word variable) {
  const Word* const own = cells(variable) + 1;
  Word* const first = m_.allocate(1);
  Word* place = first;
  for (Word chain = deref(*own); has_functor(chain, atom::kAtt, 3); chain = argument(chain, 2)) {
    const Word* const old = arguments(chain);
    *place = m_.make(atom::kAtt, {old[0], old[1], old[2]});
    if (deref(old[0]) == module_ && is_current(deref(old[1]))) {
      const Word* const fields = arguments(deref(old[1]));
      const Word domain = domain_term(view_of_record(deref(old[1])));
      arguments(*place)[1] = m_.make(copy_, {domain, fields[kConstraints], fields[kExact]});
      return first;
    }
    place = arguments(*place) + 2;
  }
  return own;
}

View Bridge::view(Word term) {
  if (is_int(term = deref(term))) return store.constant(int_value(term));
  if (!is_var(term)) type_error(m_, "integer", term);
  return view_of_record(record(term));
}

fd::Views Bridge::views(Word list) {
  const std::vector<Word> items = list_argument(m_, list);
  fd::Views all;
  all.reserve(items.size());
  for (const Word item : items) all.push_back(view(item));
  return all;
}

void Bridge::attach(Word form, std::span<const Word> records) {
  const Word constraint = m_.make(constraint_, {form, form, form});
  for (Word& flag : std::span(arguments(constraint) + 1, 2)) flag = tagged(&flag, kRef);
  bool exact = false;
  for (const Word record : records) {
    Word* const list = arguments(record) + kConstraints;
    m_.assign(list, m_.make_list({&constraint, 1}, *list));
    exact |= argument(record, kExact) != atom::kNil;
  }
  if (exact) schedule("activate", {constraint});
}

void Bridge::alarm(const fd::Views& views, Word goal) {
  store.post<Alarm>(views, due_, uint32_t(alarms_.size()));
  alarms_.push_back(m_.make(atom::kColon, {module_, goal}));
}

void Bridge::schedule(const char* name, std::initializer_list<Word> args) {
  m_.schedule(m_.make(atom::kColon, {module_, m_.make(name, args)}));
}

fd::Interval Bridge::read_interval(Word low, Word high) const {
  const Int from = is_integer(low) ? clamped(low) : -fd::kInfinity;
  const Int to = is_integer(high) ? clamped(high) : fd::kInfinity;
  return {from < -fd::kLargest ? -fd::kInfinity : from, to > fd::kLargest ? fd::kInfinity : to};
}

fd::Intervals Bridge::read_set(Word list) const {
  fd::Intervals set;
  for (const Word piece : list_argument(m_, list)) {
    if (!has_functor(piece, atom::kMinus, 2)) type_error(m_, "pair", piece);
    fd::extend(set, read_interval(argument(piece, 0), argument(piece, 1)));
  }
  return set;
}

Word Bridge::domain_term(View x) {
  const auto bound = [&](Int value) {
    return fd::is_infinite(value) ? (value < 0 ? inf_ : sup_) : m_.make_integer(value);
  };
  store.intervals(x, scratch_);
  Word list = atom::kNil;
  for (auto piece = scratch_.rbegin(); piece != scratch_.rend(); ++piece) {
    const Word pair = m_.make(atom::kMinus, {bound(piece->low), bound(piece->high)});
    list = m_.make_list({&pair, 1}, list);
  }
  return list;
}

}  // namespace ariane::prolog::clpfd
