// The interpreter's slow paths: polling, waking goals, meta-calls and dynamic predicates.
#include "prolog/compiler/compiler.hpp"
#include "prolog/continuation.hpp"
#include "prolog/errors.hpp"

namespace ariane::prolog {

namespace {

constexpr int64_t kCallsBetweenPolls = 2048;
constexpr int64_t kWordsBetweenPolls = int64_t{1} << 26;

// The frame of a clause that is suspended while woken goals run.
enum SuspensionSlot { kRegisterValues, kSite, kResume, kContinuation, kBarrier };

// The registers after the arguments, in the choice point of a dynamic predicate.
enum CursorRegister { kFirst, kSecond, kGeneration, kCursorRegisters };

}  // namespace

void Machine::poll() {
  const int64_t count = inferences();
  const int64_t allowed = std::min(inference_limit, host_inference_limit) - count;
  walk_cost_ = std::min(kCallsBetweenPolls * (heap_.end() - heap_.begin()) / kWordsBetweenPolls,
                        kCallsBetweenPolls / 16);
  fuel_ = tracing ? 0 : std::clamp<int64_t>(allowed, 0, kCallsBetweenPolls);
  inferences_ = count + fuel_;
  keep_spare_memory();
  host.poll(count > host_inference_limit);
  if (count > inference_limit) {
    inference_limit = kNever;
    throw_ball(*this, intern("inference_limit_exceeded"));
  }
  check_time_limit();
}

void Machine::poll_in_walk() {
  host.poll_in_walk();
  check_time_limit();
}

void Machine::check_time_limit() {
  if (time_limit != Clock::time_point::max() && Clock::now() >= time_limit) {
    time_limit = Clock::time_point::max();
    throw_ball(*this, intern("time_limit_exceeded"));
  }
}

const Instr* Machine::before_call(Predicate& callee) {
  if (must_wake()) {
    count_inferences(-1);  // the call is counted when it restarts
    callee.is_lasting = true;
    return suspend(&callee.restart, -1, callee.arity);
  }
  if (fuel_ < 0) {
    poll();
    if (database.retired.size() > retired_allowance_) free_retired_code();
  }
  if (heap_top > collect_at_) {
    const Word name = functor_name(callee.functor);
    const Handles kept(*this, {&name, 1});
    collect_garbage(callee.arity);
  }
  if (tracing && callee.defined && !callee.module->is_library) {
    tracing = false;
    return divert(callee, predicate("tracer", "traced_call", 1));
  }
  return callee.entry;
}

const Instr* Machine::before_return() {
  if (must_wake()) return suspend(&proceed_, -1, 0);
  collect_garbage(0);
  return continuation;
}

// Calls `handler` on the goal that the registers stand for.
const Instr* Machine::divert(Predicate& callee, Predicate& handler) {
  Word goal = functor_name(callee.functor);
  if (callee.arity) {
    goal = new_compound(goal, callee.arity);
    std::copy_n(registers_, callee.arity, arguments(goal));
  }
  registers_[0] = make(atom::kColon, {callee.module->name, goal});
  count_inferences(-1);
  return &handler.restart;
}

// Goals that were woken before the cut run before it, and the cleanup goals that it frees after.
const Instr* Machine::cut_slowly(const Instr* at, Choice* target) {
  if (!must_wake() && !target) refuse_lost_cut(*this);
  if (!must_wake()) cut(target);
  return must_wake() ? wake_at(at) : at + 1;
}

const Instr* Machine::wake_at(const Instr* at) { return suspend(at, at->site, 0); }

// Calls the pending goals, and has them return to `resume` with its registers: those of `site`, or
// the first `arity` if that is negative.
const Instr* Machine::suspend(const Instr* resume, int64_t site, size_t arity) {
  const Site* place = site < 0 ? nullptr : database.sites[static_cast<size_t>(site)].get();
  const size_t count = place ? place->registers.size() : arity;
  const Word values = new_compound(atom::kInternal, count);
  for (size_t i = 0; i < count; ++i) {
    arguments(values)[i] = registers_[place ? place->registers[i] : i];
  }
  for (Word& item : pending_) {
    if (tag(item) == kAttVar) item = make(atom::kInternal, {cells(item)[1], cells(item)[0]});
  }
  registers_[0] = make_list(pending_);
  drop_pending();

  const Instr* const returns_to = continuation;
  if (place && place->frame_size) continuation = &place->anchor + 1;
  Word* slots = push_frame(resume_[0].d)->slots();
  slots[kRegisterValues] = values;
  slots[kSite] = make_int(site);
  slots[kResume] = hide(resume);
  slots[kContinuation] = hide(returns_to);
  slots[kBarrier] = make_barrier(cut_barrier_);
  continuation = &resume_[1];
  count_inferences(-1);
  return &wake_->restart;
}

const Instr* Machine::resume() {
  const Word* slots = frame->slots();
  const Word values = deref(slots[kRegisterValues]);
  const int64_t site = int_value(slots[kSite]);
  const Site* place = site < 0 ? nullptr : database.sites[static_cast<size_t>(site)].get();
  for (size_t i = 0; i < arity_of(values); ++i) {
    registers_[place ? place->registers[i] : i] = arguments(values)[i];
  }
  continuation = reveal<const Instr>(slots[kContinuation]);
  cut_barrier_ = barrier_choice(slots[kBarrier]);
  frame = frame->previous;
  return reveal<const Instr>(slots[kResume]);
}

void Machine::push_redo(Native redo, size_t count) {
  registers_[count] = hide(current);
  registers_[count + 1] = make_int(reinterpret_cast<intptr_t>(redo));
  push_choice(&redo_, {registers_, count + 2});
}

bool Machine::redoes(Choice* candidate, Native redo) const {
  return candidate->alternative == &redo_ &&
         candidate->saved()[candidate->count - 1] == make_int(reinterpret_cast<intptr_t>(redo));
}

bool Machine::collects_answers(const Instr* next) {
  return next == &answer_[1] || next[-1].predicate == call_collected_;
}

bool Machine::raise(Word ball) {
  record_term(*this, ball_, ball, Keep::kAttributes);
  is_raising_ = true, heap_limit_ = nullptr;  // which failure looks at anyway
  return false;
}

void Machine::qualify_arguments(const Predicate& callee, const Module& module) {
  for (size_t i = 0; i < callee.meta.size(); ++i) {
    if (callee.qualifies(i) && !has_functor(deref(registers_[i]), atom::kColon, 2)) {
      registers_[i] = make(atom::kColon, {module.name, registers_[i]});
    }
  }
}

void Machine::call(Word goal, size_t extra, Module* module) {
  if (!module) module = database.user;
  goal = strip_module(goal, module);
  if (!is_compound(goal) && !is_atom(goal)) type_error(*this, "callable", goal);
  if (has_functor(goal, atom::kColon, 2)) type_error(*this, "atom", argument(goal, 0));
  const size_t own = arity_of(goal), arity = own + extra;
  if (arity > kMaxPredicateArity) representation_error(*this, "max_procedure_arity");
  if (own == 0) {
    for (size_t i = 0; i < extra; ++i) registers_[i] = registers_[i + 1];
  } else {
    for (size_t i = extra; i > 0; --i) registers_[own + i - 1] = registers_[i];
    for (size_t i = 0; i < own; ++i) registers_[i] = arguments(goal)[i];
  }
  const Word name = functor_name(functor_of(goal)), functor = make_functor(name, arity);
  count_inferences(-1);  // call/N itself is no inference
  if (functor == make_functor(atom::kColon, 2)) {
    registers_[0] = make(name, {registers_[0], registers_[1]});
    return continue_with(*call_);
  }
  if (is_control(functor)) {
    if (extra) std::copy_n(registers_, arity, arguments(goal = new_compound(name, arity)));
    registers_[0] = checked_body(goal);
    registers_[1] = module->name;
    registers_[2] = make_barrier(choice);
    count_inferences(-1);
    return continue_with(*call_body_);
  }
  Predicate& entry = database.entry(*module, functor);
  Predicate* definition = database.resolve(entry);
  if (definition) qualify_arguments(*definition, *module);
  if (definition && !definition->is_counted()) count_inferences(-1);
  continue_with(definition ? *definition : entry);
}

Predicate* Machine::find_definition(Predicate& entry, size_t live_registers) {
  if (Predicate* definition = database.resolve(entry)) return definition;
  registers_[live_registers] = functor_name(entry.functor);  // which keeps the entry alive
  const Handles kept(*this, {registers_, live_registers + 1});
  Predicate* const running = current;

  const bool loaded = host.autoload(*this, entry);
  current = running, next_ = &proceed_;
  for (size_t i = 0; i < live_registers; ++i) registers_[i] = kept[i];
  return loaded ? database.resolve(entry) : nullptr;
}

// A call to a predicate that has no code: it is unknown, new, dynamic, or a large table.
const Instr* Machine::enter(Predicate& predicate) {
  if (!predicate.defined) {
    if (Predicate* definition = find_definition(predicate, predicate.arity)) {
      qualify_arguments(*definition, *predicate.module);
      count_inferences(definition->is_counted() ? -1 : -2);
      return &definition->restart;
    }
    if (!unknown_is_error) return &fail_;
    const Word name = indicator(*this, predicate);
    const Word formal = make("existence_error", {intern("procedure"), name});
    return static_cast<void>(raise(make("error", {formal, name}))), &fail_;
  }
  if (predicate.det) begin_check(hide(&predicate), atom::kProperty);
  if (predicate.tabled) return divert(predicate, *call_tabled_);
  return predicate.incremental ? divert(predicate, *call_incremental_) : enter_clauses(predicate);
}

void Machine::call_clauses_of(Word goal) {
  Module* module = database.user;
  goal = strip_module(goal, module);
  if (!is_callable(goal)) type_error(*this, "callable", goal);
  Predicate& predicate = database.entry(*module, functor_of(goal));
  if (predicate.arity) std::copy_n(arguments(goal), predicate.arity, registers_);
  cut_barrier_ = choice;
  next_ = enter_clauses(predicate);
}

const Instr* Machine::enter_clauses(Predicate& predicate) {
  if (!predicate.dynamic && compile_predicate(*this, predicate)) return predicate.code->entry;
  spend_on_walk();
  current = &predicate;
  next_ = &proceed_;
  return call_clauses(*this, registers_) ? next_ : &fail_;
}

bool Machine::call_clauses(Machine& m, Word* args) {
  Predicate& predicate = *m.current;
  const Probe probe(args, predicate.arity);
  const Cursor cursor = predicate.clauses.select(probe, m.database.generation);
  return !cursor.done() && m.run_clause(predicate, cursor, probe, false);
}

bool Machine::redo_clauses(Machine& m, Word* args) {
  Predicate& predicate = *m.current;
  const Word* state = args + predicate.arity;
  const Cursor cursor{reveal<Link>(state[kFirst]), reveal<Link>(state[kSecond]),
                      int_value(state[kGeneration])};
  return m.run_clause(predicate, cursor, Probe(args, predicate.arity), true);
}

bool Machine::run_clause(Predicate& predicate, Cursor cursor, const Probe& probe, bool redone) {
  Clause& clause = predicate.clauses.take(cursor, probe);
  cut_barrier_ = choice;
  if (!cursor.done()) {
    Word* state = registers_ + predicate.arity;
    state[kFirst] = hide(cursor.first);
    state[kSecond] = hide(cursor.second);
    state[kGeneration] = make_int(cursor.generation);
    push_redo(redo_clauses, predicate.arity + kCursorRegisters);
    if (!redone) guard_clauses(predicate.clauses);
  }
  if (clause.is_all_keys(predicate.arity)) {
    const Keys values = clause.keys;
    if (redone && cursor.done()) drop_guard();
    for (size_t i = 0; i < predicate.arity; ++i) {
      if (!unify(registers_[i], values[i])) return false;
    }
    return true;
  }
  const bool is_rule = clause.is_rule;
  const Word module = clause.module;
  const Instr* code = is_rule ? compile_clause(*this, predicate, clause) : nullptr;
  const Word term = code ? 0 : instantiate(*this, clause.term);
  if (redone && cursor.done()) drop_guard();  // which may destroy the clause
  if (code) return continue_at(code), true;

  const Word head = is_rule ? argument(term, 0) : term;
  for (size_t i = 0; i < predicate.arity; ++i) {
    const Word a = registers_[i], b = arguments(head)[i];
    if (!(occurs_check ? unify_with_occurs_check(a, b) : unify(a, b))) return false;
  }
  if (is_rule) {
    registers_[0] = arguments(term)[1];
    registers_[1] = module;
    registers_[2] = make_barrier(cut_barrier_);
    count_inferences(-1);
    continue_with(*call_body_);
  }
  return true;
}

// Only at a call, where frames and choice points hold every address that will run again.
void Machine::free_retired_code() {
  if (database.retired.empty()) return;
  for (const auto& [type, extension] : extensions_) {
    if (extension->holds_code()) return;
  }
  std::vector<const Instr*> in_use;
  WordMap<bool> seen;
  const auto walk = [&](Frame* inner, const Instr* next) {
    for (; inner; next = inner->continuation, inner = inner->previous) {
      if (in_use.empty() || in_use.back() != next) in_use.push_back(next);
      if (next == &resume_[1]) in_use.push_back(reveal<const Instr>(inner->slots()[kResume]));
      if (choice->previous && std::exchange(seen[hide(inner)], true)) break;
    }
  };
  walk(frame, continuation);
  for (Choice* older = choice; older; older = older->previous) {
    in_use.push_back(older->alternative);
    walk(older->frame, older->continuation);
  }
  std::sort(in_use.begin(), in_use.end(), std::less<>());
  std::erase_if(database.retired, [&](const std::unique_ptr<Code>& code) {
    const Instr* first = code->instructions.data();
    const auto found = std::lower_bound(in_use.begin(), in_use.end(), first, std::less<>());
    return found == in_use.end() || std::greater<>()(*found, first + code->instructions.size());
  });
  retired_allowance_ = 256 + 2 * database.retired.size() + (seen.size() + in_use.size()) / 8;
}

}  // namespace ariane::prolog
