// Queries, and what ends them early: exceptions and cleanup handlers.
#include "prolog/errors.hpp"
#include "prolog/walk.hpp"

namespace ariane::prolog {

namespace {

// Queries nest on the C stack, through the host or through cleanup handlers.
constexpr size_t kDeepestNesting = 200;

enum CatchRegister { kCatcher, kRecovery, kExited };

void prepare_for_lack_of_memory() {
  keep_spare_memory();
  // A thread's first exception allocates its bookkeeping, and aborts the process if it cannot.
  [[maybe_unused]] const volatile int in_flight = std::uncaught_exceptions();
}

// Of the exception being handled.
bool is_lack_of_memory(Host& host) {
  try {
    throw;
  } catch (const std::bad_alloc&) {
    return true;
  } catch (...) {
    return host.lacks_memory();
  }
}

}  // namespace

std::shared_ptr<Query> Machine::open(Word goal, Word answer_template) {
  if (depth_ >= kDeepestNesting) throw_error(*this, make("resource_error", {intern("nesting")}));
  if (depth_ == 0) prepare_for_lack_of_memory();
  auto query = std::make_shared<Query>();
  const Word saved[] = {answer_template, goal};
  query->base = query->top = push_choice(&exhausted_, saved);
  query->depth = depth_;
  push_guard({choice, nullptr, query.get(), 0});
  return queries_.emplace_back(std::move(query));
}

bool Machine::next(Query& query) {
  if (query.state == Query::kClosed) return false;
  if (query.state == Query::kRunning || query.parked || query.depth != depth_) throw QueryInUse{};
  if (choice != query.top) unwind_to(query.top);
  return run(query, query.state == Query::kFresh ? nullptr : &fail_);
}

// A null `start` begins the query.
bool Machine::run(Query& query, const Instr* start) {
  struct Nesting {
    Machine& m;
    Query& query;
    void swap_tracing() {
      std::swap(m.tracing, query.tracing);
      if (m.tracing) m.poll_soon();
    }
    ~Nesting() { --m.depth_, swap_tracing(); }
  } nesting{*this, query};
  const WalkLimits limits(this);
  ++depth_, nesting.swap_tracing();
  query.state = Query::kRunning;
  for (bool raised = false, overflowed = false;;) {
    try {
      if (raised) {
        if (!(start = find_handler(query))) break;
        if (std::exchange(overflowed, false)) release_memory(), scratch = Record();
      } else if (!start) {
        push_frame(Frame::kHeaderWords);
        continuation = &answer_[1];
        registers_[0] = query.base->saved()[1];
        start = &call_->restart;
      }
      const Stop stop = interpret(this, start);
      if (stop == kAnswer) {
        query.state = Query::kSuspended;
        query.top = choice;
        return true;
      }
      if (stop == kExhausted) {
        ball_.clear();
        break;
      }
    } catch (Thrown& thrown) {
      ball_ = std::move(thrown.ball);
    } catch (const Overflow&) {
      ball_ = overflow_ball, overflowed = true;
    } catch (...) {
      if (!is_lack_of_memory(host)) {
        finish(query);
        throw;
      }
      release_spare_memory();
      ball_ = no_memory_ball, overflowed = true;
    }
    raised = true;
  }
  Thrown uncaught{std::exchange(ball_, {})};
  finish(query);
  if (!uncaught.ball.empty()) throw uncaught;
  return false;
}

// As \=/2. Where attributed variables are bound, only running their goals can tell.
bool Machine::differ(const Instr* at) {
  const Word a = registers_[at->a], b = registers_[at->b];
  {
    const Trial trial(*this);
    if (!(occurs_check ? unify_with_occurs_check(a, b) : unify(a, b))) return true;
    if (!trial.wakes()) return false;
  }
  const Site& site = *database.sites[at->site];
  std::vector<Word> values;
  for (const uint16_t reg : site.registers) values.push_back(registers_[reg]);
  const Handles kept(*this, values);
  const Instr* const returns_to = continuation;
  Choice* const barrier = cut_barrier_;
  if (site.frame_size) continuation = &site.anchor + 1;
  const std::shared_ptr<Query> attempt = open(make(atom::kEqual, {a, b}), atom::kNil);
  const bool unified = next(*attempt);
  if (unified) finish(*attempt);
  for (size_t i = 0; i < values.size(); ++i) registers_[site.registers[i]] = kept[i];
  continuation = returns_to, cut_barrier_ = barrier;
  return !unified;
}

void Machine::push_catch(Word catcher, Word recovery, Word exited) {
  const Word saved[] = {catcher, recovery, exited};
  push_choice(&catch_, saved);
}

// Unwinds to the catch/3 that takes `ball_` and returns the code to go on with, or null.
const Instr* Machine::find_handler(Query& query) {
  Record ball = std::move(ball_);
  for (Choice* candidate = choice; candidate > query.base; candidate = candidate->previous) {
    if (!is_catch(candidate) || !is_var(deref(candidate->saved()[kExited]))) continue;
    unwind_to(candidate);
    const Word catcher = candidate->saved()[kCatcher];
    registers_[0] = candidate->saved()[kRecovery];
    if (!unify(catcher, instantiate(*this, ball))) {
      restore(candidate);
      continue;
    }
    cut_to(candidate->previous);
    continuation = frame->continuation;
    frame = frame->previous;
    return &call_->restart;
  }
  ball_ = std::move(ball);
  return nullptr;
}

// Runs the cleanup handlers on the way. Their own exceptions are dropped, but not the host's.
void Machine::unwind_to(Choice* target) {
  std::exception_ptr interruption;
  while (newest_guarded_ > target) {
    // A choice point that is being redone has been popped, and its handler is gone.
    const bool is_live = newest_guarded_ <= choice;
    const Guard guard = pop_guard();
    if (guard.clauses || guard.query || !is_live) continue;
    restore(guard.choice);
    const Word goal = guard.choice->saved()[guard.cleanup_index];
    cut_to(guard.choice->previous);
    spend(fuel_ - 4096);  // so that a short handler ends before the next poll
    ++unwinding_;
    try {
      const std::shared_ptr<Query> handler = open(goal, atom::kNil);
      if (next(*handler)) finish(*handler);
    } catch (const Thrown&) {
    } catch (const Overflow&) {
    } catch (const std::bad_alloc&) {
    } catch (...) {
      if (!interruption) interruption = std::current_exception();
    }
    --unwinding_;
  }
  restore(target);
  for (auto& [type, extension] : extensions_) extension->unwound(target);
  if (interruption) std::rethrow_exception(interruption);
}

void Machine::finish(Query& query) {
  std::exception_ptr interruption;
  try {
    unwind_to(query.base);
  } catch (...) {
    interruption = std::current_exception();
  }
  cut_to(query.base->previous);
  pop_guard();
  if (queries_.empty()) {
    release_memory();
    free_retired_code();
  }
  if (interruption) std::rethrow_exception(interruption);
}

void Machine::close(Query& query) {
  if (query.state != Query::kRunning) query.abandoned = true;
  sweep_abandoned();
}

void Machine::sweep_abandoned() {
  for (size_t i = queries_.size(); i-- > 0;) {
    const std::shared_ptr<Query> query = queries_[i];
    if (query->parked) continue;
    if (!query->abandoned || query->depth != depth_ || query->top != choice) return;
    query->state = Query::kRunning;
    finish(*query);
    i = queries_.size();
  }
}

void Machine::close_queries_above(Choice* base) {
  if (choice == base) return;
  Choice* const oldest = base->next();
  unwind_to(oldest);
  cut_to(base);
  pop_guard();
}

void Machine::park_queries_above(Choice* base, bool parked) {
  for (size_t i = queries_.size(); i-- > 0 && queries_[i]->base > base;) {
    if (queries_[i]->depth == depth_) queries_[i]->parked = parked;
  }
}

void Machine::push_guard(Guard guard) {
  guards_.push_back(guard);
  newest_guarded_ = guard.choice;
}

Machine::Guard Machine::pop_guard() {
  const Guard guard = guards_.back();
  guards_.pop_back();
  newest_guarded_ = guards_.empty() ? nullptr : guards_.back().choice;
  if (guard.clauses) guard.clauses->release();
  if (guard.query) {
    guard.query->state = Query::kClosed;
    queries_.pop_back();
  }
  return guard;
}

void Machine::guard_clauses(ClauseList& clauses) {
  // Room first, so that a lack of memory leaves no holder without its guard.
  if (guards_.size() == guards_.capacity()) guards_.reserve(2 * guards_.size());
  clauses.hold(database.generation);
  push_guard({choice, &clauses, nullptr, 0});
}

void Machine::guard_cleanup(size_t index) { push_guard({choice, nullptr, nullptr, index}); }

void Machine::drop_guard() { pop_guard(); }

void Machine::cut(Choice* target) {
  if (target >= choice) return;
  while (newest_guarded_ > target) {
    const Guard guard = pop_guard();
    if (!guard.clauses && !guard.query) schedule(guard.choice->saved()[guard.cleanup_index]);
  }
  cut_to(target);
}

}  // namespace ariane::prolog
