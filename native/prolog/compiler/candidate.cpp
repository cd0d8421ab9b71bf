#include "prolog/compiler/candidate.hpp"

#include "prolog/arithmetic.hpp"

namespace ariane::prolog {

namespace {

constexpr size_t kMostOutputs = 16;

std::optional<Operand> locate(Word term, Word head) {
  if (is_int(term)) return Operand{term};
  if (!is_numbered(term)) return {};
  for (size_t i = 0; i < arity_of(head); ++i) {
    if (argument(head, i) == term) return Operand{0, i};
  }
  for (size_t i = 0; i < std::min(arity_of(head), kKeyed); ++i) {
    const Word pattern = argument(head, i);
    for (size_t j = 0; is_compound(pattern) && j < arity_of(pattern); ++j) {
      if (argument(pattern, j) == term)
        return Operand{0, i, j + 1 + is_struct(pattern), functor_of(pattern)};
    }
  }
  return {};
}

std::optional<Guard> guard_of(const Goal& goal, Word head) {
  if (goal.kind != Goal::kCompare) return {};
  const auto left = locate(argument(goal.term, 0), head),
             right = locate(argument(goal.term, 1), head);
  if (!left || !right || (left->constant && right->constant)) return {};
  const unsigned orders = kOrdersAccepted[goal.detail];
  const auto rank = [](const Operand& o) {
    return std::tuple(o.constant != 0, o.argument, o.cell);
  };
  if (rank(*left) <= rank(*right)) return Guard{*left, *right, orders};
  return Guard{*right, *left, (orders & kLevel) | (orders & kBelow) << 2 | (orders & kAbove) >> 2};
}

// A type test of an argument, or a disjunction of such tests of one argument.
std::optional<TypeGuard> type_guard_of(const Goal& goal, Word head) {
  if (goal.kind == Goal::kOr) {
    const auto left = type_guard_of(goal.parts[0], head),
               right = type_guard_of(goal.parts[1], head);
    if (!left || !right || left->argument != right->argument) return {};
    return TypeGuard{left->argument, left->mask | right->mask};
  }
  const auto place = goal.kind == Goal::kType ? locate(argument(goal.term, 0), head) : std::nullopt;
  if (!place || place->constant || place->cell || place->argument >= kKeyed) return {};
  return TypeGuard{place->argument, goal.detail};
}

std::optional<Operand> constant_of(const Goal& goal, Word head) {
  if (goal.kind != Goal::kEquality || Op(goal.detail) != Op::identical) return {};
  const auto place = locate(argument(goal.term, 0), head);
  if (!place || place->constant || place->cell || !is_constant(argument(goal.term, 1))) return {};
  return Operand{argument(goal.term, 1), place->argument};
}

bool is_linear(Word head, size_t left_out) {
  Variables met;
  const auto is_fresh = [&](Word term) {
    if (!is_numbered(term) || met[number_of(term)]) return false;
    return met.set(number_of(term)), true;
  };
  for (size_t i = 0; i < arity_of(head); ++i) {
    if (i == left_out) continue;
    const Word pattern = argument(head, i);
    if (is_numbered(pattern) ? !is_fresh(pattern) : i >= kKeyed || tag(pattern) == kBox)
      return false;
    for (size_t j = 0; is_compound(pattern) && j < arity_of(pattern); ++j) {
      if (!is_fresh(argument(pattern, j))) return false;
    }
  }
  return true;
}

}  // namespace

Candidate::Candidate(const Clause& clause, const Analysis& analysis, size_t position)
    : start(position), keys(clause.keys), head(clause.head()) {
  const std::vector<Goal>& goals = analysis.body.parts;
  if (!goals.empty()) {
    guard = guard_of(goals[0], analysis.head), type_guard = type_guard_of(goals[0], analysis.head);
    constant = constant_of(goals[0], analysis.head);
  }
  const size_t cut = guard || type_guard || constant ? 1 : 0;
  cuts = cut < goals.size() && goals[cut].kind == Goal::kCut;
  is_linear_ = is_linear(analysis.head, kNoOutput);
  for (size_t i = 0; cuts && i < std::min(arity_of(analysis.head), kMostOutputs); ++i) {
    is_linear_without_.push_back(is_linear(analysis.head, i));
  }
}

bool Candidate::surely_matches(const Keys& known, size_t output) const {
  for (size_t i = 0; i < kKeyed; ++i) {
    if (i != output && keys[i] && keys[i] != known[i]) return false;
  }
  return output == kNoOutput ? is_linear_
                             : output < is_linear_without_.size() && is_linear_without_[output];
}

}  // namespace ariane::prolog
