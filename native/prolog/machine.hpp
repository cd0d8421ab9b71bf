// The Prolog machine: the stacks, the database, and the control that runs one over the other.
#pragma once

#include <chrono>

#include "prolog/arithmetic_flags.hpp"
#include "prolog/atoms.hpp"
#include "prolog/database.hpp"

namespace ariane::prolog {

// A Prolog exception on its way through native code.
struct Thrown {
  Record ball;
};

// A query was resumed where it cannot be.
struct QueryInUse {};

// What the machine asks of the program that embeds it. Any of it may throw: Thrown for catch/3,
// and anything else to end the query.
class Host {
 public:
  virtual ~Host() = default;
  // Runs the foreign definition of `m.current`, as a native predicate of kind kCalled.
  virtual bool call(Machine& m, Word* args) = 0;
  // Applies one of the host's own arithmetic functions to numbers.
  virtual Word evaluate(Machine& m, Word name, std::span<const Word> operands) = 0;
  // A chance to define a predicate; returns whether to look again.
  virtual bool autoload(Machine& m, const Predicate& missing) = 0;
  // Called often. `urgent` says that `Machine::host_inference_limit` has been reached.
  virtual void poll(bool urgent) = 0;
  // The same from inside a walk, which the host itself may have started.
  virtual void poll_in_walk() = 0;
  // Whether the exception being handled is the host's own way to say that memory has run out.
  virtual bool lacks_memory() = 0;
  // The atom with this index has been collected. Must not throw.
  virtual void forget_atom(size_t index) = 0;
};

struct Query {
  enum State { kFresh, kRunning, kSuspended, kClosed };

  State state = kFresh;
  // Its oldest choice point, which saves the template and the goal, and its newest.
  Choice *base = nullptr, *top = nullptr;
  // How many queries were running when it was opened.
  size_t depth = 0;
  // Opened by a foreign predicate that has returned with more answers to come.
  bool parked = false;
  // To be closed as soon as nothing lies above it.
  bool abandoned = false;
  // `Machine::tracing`, while it is suspended.
  bool tracing = false;
};

class Machine : public Store {
 public:
  static constexpr size_t kRegisters = 4096;
  static constexpr int64_t kNever = std::numeric_limits<int64_t>::max();
  using Clock = std::chrono::steady_clock;

  Machine(Host& host, size_t stack_limit);
  // Takes the atoms, the database, the flags and the global variables of `other`.
  void copy_from(Machine& other);

  Host& host;
  Atoms atoms;
  Database database;
  // The evaluable functors, with their arithmetic.hpp `Function`.
  WordMap<uint8_t> evaluables;
  ArithmeticFlags arithmetic;
  // is/2 and the comparisons, by `Evaluator`.
  std::vector<Predicate*> evaluators;
  // Each global variable's value is the argument of a structure that backtracking never reclaims.
  WordMap<Word> globals;
  // Terms that native code holds while it runs a query; see Handles.
  std::vector<Word> handles;
  Record scratch;

  bool unknown_is_error = true, occurs_check = false, optimise_guards = true;
  // In the running query, calls to the user's predicates go to tracer:traced_call/1.
  bool tracing = false;
  Clock::time_point time_limit = Clock::time_point::max();
  int64_t inference_limit = kNever, host_inference_limit = kNever;
  size_t collections = 0;

  // A name in the source of native code is permanent, so it may be kept anywhere. Other atoms last
  // while a term holds them: see also `Atoms::keep` and `Extension::mark_atoms`.
  Word intern(const char* name) { return atoms.keep(atoms.intern(name)); }
  Word intern(std::string_view text) { return collect_if_due(atoms.intern(text)); }
  Word new_blob(std::string_view text) { return collect_if_due(atoms.new_blob(text)); }
  using Store::make;
  Word make(const char* name, std::initializer_list<Word> args) { return make(intern(name), args); }
  Predicate& predicate(const char* module, const char* name, size_t arity);
  Predicate& system_predicate(const char* name, size_t arity) {
    return predicate("system", name, arity);
  }

  // The machine's one T, made on first use by `T(machine)`.
  template <class T>
  T& extension() {
    for (auto& [type, state] : extensions_) {
      if (type == &kExtensionKey<T>) return static_cast<T&>(*state);
    }
    auto made = std::make_unique<T>(*this);
    return static_cast<T&>(*extensions_.emplace_back(&kExtensionKey<T>, std::move(made)).second);
  }

  // Queries (query.cpp). They nest: resuming one closes those opened since it last answered.

  std::shared_ptr<Query> open(Word goal, Word answer_template);
  // Closes the query when it has no more answers, or throws.
  bool next(Query& query);
  Word answer(Query& query) const { return query.base->saved()[0]; }
  void close(Query& query);
  // For a foreign predicate that began when `base` was the newest choice point: closes the queries
  // that it left open, or sets them aside until it is redone.
  void close_queries_above(Choice* base);
  void park_queries_above(Choice* base, bool parked);

  // For native predicates (control.cpp).

  // The built-in that is running, for the context of errors.
  Predicate* current = nullptr;
  Word* registers() { return registers_; }
  // Backtracking will pop this choice point and call `redo` with the first `count` registers as
  // they are now. Push it before binding anything.
  void push_redo(Native redo, size_t count);
  // The newest choice point holds `clauses`, or has a goal to run if it is cut or unwound, saved
  // in its register `index`. Its `redo` must push it again or call `drop_guard`.
  void guard_clauses(ClauseList& clauses);
  void guard_cleanup(size_t index);
  void drop_guard();
  // On success, go on with a call to `predicate`, whose arguments are in the registers.
  void continue_with(Predicate& predicate) { next_ = &predicate.restart; }
  void continue_at(const Instr* code) { next_ = code; }
  void continue_as_usual() { next_ = &proceed_; }
  // Goes on as call/N, the `extra` arguments being in the registers from 1.
  void call(Word goal, size_t extra = 0, Module* module = nullptr);
  // The same for a tabled predicate, but into its clauses.
  void call_clauses_of(Word goal);
  bool redoes(Choice* candidate, Native redo) const;
  // Whether a continuation ends a query or belongs to findall/4.
  bool collects_answers(const Instr* next);
  // As throw/1, for a native predicate that is no kTest to return at once. Ten times as quick as
  // throwing Thrown.
  [[nodiscard]] bool raise(Word ball);
  void push_catch(Word catcher, Word recovery, Word exited);
  bool is_catch(const Choice* candidate) const { return candidate->alternative == &catch_; }
  // Schedules the cleanup goals of the choice points that it removes.
  void cut(Choice* target);
  using Store::push_frame;
  // Checks that what the machine goes on with is deterministic (determinism.cpp).
  void begin_check(Word subject, Word kind);

  // Removes `Module:` qualifiers, leaving the innermost in `module`.
  Word strip_module(Word term, Module*& module);
  // The body with each variable goal wrapped in call/1. Throws if a goal is not callable.
  Word checked_body(Word body);
  Clause& add_clause(Word term, Module* module, bool at_end, bool consulted, Predicate** owner);
  // The definition that a call would run, after autoloading; or null. May run queries.
  Predicate* find_definition(Predicate& entry, size_t live_registers);
  void check_modifiable(Predicate& predicate);

  // For long loops: throws if a limit has been reached or the host wants to stop.
  void poll();
  // The same for the clock and the host alone. It leaves the stacks and the count of calls as they
  // are.
  void poll_in_walk();
  // Made in advance: for the limit on the stacks, and for the end of the system's memory.
  Record overflow_ball, no_memory_ball;

 private:
  friend class Collector;
  void check_time_limit();
  friend const void* handler_of(Op op);

  enum Stop : uint16_t { kAnswer, kExhausted, kRaised };
  struct Guard {
    Choice* choice;
    ClauseList* clauses;
    Query* query;
    size_t cleanup_index;
  };
  template <class T>
  static inline char kExtensionKey = 0;

  // With a null machine, only publishes the addresses of its handlers.
  static Stop interpret(Machine* machine, const Instr* start);
  bool run(Query& query, const Instr* start);
  const Instr* find_handler(Query& query);
  void unwind_to(Choice* target);
  void finish(Query& query);
  void sweep_abandoned();
  void push_guard(Guard guard);
  Guard pop_guard();

  const Instr* before_call(Predicate& callee);
  const Instr* before_return();
  const Instr* cut_slowly(const Instr* at, Choice* target);
  const Instr* wake_at(const Instr* at);
  bool differ(const Instr* at);
  const Instr* suspend(const Instr* resume, int64_t site, size_t arity);
  const Instr* resume();
  const Instr* end_check();
  const Instr* enter(Predicate& predicate);
  const Instr* enter_clauses(Predicate& predicate);
  const Instr* divert(Predicate& callee, Predicate& handler);
  void qualify_arguments(const Predicate& callee, const Module& module);
  void collect_garbage(size_t live_registers);
  void collect_atoms(AtomMarks& marks);
  Word collect_if_due(Word atom) {
    if (atoms.is_collection_due()) request_collection();
    return atom;
  }
  void free_retired_code();
  static bool call_clauses(Machine& m, Word* args);
  static bool redo_clauses(Machine& m, Word* args);
  bool run_clause(Predicate& predicate, Cursor cursor, const Probe& probe, bool redone);

  // The newest choice point when the running predicate was called.
  Choice* cut_barrier_ = nullptr;
  Choice* newest_guarded_ = nullptr;
  const Instr* next_ = nullptr;
  Word registers_[kRegisters];

  std::vector<Guard> guards_;
  std::vector<std::shared_ptr<Query>> queries_;
  size_t depth_ = 0;
  // Cleanup handlers that run while an exception is in flight, whose atoms no root holds.
  size_t unwinding_ = 0;
  size_t retired_allowance_ = 256;
  Record ball_;
  bool is_raising_ = false;
  std::vector<std::pair<const void*, std::unique_ptr<Extension>>> extensions_;
  Predicate *call_, *call_body_, *wake_, *call_collected_, *call_tabled_, *call_incremental_;
  Instr proceed_, fail_, redo_, catch_, discard_, exhausted_, raised_;
  // Continuations, each after the instruction that describes its frame.
  Instr answer_[2], resume_[2];
};

// Keeps terms safe from the collector for a scope. Read them again after running a query.
class Handles {
 public:
  Handles(Machine& m, std::span<const Word> terms) : all_(m.handles), first_(all_.size()) {
    all_.insert(all_.end(), terms.begin(), terms.end());
  }
  Handles(const Handles&) = delete;
  ~Handles() { all_.resize(first_); }

  Word operator[](size_t i) const { return all_[first_ + i]; }

 private:
  std::vector<Word>& all_;
  size_t first_;
};

}  // namespace ariane::prolog
