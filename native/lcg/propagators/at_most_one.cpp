// At most one of the literals is true: binary clauses for a few, and a propagator for many.
#include "lcg/engine.hpp"

namespace ariane::lcg {

namespace {

constexpr size_t kMostToPair = 16;

class AtMostOne final : public Propagator {
 public:
  AtMostOne(Engine& e, std::vector<Lit> lits) : lits_(std::move(lits)) {
    for (size_t i = 0; i < lits_.size(); ++i) e.on_true(lits_[i], *this, int32_t(i));
  }

  bool notify(Engine&, int32_t tag) override { return chosen_ = tag, true; }
  void cancel() override { chosen_ = -1; }

  bool propagate(Engine& e) override {
    const int32_t chosen = std::exchange(chosen_, -1);
    if (chosen < 0) return true;
    e.tick(lits_.size() / 4);
    for (size_t i = 0; i < lits_.size(); ++i)
      if (int32_t(i) != chosen && !e.post_lazily(negated(lits_[i]), *this, lits_[size_t(chosen)]))
        return false;
    return true;
  }

  void explain(const Engine&, const Inference& inference, Atoms& reason) override {
    reason.push_back(Lit(inference.data));
  }

 private:
  const std::vector<Lit> lits_;
  int32_t chosen_ = -1;
};

}  // namespace

void Engine::at_most_one(Lits given) {
  std::vector<Lit> lits;
  for (size_t i = 0; i < given.size(); ++i) {
    if (is_true(given[i])) {
      for (size_t j = 0; j < given.size(); ++j)
        if (j != i) clause({negated(given[j])});
      return;
    }
    if (!is_false(given[i])) lits.push_back(given[i]);
  }
  if (lits.size() > kMostToPair) return void(add<AtMostOne>(Priority::kCheap, std::move(lits)));
  for (size_t i = 0; i < lits.size(); ++i) {
    for (size_t j = 0; j < i; ++j) {
      const Lit pair[] = {negated(lits[i]), negated(lits[j])};
      clause(Lits(pair));
    }
  }
}

}  // namespace ariane::lcg
