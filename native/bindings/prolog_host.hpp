// Python as the host of a Prolog machine: its built-ins, its arithmetic, its limits and its lock.
#pragma once

#include <unordered_map>

#include "bindings/prolog_values.hpp"
#include "prolog/walk.hpp"

namespace ariane::bindings {

// The GIL is given up at the first poll of a run and taken back only when Python is needed, so
// neither a short query nor a loop over a Python built-in pays for it at every step.
class PythonHost final : public prolog::Host {
 public:
  // `engine` is a weak reference to the ariane.prolog.engine.Engine that owns this host.
  PythonHost(nb::object engine, size_t stack_limit);

  bool call(prolog::Machine& m, prolog::Word* args) override;
  prolog::Word evaluate(prolog::Machine& m, prolog::Word name,
                        std::span<const prolog::Word> operands) override;
  bool autoload(prolog::Machine& m, const prolog::Predicate& missing) override;
  void poll(bool urgent) override;
  void poll_in_walk() override;
  bool lacks_memory() override;
  void forget_atom(size_t index) override;

  // Python's objects are blobs, whose table is the engine's ariane.prolog.objects.Objects.
  prolog::Word blob_for(nb::handle opaque);
  nb::object object_of(prolog::Word blob);
  // The collector can run no Python code, so the objects that it has freed wait for this.
  void release_objects();
  void copy_objects_from(const PythonHost& other) { has_object_ = other.has_object_; }

  void hold_gil();
  // Throws the ball of a PrologError, and any other error as it is.
  [[noreturn]] void rethrow_for_prolog(nb::python_error& error, Converter& values);
  Converter converter() { return {machine, texts_, poll_holding_gil}; }

  // Runs `work` for Python, to which a Prolog exception comes as a PrologError.
  template <class Work>
  auto for_python(Work work) {
    try {
      const Holder holder{*this};
      const prolog::WalkLimits none(nullptr);  // another engine may be waiting for this one
      return work();
    } catch (...) {
      rethrow_for_python();
    }
  }

  // The same with a converter, and it gives back the heap that `work` used.
  template <class Work>
  auto borrowing_heap(Work work) {
    return for_python([&] {
      struct Restore {
        prolog::Machine& m;
        prolog::Word* heap_top = m.heap_top;
        prolog::Predicate* current = std::exchange(m.current, nullptr);
        ~Restore() { m.heap_top = heap_top, m.current = current; }
      } restore{machine};
      Converter values = converter();
      return work(values);
    });
  }

  static PythonHost& of(prolog::Machine& m) { return static_cast<PythonHost&>(m.host); }

  prolog::Machine machine;
  // The functions behind prolog/text/host.hpp, by name.
  nb::dict services;

 private:
  // Takes the GIL back at the end of its scope.
  struct Holder {
    PythonHost& host;
    ~Holder() { host.hold_gil(); }
  };

  // A Python predicate with more answers to give.
  struct Iteration {
    nb::object iterator, ahead;
    bool looks_ahead;
    std::vector<nb::object> counterparts;
    prolog::Choice* base;
  };

  static void poll_holding_gil(prolog::Machine& m);
  static bool redo(prolog::Machine& m, prolog::Word* args);
  static bool close_iteration(prolog::Machine& m, prolog::Word* args);
  [[noreturn]] void rethrow_for_python();
  template <class Work>
  auto run_python(Converter& values, size_t registers, prolog::Choice* base, Work work);
  bool advance(int64_t number, Converter& values);
  bool accept(nb::handle answer, Converter& values);

  nb::object engine_, prolog_error_, call_type_, foreign_name_;
  std::vector<nb::object> texts_;
  std::vector<size_t> freed_blobs_;
  // By atom index.
  std::vector<bool> has_object_;
  std::unordered_map<int64_t, Iteration> iterations_;
  int64_t last_iteration_ = 0;
  PyThreadState* released_ = nullptr;
  prolog::Machine::Clock::time_point next_check_{};
};

// Adds to the class Machine what its reader, writer and streams need (prolog_text.cpp).
void define_text(nb::class_<PythonHost>& machine);

}  // namespace ariane::bindings
