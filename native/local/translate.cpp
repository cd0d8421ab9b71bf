// Each kind of flat constraint, as nodes of the network.
#include "local/builder.hpp"

namespace ariane::local {
namespace {

using flat::Constraint;
using flat::Numbers;
using flat::Relation;

// Comparing every pair of more tasks would take too long to be of use.
constexpr size_t kMostTasks = 2000;
constexpr size_t kMostStepsInAnEvaluation = 10'000'000;

// For a kind that compares each of its first argument with each of its second.
void refuse_if_slow(const Constraint& c) {
  if (uint64_t{c.numbers(0).size()} * c.numbers(1).size() > kMostStepsInAnEvaluation)
    throw Unsupported{};
}

class Translator : public Builder {
 public:
  using Builder::Builder;
  using Post = void (*)(Translator&, const Constraint&);
  static const std::map<std::string, Post>& kinds();

 private:
  View at(const Constraint& c, size_t i) const { return view(c.number(i)); }

  std::optional<View> guard(const Constraint& c) const {
    return c.enforcement == flat::kNoHandle ? std::nullopt : std::optional(view(c.enforcement));
  }

  static Condition equality(View x, View y) { return {Sum{}.add(1, x).add(-1, y), 0, 0}; }

  Condition linear(const Constraint& c) const {
    Sum sum;
    const Numbers terms = c.numbers(0);
    for (size_t i = 0; i < terms.size(); i += 2) sum.add(terms[i], view(terms[i + 1]));
    const Relation relation = Relation(c.number(1));
    const Wide limit = c.wide(2);
    return {sum, relation == Relation::kAtMost ? -kNoLimit : limit, limit,
            relation == Relation::kNotEqual};
  }

  Sum total(Numbers literals, Int sign = 1) const {
    Sum sum;
    for (Int literal : literals) sum.add(sign, view(literal));
    return sum;
  }
  Condition any(Numbers literals) const { return {total(literals, -1), -kNoLimit, -1}; }

  // Σ weight(i) over the xs[i] that have the value.
  template <class Weight>
  Sum weighted_count(Numbers xs, Int value, Weight weight) {
    Sum sum;
    for (size_t i = 0; i < xs.size(); ++i) sum.add(weight(i), indicator(view(xs[i]), value));
    return sum;
  }
  Sum weighted_count(Numbers xs, Int value) {
    return weighted_count(xs, value, [](size_t) { return 1; });
  }

  void require_positions(Numbers xs, size_t count) {
    for (Int x : xs) require({Sum{}.add(1, view(x)), 0, Wide(count) - 1});
  }

  fd::Interval hull(const Views& xs) const {
    fd::Interval range = xs.empty() ? fd::Interval{0, 0} : bounds(xs[0]);
    for (View x : xs)
      range = {std::min(range.low, bounds(x).low), std::max(range.high, bounds(x).high)};
    return range;
  }

  // For a function whose result may jump anywhere in its range when one input changes.
  void equate_erratic(FunctionPtr function, Views inputs, View z) {
    const double spread = double(bounds(z).high - bounds(z).low) / 4;
    equate(std::move(function), std::move(inputs), z, spread);
  }
  void equate_smooth(FunctionPtr function, Views inputs, View z) {
    const double spread = mean_step(inputs);
    equate(std::move(function), std::move(inputs), z, spread);
  }
  void operation(FunctionPtr function, const Constraint& c) {
    equate_erratic(std::move(function), {at(c, 0), at(c, 1)}, at(c, 2));
  }

  void pick(Numbers cells, Int width, View row, View column, View z) {
    Views inputs = views(cells);
    inputs.push_back(row), inputs.push_back(column);
    equate_erratic(element(width), std::move(inputs), z);
  }

  void different(Numbers xs, Intervals exempt) {
    require(all_different(hull(views(xs)), std::move(exempt)), views(xs));
  }

  void post_table(const Constraint& c) {
    const flat::Table& source = model.tables[size_t(c.number(1))];
    if (source.arity == 0) throw Unsupported{};
    auto& [rows, is_function] = tables_[c.number(1)];
    if (!rows) {
      rows = std::make_shared<Rows>(source);
      is_function = source.arity > 1 && rows->is_function();
    }
    Views xs = views(c.numbers(0));
    if (!is_function) return require(table(rows), xs);
    const View z = xs.back();
    xs.pop_back();
    equate_erratic(table(rows), xs, z);
  }

  void post_inverse(const Constraint& c) {
    const Numbers xs = c.numbers(0), ys = c.numbers(1);
    if (xs.size() != ys.size()) throw Unsupported{};
    for (size_t j = 0; j < ys.size(); ++j)
      equate(weighted_count(xs, Int(j), [](size_t i) { return Int(i); }), view(ys[j]));
    different(xs, {}), require_positions(xs, xs.size());
  }

  void post_bin_packing(const Constraint& c) {
    const Numbers loads = c.numbers(0), bins = c.numbers(1), weights = c.numbers(2);
    for (size_t b = 0; b < loads.size(); ++b)
      equate(weighted_count(bins, Int(b), [&](size_t i) { return weights[i]; }), view(loads[b]));
    require_positions(bins, loads.size());
  }

  View presence(Int task) const { return view(model.intervals[size_t(task)].presence); }

  // x ≥ 0 if both tasks are present.
  void require_natural(View x, Int task, Int twin) {
    if (const Int low = bounds(x).low; low < 0)
      require({Sum{}.add(1, x).add(low, presence(twin)), low, kNoLimit}, presence(task));
  }

  // Adds the task to the inputs, and returns its least size. Its twin is the other side of a box.
  double add_task(Views& inputs, Int number, Int twin) {
    const flat::Interval& i = model.intervals[size_t(number)];
    inputs.insert(inputs.end(), {view(i.start), view(i.size), view(i.presence)});
    require_natural(view(i.size), number, twin);
    return double(bounds(view(i.size)).low);
  }

  void post_no_overlap(const Constraint& c, size_t dimensions, Numbers setup) {
    const size_t count = c.numbers(0).size();
    if (count > kMostTasks) throw Unsupported{};
    if (count == 0) return;
    Views inputs;
    double sizes = 0;
    for (size_t d = 0; d < dimensions; ++d)
      for (size_t i = 0; i < count; ++i)
        sizes += add_task(inputs, c.numbers(d)[i], c.numbers(dimensions - 1 - d)[i]);
    require(no_overlap(dimensions, setup), inputs, sizes / double(2 * dimensions * count));
  }

  void post_cumulative(const Constraint& c) {
    const Numbers tasks = c.numbers(0), demands = c.numbers(1);
    if (tasks.size() > kMostTasks) throw Unsupported{};
    Views inputs;
    double area = 0;
    for (size_t i = 0; i < tasks.size(); ++i) {
      area += add_task(inputs, tasks[i], tasks[i]) * double(bounds(view(demands[i])).low);
      inputs.push_back(view(demands[i])), require_natural(inputs.back(), tasks[i], tasks[i]);
    }
    inputs.push_back(at(c, 2));
    require(cumulative(), inputs, area / double(2 * tasks.size() + 1));
  }

  void post_alternative(const Constraint& c) {
    const flat::Interval& task = model.intervals[size_t(c.number(0))];
    Sum chosen;
    for (Int number : c.numbers(1)) {
      const flat::Interval& option = model.intervals[size_t(number)];
      chosen.add(1, view(option.presence));
      require(equality(view(option.start), view(task.start)), view(option.presence));
      require(equality(view(option.size), view(task.size)), view(option.presence));
    }
    equate(chosen, view(task.presence));
  }

  std::map<Int, std::pair<std::shared_ptr<const Rows>, bool>> tables_;
};

const std::map<std::string, Translator::Post>& Translator::kinds() {
  using T = Translator&;
  using C = const Constraint&;
  static const std::map<std::string, Post> all = {
      {"equal", [](T t, C c) { t.require(equality(t.at(c, 0), t.at(c, 1))); }},
      {"equal_iff", [](T t, C c) { t.reify(equality(t.at(c, 0), t.at(c, 1)), t.at(c, 2)); }},
      {"member", [](T t, C c) { t.require(t.membership(t.at(c, 0), c.domain(1)), t.guard(c)); }},
      {"member_iff", [](T t, C c) { t.reify(t.membership(t.at(c, 0), c.domain(1)), t.at(c, 2)); }},
      {"linear", [](T t, C c) { t.require(t.linear(c), t.guard(c)); }},
      {"linear_iff", [](T t, C c) { t.reify(t.linear(c), t.at(c, 3)); }},
      {"clause", [](T t, C c) { t.require(t.any(c.numbers(0)), t.guard(c)); }},
      {"any_iff", [](T t, C c) { t.reify(t.any(c.numbers(0)), t.at(c, 1)); }},
      {"at_most_one", [](T t, C c) { t.require({t.total(c.numbers(0)), -kNoLimit, 1}); }},
      {"exactly_one", [](T t, C c) { t.require({t.total(c.numbers(0)), 1, 1}); }},
      {"product", [](T t, C c) { t.operation(product(), c); }},
      {"quotient", [](T t, C c) { t.operation(quotient(c.number(3)), c); }},
      {"remainder", [](T t, C c) { t.operation(remainder(bool(c.number(3))), c); }},
      {"power", [](T t, C c) { t.operation(power(), c); }},
      {"absolute", [](T t, C c) { t.equate_smooth(absolute(), {t.at(c, 0)}, t.at(c, 1)); }},
      {"maximum",
       [](T t, C c) { t.equate_smooth(extremum(true), t.views(c.numbers(0)), t.at(c, 1)); }},
      {"minimum",
       [](T t, C c) { t.equate_smooth(extremum(false), t.views(c.numbers(0)), t.at(c, 1)); }},
      {"element",
       [](T t, C c) {
         t.pick(c.numbers(0), Int(c.numbers(0).size()), t.constant(0), t.at(c, 1), t.at(c, 2));
       }},
      {"element_2d",
       [](T t, C c) { t.pick(c.numbers(0), c.number(1), t.at(c, 2), t.at(c, 3), t.at(c, 4)); }},
      {"table", [](T t, C c) { t.post_table(c); }},
      {"automaton",
       [](T t, C c) {
         refuse_if_slow(c);
         t.require(automaton(c.numbers(1), c.number(2), c.domain(3)), t.views(c.numbers(0)));
       }},
      {"all_different", [](T t, C c) { t.different(c.numbers(0), {}); }},
      {"all_different_except", [](T t, C c) { t.different(c.numbers(0), c.domain(1)); }},
      {"count",
       [](T t, C c) { t.equate(t.weighted_count(c.numbers(0), capped(c.wide(1))), t.at(c, 2)); }},
      {"cardinality",
       [](T t, C c) {
         for (size_t i = 0; i < c.numbers(1).size(); ++i)
           t.equate(t.weighted_count(c.numbers(0), c.numbers(1)[i]), t.view(c.numbers(2)[i]));
       }},
      {"n_values",
       [](T t, C c) {
         const Views xs = t.views(c.numbers(0));
         t.equate(n_values(t.hull(xs)), xs, t.at(c, 1), 1);
       }},
      {"precede",
       [](T t, C c) {
         refuse_if_slow(c);
         t.require(precede(c.numbers(1)), t.views(c.numbers(0)));
       }},
      {"inverse", [](T t, C c) { t.post_inverse(c); }},
      {"lex_less",
       [](T t, C c) {
         Views both = t.views(c.numbers(0));
         for (Int y : c.numbers(1)) both.push_back(t.view(y));
         t.require(lex_less(c.numbers(0).size(), c.number(2)), both);
       }},
      {"bin_packing", [](T t, C c) { t.post_bin_packing(c); }},
      {"circuit", [](T t, C c) { t.require(circuit(false), t.views(c.numbers(0))); }},
      {"subcircuit", [](T t, C c) { t.require(circuit(true), t.views(c.numbers(0))); }},
      {"no_overlap", [](T t, C c) { t.post_no_overlap(c, 1, c.numbers(1)); }},
      {"no_overlap_2d", [](T t, C c) { t.post_no_overlap(c, 2, {}); }},
      {"cumulative", [](T t, C c) { t.post_cumulative(c); }},
      {"alternative", [](T t, C c) { t.post_alternative(c); }},
  };
  return all;
}

}  // namespace

Network translate(const flat::Definitions& definitions, Stop& stop) {
  const flat::Constraints& constraints = definitions.graph.model.constraints;
  std::vector<Translator::Post> posts;
  for (const std::string& kind : constraints.kinds) {
    const auto found = Translator::kinds().find(kind);
    if (found == Translator::kinds().end()) throw Unsupported{};
    posts.push_back(found->second);
  }
  Translator translator(definitions, stop);
  std::vector<bool> done(constraints.size());
  const auto post = [&](uint32_t i) {
    flat::charge(stop, 20);
    translator.begin(i), done[i] = true;
    posts[constraints[i].kind](translator, constraints[i]);
  };
  for (uint32_t i : definitions.order) post(i);
  for (uint32_t i = 0; i < constraints.size(); ++i)
    if (!done[i]) post(i);
  return translator.finish();
}

}  // namespace ariane::local
