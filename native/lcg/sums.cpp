#include "lcg/sums.hpp"

namespace ariane::lcg {

namespace {
constexpr size_t kLongRow = 12;
constexpr uint32_t kTheCondition = ~uint32_t{0};
}  // namespace

void Sums::add(std::span<const Addend> addends, Int limit, Lit condition) {
  const uint32_t index = uint32_t(rows_.size()), first = uint32_t(addends_.size());
  addends_.insert(addends_.end(), addends.begin(), addends.end());
  std::sort(addends_.begin() + first, addends_.end(), [](const Addend& a, const Addend& b) {
    return a.span != b.span ? a.span > b.span : a.side < b.side;
  });
  Int slack = limit;
  for (const Addend& addend : addends) {
    slack -= addend.coefficient * e_.lower_[addend.side];
    occurrences_.push(addend.side, {addend.coefficient, index});
  }
  rows_.push_back({slack, addends_[first].span, condition, first, uint32_t(addends_.size()), false,
                   addends.size() >= kLongRow});
  limits_.push_back(limit);
  e_.on_true(condition, *this, int32_t(index));
  notify(e_, int32_t(index));
}

void Sums::cancel() {
  for (std::deque<uint32_t>& queue : queues_)
    for (; !queue.empty(); queue.pop_back()) rows_[queue.back()].queued = false;
}

// Stops at the first row that infers something, so that clauses and precedences come first.
bool Sums::propagate(Engine& e) {
  for (const size_t known = e.trail_.size(); pending() && e.trail_.size() == known;) {
    std::deque<uint32_t>& queue = queues_[queues_[0].empty()];
    const uint32_t index = queue.front();
    queue.pop_front();
    rows_[index].queued = false;
    if (!propagate_row(index)) return false;
  }
  return true;
}

inline bool Sums::propagate_row(uint32_t index) {
  const Row& row = rows_[index];
  const uint64_t data = uint64_t(index) << 32;
  const Int slack = row.slack;
  ++e_.propagations_;
  if (slack < 0) return e_.post_lazily(negated(row.condition), *this, data | kTheCondition);
  if (!e_.is_true(row.condition)) return true;
  uint32_t at = row.first;
  for (; at < row.last && addends_[at].span > slack; ++at) {
    const Int coefficient = addends_[at].coefficient;
    const Side side = addends_[at].side;
    const Int low = e_.lower_[side];
    if (coefficient * (-e_.lower_[side ^ 1] - low) <= slack) continue;
    const Int room = coefficient == 1 ? slack : slack < coefficient ? 0 : slack / coefficient;
    if (!e_.infer({{side ^ 1, -low - room}, data | at, e_.now(), this})) return false;
  }
  e_.ticks_ += 2 + (at - row.first) / 4;
  return true;
}

// The source is the term that moved last, if its coefficient equals the target's.
Side Sums::source(const Inference& inference, Wide& gap, Atoms& conditions) {
  const Row& row = rows_[inference.data >> 32];
  const Addend& target = addends_[uint32_t(inference.data)];
  const Addend* latest = nullptr;
  uint32_t latest_event = 0;
  const std::span<const Addend> addends(&addends_[row.first], row.last - row.first);
  e_.ticks_ += addends.size();
  for (const Addend& addend : addends) {
    const uint32_t event = e_.event_before(addend.side, inference.when);
    if (&addend != &target && event != Engine::kNone && event >= latest_event)
      latest = &addend, latest_event = event;
  }
  if (!latest || latest->coefficient != target.coefficient) return kNoSide;
  conditions.push_back(row.condition);
  for (const Addend& addend : addends) {
    const Int bound = e_.min_at({addend.side, 0}, inference.when);
    if (&addend == latest)
      gap = Wide{inference.fact.bound} - bound;
    else if (&addend != &target)
      conditions.push_back({addend.side, bound});
  }
  return latest->side;
}

void Sums::explain(const Engine& e, const Inference& inference, Atoms& reason) {
  const uint32_t index = uint32_t(inference.data >> 32), target = uint32_t(inference.data);
  const Row& row = rows_[index];
  // By how much the row would be broken, beyond the 1 that is needed, if the fact were false.
  Int excess = -limits_[index] - 1;
  candidates_.clear();
  for (uint32_t at = row.first; at < row.last; ++at) {
    const Addend& addend = addends_[at];
    if (at == target) {
      excess += addend.coefficient * (1 - inference.fact.bound);
      continue;
    }
    const Int low = e.min_at({addend.side, 0}, inference.when);
    excess += addend.coefficient * low;
    if (low > e.root_[addend.side]) candidates_.push_back({addend.coefficient, low, addend.side});
  }
  e_.ticks_ += (row.last - row.first) / 2;
  if (target != kTheCondition && row.condition != kTrueLit) reason.push_back(row.condition);

  // The excess is spent first on dropping whole atoms, narrowest first, then on weakening the rest.
  size_t kept = candidates_.size();
  for (size_t i = kept; i-- > 0;) {
    const Addend c = candidates_[i];
    const Int price = c.coefficient * (c.span - e.root_[c.side]);
    if (c.coefficient > excess || e.is_in_nogood({c.side, c.span}))
      reason.push_back({c.side, c.span});
    else if (price <= excess)
      excess -= price;
    else
      candidates_[--kept] = c;
  }
  for (const Addend& c : std::span(candidates_).subspan(kept)) {
    const Int steps = std::max<Int>(excess, 0) / c.coefficient;
    excess -= steps * c.coefficient;
    reason.push_back({c.side, c.span - steps});
  }
}

}  // namespace ariane::lcg
