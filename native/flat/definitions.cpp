#include "flat/definitions.hpp"

#include <map>
#include <tuple>

namespace ariane::flat {
namespace {

struct Term {
  Int coefficient;
  Handle x;
};

int8_t sign(Int n) { return int8_t((n > 0) - (n < 0)); }

// The argument that holds the results of a kind, if it has any.
std::optional<size_t> result_argument(const std::string& kind) {
  static const std::map<std::string, size_t> results = {
      {"absolute", 1}, {"any_iff", 1},    {"bin_packing", 0}, {"cardinality", 2},
      {"count", 2},    {"element", 2},    {"element_2d", 4},  {"equal_iff", 2},
      {"inverse", 1},  {"linear_iff", 3}, {"maximum", 1},     {"member_iff", 2},
      {"minimum", 1},  {"n_values", 1},   {"power", 2},       {"predicate", 2},
      {"product", 2},  {"quotient", 2},   {"remainder", 2},
  };
  const auto found = results.find(kind);
  return found == results.end() ? std::nullopt : std::optional(found->second);
}

class DefinitionFinder {
 public:
  DefinitionFinder(Definitions& found, const Graph& graph, std::span<const Handle> searched,
                   Stop& stop)
      : found_(found),
        graph_(graph),
        model_(graph.model),
        stop_(stop),
        searched_(model_.size()),
        defines_(model_.constraints.size()),
        direction_(model_.size()) {
    for (Handle x : searched) searched_[graph.base(x)] = true;
  }

  void find_results() {
    std::vector<std::optional<size_t>> results;
    for (const std::string& kind : model_.constraints.kinds)
      results.push_back(result_argument(kind));
    for (uint32_t i = 0; i < model_.constraints.size(); ++i) {
      const Constraint& c = model_.constraints[i];
      charge(stop_, 1 + graph_.scope(i).size());
      if (results[c.kind]) {
        for (Int z : c.numbers(*results[c.kind])) define(graph_.base(z), i);
      } else if (c.name() == "table" && is_lookup(c)) {
        define(graph_.base(c.numbers(0).back()), i);
      }
    }
  }

  // Follows the objective down through its sums, to the slacks: variables that only one constraint
  // keeps from improving.
  void find_costs() {
    if (!model_.objective) return;
    const View objective = model_.views[model_.objective->handle];
    std::vector<Handle> queue{objective.variable()};
    direction_[queue[0]] = objective.negated() ? 1 : -1;
    for (size_t next = 0; next < queue.size(); ++next) {
      const Handle x = queue[next];
      for (uint32_t i : graph_.constraints_of(x)) {
        if (!is_open(x)) break;
        if (defines_[i]) continue;
        const std::vector<Term> terms = terms_of(i);
        const Int own = coefficient(terms, x);
        if (!is_equation(i)) {
          if (next > 0 && opposes_objective(i, x, own)) define_slack(x, i);
        } else if (const auto other = opposite_slack(terms, x, own); other && next > 0) {
          define_slack(x, i), define_slack(*other, i);
        } else if (fd::magnitude(own) == 1 && (next == 0 || total_of(terms) == x)) {
          define(x, i);
          for (const auto [a, y] : terms) {
            if (y == x || graph_.constraints_of(y).size() != 2) continue;
            direction_[y] = int8_t(-direction_[x] * sign(own) * sign(a));
            queue.push_back(y);
          }
        }
      }
    }
  }

  void find_totals() {
    for (uint32_t i = 0; i < model_.constraints.size(); ++i) {
      if (defines_[i] || !is_equation(i)) continue;
      if (const auto total = total_of(terms_of(i))) define(*total, i);
    }
  }

  // Depth first. A variable that would close a cycle becomes a decision.
  void sort() {
    enum State : uint8_t { kNew, kOpen, kDone };
    std::vector<State> states(defines_.size(), kNew);
    std::vector<std::pair<uint32_t, size_t>> path;
    for (uint32_t root = 0; root < defines_.size(); ++root) {
      if (!defines_[root] || states[root] != kNew) continue;
      path.push_back({root, 0}), states[root] = kOpen;
      while (!path.empty()) {
        charge(stop_, 1);
        auto& [i, at] = path.back();
        if (at == graph_.scope(i).size()) {
          found_.order.push_back(i), states[i] = kDone, path.pop_back();
          continue;
        }
        const Handle x = graph_.scope(i)[at++];
        const uint32_t by = found_.by[x];
        if (by == kUndefined || by == i) continue;
        if (states[by] == kOpen) found_.by[x] = kUndefined, found_.rest[x] = 0;
        if (states[by] == kNew) path.push_back({by, 0}), states[by] = kOpen;
      }
    }
  }

 private:
  bool is_open(Handle x) const { return found_.by[x] == kUndefined && graph_.width(x) > 0; }

  void define(Handle x, uint32_t i) {
    if (is_open(x)) found_.by[x] = i, defines_[i] = true;
  }

  void define_slack(Handle x, uint32_t i) { define(x, i), found_.rest[x] = direction_[x]; }

  // Whether the last column is a function of the others, as it is in an array with indices.
  bool is_lookup(const Constraint& c) {
    const auto [entry, fresh] = lookups_.try_emplace(c.number(1), false);
    const Table& table = model_.tables[size_t(c.number(1))];
    if (!fresh || table.arity < 2) return entry->second;
    std::vector<Numbers> keys;
    for (size_t at = 0; at < table.cells.size(); at += table.arity)
      keys.push_back(Numbers(table.cells).subspan(at, table.arity - 1));
    charge(stop_, table.cells.size());
    // Rows that came from an array are in order already.
    const auto descends = [](Numbers a, Numbers b) {
      return !std::ranges::lexicographical_compare(a, b);
    };
    return entry->second = std::ranges::adjacent_find(keys, descends) == keys.end();
  }

  bool is_equation(uint32_t i) const {
    const Constraint& c = model_.constraints[i];
    if (c.enforcement != kNoHandle) return false;
    return c.name() == "equal" ||
           (c.name() == "linear" && Relation(c.number(1)) == Relation::kEqual);
  }

  // The open terms of an equation, or of a sum or a clause that is kept from growing.
  std::vector<Term> terms_of(uint32_t i) const {
    const Constraint& c = model_.constraints[i];
    std::vector<Term> terms;
    const auto add = [&](Int a, Int handle) {
      const View view = model_.views[size_t(handle)];
      if (a != 0 && a != INT64_MIN && graph_.width(view.variable()) > 0)
        terms.push_back({view.negated() ? -a : a, view.variable()});
    };
    if (c.name() == "equal") {
      add(1, c.number(0)), add(-1, c.number(1));
    } else if (c.name() == "clause") {
      for (Int literal : c.numbers(0)) add(-1, literal);
    } else if (c.name() == "linear" && Relation(c.number(1)) != Relation::kNotEqual) {
      const Numbers numbers = c.numbers(0);
      for (size_t at = 0; at < numbers.size(); at += 2) add(numbers[at], numbers[at + 1]);
    }
    charge(stop_, 1 + terms.size());
    return terms;
  }

  static Int coefficient(const std::vector<Term>& terms, Handle x) {
    const auto found = std::ranges::find(terms, x, &Term::x);
    return found == terms.end() ? 0 : found->coefficient;
  }

  bool opposes_objective(uint32_t i, Handle x, Int own) const {
    const Handle enforcement = model_.constraints[i].enforcement;
    if (enforcement == kNoHandle)
      return sign(own) == direction_[x] && (fd::magnitude(own) == 1 || graph_.width(x) == 1);
    const View literal = model_.views[enforcement];
    return literal.variable() == x && direction_[x] == (literal.negated() ? -1 : 1);
  }

  // As in `staff + shortage - surplus = demand`, where both cost.
  std::optional<Handle> opposite_slack(const std::vector<Term>& terms, Handle x, Int own) const {
    if (fd::magnitude(own) != 1 || terms.size() < 3) return {};
    for (const auto [a, y] : terms)
      if (fd::magnitude(a) == 1 && is_open(y) && a * direction_[y] == -own * direction_[x])
        return y;
    return {};
  }

  // A total stands alone on its side of the equation, or is wider than all its parts.
  std::optional<Handle> total_of(const std::vector<Term>& terms) const {
    size_t positive = 0;
    uint64_t widest = 0, second = 0;
    for (const auto [a, x] : terms) {
      positive += a > 0;
      second = std::max(second, std::min(widest, graph_.width(x)));
      widest = std::max(widest, graph_.width(x));
    }
    std::optional<std::tuple<bool, uint64_t, bool, Handle>> best;
    for (const auto [a, x] : terms) {
      if (fd::magnitude(a) != 1 || !is_open(x) || terms.size() < 2) continue;
      const bool alone = (a > 0 ? positive : terms.size() - positive) == 1 || terms.size() == 2;
      const bool wide = graph_.width(x) > second;
      if (searched_[x] ? !(alone && wide) : !(alone || wide)) continue;
      const std::tuple merit{!searched_[x], graph_.width(x), alone, x};
      if (!best || *best < merit) best = merit;
    }
    return best ? std::optional(std::get<3>(*best)) : std::nullopt;
  }

  Definitions& found_;
  const Graph& graph_;
  const Model& model_;
  Stop& stop_;
  std::vector<bool> searched_, defines_;
  // By variable: +1 or -1, the direction that improves the objective.
  std::vector<int8_t> direction_;
  std::map<Int, bool> lookups_;
};

}  // namespace

Definitions::Definitions(const Graph& graph, std::span<const Handle> searched, Stop& stop)
    : graph(graph), by(graph.model.size(), kUndefined), rest(graph.model.size()) {
  DefinitionFinder finder(*this, graph, searched, stop);
  finder.find_results();
  finder.find_costs();
  finder.find_totals();
  finder.sort();
}

}  // namespace ariane::flat
