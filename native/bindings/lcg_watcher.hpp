// Reports a search of the learning engine to the Python tree of ariane/cp/portfolio/tree.py.
#pragma once

#include <nanobind/nanobind.h>

#include "lcg/names.hpp"
#include "lcg/solver.hpp"

namespace nb = nanobind;

namespace ariane::bindings {

class Watcher final : public lcg::Observer {
 public:
  Watcher(lcg::Solver& solver, nb::object tree, std::vector<flat::Handle> shown,
          std::span<const flat::Handle> named);

  void enter(lcg::Step step) override;
  void leave() override;
  void conflict() override;
  void learn(std::optional<lcg::Engine::Analysis> analysis) override;
  void solve() override;

  Stop* stop = nullptr;  // of the call that is running

 private:
  nb::tuple fact(lcg::Atom a) const { return fact(a, names_.named_atoms(a)); }
  nb::tuple fact(lcg::Atom a, const std::vector<lcg::NamedAtom>& known) const;
  std::vector<uint32_t> changed_places() const;

  lcg::Solver& solver_;
  const lcg::Engine& e_;
  const lcg::Names names_;
  nb::object tree_;
  std::vector<flat::Handle> shown_;
  // Positions in `shown_`, by representative handle.
  std::unordered_multimap<flat::Handle, uint32_t> places_;

  std::optional<lcg::Step> unreported_;
  std::vector<lcg::NamedAtom> decision_;
  lcg::Moment since_{};
  bool was_refuted_ = false, full_ = false;
};

}  // namespace ariane::bindings
