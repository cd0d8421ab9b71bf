// The nogoods of one restart share their beginnings, so one propagator serves them all
// (Lee, Schulte and Zhu, 2016).
#include "fd/search/decision.hpp"

namespace ariane::fd {
namespace {

class Nogoods final : public Propagator {
 public:
  Nogoods(Store& store, std::vector<Branch> path)
      : Propagator(Cost::kHeavy), path_(std::move(path)) {
    for (const auto& [decision, refuted] : path_) {
      store.watch(*this, decision.x, decision.splits ? kMax : kFixed);
    }
  }

  Verdict propagate(Store& store) override {
    size_t open = size_t(open_);
    for (; open < path_.size(); ++open) {
      const auto& [decision, refuted] = path_[open];
      if (!refuted && !decision.holds(store)) break;
      if (refuted && !decision.refute(store)) return Verdict::kFailed;
    }
    if (open == path_.size() || path_[open].decision.impossible(store)) return Verdict::kEntailed;
    if (Int(open) != open_) store.set(open_, Int(open));
    for (size_t i = open + 1; i < path_.size(); ++i) {
      const bool holds = path_[i].decision.holds(store);
      if (path_[i].refuted && holds) return entailed_if(path_[open].decision.refute(store));
      if (!path_[i].refuted && !holds) break;
    }
    return Verdict::kFixpoint;
  }

 private:
  std::vector<Branch> path_;
  Int open_ = 0;  // the first decision taken that does not hold yet
};

}  // namespace

void forbid_explored(Store& store, std::vector<Branch> path) {
  while (!path.empty() && !path.back().refuted) path.pop_back();
  if (path.empty()) return;
  const int32_t origin = store.origin;
  store.origin = -1;
  store.post<Nogoods>(std::move(path));
  store.origin = origin;
}

}  // namespace ariane::fd
