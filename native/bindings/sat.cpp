// ariane._core.sat: packed formulas, the DIMACS scanner, the solver and the counter.
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include "bindings/host_stop.hpp"
#include "bindings/submodule.hpp"
#include "sat/counter.hpp"
#include "sat/enumerator.hpp"
#include "sat/scanner.hpp"

namespace ariane::bindings {

namespace {

using namespace sat;
using Literals = std::vector<int32_t>;

// Returns false, adding nothing, unless the clause is a list or tuple of plain, valid literals.
bool append_plain(Cnf& cnf, PyObject* clause) {
  if (!PyList_CheckExact(clause) && !PyTuple_CheckExact(clause)) return false;
  const size_t start = cnf.literals.size();
  const int32_t highest = cnf.highest;
  for (PyObject* item :
       std::span(PySequence_Fast_ITEMS(clause), PySequence_Fast_GET_SIZE(clause))) {
    int overflow;
    const long literal = PyLong_CheckExact(item) ? PyLong_AsLongAndOverflow(item, &overflow) : 0;
    if (literal == 0 || overflow || literal > INT32_MAX || literal < -INT32_MAX) {
      cnf.literals.resize(start), cnf.highest = highest;
      return false;
    }
    cnf.push(int32_t(literal));
  }
  cnf.push(0);
  return true;
}

// `tidy` makes a plain clause of any other, or raises. On an error nothing is added.
void extend(Cnf& cnf, nb::handle clauses, nb::handle tidy, nb::handle check) {
  const size_t size = cnf.literals.size(), count = cnf.clauses;
  const int32_t highest = cnf.highest;
  try {
    size_t index = 0;
    for (nb::handle clause : clauses) {
      if (!append_plain(cnf, clause.ptr()) && !append_plain(cnf, tidy(clause, index).ptr()))
        throw nb::value_error("not a clause");
      if (++index % 4096 == 0) check();
    }
  } catch (...) {
    cnf.literals.resize(size), cnf.clauses = count, cnf.highest = highest;
    throw;
  }
}

void define_cnf(nb::module_& m) {
  nb::class_<Cnf>(m, "Cnf")
      .def(nb::init<>())
      .def_ro("clauses", &Cnf::clauses)
      .def_ro("highest", &Cnf::highest)
      .def_prop_ro("size", [](const Cnf& cnf) { return cnf.literals.size(); })
      .def("extend", &extend)
      .def("join",
           [](Cnf& cnf, const Cnf& other) {
             const size_t size = cnf.literals.size(), more = other.literals.size();
             cnf.literals.resize(size + more);  // `other` may be `cnf`
             std::copy_n(other.literals.begin(), more, cnf.literals.begin() + size);
             cnf.clauses += other.clauses, cnf.highest = std::max(cnf.highest, other.highest);
           })
      .def("exclude_pairs",
           [](Cnf& cnf, const Literals& literals) {
             for (size_t i = 0; i < literals.size(); ++i)
               for (size_t j = i + 1; j < literals.size(); ++j)
                 cnf.push(-literals[i]), cnf.push(-literals[j]), cnf.push(0);
           })
      .def("occurring", &Cnf::occurring)
      .def("count_occurring", [](const Cnf& cnf) { return cnf.occurring().size(); })
      .def("unpack",
           [](const Cnf& cnf, size_t offset, size_t most) {
             nb::list clauses;
             for (; most && offset < cnf.literals.size(); --most) {
               const auto clause = cnf.clause_at(offset);
               clauses.append(Literals(clause.begin(), clause.end()));
               offset += clause.size() + 1;
             }
             return std::pair(clauses, offset);
           })
      .def("text",
           [](const Cnf& cnf, size_t start, size_t end) {
             std::string text;
             for (end = std::min(end, cnf.literals.size()); start < end; ++start)
               print_literal(text, cnf.literals[start]);
             return nb::bytes(text.data(), text.size());
           })
      .def("packed", [](const Cnf& cnf) {
        return nb::bytes(cnf.literals.data(), cnf.literals.size() * sizeof(int32_t));
      });

  nb::class_<Scanner>(m, "Scanner")
      .def(nb::init<>())
      .def("scan", [](Scanner& scanner, nb::bytes text,
                      size_t offset) { return scanner.scan({text.c_str(), text.size()}, offset); })
      .def("finish", &Scanner::finish)
      .def_prop_ro("open", &Scanner::open)
      .def_prop_ro("zeros", &Scanner::zeros)
      .def_prop_ro("breaks", &Scanner::breaks)
      .def_ro("empties", &Scanner::empties)
      .def_ro("line", &Scanner::line)
      .def_ro("first_break_line", &Scanner::first_break_line)
      .def_ro("first_empty_line", &Scanner::first_empty_line);
}

// One call from Python: its limits, its tree (an ariane.sat.tree.SearchTree) and its proof.
class Call final : public Observer {
 public:
  Call(nb::handle budget, nb::handle tree, nb::handle write_proof = nb::handle(Py_None))
      : stop(budget), tree_(tree), write_proof_(write_proof) {
    wants_tree = !tree.is_none() && !nb::cast<bool>(tree.attr("full"));
    wants_proof = !write_proof.is_none();
  }

  void node(uint32_t level, int32_t literal, bool forced, const Literals& implied) override {
    stop.call([&] {
      wants_tree = !nb::cast<bool>(tree_.attr("full"));
      tree_.attr("branch")(level, literal, implied, forced);
    });
    stop.poll();
  }
  void conflict(const Literals& clause, const Literals& learnt, uint32_t backjump) override {
    stop.call([&] { tree_.attr("learn")(clause, learnt, backjump); });
  }
  void refuted() override {
    stop.call([&] { tree_.attr("fail")(); });
  }
  void proof(const std::string& lines) override {
    stop.call([&] { write_proof_(nb::bytes(lines.data(), lines.size())); });
  }

  HostStop stop;

 private:
  nb::handle tree_, write_proof_;
};

nb::tuple work_of(const Solver& solver) {
  const Counters& done = solver.counters;
  return nb::make_tuple(done.nodes, done.conflicts, done.decisions, solver.propagations(),
                        done.restarts, done.eliminated);
}

nb::object answer_of(Verdict verdict) {
  return verdict == Verdict::kStopped ? nb::none() : nb::cast(verdict == Verdict::kSatisfiable);
}

struct Engine {
  explicit Engine(uint64_t seed) : solver(seed) {}

  std::vector<Lit> freeze(const Literals& literals, Stop& stop) {
    std::vector<Lit> lits;
    for (size_t i = 0; i < literals.size() && !stop.tick(8); ++i)
      lits.push_back(solver.freeze(literals[i]));
    return lits;
  }

  // Loads what `cnf` has gained since the last call, then does `work`.
  template <class Work>
  nb::object run(const Cnf& cnf, Call& call, Work work) {
    return answer_of(call.stop.run([&] {
      solver.attach(call.stop, &call);
      loaded = solver.load(cnf, loaded);
      const Verdict verdict = loaded < cnf.literals.size() ? Verdict::kStopped : work();
      solver.flush_proof();
      return verdict;
    }));
  }

  nb::object solve(const Cnf& cnf, const Literals& assume, nb::handle budget, nb::handle tree,
                   nb::handle write_proof) {
    Call call(budget, tree, write_proof);
    return run(cnf, call, [&] { return solver.solve(freeze(assume, call.stop)); });
  }

  nb::object advance(const Cnf& cnf, nb::handle chosen, nb::handle budget, nb::handle tree) {
    const Literals variables = enumerator ? Literals() : nb::cast<Literals>(chosen);
    Call call(budget, tree);
    return run(cnf, call, [&] {
      if (!enumerator) enumerator.emplace(solver, freeze(variables, call.stop));
      return enumerator->next();
    });
  }

  Literals model(nb::handle variables) const {
    const std::vector<Value> values = solver.model();
    Literals literals;
    for (nb::handle item : variables) {
      const int32_t variable = nb::cast<int32_t>(item);
      const Lit lit = solver.names().find(variable);
      literals.push_back(lit != kNoLit && values[lit] == kTrue ? variable : -variable);
    }
    return literals;
  }

  Solver solver;
  size_t loaded = 0;
  std::optional<Enumerator> enumerator;
};

nb::tuple count(const Cnf& cnf, const Literals& chosen, uint64_t seed, nb::handle budget,
                nb::handle tree) {
  Call call(budget, tree);
  Counter counter(call.stop, &call, seed);
  bool finished = false;
  const Natural models = call.stop.run([&] {
    const auto total = counter.count(cnf, chosen);
    finished = total.has_value();
    return total ? *total : counter.at_least();
  });
  std::string bytes;
  for (uint32_t digit : models.digits)
    for (int shift = 0; shift < 32; shift += 8) bytes += char(digit >> shift);
  return nb::make_tuple(finished, nb::bytes(bytes.data(), bytes.size()), work_of(counter.solver()),
                        counter.cache_hits);
}

const Submodule submodule("sat", [](nb::module_& m) {
  define_cnf(m);
  const auto any = nb::arg();
  nb::class_<Engine>(m, "Engine")
      .def(nb::init<uint64_t>())
      .def("solve", &Engine::solve, any, any, any, nb::arg().none(), nb::arg().none())
      .def("advance", &Engine::advance, any, any, any, nb::arg().none())
      .def("model", &Engine::model)
      .def("listed", [](const Engine& e) { return e.solver.names()(e.enumerator.value().model()); })
      .def("failed", [](const Engine& e) { return e.solver.names()(e.solver.failed()); })
      .def("work", [](const Engine& e) { return work_of(e.solver); });
  m.def("count", &count, any, any, any, any, nb::arg().none());
});

}  // namespace

}  // namespace ariane::bindings
