#include "local/moves.hpp"

#include <bit>

namespace ariane::local {
namespace {

constexpr size_t kLongestScan = 256;  // a longer sum is sampled
constexpr size_t kMostMisses = 6;

}  // namespace

Int Moves::toward(Var x, Int target) const {
  const Variable& v = network_.variables[x];
  target = std::clamp(target, v.low, v.high);
  if (!v.domain) return target;
  const auto next = std::ranges::lower_bound(*v.domain, target, {}, &fd::Interval::high);
  if (next->low <= target) return target;
  return target > network_.value(x) ? next->low : next[-1].high;
}

Int Moves::any_value(Var x) {
  const Variable& v = network_.variables[x];
  const Int now = network_.value(x);
  if (v.low == v.high) return now;
  uint64_t reach = fd::distance(v.low, v.high);
  if (reach > 64 && random_.below(2)) {
    reach = 1 + (reach >> random_.below(uint64_t(std::bit_width(reach))));
    const Int stride = 1 + Int(random_.below(reach));
    return toward(x, random_.below(2) ? now + stride : now - stride);
  }
  const Int other = v.low + Int(random_.below(reach));
  return toward(x, other + (other >= now));
}

bool Moves::has_room(Term term, Int change) const {
  const Variable& v = network_.variables[term.x];
  return network_.value(term.x) != ((term.coefficient > 0) == (change > 0) ? v.high : v.low);
}

// The least change of the term's variable that changes the sum by that much.
Moves::Request Moves::tight(Term term, Int change) const {
  const Int size = fd::magnitude(term.coefficient), needed = fd::magnitude(capped(change));
  const Int stride = needed <= size ? 1 : (needed - 1) / size + 1;
  return {term.x,
          network_.value(term.x) + ((term.coefficient > 0) == (change > 0) ? stride : -stride)};
}

// The change that brings the sum into its range, or out of it.
Int Moves::change_to_satisfy(const Node& node, bool outside) {
  if (!outside) return std::clamp(node.sum, node.low, std::max(node.low, node.high)) - node.sum;
  const Int up = node.high + 1 - node.sum, down = node.low - 1 - node.sum;
  if (up > kLargestSum || -down > kLargestSum) return up < -down ? up : down;
  return random_.below(2) ? up : down;
}

std::optional<Moves::Request> Moves::any_term(uint32_t node, Int change) {
  const std::vector<Term>& terms = network_.node_data[node].terms;
  if (terms.empty() || change == 0) return {};
  for (size_t tries = std::min(2 * terms.size() + 2, 4 * kLongestScan); tries > 0; --tries) {
    network_.steps += 2;
    const Term term = terms[random_.below(terms.size())];
    if (has_room(term, change)) return tight(term, change);
  }
  return {};
}

std::optional<Moves::Request> Moves::ask(uint32_t node, Target wanted) {
  const NodeData& data = network_.node_data[node];
  // Advice on an input that cannot change is worth another try.
  for (size_t tries = data.inputs.empty() ? 0 : 3; tries > 0; --tries) {
    const auto [position, target] = data.function->advise(wanted, random_);
    network_.steps += 6 + std::exchange(data.function->steps, 0);
    const View x = data.inputs[position];
    if (network_.variables[x.variable()].low == network_.variables[x.variable()].high) continue;
    return Request{x.variable(), target ? Target(x.inner(capped(*target))) : target};
  }
  return {};
}

std::optional<Moves::Request> Moves::pass_down(Request request) {
  const Variable& v = network_.variables[request.x];
  const Int now = network_.value(request.x);
  if (const auto [of, value] = v.indicates; of != kNone)
    return Request{of, now == 0 ? Target(value) : Target()};
  const Node& node = network_.nodes[v.definer];
  if (request.target) request.target = std::clamp(*request.target, v.low, v.high);
  if (node.role == Role::kFunction) {
    const View result = network_.node_data[v.definer].result;
    return ask(v.definer, request.target ? Target(result.outer(*request.target)) : request.target);
  }
  if (node.role == Role::kTruth)
    return any_term(v.definer,
                    change_to_satisfy(node, node.outside != (node.distance(node.sum) == 0)));
  return any_term(v.definer, (request.target ? *request.target : any_value(request.x)) - node.sum);
}

// Returns whether that gave a new move.
bool Moves::follow(std::optional<Request> request) {
  for (; request && !network_.variables[request->x].is_decision(); network_.steps += 4)
    request = pass_down(*request);
  if (!request) return false;
  const Move move{request->x,
                  request->target ? toward(request->x, *request->target) : any_value(request->x)};
  network_.steps += 4 + found.size() / 4;
  if (move.value == network_.value(move.x) || std::ranges::find(found, move) != found.end())
    return false;
  found.push_back(move);
  return true;
}

template <class Draw>
void Moves::repeat(size_t count, Draw draw) {
  for (size_t misses = 0; count > 0 && misses < kMostMisses;) follow(draw()) ? --count : ++misses;
}

void Moves::shift_sum(uint32_t node, Int change, size_t count) {
  const std::vector<Term>& terms = network_.node_data[node].terms;
  if (terms.size() > kLongestScan) return repeat(count, [&] { return any_term(node, change); });
  movable_.clear();
  for (Term term : terms)
    if (has_room(term, change)) movable_.push_back(term);
  network_.steps += terms.size();
  size_t defined = 0;  // those come to the front: they can give more than one move
  for (size_t i = 0; i < movable_.size() && count > 0; ++i) {
    if (movable_.size() - i > count)
      std::swap(movable_[i], movable_[i + random_.below(movable_.size() - i)]);
    count -= follow(tight(movable_[i], change));
    if (!network_.variables[movable_[i].x].is_decision()) movable_[defined++] = movable_[i];
  }
  if (defined > 0) repeat(count, [&] { return tight(movable_[random_.below(defined)], change); });
}

void Moves::find_repairs(uint32_t i, size_t count) {
  const Node& node = network_.nodes[i];
  if (node.role == Role::kFunction) {
    const Target wanted =
        node.output == kNone ? Target() : Target(network_.value(network_.node_data[i].result));
    return repeat(count, [&] { return ask(i, wanted); });
  }
  if (node.guard != kNone) follow(Request{node.guard, {}});
  // One step is enough for a term of the cost: a jump goes on from there.
  if (node.soft) return shift_sum(i, node.sum > node.high ? -1 : 1, count);
  if (!node.outside) return shift_sum(i, change_to_satisfy(node, false), count);
  // Any change of a term may do, so try more than the two nearest ways out.
  const std::vector<Term>& terms = network_.node_data[i].terms;
  if (terms.empty()) return;
  repeat(count, [&]() -> std::optional<Request> {
    if (node.low != node.high || random_.below(4) == 0)
      return any_term(i, change_to_satisfy(node, true));
    return Request{terms[random_.below(terms.size())].x, {}};
  });
}

}  // namespace ariane::local
