// Clauses, and disjunctions whose truth is a literal.
#include "fd/constraints.hpp"

namespace ariane::fd {
namespace {

// Two watched literals: the others are read only when one of the two becomes false. The watches
// stay valid on backtracking.
class Clause final : public Propagator {
 public:
  Clause(Store& store, Views literals)
      : Propagator(Cost::kConstant), literals_(std::move(literals)) {
    for (uint32_t i = 0; i < literals_.size(); ++i) store.advise_if_false(*this, literals_[i], i);
  }

  bool on_fixed(Store& store, uint32_t i) override {
    if (i != chosen_[0] && i != chosen_[1]) return true;
    const int side = i == chosen_[1];
    const uint32_t other = chosen_[!side], size = uint32_t(literals_.size());
    if (store.min(literals_[other])) return true;
    for (uint32_t step = 1; step < size; ++step) {
      const uint32_t j = i + step < size ? i + step : i + step - size;
      if (j != other && store.max(literals_[j])) return chosen_[side] = j, true;
    }
    return store.assign(literals_[other], 1);
  }

 private:
  Views literals_;
  uint32_t chosen_[2] = {0, 1};
};

class BinaryClause final : public Propagator {
 public:
  BinaryClause(Store& store, View a, View b) : Propagator(Cost::kConstant), literals_{a, b} {
    store.advise_if_false(*this, a, 1);
    store.advise_if_false(*this, b, 0);
  }

  bool on_fixed(Store& store, uint32_t other) override {
    return store.set_min(literals_[other], 1);
  }

 private:
  View literals_[2];
};

// Any of the literals implies the result.
class Implications final : public Propagator {
 public:
  Implications(Store& store, Views literals, View result)
      : Propagator(Cost::kConstant), literals_(std::move(literals)), result_(result) {
    for (uint32_t i = 0; i < literals_.size(); ++i) store.advise_if_false(*this, !literals_[i], i);
    store.advise_if_false(*this, result, uint32_t(literals_.size()));
  }

  bool on_fixed(Store& store, uint32_t i) override {
    if (i < literals_.size()) return store.set_min(result_, 1);
    return std::ranges::all_of(literals_, [&](View x) { return store.set_max(x, 0); });
  }

 private:
  Views literals_;
  View result_;
};

// Leaves the unfixed literals, once each. True if one of them all is bound to be 1.
bool simplify(const Store& store, Views& literals) {
  if (std::any_of(literals.begin(), literals.end(), [&](View x) { return store.min(x); })) {
    return true;
  }
  std::erase_if(literals, [&](View x) { return store.fixed(x); });
  std::sort(literals.begin(), literals.end());
  literals.erase(std::unique(literals.begin(), literals.end()), literals.end());
  return repeats_a_variable(literals);
}

}  // namespace

void clause(Store& store, Views literals) {
  if (simplify(store, literals)) return;
  if (literals.size() == 2) return void(store.post<BinaryClause>(literals[0], literals[1]));
  if (literals.size() > 2) return void(store.post<Clause>(std::move(literals)));
  store.require(!literals.empty() && store.assign(literals[0], 1));
}

void any_iff(Store& store, Views literals, View result) {
  if (simplify(store, literals)) return void(store.require(store.assign(result, 1)));
  if (store.max(result) == 0) {
    for (const View literal : literals) store.require(store.assign(literal, 0));
    return;
  }
  if (!store.fixed(result)) store.post<Implications>(literals, result);
  literals.push_back(!result);
  clause(store, std::move(literals));
}

}  // namespace ariane::fd
