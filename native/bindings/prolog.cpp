// ariane._core.prolog: the machine, as ariane.prolog.engine drives it.
#include <nanobind/stl/string.h>

#include "bindings/prolog_host.hpp"
#include "bindings/submodule.hpp"
#include "prolog/arithmetic.hpp"
#include "prolog/errors.hpp"
#include "prolog/text/notation.hpp"

namespace ariane::bindings {

using namespace prolog;

namespace {

struct QueryHandle {
  bool more() const {
    return query->state == Query::kFresh ||
           (query->state != Query::kClosed && query->top != query->base);
  }

  std::shared_ptr<Query> query;
};

// The host whose query this thread is running.
thread_local PythonHost* running = nullptr;

// Call it inside `for_python`.
bool advance(PythonHost& host, Query& query) {
  struct Running {
    PythonHost* outer;
    ~Running() { running = outer; }
  } const scope{std::exchange(running, &host)};
  const bool found = host.machine.next(query);
  host.hold_gil();
  return found;
}

// Gives the answers of a query from Python, whose template is `Values-Residuals`. A step of a
// search can take less time than one call of a Python function, so all that goes with it is here.
class AnswerSource {
 public:
  AnswerSource(PythonHost& host, QueryHandle handle, nb::object type, nb::tuple names,
               nb::object stats)
      : host_(host),
        handle_(handle),
        type_(type),
        names_(names),
        counters_(stats.attr("__dict__")),
        new_answer_(reinterpret_cast<newfunc>(PyType_GetSlot(&PyDict_Type, Py_tp_new))),
        flush_(host.machine.system_predicate("$flush_all", 0).native) {}

  // None after the last answer, and False if resuming an earlier query has closed this one.
  nb::object next() {
    if (!handle_.more()) return has_ended_ ? nb::none() : nb::object(nb::bool_(false));
    Machine& m = host_.machine;
    const auto start = Machine::Clock::now();
    const int64_t inferences = m.inferences();
    const auto count = [&] {
      static const nb::handle nodes = PyUnicode_InternFromString("nodes"),
                              seconds = PyUnicode_InternFromString("seconds");
      taken_ += Machine::Clock::now() - start, nodes_ += m.inferences() - inferences;
      counters_[nodes] = nb::int_(nodes_), counters_[seconds] = nb::float_(taken_.count());
    };
    try {
      return host_.for_python([&] {
        const nb::object found = advance(host_, *handle_.query) ? answer() : nb::none();
        if ((has_ended_ = !handle_.more())) m.close(*handle_.query);
        flush_(m, nullptr), host_.hold_gil(), host_.release_objects(), count();
        return found;
      });
    } catch (const nb::python_error&) {
      count();
      throw;
    }
  }

 private:
  nb::object answer() {
    const Word pair = deref(host_.machine.answer(*handle_.query));
    Converter converter = host_.converter();
    nb::object made =
        checked(new_answer_(reinterpret_cast<PyTypeObject*>(type_.ptr()), names_.ptr(), nullptr));
    // One conversion keeps what the values share.
    const bool is_single = names_.size() == 1;
    const nb::object values =
        converter.to_python(is_single ? argument(argument(pair, 0), 0) : argument(pair, 0));
    for (size_t i = 0; i < names_.size(); ++i) {
      PyObject* value = is_single ? values.ptr() : PyList_GetItem(values.ptr(), Py_ssize_t(i));
      if (PyDict_SetItem(made.ptr(), PyTuple_GetItem(names_.ptr(), Py_ssize_t(i)), value))
        throw nb::python_error();
    }
    if (is_list(argument(pair, 1))) made.attr("residuals") = converter.to_python(argument(pair, 1));
    return made;
  }

  PythonHost& host_;
  QueryHandle handle_;
  nb::object type_;
  nb::tuple names_;
  // Those of the stats, which nothing else changes.
  nb::dict counters_;
  std::chrono::duration<double> taken_{};
  int64_t nodes_ = 0;
  // It ignores its arguments, and spares the call of `__init__`.
  newfunc new_answer_;
  Native flush_;
  bool has_ended_ = false;
};

Module& module_named(PythonHost& host, nb::str name) {
  return host.machine.database.module(host.converter().atom(name));
}

Predicate& entry(PythonHost& host, nb::str module, nb::str name, size_t arity) {
  return host.for_python([&] {
    if (arity > kMaxPredicateArity) representation_error(host.machine, "max_procedure_arity");
    const Word functor = make_functor(host.converter().atom(name), arity);
    return std::ref(host.machine.database.entry(module_named(host, module), functor));
  });
}

nb::tuple describe(PythonHost& host, const Predicate& p) {
  Converter values = host.converter();
  const Clause* first = p.clauses.first();
  return nb::make_tuple(values.text(p.module->name), values.text(p.functor), p.arity, p.dynamic,
                        p.discontiguous, p.multifile, p.native != nullptr, p.tabled, p.meta,
                        p.clauses.size(), first ? first->source : 0, first ? first->line : 0);
}

void declare(PythonHost& host, nb::str module, nb::str name, size_t arity,
             const std::string& property) {
  Predicate& predicate = entry(host, module, name, arity);
  Database& database = host.machine.database;
  if (property == "free") return void(predicate.is_free = true);
  if (property == "reserved") return void(predicate.reserved = true);
  host.borrowing_heap([&](Converter&) { host.machine.check_modifiable(predicate); });
  if (property == "dynamic") return database.make_dynamic(predicate);
  if (property == "discontiguous") {
    predicate.discontiguous = true;
  } else if (property == "multifile") {
    predicate.multifile = true;
  } else {
    throw nb::value_error("no such property");
  }
  database.define(predicate);
}

void define_foreign(PythonHost& host, nb::str module, nb::str name, size_t arity, int number,
                    const std::string& meta) {
  Machine& m = host.machine;
  Predicate& predicate = entry(host, module, name, arity);
  if (predicate.module != m.database.system) {
    if (predicate.foreign >= 0 || predicate.clauses.size()) m.database.wipe(predicate);
    host.borrowing_heap([&](Converter&) { m.check_modifiable(predicate); });
  }
  predicate.foreign = number;
  predicate.meta = meta;
  m.database.define_native(
      predicate, [](Machine& m, Word* args) { return m.host.call(m, args); }, Builtin::kCalled);
}

void configure(PythonHost& host, size_t stack_limit, bool unknown_is_error, bool occurs_check,
               bool optimise_guards) {
  Machine& m = host.machine;
  if (m.occurs_check != occurs_check || m.optimise_guards != optimise_guards)
    m.database.retire_all_code();
  if (std::exchange(m.stack_limit, stack_limit) > stack_limit) m.request_collection();
  m.unknown_is_error = unknown_is_error;
  m.occurs_check = occurs_check;
  m.optimise_guards = optimise_guards;
}

void configure_arithmetic(PythonHost& host, int rounding, bool overflow, bool zero_divisor,
                          bool undefined, bool underflow, bool rationals, bool iso,
                          uint64_t max_rational_size, bool large_rationals_float) {
  host.machine.arithmetic = {static_cast<Rounding>(rounding),
                             overflow,
                             zero_divisor,
                             undefined,
                             underflow,
                             rationals,
                             iso,
                             max_rational_size,
                             large_rationals_float};
}

nb::list evaluables(PythonHost& host) {
  nb::list all = empty_list();
  host.machine.evaluables.each([&](Word functor, uint8_t) {
    all.append(nb::make_tuple(host.converter().text(functor), functor_arity(functor)));
  });
  return all;
}

nb::dict statistics(PythonHost& host) {
  const Machine& m = host.machine;
  const Store::Usage used = m.usage();
  nb::dict found;
  found["inferences"] = m.inferences();
  found["heap"] = used.heap;
  found["trail"] = used.trail;
  found["frames"] = used.frames;
  found["choices"] = used.choices;
  found["collections"] = m.collections;
  found["atoms"] = m.atoms.size();
  size_t passed_over = 0;
  for (const Predicate& each : m.database.predicates) passed_over += each.clauses.passed_over();
  found["passed_over"] = passed_over;
  return found;
}

void define_queries(nb::class_<PythonHost>& machine) {
  machine
      .def("open",
           [](PythonHost& host, nb::handle goal, nb::handle answer_template) {
             return host.for_python([&] {
               Converter values = host.converter();
               const Word term = values.from_python(goal);
               return QueryHandle{host.machine.open(term, values.from_python(answer_template))};
             });
           })
      .def("next",
           [](PythonHost& host, QueryHandle& handle) -> nb::object {
             return host.for_python([&]() -> nb::object {
               const bool found = advance(host, *handle.query);
               const nb::object answer =
                   found ? host.converter().to_python(host.machine.answer(*handle.query))
                         : nb::none();
               return host.release_objects(), answer;
             });
           })
      .def("close",
           [](PythonHost& host, QueryHandle& handle) {
             host.for_python([&] { host.machine.close(*handle.query); });
           })
      .def_prop_ro("inferences", [](PythonHost& host) { return host.machine.inferences(); })
      .def("stop_after", [](PythonHost& host, int64_t inferences) {
        host.machine.host_inference_limit = inferences;
        host.machine.poll_soon();
      });
}

void define_database(nb::class_<PythonHost>& machine) {
  machine
      .def("add_clause",
           [](PythonHost& host, nb::handle term, nb::str module, int source, int line) {
             host.borrowing_heap([&](Converter& values) {
               Clause& clause = host.machine.add_clause(
                   values.from_python(term), &module_named(host, module), true, true, nullptr);
               clause.source = source, clause.line = line;
             });
           })
      .def("declare", declare)
      .def("define_foreign", define_foreign)
      .def("define_evaluable",
           [](PythonHost& host, nb::str name, size_t arity) {
             const Word functor = make_functor(host.converter().atom(name), arity);
             host.machine.evaluables[functor] = static_cast<uint8_t>(Function::kHost);
           })
      .def("declare_meta",
           [](PythonHost& host, nb::str module, nb::str name, size_t arity,
              const std::string& meta) {
             host.machine.database.set_meta(entry(host, module, name, arity),
                                            meta.substr(0, arity));
           })
      .def("wipe",
           [](PythonHost& host, nb::str module, nb::str name, size_t arity) {
             host.machine.database.wipe(entry(host, module, name, arity));
           })
      .def("forget_source",
           [](PythonHost& host, int source) { host.machine.database.forget_source(source); })
      .def("import_predicate",
           [](PythonHost& host, nb::str into, nb::str from, nb::str name, size_t arity,
              nb::str alias) {
             host.machine.database.import(entry(host, into, alias, arity),
                                          entry(host, from, name, arity));
           })
      .def("mark_library",
           [](PythonHost& host, nb::str module) {
             module_named(host, module).is_library = true;
             host.machine.database.retire_all_code();
           })
      .def("predicate",
           [](PythonHost& host, nb::str module, nb::str name, size_t arity) -> nb::object {
             if (arity > kMaxPredicateArity) return nb::none();
             const Predicate* found = host.machine.database.find(entry(host, module, name, arity));
             return found ? nb::object(describe(host, *found)) : nb::none();
           })
      .def(
          "predicates",
          [](PythonHost& host, nb::handle module) {
            const Module* home = module.is_none() ? nullptr : &module_named(host, nb::str(module));
            nb::list all = empty_list();
            for (const Predicate& predicate : host.machine.database.predicates) {
              if (predicate.defined && (!home || predicate.module == home))
                all.append(describe(host, predicate));
            }
            return all;
          },
          nb::arg("module").none())
      .def("clauses", [](PythonHost& host, nb::str module, nb::str name, size_t arity) {
        nb::list all = empty_list();
        const Predicate* found = host.machine.database.find(entry(host, module, name, arity));
        for (const Clause* clause : found ? found->clauses.alive() : std::vector<Clause*>()) {
          host.borrowing_heap([&](Converter& values) {
            const Word term = instantiate(host.machine, clause->term);
            const nb::object head = values.to_python(clause->is_rule ? argument(term, 0) : term);
            all.append(nb::make_tuple(
                head, values.to_python(clause->is_rule ? argument(term, 1) : atom::kTrue)));
          });
        }
        return all;
      });
}

const Submodule submodule("prolog", [](nb::module_& m) {
  nb::class_<QueryHandle>(m, "Query").def_prop_ro("more", &QueryHandle::more);
  nb::class_<AnswerSource>(m, "AnswerSource")
      .def(nb::init<PythonHost&, QueryHandle, nb::object, nb::tuple, nb::object>(),
           nb::keep_alive<1, 2>())
      .def("next", &AnswerSource::next);
  m.def("check_limits", [] {
    if (PythonHost* host = running) host->for_python([&] { host->machine.poll(); });
  });
  nb::class_<PythonHost> machine(m, "Machine");
  machine.def(nb::init<nb::object, size_t>())
      .def("copy_from",
           [](PythonHost& host, PythonHost& other) {
             host.for_python([&] {
               other.release_objects(), host.copy_objects_from(other);
               host.machine.copy_from(other.machine);
               host.machine.extension<Notation>().copy_from(other.machine.extension<Notation>());
             });
           })
      .def("configure", configure)
      .def("configure_arithmetic", configure_arithmetic)
      .def("evaluables", evaluables)
      .def("statistics", statistics);
  define_queries(machine);
  define_database(machine);
  define_text(machine);
});

}  // namespace

}  // namespace ariane::bindings
