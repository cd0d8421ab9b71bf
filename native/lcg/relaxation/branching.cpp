#include "lcg/relaxation/branching.hpp"

namespace ariane::lcg::relaxation {

namespace {

constexpr Int kWide = 32;
constexpr size_t kMostConsidered = 30, kLookahead = 6;
constexpr double kReliableCount = 2;
constexpr double kNoise = 0.3;                       // in a dive's choice
constexpr double kSlowSolve = 15, kNearlyOne = 0.8;  // the first in iterations

double product_of(const double (&gains)[2]) {
  return std::max(gains[0], 1e-4) * std::max(gains[1], 1e-4);
}

}  // namespace

Branching::Branching(Engine& engine, const Program& program, Lp& lp, uint64_t seed)
    : e_(engine), program_(program), lp_(lp), random_(seed), pseudo_costs_(2 * program.columns()) {}

void Branching::observe(double bound) {
  bound_ = bound, followed_ = 0, batch_.clear();
  const uint64_t iterations = lp_.simplex().iterations();
  if (pending_ && pending_->conflicts == e_.conflicts() && e_.level() > 0 && std::isfinite(bound)) {
    record(pending_->column, pending_->up, (bound - pending_->bound) / pending_->distance);
    iterations_ += 0.05 * (double(iterations - seen_iterations_) - iterations_);
  }
  pending_.reset(), seen_iterations_ = iterations;
}

void Branching::record(Column column, bool up, double gain) {
  pseudo_costs_[2 * column + up].add(std::max(gain, 0.0)), overall_[up].add(std::max(gain, 0.0));
}

void Branching::remember_solution() {
  incumbent_.resize(program_.columns());
  for (Column column : lp_.open()) {
    const Source source = program_.sources[column];
    if (!source.is_auxiliary()) incumbent_[column] = source.range(e_).low;
  }
  e_.tick(lp_.open().size() / 4);
}

// Columns of wide range mostly follow from narrow ones, so narrow ones are branched on first.
void Branching::gather_candidates() {
  const lp::Simplex& simplex = lp_.simplex();
  candidates_.clear();
  size_t narrow = 0;
  for (Column column : simplex.basis()) {
    if (column >= simplex.columns() || program_.sources[column].is_auxiliary()) continue;
    const double value = simplex.value(column);
    const Range range = lp_.ranges()[column];
    if (!is_fractional(value) || !(value > double(range.low) && value < double(range.high)))
      continue;
    Candidate& candidate = candidates_.emplace_back(Candidate{column, value, 0, {}});
    for (bool up : {false, true}) {
      const PseudoCost own = pseudo_costs_[2 * column + up], all = overall_[up];
      const double rate = own.count > 0 ? own.sum / own.count : (all.sum + 1) / (all.count + 1);
      candidate.gains[up] = rate * candidate.distance(up);
    }
    if (program_.roots[column].width() <= kWide) std::swap(candidate, candidates_[narrow++]);
  }
  if (narrow > 0) candidates_.resize(narrow);
  e_.tick(simplex.rows() / 4 + 2 * candidates_.size());
}

bool Branching::is_integral() { return gather_candidates(), candidates_.empty(); }

std::optional<Atom> Branching::decide(Rule rule, double cutoff) {
  if (has_batch()) return batch_.back();
  if (followed_ > 0 || is_integral()) return follow();
  const auto [candidate, up] = rule == Rule::kReliable ? by_reliability(cutoff) : by_diving(rule);
  pending_ = {candidate->column, up, candidate->distance(up), bound_, e_.conflicts()};
  if (rule != Rule::kReliable && iterations_ > kSlowSolve) fill_batch();
  seen_iterations_ = lp_.simplex().iterations();
  const Source source = program_.sources[candidate->column];
  const Int below = Int(std::floor(candidate->value));
  return up ? source.at_least(below + 1) : source.at_most(below);
}

std::pair<const Branching::Candidate*, bool> Branching::by_reliability(double cutoff) {
  for (Candidate& candidate : candidates_)
    candidate.score = product_of(candidate.gains) *
                      (1 + 0.01 * candidate.distance(false) * candidate.distance(true));
  const auto is_better = [](const Candidate& a, const Candidate& b) {
    return a.score != b.score ? a.score > b.score : a.column < b.column;
  };
  const size_t considered = std::min<size_t>(candidates_.size(), kMostConsidered);
  std::partial_sort(candidates_.begin(), candidates_.begin() + ptrdiff_t(considered),
                    candidates_.end(), is_better);
  const Candidate* best = nullptr;
  bool saved = false;
  for (size_t i = 0, without_gain = 0; i < considered && without_gain < kLookahead; ++i) {
    Candidate& candidate = candidates_[i];
    const PseudoCost* const known = &pseudo_costs_[2 * candidate.column];
    if (std::min(known[0].count, known[1].count) < kReliableCount && candidates_.size() > 1 &&
        strong_branching_ticks_ < strong_branching_allowance && !program_.costs.empty() &&
        !e_.must_stop()) {
      if (!std::exchange(saved, true)) lp_.simplex().save();
      // A branch that fails is taken at once, to learn from it.
      if (!strong_branch(candidate, cutoff))
        return {&candidate, candidate.gains[1] > candidate.gains[0]};
      candidate.score = product_of(candidate.gains);
    }
    if (!best || is_better(candidate, *best))
      best = &candidate, without_gain = 0;
    else
      ++without_gain;
  }
  return {best, best->gains[1] < 2 * best->gains[0]};
}

bool Branching::strong_branch(Candidate& candidate, double cutoff) {
  lp::Simplex& simplex = lp_.simplex();
  const uint64_t start = e_.ticks();
  const Range range = lp_.ranges()[candidate.column];
  bool holds = true;
  for (bool up : {true, false}) {
    simplex.set_bounds(candidate.column, up ? std::ceil(candidate.value) : double(range.low),
                       up ? double(range.high) : std::floor(candidate.value));
    const Lp::Status status = simplex.solve(
        {.iterations = uint64_t(std::clamp(iterations_, 10.0, 100.0)), .cutoff = cutoff});
    holds = status == Lp::Status::kOptimal || status == Lp::Status::kUnfinished;
    candidate.gains[up] = holds ? simplex.objective() - bound_ : HUGE_VAL;
    simplex.restore();
    if (!holds) break;
    record(candidate.column, up, candidate.gains[up] / candidate.distance(up));
  }
  lp_.charge();
  strong_branching_ticks_ += e_.ticks() - start;
  return holds;
}

std::pair<const Branching::Candidate*, bool> Branching::by_diving(Rule rule) {
  std::pair<const Candidate*, bool> best;
  double least = HUGE_VAL;
  for (const Candidate& candidate : candidates_) {
    bool up = true;
    if (rule == Rule::kNearest) up = candidate.distance(true) < 0.5;
    if (rule == Rule::kGuided) up = double(incumbent_[candidate.column]) > candidate.value;
    double loss = candidate.distance(up);
    if (rule == Rule::kPseudoCost)
      loss = std::sqrt(loss) * (candidate.gains[1] + 1e-3) / (candidate.gains[0] + 1e-3);
    // Setting a literal to 1 propagates much more than setting it to 0.
    if (!up) loss = 3 * loss + 0.1;
    if (program_.sources[candidate.column].lit == kNoLit) loss = 10 * loss + 1;
    loss *= 1 + kNoise * double(random_.below(1024)) / 1024;
    if (!best.first || loss < least) least = loss, best = {&candidate, up};
  }
  return best;
}

// Where solves are slow, a dive also sets the literals that are nearly 1.
void Branching::fill_batch() {
  std::vector<std::pair<double, Lit>> nearest;
  for (const Candidate& candidate : candidates_) {
    const Lit lit = program_.sources[candidate.column].lit;
    if (lit != kNoLit && candidate.value > kNearlyOne) nearest.emplace_back(-candidate.value, lit);
  }
  std::sort(nearest.begin(), nearest.end());
  nearest.resize(std::min(nearest.size(), candidates_.size() / 20));
  for (size_t i = nearest.size(); i-- > 0;) batch_.push_back(nearest[i].second);
  batch_conflicts_ = e_.conflicts();
  if (!batch_.empty()) pending_.reset();
}

bool Branching::has_batch() {
  if (e_.level() == 0 || e_.conflicts() != batch_conflicts_) batch_.clear();
  while (!batch_.empty() && (e_.is_true(batch_.back()) || e_.is_false(batch_.back())))
    batch_.pop_back();
  return !batch_.empty();
}

// First the literals that are 1, since most of the rest follows from them.
std::optional<Atom> Branching::follow() {
  const std::span<const Column> open = lp_.open();
  const size_t start = followed_;
  std::optional<Atom> decision;
  for (; followed_ < 2 * open.size(); ++followed_) {
    const bool is_first_pass = followed_ < open.size();
    const Column column = open[is_first_pass ? followed_ : followed_ - open.size()];
    const Source source = program_.sources[column];
    const Range range = lp_.ranges()[column];
    if (range.width() == 0 || range.width() > kLargestBound || source.is_auxiliary()) continue;
    const double value = std::nearbyint(lp_.simplex().value(column));
    if (is_first_pass && (source.lit == kNoLit || value == 0)) continue;
    if (std::max(-range.low, range.high) > kLargestBound) continue;
    decision = value > double(range.low) ? source.at_least(Int(std::min(value, double(range.high))))
                                         : source.at_most(range.low);
    break;
  }
  e_.tick((followed_ - start) / 4);
  return decision;
}

}  // namespace ariane::lcg::relaxation
