#include "lcg/relaxation/cuts/rounding.hpp"

namespace ariane::lcg::relaxation {

using fd::magnitude;

namespace {

constexpr size_t kMostDivisors = 8, kMostComplements = 10;
constexpr double kLeastEfficacy = 1e-3;
// The largest coefficient of a cut. Ratios with denominators up to 16 stay exact.
constexpr Int kLargestCutCoefficient = 720720;

Int remainder_of(Wide total, Int divisor) {
  return Int(total - fd::floor_div(total, divisor) * divisor);
}

}  // namespace

Rounding::Rounding(Cuts& cuts) : cuts_(cuts), most_entries_(100 + cuts.lp.open().size() / 8) {
  sums_.resize(cuts.program.columns());
  for (const Row& row : cuts.lp.rows()) {
    const double activity = row.activity(cuts.point);
    slacks_.push_back(
        {double(row.high) - activity, row.binds_low ? activity - double(row.low) : 1e30});
    cuts.tick(1 + row.entries.size() / 8);
  }
}

bool Rounding::round(std::span<const Multiple> multiples, Int divisor) {
  combine(multiples);
  if (divisor == 0) divisor = choose_divisor();
  return divisor > 1 && depth(divisor) > kLeastEfficacy && emit(divisor);
}

void Rounding::combine(std::span<const Multiple> multiples) {
  terms_.clear(), total_ = 0;
  uint64_t work = 0;
  for (const auto [index, factor] : multiples) {
    const Row& row = cuts_.lp.rows()[index];
    for (const auto [column, coefficient] : row.entries) sums_.add(column, factor * coefficient);
    work += row.entries.size();
    add_term({-factor, row.high - row.low, slack(index), index, true, !is_near_low(index)},
             row.low);
  }
  sums_.move_to(entries_);
  for (const auto [column, coefficient] : entries_) {
    const Range range = cuts_.program.roots[column];
    const double above = cuts_.point[column] - double(range.low);
    const double below = double(range.high) - cuts_.point[column];
    add_term({coefficient, range.width(), std::min(above, below), column, false, below < above},
             range.low);
  }
  inside_ = 0;
  for (Term& term : terms_) {
    if (term.value > kIntegrality) std::swap(term, terms_[inside_++]);
  }
  cuts_.tick(10 + work / 4 + terms_.size());
}

// The term's coefficient is given for the column or row itself, not for its distance from a bound.
void Rounding::add_term(Term term, Int low) {
  total_ -= Wide{term.coefficient} * (term.from_high ? low + term.width : low);
  if (term.from_high) term.coefficient = -term.coefficient;
  if (term.width > 0) terms_.push_back(term);
}

void Rounding::complement(Term& term) {
  total_ -= Wide{term.coefficient} * term.width;
  term.coefficient = -term.coefficient, term.from_high ^= true;
  term.value = double(term.width) - term.value;
}

// The cut's efficacy (its distance from the point), estimated from the terms that are not 0.
double Rounding::depth(Int divisor) const {
  const double scale = 1 / double(divisor), part = double(remainder_of(total_, divisor)) * scale;
  if (part < 0.02 || part > 0.999) return 0;
  double violation = -double(fd::floor_div(total_, divisor)), norm = 0;
  for (const Term& term : std::span(terms_).first(inside_)) {
    const double ratio = double(term.coefficient) * scale, whole = std::floor(ratio);
    const double coefficient = whole + std::max(0.0, ratio - whole - part) / (1 - part);
    violation += coefficient * term.value, norm += coefficient * coefficient;
  }
  cuts_.tick(4 + inside_);
  return violation / std::sqrt(std::max(norm, 1.0));
}

Int Rounding::choose_divisor() {
  Int best = 0;
  double deepest = kLeastEfficacy;
  const auto improves = [&](Int divisor) {
    const double own = divisor > 1 ? depth(divisor) : 0;
    if (own <= deepest * 1.001) return false;
    best = divisor, deepest = own;
    return true;
  };
  std::vector<Int> tried;
  for (size_t i = 0; i < inside_ && tried.size() < kMostDivisors; ++i) {
    const Int divisor = magnitude(terms_[i].coefficient);
    if (terms_[i].is_row || std::count(tried.begin(), tried.end(), divisor)) continue;
    tried.push_back(divisor), improves(divisor);
  }
  if (best == 0) return 0;
  const Int first = best;
  for (Int parts : {2, 4, 8}) improves(first / parts);
  for (Term& term : std::span(terms_).first(std::min(inside_, kMostComplements))) {
    if (term.is_row) continue;
    complement(term);
    if (!improves(best)) complement(term);
  }
  return best;
}

// The rounding function has slopes of 0 and 1, so no coefficient grows.
bool Rounding::emit(Int divisor) {
  const Int rest = remainder_of(total_, divisor);
  Wide limit = fd::floor_div(total_, divisor) * (divisor - rest);
  uint64_t work = 0;
  for (const Term& term : terms_) {
    const Int whole = term.coefficient / divisor - (term.coefficient % divisor < 0);
    const Int rounded =
        whole * (divisor - rest) + std::max<Int>(0, term.coefficient - whole * divisor - rest);
    if (rounded == 0) continue;
    const Int factor = term.from_high ? -rounded : rounded;
    if (term.is_row) {
      const Row& row = cuts_.lp.rows()[term.index];
      for (const auto [column, coefficient] : row.entries) sums_.add(column, factor * coefficient);
      limit += Wide{factor} * (term.from_high ? row.high : row.low);
      work += row.entries.size();
    } else {
      const Range range = cuts_.program.roots[term.index];
      sums_.add(term.index, factor);
      limit += Wide{factor} * (term.from_high ? range.high : range.low);
    }
  }
  sums_.move_to(entries_);
  cuts_.tick(work / 4 + 2 * terms_.size() + 2 * entries_.size());
  return shrink(limit) && entries_.size() <= most_entries_ && cuts_.at_most(entries_, limit);
}

// Scales the coefficients down to kLargestCutCoefficient. The bounds of the columns make up for the
// rounding, which goes the way that loses nothing at the point.
bool Rounding::shrink(Wide& limit) {
  Int largest = 0;
  for (const Entry& entry : entries_) largest = std::max(largest, magnitude(entry.coefficient));
  if (largest <= kLargestCutCoefficient) return true;
  if (magnitude(limit) > Wide{1} << 100) return false;
  limit *= kLargestCutCoefficient;
  for (auto& [column, coefficient] : entries_) {
    const Range range = cuts_.program.roots[column];
    const double scaled = double(coefficient) / double(largest) * kLargestCutCoefficient;
    const double width = double(range.width());
    double rounded = std::nearbyint(scaled);
    if (std::abs(scaled) * width < 1e-4 * kLargestCutCoefficient) {
      rounded = 0;
    } else if (std::abs(rounded - scaled) * width > 1e-3) {
      const bool is_low = 2 * (cuts_.point[column] - double(range.low)) < width;
      rounded = is_low ? std::floor(scaled) : std::ceil(scaled);
    }
    const Wide error = Wide{Int(rounded)} * largest - Wide{coefficient} * kLargestCutCoefficient;
    limit += error * (error > 0 ? range.high : range.low);
    coefficient = Int(rounded);
  }
  limit = fd::floor_div(limit, largest);
  std::erase_if(entries_, [](const Entry& entry) { return entry.coefficient == 0; });
  return true;
}

}  // namespace ariane::lcg::relaxation
