// Passes a search of the learning engine on to an ariane.cp.portfolio.story.Story.
#pragma once

#include <nanobind/nanobind.h>

#include "lcg/names.hpp"
#include "lcg/solver.hpp"

namespace nb = nanobind;

namespace ariane::bindings {

class Watcher final : public lcg::Observer {
 public:
  Watcher(lcg::Solver& solver, nb::object story, std::vector<flat::Handle> shown,
          std::span<const flat::Handle> named);

  void enter(lcg::Step step) override;
  void leave() override;
  void clash() override;
  void learn(std::optional<lcg::Engine::Lesson> lesson) override;
  void solve() override;

  Stop* stop = nullptr;  // of the call that is running

 private:
  nb::tuple fact(lcg::Atom a) const { return fact(a, names_.readings(a)); }
  nb::tuple fact(lcg::Atom a, const std::vector<lcg::Reading>& known) const;
  std::vector<uint32_t> changed_places() const;

  lcg::Solver& solver_;
  const lcg::Engine& e_;
  const lcg::Names names_;
  nb::object story_;
  std::vector<flat::Handle> shown_;
  std::unordered_multimap<flat::Handle, uint32_t> places_;  // in `shown_`, by namesake

  std::optional<lcg::Step> untold_;
  std::vector<lcg::Reading> decision_;
  lcg::Moment since_{};
  bool was_refuted_ = false, full_ = false;
};

}  // namespace ariane::bindings
