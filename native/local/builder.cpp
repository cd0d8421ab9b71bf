#include "local/builder.hpp"

#include <cmath>

namespace ariane::local {
namespace {

constexpr size_t kMostTerms = 20'000'000, kMostIndicators = 1'000'000;
constexpr size_t kMostSumsInACost = 8;

Sum negated(Sum sum) {
  for (Term& term : sum.terms) term.coefficient = -term.coefficient;
  sum.constant = -sum.constant;
  return sum;
}

bool mentions(const Sum& sum, Var x) {
  return std::ranges::find(sum.terms, x, &Term::x) != sum.terms.end();
}

Sum without(Sum sum, Var x) {
  std::erase_if(sum.terms, [&](Term term) { return term.x == x; });
  return sum;
}

}  // namespace

Sum& Sum::add(Int coefficient, View x) {
  if (coefficient < -kLargestValue || coefficient > kLargestValue) throw Unsupported{};
  terms.push_back({x.negated() ? -coefficient : coefficient, x.variable()});
  constant += Wide{coefficient} * x.offset;
  if (fd::magnitude(constant) > Wide{kLargestSum} * kLargestSum) throw Unsupported{};
  return *this;
}

Builder::Builder(const flat::Definitions& definitions, Stop& stop)
    : model(definitions.graph.model), definitions_(definitions), stop_(stop), read_(model.size()) {
  for (flat::Handle x = 0; x < model.size(); ++x) {
    flat::charge(stop, 1);
    if (model.is_view(x)) {
      network_.add({0, 0});
    } else {
      const Intervals& domain = model.domain(x);
      if (domain.empty()) throw Unsupported{};
      helper({domain.front().low, domain.back().high});
      if (domain.size() > 1) network_.variables[x].domain = &domain;
    }
    const auto [low, high] = bounds(view(x));
    if (low < -kLargestValue || high > kLargestValue) throw Unsupported{};
  }
}

Network Builder::finish() {
  current_ = flat::kUndefined;
  for (flat::Handle x = 0; x < model.size(); ++x)
    if (const Variable v = network_.variables[x]; v.domain && !v.is_decision())
      require(membership(View::of(x), *v.domain));
  if (model.objective) add_soft_nodes(view(model.objective->handle));
  network_.finish(model.objective ? std::optional(view(model.objective->handle)) : std::nullopt,
                  stop_);
  return std::move(network_);
}

// Adds a soft node for each term of the objective, and of the few sums that it may be made of.
void Builder::add_soft_nodes(View objective) {
  std::vector<std::pair<double, Var>> terms{{objective.negated() ? -1 : 1, objective.variable()}};
  std::vector<std::pair<double, Var>> leaves;
  for (size_t i = 0; i < terms.size(); ++i) {
    const auto [weight, x] = terms[i];
    const uint32_t by = network_.variables[x].definer;
    if (by == kNone || network_.nodes[by].role != Role::kValue || i >= kMostSumsInACost ||
        (x < read_.size() && definitions_.rest[x] != 0)) {
      leaves.push_back(terms[i]);
      continue;
    }
    for (const auto [a, y] : network_.node_data[by].terms) terms.push_back({weight * double(a), y});
  }
  for (const auto& [weight, x] : leaves) {
    const Variable& v = network_.variables[x];
    const Int ideal = weight > 0 ? v.low : v.high;
    flat::charge(stop_, 10);
    network_.add({.low = ideal, .high = ideal, .weight = 0, .soft = true},
                 {.terms = {{1, x}}, .unit = std::abs(weight)});
  }
}

Views Builder::views(flat::Numbers handles) const {
  Views xs;
  for (Int x : handles) xs.push_back(view(x));
  return xs;
}

Var Builder::helper(fd::Interval range) {
  Variable variable{range.low, range.high};
  variable.step = std::sqrt(double(fd::distance(range.low, range.high)));
  return network_.add(variable);
}

View Builder::constant(Int value) {
  const auto [entry, fresh] = constants_.try_emplace(value);
  if (fresh) entry->second = helper({value, value});
  return View::of(entry->second);
}

fd::Interval Builder::bounds(View x) const {
  const Variable& v = network_.variables[x.variable()];
  const Int a = x.outer(v.low), b = x.outer(v.high);
  return {std::min(a, b), std::max(a, b)};
}

double Builder::mean_step(const Views& xs) const {
  double total = 0;
  for (View x : xs) total += network_.variables[x.variable()].step;
  return xs.empty() ? 1 : total / double(xs.size());
}

View Builder::indicator(View x, Int value) {
  const auto [low, high] = bounds(x);
  if (value < low || value > high || low == high) return constant(value == low);
  if (high - low == 1) return value == high ? x + -low : -x + high;
  const Move meaning{x.variable(), x.inner(value)};
  const auto [entry, fresh] = indicators_.try_emplace({meaning.x, meaning.value});
  flat::charge(stop_, 10);
  if (fresh) {
    if (indicators_.size() > kMostIndicators) throw Unsupported{};
    entry->second = helper({0, 1});
    network_.variables[entry->second].indicates = meaning;
    note_read(meaning.x);
  }
  return View::of(entry->second);
}

Condition Builder::membership(View x, const Intervals& set) {
  if (set.size() == 1) return {Sum{}.add(1, x), set[0].low, set[0].high};
  const Var gap = helper({0, kLargestValue});
  Node node{.output = gap, .role = Role::kFunction};
  network_.variables[gap].step = 1;
  note_read(x.variable());
  network_.add(node, {{}, 0, distance_to(set), {x}, View::of(gap)});
  return {Sum{}.add(1, View::of(gap)), -kNoLimit, 0};
}

bool Builder::may_define(Var x) const {
  return x < read_.size() && current_ != flat::kUndefined && definitions_.by[x] == current_ &&
         !read_[x] && network_.variables[x].is_decision();
}

void Builder::note_read(Var x) {
  if (x < read_.size()) read_[x] = true;
}

// Leaves each open variable once. Returns the bounds of the sum.
fd::Interval Builder::simplify(Sum& sum) {
  flat::charge(stop_, 4 * sum.terms.size());
  std::ranges::sort(sum.terms, {}, &Term::x);
  std::vector<Term> open;
  Wide reach = 0;
  for (const auto [a, x] : sum.terms) {
    const Variable& v = network_.variables[x];
    reach += Wide{fd::magnitude(a)} * std::max(-v.low, v.high);
    if (reach > kLargestSum) throw Unsupported{};
    if (v.low == v.high) {
      sum.constant += a * v.low;
    } else if (!open.empty() && open.back().x == x) {
      open.back().coefficient += a;
    } else {
      open.push_back({a, x});
    }
  }
  std::erase_if(open, [](Term term) { return term.coefficient == 0; });
  sum.terms = std::move(open);
  if (fd::magnitude(sum.constant) > kLargestSum) throw Unsupported{};
  fd::Interval range{Int(sum.constant), Int(sum.constant)};
  for (const auto [a, x] : sum.terms) {
    const Variable& v = network_.variables[x];
    range.low += a * (a > 0 ? v.low : v.high), range.high += a * (a > 0 ? v.high : v.low);
  }
  return range;
}

// Restates x = value on an indicator. A change of x then wakes only the conditions on its old value
// and on its new one.
void Builder::use_indicator(Condition& condition) {
  simplify(condition.sum);
  if (condition.sum.terms.size() != 1 || condition.low != condition.high) return;
  const auto [a, x] = condition.sum.terms[0];
  const Wide value = condition.low - condition.sum.constant;
  if (fd::magnitude(a) != 1 || fd::magnitude(value) > kLargestValue) return;
  condition = {Sum{}.add(1, indicator(View::of(x), a * Int(value))), 1, 1, condition.outside};
}

void Builder::add_sum(Node node, Condition condition) {
  const auto [least, most] = simplify(condition.sum);
  const bool always = condition.outside ? condition.high < least || condition.low > most
                                        : condition.low <= least && condition.high >= most;
  if (always && node.role == Role::kCheck) return;
  // A limit that the sum cannot pass is put far off, so that no move aims beyond it.
  constexpr Int kFar = 4 * kLargestSum;
  node.low = condition.low <= least ? -kFar : Int(std::min<Wide>(condition.low, most + 1));
  node.high = condition.high >= most ? kFar : Int(std::max<Wide>(condition.high, least - 1));
  node.outside = condition.outside;

  std::vector<Term>& terms = condition.sum.terms;
  if ((size_ += terms.size() + 4) > kMostTerms) throw Unsupported{};
  double step = 0;
  for (const auto [a, x] : terms) {
    step += std::abs(double(a)) * network_.variables[x].step / double(terms.size());
    note_read(x);
  }
  note_read(node.guard);
  step = condition.outside && condition.low == condition.high ? 1 : std::max(step, 1.0);
  if (node.role == Role::kValue) {
    Variable& output = network_.variables[node.output];
    output.step = std::min(step, double(output.high - output.low));
  }
  NodeData data{std::move(terms), Int(condition.sum.constant)};
  data.unit = 1 / step;
  network_.add(node, std::move(data));
}

void Builder::add_value(Sum sum, Var z, Wide low, Wide high) {
  add_sum({.output = z, .role = Role::kValue}, {std::move(sum), low, high});
}

void Builder::add_truth(Condition condition, Var z, bool inverted) {
  add_sum({.output = z, .role = Role::kTruth, .inverted = inverted}, std::move(condition));
}

// For rest + slack ≤ limit, where the slack's coefficient is ±1.
void Builder::define_slack(Sum rest, Term slack, Wide limit) {
  const Variable& v = network_.variables[slack.x];
  rest.constant -= limit;
  if (slack.coefficient < 0) return add_value(std::move(rest), slack.x, -kNoLimit, v.high);
  add_value(negated(std::move(rest)), slack.x, v.low, kNoLimit);
}

// Returns whether the definitions that it made say all that the condition does.
bool Builder::define_by(const Condition& condition) {
  std::vector<Term> defined;
  for (Term term : condition.sum.terms)
    if (may_define(term.x)) defined.push_back(term);
  if (defined.empty() || condition.outside) return false;
  const auto is_unit = [](Term term) { return fd::magnitude(term.coefficient) == 1; };
  const auto [a, z] = defined[0];
  const Variable v = network_.variables[z];
  Sum rest = without(condition.sum, z);

  if (condition.low != condition.high) {
    if (condition.low != -kNoLimit || v.domain) return false;
    if (is_unit(defined[0])) return define_slack(rest, defined[0], condition.high), true;
    if (v.high - v.low > 1) return false;
    rest.constant += a * (a > 0 ? v.high : v.low);
    return add_truth({rest, -kNoLimit, condition.high}, z, a < 0), false;
  }
  if (!std::ranges::all_of(defined, is_unit)) return false;
  if (defined.size() == 1) {
    rest.constant -= condition.low;
    return add_value(a < 0 ? rest : negated(rest), z, v.low, v.high), true;
  }
  // Two slacks. Each makes up for a gap of one sign, while the other stays at its preferred bound.
  const auto [b, y] = defined[1];
  const Variable w = network_.variables[y];
  const int z_rest = definitions_.rest[z], y_rest = definitions_.rest[y];
  if (v.domain || w.domain || a * z_rest * b * y_rest != -1) return false;
  rest = without(std::move(rest), y);
  const auto define = [&](Term slack, int way, Int other) {
    Sum sum = rest;
    sum.constant += other - condition.low;
    if (slack.coefficient == way) return define_slack(sum, slack, 0);
    define_slack(negated(sum), {-slack.coefficient, slack.x}, 0);
  };
  define({a, z}, z_rest, b * (y_rest < 0 ? w.low : w.high));
  define({b, y}, y_rest, a * (z_rest < 0 ? v.low : v.high));
  return true;
}

void Builder::require(Condition condition, std::optional<View> guard) {
  simplify(condition.sum);
  if (guard && bounds(*guard).high == 0) return;
  if (!guard || bounds(*guard).low == 1) {
    if (!define_by(condition)) add_sum({}, std::move(condition));
    return;
  }
  const Var g = guard->variable();
  if (may_define(g) && !mentions(condition.sum, g)) return reify(std::move(condition), *guard);
  add_sum({.guard = g, .inverted = guard->negated()}, std::move(condition));
}

void Builder::reify(Condition condition, View literal) {
  use_indicator(condition);
  const Var z = literal.variable();
  if (may_define(z) && !mentions(condition.sum, z))
    return add_truth(std::move(condition), z, literal.negated());
  note_read(z);
  require(condition, literal), require(!condition, !literal);
}

void Builder::equate(Sum sum, View z) {
  // Only z may be defined here, though the constraint may define others elsewhere.
  for (Term term : sum.terms) note_read(term.x);
  require({sum.add(-1, z), 0, 0});
}

void Builder::require(FunctionPtr function, Views inputs, double spread) {
  for (View x : inputs) note_read(x.variable());
  flat::charge(stop_, inputs.size());
  if ((size_ += inputs.size()) > kMostTerms) throw Unsupported{};
  network_.add({.role = Role::kFunction},
               {{}, 0, std::move(function), std::move(inputs), {}, 1 / std::max(spread, 1.0)});
}

void Builder::equate(FunctionPtr function, Views inputs, View z, double spread) {
  require(std::move(function), std::move(inputs), spread);
  const View result = may_define(z.variable()) ? z : View::of(helper(bounds(z)));
  Variable& output = network_.variables[result.variable()];
  output.definer = uint32_t(network_.nodes.size() - 1);
  output.step = std::min(std::max(spread, 1.0), double(output.high - output.low));
  network_.nodes.back().output = result.variable();
  network_.node_data.back().result = result;
  if (result != z) require({Sum{}.add(1, result).add(-1, z), 0, 0});
}

}  // namespace ariane::local
