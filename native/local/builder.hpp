// The pieces from which a flat model's constraints become a network. A variable of the model keeps
// its handle as its number.
#pragma once

#include <map>

#include "flat/definitions.hpp"
#include "local/network.hpp"

namespace ariane::local {

// The model is beyond the local search: it has a predicate, or numbers that could overflow.
struct Unsupported {};

// Throws Unsupported, or flat::Stopped.
Network translate(const flat::Definitions& definitions, Stop& stop);

struct Sum {
  Sum& add(Int coefficient, View x);

  std::vector<Term> terms;
  Wide constant = 0;
};

// A sum lies within a range, or outside it.
struct Condition {
  Condition operator!() const { return {sum, low, high, !outside}; }

  Sum sum;
  Wide low, high;
  bool outside = false;
};

inline constexpr Wide kNoLimit = fd::kWideInfinity;

class Builder {
 public:
  Builder(const flat::Definitions& definitions, Stop& stop);

  // The constraint that the calls from now on stand for. They define what it is meant to define.
  void begin(uint32_t constraint) { current_ = constraint; }
  Network finish();

  View view(Int handle) const { return model.views[size_t(handle)]; }
  Views views(flat::Numbers handles) const;
  View constant(Int value);
  fd::Interval bounds(View x) const;
  // 1 if x has the value, and otherwise 0.
  View indicator(View x, Int value);
  Condition membership(View x, const Intervals& set);

  void require(Condition condition, std::optional<View> guard = {});
  void reify(Condition condition, View literal);
  void equate(Sum sum, View z);
  // `spread` is the size of a typical violation, or of a typical change of the result.
  void require(FunctionPtr function, Views inputs, double spread = 1);
  void equate(FunctionPtr function, Views inputs, View z, double spread);
  double mean_step(const Views& xs) const;

  const flat::Model& model;

 private:
  bool may_define(Var x) const;
  void note_read(Var x);
  void add_soft_nodes(View objective);
  Var helper(fd::Interval range);
  fd::Interval simplify(Sum& sum);
  void use_indicator(Condition& condition);
  bool define_by(const Condition& condition);
  void define_slack(Sum rest, Term slack, Wide limit);
  void add_value(Sum sum, Var z, Wide low, Wide high);
  void add_truth(Condition condition, Var z, bool inverted);
  void add_sum(Node node, Condition condition);

  const flat::Definitions& definitions_;
  Stop& stop_;
  Network network_;
  uint32_t current_ = flat::kUndefined;
  std::vector<bool> read_;  // by variable of the model: it is too late to define it
  std::map<Int, Var> constants_;
  std::map<std::pair<Var, Int>, Var> indicators_;
  size_t size_ = 0;
};

}  // namespace ariane::local
