#include "bindings/prolog_host.hpp"

#include "prolog/errors.hpp"
#include "prolog/text/streams.hpp"

namespace ariane::bindings {

using namespace prolog;

namespace {

constexpr std::chrono::milliseconds kBetweenChecks{25};

// The registers after the arguments, in the choice point of an iteration.
enum IterationRegister { kVariables, kCloser, kIterationRegisters };

}  // namespace

PythonHost::PythonHost(nb::object engine, size_t stack_limit)
    : machine(*this, stack_limit),
      engine_(std::move(engine)),
      prolog_error_(nb::module_::import_("ariane.prolog.errors").attr("PrologError")),
      call_type_(nb::module_::import_("ariane.prolog.registry").attr("Call")),
      foreign_name_(nb::steal(PyUnicode_InternFromString("foreign"))) {
  Predicate& closer = machine.system_predicate("$close_iteration", 1);
  machine.database.define_native(closer, close_iteration, Builtin::kCalled);
}

void PythonHost::hold_gil() {
  if (released_) PyEval_RestoreThread(std::exchange(released_, nullptr));
}

void PythonHost::poll(bool urgent) {
  const auto now = Machine::Clock::now();
  if (!urgent && now < next_check_) return;
  hold_gil();
  machine.extension<Streams>().show_output();
  if (PyErr_CheckSignals() != 0) throw nb::python_error();
  engine_().attr("check_limits")();
  released_ = PyEval_SaveThread();
  next_check_ = Machine::Clock::now() + kBetweenChecks;
}

void PythonHost::poll_in_walk() {
  if (released_) return poll(false);
  const Holder holder{*this};
  poll(false);
}

bool PythonHost::lacks_memory() {
  try {
    throw;
  } catch (const nb::python_error& error) {
    hold_gil();
    return error.matches(PyExc_MemoryError);
  } catch (...) {
    return false;
  }
}

Word PythonHost::blob_for(nb::handle opaque) {
  const auto new_blob = [&] { return machine.new_blob(nb::str(opaque).c_str()); };
  const nb::object objects = nb::getattr(engine_(), "objects", nb::none());
  if (objects.is_none()) return new_blob();  // a spare machine only writes it
  release_objects();
  const nb::object known = objects.attr("blob_of")(opaque);
  if (!known.is_none()) return make_atom(nb::cast<size_t>(known));
  const Word blob = new_blob();
  if (atom_index(blob) >= has_object_.size()) has_object_.resize(atom_index(blob) + 1);
  has_object_[atom_index(blob)] = true;
  objects.attr("add")(opaque, atom_index(blob));
  return blob;
}

nb::object PythonHost::object_of(Word blob) {
  if (atom_index(blob) >= has_object_.size() || !has_object_[atom_index(blob)]) {
    return converter().text(blob);
  }
  return engine_().attr("objects").attr("term_of")(atom_index(blob));
}

void PythonHost::release_objects() {
  if (freed_blobs_.empty()) return;
  nb::list blobs = empty_list();
  for (const size_t index : freed_blobs_) blobs.append(index);
  freed_blobs_.clear();
  engine_().attr("objects").attr("release")(blobs);
}

void PythonHost::forget_atom(size_t index) {
  if (index < has_object_.size() && has_object_[index]) {
    has_object_[index] = false, freed_blobs_.push_back(index);
  }
  if (index >= texts_.size() || !texts_[index]) return;
  hold_gil();
  const nb::object released = std::move(texts_[index]);
}

void PythonHost::poll_holding_gil(Machine& m) {
  const Holder holder{of(m)};
  m.poll();
}

void PythonHost::rethrow_for_python() {
  Record ball;
  try {
    throw;
  } catch (Thrown& thrown) {
    ball = std::move(thrown.ball);
  } catch (const Overflow&) {
    ball = machine.overflow_ball;
  } catch (const std::bad_alloc&) {
    release_spare_memory();
    ball = machine.no_memory_ball;
  } catch (const QueryInUse&) {
    const nb::object busy = nb::module_::import_("ariane.base.errors").attr("Busy");
    PyErr_SetString(busy.ptr(), "a query cannot be resumed from inside another, or from itself");
    throw nb::python_error();
  }
  Word* const heap_top = machine.heap_top;
  Converter values(machine, texts_, nullptr);
  const nb::object error = prolog_error_(values.to_python(instantiate(machine, ball)));
  machine.heap_top = heap_top;
  PyErr_SetObject(prolog_error_.ptr(), error.ptr());
  throw nb::python_error();
}

void PythonHost::rethrow_for_prolog(nb::python_error& error, Converter& values) {
  if (!error.matches(prolog_error_)) throw std::move(error);
  const Word ball = values.from_python(error.value().attr("term"));
  if (has_functor(ball, machine.intern("error"), 2) && is_var(argument(ball, 1))) {
    throw_error(machine, argument(ball, 0));
  }
  throw_ball(machine, ball);
}

// Runs Python code that may run queries, and so collect garbage, while `registers` are live.
// Queries that it leaves open lie above `base`.
template <class Work>
auto PythonHost::run_python(Converter& values, size_t registers, Choice* base, Work work) {
  struct Saved {
    Machine& m;
    Converter& values;
    size_t count;
    Handles registers{m, {m.registers(), count}}, variables{m, values.variables};
    Frame* frame = m.frame;
    const Instr* continuation = m.continuation;
    Predicate* current = m.current;

    ~Saved() {
      for (size_t i = 0; i < count; ++i) m.registers()[i] = registers[i];
      for (size_t i = 0; i < values.variables.size(); ++i) values.variables[i] = variables[i];
      m.frame = frame, m.continuation = continuation, m.current = current;
      m.continue_as_usual();
    }
  };
  try {
    const Saved saved{machine, values, registers};
    // Python code may be slow, so each visit counts towards the next poll.
    machine.spend(64);
    machine.extension<Streams>().show_output();
    return work();
  } catch (nb::python_error& error) {
    machine.park_queries_above(base, false);
    rethrow_for_prolog(error, values);
  }
}

bool PythonHost::call(Machine& m, Word* args) {
  hold_gil();
  const size_t arity = m.current->arity;
  const nb::object engine = checked(PyObject_CallNoArgs(engine_.ptr()));
  const nb::object builtin = nb::getattr(engine, foreign_name_)[m.current->foreign];
  Converter values = converter();
  const nb::object given = checked(PyTuple_New(static_cast<Py_ssize_t>(arity + 1)));
  for (size_t i = 0; i <= arity; ++i) {
    nb::object item = i == 0 ? engine : values.to_python(args[i - 1]);
    PyTuple_SetItem(given.ptr(), static_cast<Py_ssize_t>(i), item.release().ptr());
  }
  Choice* const base = m.choice;
  const nb::object answer = run_python(values, arity, base, [&] {
    return checked(PyObject_CallObject(PyTuple_GetItem(builtin.ptr(), 0), given.ptr()));
  });
  if (!PyIter_Check(answer.ptr())) {
    if (m.choice != base) run_python(values, arity, base, [&] { m.close_queries_above(base); });
    return accept(answer, values);
  }
  const int64_t number = ++last_iteration_;
  iterations_[number] = {answer, {}, nb::cast<bool>(builtin[2]), values.counterparts, base};
  args[arity + kVariables] = m.make_list(values.variables);
  args[arity + kCloser] = m.make("$close_iteration", {make_int(number)});
  return advance(number, values);
}

bool PythonHost::redo(Machine& m, Word* args) {
  PythonHost& host = of(m);
  host.hold_gil();
  m.drop_guard();
  m.count_inferences(1);
  const Word* state = args + m.current->arity;
  const int64_t number = int_value(argument(state[kCloser], 0));
  Converter values = host.converter();
  values.variables = list_argument(m, state[kVariables]);
  values.counterparts = host.iterations_.at(number).counterparts;
  return host.advance(number, values);
}

bool PythonHost::advance(int64_t number, Converter& values) {
  Machine& m = machine;
  // It is put back only if there is more to come, so an exception ends it.
  Iteration iteration = std::move(iterations_.extract(number).mapped());
  const size_t registers = m.current->arity + kIterationRegisters;
  const auto next = [&] {
    const nb::object item = nb::steal(PyIter_Next(iteration.iterator.ptr()));
    if (!item && PyErr_Occurred()) throw nb::python_error();
    return item;
  };
  bool more = false;
  m.park_queries_above(iteration.base, false);
  const nb::object answer = run_python(values, registers, iteration.base, [&] {
    nb::object item = iteration.ahead ? std::move(iteration.ahead) : next();
    if (item && iteration.looks_ahead) iteration.ahead = next();
    more = iteration.looks_ahead ? iteration.ahead.is_valid() : item.is_valid();
    if (!more) m.close_queries_above(iteration.base);
    return item;
  });
  if (more) {
    m.park_queries_above(iteration.base, true);
    iterations_[number] = std::move(iteration);
    m.push_redo(redo, registers);
    m.guard_cleanup(m.current->arity + kCloser);
  }
  return answer && accept(answer, values);
}

bool PythonHost::close_iteration(Machine& m, Word* args) {
  PythonHost& host = of(m);
  host.hold_gil();
  const auto ended = host.iterations_.extract(integer_argument(m, args[0]));
  if (!ended || !nb::hasattr(ended.mapped().iterator, "close")) return true;
  Converter values = host.converter();
  Choice* const base = m.choice;
  host.run_python(values, 0, base, [&] {
    ended.mapped().iterator.attr("close")();
    m.close_queries_above(base);
  });
  return true;
}

bool PythonHost::accept(nb::handle answer, Converter& values) {
  if (answer.is_none() || answer.is(Py_True) || answer.is(Py_False)) return !answer.is(Py_False);
  if (answer.type().is(call_type_)) {
    machine.registers()[0] = values.from_python(answer.attr("goal"));
    machine.continue_with(machine.system_predicate("call", 1));
    return true;
  }
  if (!PyTuple_Check(answer.ptr()) || nb::len(answer) > machine.current->arity) {
    throw nb::type_error("a built-in must answer with a bool, a tuple of its arguments or a Call");
  }
  for (size_t i = 0; i < nb::len(answer); ++i) {
    const nb::handle value = PyTuple_GetItem(answer.ptr(), static_cast<Py_ssize_t>(i));
    if (value.is_none()) continue;
    if (!machine.unify(machine.registers()[i], values.from_python(value))) return false;
  }
  return true;
}

Word PythonHost::evaluate(Machine&, Word name, std::span<const Word> operands) {
  hold_gil();
  Converter values = converter();
  nb::list numbers = empty_list();
  size_t words = 0;
  for (const Word operand : operands) {
    numbers.append(values.to_python(operand));
    if (tag(operand) == kBox) words += box_words(*cells(operand));
  }
  machine.spend(static_cast<int64_t>(words));
  try {
    return values.from_python(engine_().attr("evaluate")(values.text(name), numbers));
  } catch (nb::python_error& error) {
    rethrow_for_prolog(error, values);
  }
}

bool PythonHost::autoload(Machine& m, const Predicate& missing) {
  hold_gil();
  Converter values = converter();
  const nb::object module = values.text(missing.module->name), name = values.text(missing.functor);
  return run_python(values, 0, m.choice, [&] {
    return nb::cast<bool>(engine_().attr("autoload")(module, name, missing.arity));
  });
}

}  // namespace ariane::bindings
