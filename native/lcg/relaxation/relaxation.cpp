#include "lcg/relaxation/relaxation.hpp"

namespace ariane::lcg::relaxation {

namespace {

using Rule = Branching::Rule;

constexpr uint64_t kSlice = 100'000;  // ticks of the simplex between chances to pause
// By level: the credit at the start, and the share of the search's own work that is added.
constexpr double kFirstCredit[] = {0, 5e6, 5e7}, kShare[] = {0, 0.02, 0.05};
constexpr double kShareForTheRoot = 0.2;
// The perturbation of the costs may overstate a bound by less than this.
constexpr double kMargin = 0.03;
constexpr double kRunsForAConflict = 8, kRunsForFixings = 1;  // the credit earned, in runs

constexpr uint32_t kMostRefinements = 5;
constexpr uint32_t kPatience = 12;        // checks of a slack row; one is made every 16 solves
constexpr uint64_t kGapBetweenCuts = 10;  // below the root, as a factor on their work
constexpr uint64_t kCheapRoot = 3'000'000, kShortestProof = 3'000'000,
                   kFirstStrongBranching = 1'000'000;
constexpr double kShareOfDives = 0.2;
constexpr uint64_t kConflictsInADive = 10;
constexpr Rule kDives[] = {Rule::kRoundUp, Rule::kPseudoCost, Rule::kGuided, Rule::kNearest};

}  // namespace

std::unique_ptr<Relaxation> Relaxation::of(Loader& loader, const flat::Constraints* extra,
                                           int level, bool optimises, uint64_t seed) {
  Program program;
  Separators separators;
  Linearizer(loader, level, program, separators).run(extra);
  if (program.rows.empty() && separators.empty()) return nullptr;
  if (!optimises) program.objective.reset(), program.costs.clear();
  return std::make_unique<Relaxation>(loader.engine, std::move(program), std::move(separators),
                                      level, seed);
}

Relaxation::Relaxation(Engine& engine, Program program, Separators separators, int level,
                       uint64_t seed)
    : e_(engine),
      level_(level),
      program_(std::move(program)),
      lp_(engine, program_),
      certificates_(program_, lp_),
      cutting_(engine, program_, lp_, std::move(separators), level),
      branching_(engine, program_, lp_, seed),
      credit_(kFirstCredit[level]),
      seen_ticks_(engine.ticks()),
      dives_(seed) {}

Advisor::Review Relaxation::review(Engine&, bool leads) {
  const uint64_t start = e_.ticks();
  credit_ +=
      double(start - seen_ticks_) * (root_point_.empty() ? kShareForTheRoot : kShare[level_]);
  seen_ticks_ = start, is_advisable_ = false;
  if (e_.level() == 0) lp_.leave_root();
  led_ &= leads;
  if (!leads && (credit_ <= 0 || (e_.level() > 0 && root_point_.empty()))) return Review::kQuiet;

  const bool is_below_root = e_.level() > 0;
  const Review review = is_below_root ? below_root(leads) : at_root(leads);
  led_ = leads;
  if (review == Review::kConflict) ++conflicts_, reward(kRunsForAConflict);
  if (review != Review::kAgain) refinements_ = 0;
  lp_.charge();
  seen_ticks_ = e_.ticks(), ticks_ += seen_ticks_ - start;
  if (!leads) credit_ -= double(seen_ticks_ - start);
  if (leads && is_below_root) rule_ticks_ += seen_ticks_ - start;
  if (e_.level() > 0) run_ticks_ += 0.05 * (double(seen_ticks_ - start) - run_ticks_);
  return review;
}

void Relaxation::reward(double runs) {
  credit_ = std::min(credit_ + runs * run_ticks_, std::max(credit_, 200 * run_ticks_));
}

// The most that the costs may add up to.
double Relaxation::cost_limit() const {
  if (!program_.objective) return HUGE_VAL;
  return double(fd::floor_div(e_.max(*program_.objective) - program_.constant, program_.unit));
}

Advisor::Review Relaxation::at_root(bool leads) {
  if (lp_.synchronise()) state_ = State::kUnsolved;
  if (lp_.absorb_root()) state_ = State::kUnsolved, cutting_.resume_root_rounds();
  const Moment before = e_.now();
  const bool is_fresh = state_ == State::kUnsolved;
  if (is_fresh && !solve()) return Review::kConflict;
  if (!infer(is_fresh)) return Review::kConflict;
  if (state_ == State::kUnsolved || e_.now().literals != before.literals) return Review::kAgain;
  if (state_ == State::kAbandoned) return Review::kQuiet;

  const std::span<const double> point = lp_.point();
  root_point_.assign(point.begin(), point.end());
  if (lp_.add_violated_rows() > 0) return state_ = State::kUnsolved, Review::kAgain;
  // Where it is cheap, a dive comes before the cuts: its solution may fix most columns.
  const bool dives_first = leads && !has_dived_ && ticks_ < kCheapRoot;
  if (!dives_first && can_afford_cuts() && cutting_.wants_root_round(bound_)) {
    round_began_ = ticks_, bound_before_round_ = bound_;
    const size_t cuts = cutting_.round();
    if (cuts > 0) state_ = State::kUnsolved, lp_.remove_slack_rows(4);
    return Review::kAgain;
  }
  lp_.note_root_rows();
  if (!leads) credit_ = std::min(credit_, kFirstCredit[1]);
  if (leads) choose_rule();
  is_advisable_ = true;
  return Review::kQuiet;
}

// Rounds that close little of the gap take turns with the search.
bool Relaxation::can_afford_cuts() {
  if (const std::optional<uint64_t> began = std::exchange(round_began_, std::nullopt)) {
    const double gap = cost_limit() - bound_before_round_, gain = bound_ - bound_before_round_;
    const double scale = std::min(gap, std::abs(bound_));
    if (gain <= 0.02 * scale) poor_round_ticks_ += ticks_ - *began;
  }
  return poor_round_ticks_ <= kCheapRoot + e_.ticks() / 4;
}

Advisor::Review Relaxation::below_root(bool leads) {
  if (leads && (!led_ || ends_a_turn())) return e_.backtrack(0), Review::kAgain;
  if (leads && branching_.has_batch()) return is_advisable_ = true, Review::kQuiet;
  if (lp_.synchronise()) state_ = State::kUnsolved;
  const Moment before = e_.now();
  const bool is_fresh = state_ == State::kUnsolved;
  if (is_fresh && !solve()) return Review::kConflict;
  if (state_ == State::kUnsolved) return Review::kAgain;
  if (is_fresh && state_ == State::kOptimal && refine(leads))
    return state_ = State::kUnsolved, Review::kAgain;
  if ((is_fresh || cost_limit() < inferred_limit_) && !infer(false)) return Review::kConflict;
  if (e_.now().literals != before.literals) return reward(kRunsForFixings), Review::kAgain;
  is_advisable_ = state_ == State::kOptimal;
  return Review::kQuiet;
}

// One slice of the simplex. Returns false on a conflict.
bool Relaxation::solve() {
  lp::Simplex& simplex = lp_.simplex();
  const uint64_t iterations = simplex.iterations();
  const double cutoff = cost_limit() + kMargin;
  const Lp::Status status = lp_.solve(kSlice, cutoff);
  bound_ = simplex.objective();
  if (status == Lp::Status::kUnfinished) {
    unfinished_iterations_ += simplex.iterations() - iterations;
    if (unfinished_iterations_ < 1000 + 20 * uint64_t{simplex.rows()}) return true;
  }
  unfinished_iterations_ = 0, ++solves_;
  branching_.observe(status == Lp::Status::kInfeasible ? cutoff : std::min(bound_, cutoff));
  if (status == Lp::Status::kInfeasible) {
    simplex.ray(multipliers_);
    if (!certificates_.use_ray(e_, multipliers_)) return false;
  } else if (status == Lp::Status::kCutOff && !infer(true)) {
    return false;
  }
  state_ = status == Lp::Status::kOptimal ? State::kOptimal : State::kAbandoned;
  return true;
}

// The exact arithmetic is done only where the LP's values suggest that it will prune.
bool Relaxation::infer(bool always) {
  if (!program_.objective) return true;
  const double gap = cost_limit() - bound_;
  const bool is_lower = std::exchange(inferred_limit_, cost_limit()) > cost_limit();
  if (!always && (e_.level() == 0 ? !is_lower : gap > -kIntegrality && !can_fix_a_column(gap)))
    return true;
  lp_.simplex().duals(multipliers_);
  return certificates_.use_duals(e_, multipliers_);
}

bool Relaxation::can_fix_a_column(double gap) {
  const lp::Simplex& simplex = lp_.simplex();
  e_.tick(simplex.movable().size() / 4);
  return std::any_of(simplex.movable().begin(), simplex.movable().end(), [&](Column column) {
    const Int width = lp_.ranges()[column].width();
    return std::abs(simplex.reduced_cost(column)) * double(width - width / 8) > gap + kMargin &&
           !program_.sources[column].is_auxiliary();
  });
}

// Below the root, brings in rows and cuts for a share of the work. Says whether it found any.
bool Relaxation::refine(bool leads) {
  if (solves_ % 16 == 0) lp_.remove_slack_rows(kPatience);
  if (lp_.simplex().has_new_rows()) lp_.solve(kSlice, HUGE_VAL);
  if (bound_ > cost_limit() + kIntegrality) return false;
  const bool is_integral = leads && branching_.is_integral();
  if (++refinements_ > kMostRefinements && !is_integral) return false;
  if (is_integral || ticks_ >= next_pool_scan_) {
    next_pool_scan_ = ticks_ + 2 * lp_.cost_of_pool_scan();
    if (lp_.add_violated_rows() > 0) return true;
  }
  if (!is_integral && ticks_ < next_cuts_) return false;
  const uint64_t before = cutting_.ticks();
  const size_t cuts = cutting_.round();
  next_cuts_ = ticks_ + kGapBetweenCuts * (cutting_.ticks() - before);
  return cuts > 0;
}

// At the root, dives take turns with the search for a proof.
void Relaxation::choose_rule() {
  (rule_ == Rule::kReliable ? proof_ticks_ : dive_ticks_) += rule_ticks_;
  rule_ticks_ = 0;
  rule_since_conflicts_ = e_.conflicts();
  rule_ = Rule::kReliable;
  if (double(dive_ticks_) <= kShareOfDives * double(ticks_))
    rule_ = kDives[dives_++ % std::size(kDives)];
  has_dived_ = true;
  if (rule_ == Rule::kGuided && !branching_.has_solution()) rule_ = Rule::kRoundUp;
}

bool Relaxation::ends_a_turn() {
  if (rule_ == Rule::kReliable) return rule_ticks_ > (ticks_ - rule_ticks_) / 2 + kShortestProof;
  return e_.conflicts() - rule_since_conflicts_ > kConflictsInADive;
}

std::optional<Atom> Relaxation::decide(Engine&) {
  if (e_.level() == 0) is_probing_ = false;
  if (!is_advisable_) return std::nullopt;
  if (e_.level() == 0 && rule_ == Rule::kReliable && program_.objective) {
    const auto limit = probing_.limit(e_, *program_.objective, program_.unit, proof_ticks_);
    if (limit) return is_probing_ = true, limit;
  }
  if (is_probing_ && e_.level() == 1) certificates_.take_as_base(e_);
  const uint64_t start = e_.ticks();
  branching_.strong_branching_allowance = ticks_ / 3 + std::min(ticks_, kFirstStrongBranching);
  const std::optional<Atom> decision = branching_.decide(rule_, cost_limit() + kMargin);
  rule_ticks_ += e_.ticks() - start, ticks_ += e_.ticks() - start, seen_ticks_ = e_.ticks();
  return decision;
}

std::vector<double> Relaxation::values(const Loader& loader, bool of_root) {
  if (root_point_.empty()) return {};
  const std::span<const double> point = of_root ? root_point_ : lp_.point();
  const auto of_literal = [&](Lit lit) {
    if (e_.is_true_at_root(lit) || e_.is_true_at_root(negated(lit))) return double(e_.is_true(lit));
    const Column column = program_.of_literal(lit);
    if (column == kNoColumn) return double(NAN);
    return program_.sources[column].lit == lit ? point[column] : 1 - point[column];
  };
  const auto of_view = [&](View x) {
    if (e_.root_min(x) == e_.root_max(x)) return double(e_.root_min(x));
    double inner = 0, share = 0;
    if (const Column column = program_.of_integer(x.variable()); column != kNoColumn) {
      inner = point[column], share = 1;
    } else {
      e_.for_each_equality(View::of(x.variable()), [&](Int value, Lit lit) {
        if (const double taken = of_literal(lit); taken > 0)
          inner += taken * double(value), share += taken;
      });
    }
    return share < 1 - kIntegrality ? double(NAN)
                                    : double(x.offset) + (x.negated() ? -inner : inner);
  };
  std::vector<double> values;
  for (Handle handle = 0; handle < loader.model.size(); ++handle) {
    const Lit upper = loader.find_literal(handle);
    const std::optional<View> view = loader.find_view(handle);
    const auto [low, high] = loader.bounds(handle);
    if (upper != kNoLit)
      values.push_back(double(low - e_.is_true(upper)) + of_literal(upper));
    else
      values.push_back(view ? of_view(*view) : low == high ? double(low) : double(NAN));
  }
  return values;
}

std::map<std::string, uint64_t> Relaxation::statistics() {
  return {{"columns", lp_.open().size()},
          {"rows", lp_.rows().size()},
          {"cuts", cutting_.cuts()},
          {"iterations", lp_.simplex().iterations()},
          {"solves", solves_},
          {"conflicts", conflicts_},
          {"ticks", ticks_}};
}

}  // namespace ariane::lcg::relaxation
