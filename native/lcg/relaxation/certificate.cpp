#include "lcg/relaxation/certificate.hpp"

namespace ariane::lcg::relaxation {

using fd::magnitude;

// Returns the factor by which the multipliers and costs were scaled.
std::optional<Int> Certificates::combine(Engine& e, const Multipliers& multipliers,
                                         bool with_costs) {
  const std::vector<Row>& rows = lp_.rows();
  double size = 0;
  for (const Entry& cost : std::span(program_.costs).first(with_costs ? program_.costs.size() : 0))
    size = std::max(size, double(magnitude(cost.coefficient)));
  for (const auto [row, multiplier] : multipliers)
    size += std::abs(multiplier) * double(rows[row].largest);
  if (!(size > 1e-30 && size < (with_costs ? 0x1p58 : 1e30))) return std::nullopt;
  // Rounding at most doubles a multiplier, so no coefficient passes 2^61.
  int exponent = 59 - std::ilogb(size);
  if (with_costs) exponent = std::min(exponent, 50);
  const double scale = std::ldexp(1.0, exponent);

  uint64_t work = 0;
  constant_ = 0;
  if (with_costs) {
    for (const auto [column, cost] : program_.costs) sums_.add(column, cost * Int(scale));
    work += program_.costs.size();
  }
  for (const auto [index, multiplier] : multipliers) {
    const Row& row = rows[index];
    const Int factor = std::llrint(multiplier * scale);
    if (factor == 0 || (factor > 0 && !row.binds_low)) continue;
    constant_ += Wide{factor} * (factor > 0 ? row.low : row.high);
    for (const auto [column, coefficient] : row.entries) sums_.add(column, -factor * coefficient);
    work += 8 + row.entries.size();
  }
  sums_.move_to(entries_);
  e.tick(work / 5 + entries_.size());
  return with_costs ? Int(scale) : 0;
}

Wide Certificates::least_value() const {
  Wide least = constant_;
  for (const auto [column, coefficient] : entries_) {
    const Range range = lp_.ranges()[column];
    least += Wide{coefficient} * (coefficient > 0 ? range.low : range.high);
  }
  return least;
}

bool Certificates::use_ray(Engine& e, const Multipliers& ray) {
  if (!combine(e, ray, false)) return true;
  const Wide least = least_value();
  return least <= 0 || fail(e, -least, kTrueLit);
}

bool Certificates::use_duals(Engine& e, const Multipliers& duals) {
  const std::optional<Int> scale = combine(e, duals, true);
  if (!scale) return true;
  const View objective = *program_.objective;
  const Wide least = least_value();
  const Wide most = fd::floor_div(e.max(objective) - program_.constant, program_.unit);
  const Wide slack = most * *scale - least;
  if (slack < 0) return fail(e, slack, e.max_atom(objective));
  if (e.level() == 0) {
    const Wide bound = fd::times(fd::ceil_div(least, *scale), program_.unit) + program_.constant;
    if (!e.post(at_least(objective, fd::narrow(bound)), {})) return false;
  }
  return tighten_columns(e, slack, e.max_atom(objective));
}

void Certificates::take_as_base(Engine& e) {
  base_ = lp_.ranges(), e.set(has_base_, 1);
  e.tick(base_.size() / 8);
}

size_t Certificates::store(Engine& e, Wide slack, Atom cost_limit) {
  stored_.resize(e.level() == 0 ? 0 : size_t(stored_count_));
  premises_.resize(stored_.empty() ? 0 : stored_.back().last);
  const size_t first = premises_.size();
  for (const auto [column, coefficient] : entries_) {
    const Range now = lp_.ranges()[column], base = (has_base_ ? base_ : program_.roots)[column];
    const Int steps = coefficient > 0 ? now.low - base.low : base.high - now.high;
    if (steps <= 0) continue;
    const Int weight = magnitude(coefficient);
    premises_.push_back({double(weight) * double(steps), weight,
                         coefficient > 0 ? now.low : -now.high, steps, column,
                         coefficient > 0 ? 1 : -1});
  }
  stored_.push_back(
      {first, premises_.size(), slack, cost_limit, has_base_ ? e.decision(1) : kTrueLit, false});
  e.tick(entries_.size() / 2);
  return stored_.size() - 1;
}

bool Certificates::fail(Engine& e, Wide slack, Atom cost_limit) {
  reason_.clear();
  give_reason(e, stored_[store(e, slack, cost_limit)], -slack - 1, kNoColumn, reason_);
  e.tick(2 * (stored_.back().last - stored_.back().first));
  return e.fail(reason_);
}

// Reduced-cost fixing. Below the root, a bound is posted only if it removes an eighth of the range.
bool Certificates::tighten_columns(Engine& e, Wide slack, Atom cost_limit) {
  std::optional<size_t> stored;
  for (const auto [column, coefficient] : entries_) {
    const Range range = lp_.ranges()[column];
    const Int weight = magnitude(coefficient);
    if (Wide{weight} * range.width() <= slack || program_.sources[column].is_auxiliary()) continue;
    const Int room = weight > slack ? 0 : Int(slack / weight);
    if (e.level() > 0 && room > range.width() - range.width() / 8) continue;
    const int32_t sign = coefficient > 0 ? 1 : -1;
    const Int from = sign > 0 ? range.low : -range.high;
    const Atom fact = ~atom(column, sign, from + room + 1);
    if (e.level() == 0) {
      if (!e.post(fact, {})) return false;
      continue;
    }
    if (!stored) {
      stored = store(e, slack, cost_limit);
      e.set(stored_count_, Int(stored_.size()));
      claims_.resize(size_t(claims_count_));
      e.set(claims_count_, claims_count_);
    }
    claims_.push_back({*stored, column, weight, from});
    if (!e.post_lazily(fact, *this, uint64_t(claims_count_++))) return false;
  }
  return true;
}

Atom Certificates::atom(Column column, int32_t sign, Int bound) const {
  const Source source = program_.sources[column];
  return sign > 0 ? source.at_least(bound) : source.at_most(-bound);
}

void Certificates::explain(const Engine& e, const Inference& inference, Atoms& reason) {
  const Claim& claim = claims_[inference.data];
  Stored& stored = stored_[claim.stored];
  const Int steps = inference.fact.is_literal() ? 1 : 1 - inference.fact.bound - claim.from;
  give_reason(e, stored, Wide{claim.weight} * steps - stored.slack - 1, claim.column, reason);
}

// The excess is spent first on dropping whole premises, cheapest first, then on weakening the rest.
void Certificates::give_reason(const Engine& e, Stored& stored, Wide excess, Column except,
                               Atoms& reason) {
  const std::span<Premise> premises =
      std::span(premises_).subspan(stored.first, stored.last - stored.first);
  if (!std::exchange(stored.is_sorted, true)) {
    std::sort(premises.begin(), premises.end(), [](const Premise& a, const Premise& b) {
      return a.price != b.price ? a.price < b.price : a.column < b.column;
    });
  }
  reason.push_back(stored.cost_limit), reason.push_back(stored.base);
  kept_.clear();
  for (const Premise& premise : premises) {
    if (premise.column == except) continue;
    const Wide price = Wide{premise.weight} * premise.steps;
    const Atom whole = atom(premise.column, premise.sign, premise.bound);
    if (premise.weight > excess || (except != kNoColumn && e.is_in_nogood(whole)))
      reason.push_back(whole);
    else if (price <= excess)
      excess -= price;
    else
      kept_.push_back(&premise);
  }
  for (const Premise* premise : kept_) {
    const Int steps = Int(excess / premise->weight);
    excess -= Wide{premise->weight} * steps;
    reason.push_back(atom(premise->column, premise->sign, premise->bound - steps));
  }
}

}  // namespace ariane::lcg::relaxation
