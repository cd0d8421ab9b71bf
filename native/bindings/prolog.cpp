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
  std::shared_ptr<Query> query;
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
               const bool found = host.machine.next(*handle.query);
               host.hold_gil();
               if (!found) return nb::none();
               return host.converter().to_python(host.machine.answer(*handle.query));
             });
           })
      .def("close",
           [](PythonHost& host, QueryHandle& handle) {
             host.for_python([&] { host.machine.close(*handle.query); });
           })
      .def_prop_ro("inferences", [](PythonHost& host) { return host.machine.inferences(); })
      .def("poll", [](PythonHost& host) { host.for_python([&] { host.machine.poll(); }); })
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
             if (host.machine.evaluables.find(functor)) return;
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
  nb::class_<QueryHandle>(m, "Query").def_prop_ro("more", [](const QueryHandle& handle) {
    const Query& query = *handle.query;
    return query.state == Query::kFresh ||
           (query.state != Query::kClosed && query.top != query.base);
  });
  nb::class_<PythonHost> machine(m, "Machine");
  machine.def(nb::init<nb::object, size_t>())
      .def("copy_from",
           [](PythonHost& host, PythonHost& other) {
             host.for_python([&] {
               host.machine.copy_from(other.machine);
               host.machine.extension<Notation>().copy_from(other.machine.extension<Notation>());
             });
           })
      .def("configure", configure)
      .def("statistics", statistics);
  define_queries(machine);
  define_database(machine);
  define_text(machine);
});

}  // namespace

}  // namespace ariane::bindings
