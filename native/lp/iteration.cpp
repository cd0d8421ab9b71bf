// One step of the dual simplex method, and the loop over them.
#include "lp/simplex.hpp"

namespace ariane::lp {

namespace {

constexpr double kSmallestPivot = 1e-8, kLeastWeight = 1e-4;
// Values and reduced costs are updated for this many iterations at least, and then computed again.
constexpr uint64_t kRefreshInterval = 100;

}  // namespace

Simplex::Status Simplex::solve(Limits limits) {
  const uint64_t first_work = work_, first_iteration = iterations_;
  prepare();
  progress_ = objective(), work_ += 20 + true_costs_.size();
  for (;;) {
    if (progress_ > limits.cutoff && (progress_ = objective()) > limits.cutoff)
      return Status::kCutOff;
    if (s_.factor.needs_refactorising()) {
      refactorise();
      if (iterations_ >= next_refresh_) refresh();
    }
    const Index place = choose_leaving();
    if (place == kNone) return Status::kOptimal;
    const uint64_t done = iterations_ - first_iteration;
    if (done >= limits.iterations || (done > 0 && work_ - first_work >= limits.work))
      return Status::kUnfinished;
    ++iterations_;

    // The sign is +1 if the leaving variable must fall.
    const Index leaving = s_.basis[place];
    const double sign = s_.values[leaving] > s_.highs[leaving] ? 1 : -1;
    inverse_row_.clear(), inverse_row_.put(place, 1);
    s_.factor.solve_transposed(inverse_row_, Factor::kPivot, work_);
    compute_pivot_row(sign);
    const Index entering = choose_entering(std::sqrt(s_.violations[place]));
    if (entering == kNone) return ray_sign_ = sign, Status::kInfeasible;

    pivot_column_.clear(), add_column_to(pivot_column_, entering, 1);
    s_.factor.solve(pivot_column_, Factor::kPivot, work_);
    const double by_column = pivot_column_[place];
    const double by_row =
        is_slack(entering) ? inverse_row_[entering - columns_count_] : pivot_row_[entering];
    if (!(std::abs(by_column - by_row) <= 1e-6 * std::abs(by_row))) {
      if (s_.factor.updates() > 0) {
        refactorise(), refresh();
        continue;
      }
      if (!(by_column * by_row > 0)) {
        s_.weights[place] *= 1e3;  // another row may have a sounder pivot
        continue;
      }
    }
    pivot(place, entering, sign);
  }
}

void Simplex::refresh() {
  compute_duals(), compute_values();
  progress_ = objective();
  next_refresh_ = iterations_ + kRefreshInterval;
}

Index Simplex::choose_leaving() {
  Index best = kNone;
  double best_score = 0;
  size_t kept = 0;
  work_ += 2 * s_.violated.size();
  for (Index place : s_.violated) {
    const double violation = s_.violations[place];
    if (violation < 0) {
      s_.violations[place] = 0;
      continue;
    }
    s_.violated[kept++] = place;
    if (violation > best_score * s_.weights[place])
      best = place, best_score = violation / s_.weights[place];
  }
  s_.violated.resize(kept);
  return best;
}

// Also gathers the variables whose move would bring the leaving one towards its bound.
void Simplex::compute_pivot_row(double sign) {
  pivot_row_.clear();
  size_t by_rows = 0;
  for (Index row : inverse_row_) by_rows += rows_[row].size();
  const size_t by_columns = s_.movable_entries + 4 * s_.movable.size();
  if (2 * by_rows < by_columns) {
    for (Index row : inverse_row_) {
      const double multiple = inverse_row_[row];
      for (const Entry& entry : rows_[row]) pivot_row_.add(entry.index, multiple * entry.value);
    }
  } else {
    for (Index column : s_.movable) {
      double sum = 0;
      for (const Entry& entry : columns_[column]) sum += entry.value * inverse_row_[entry.index];
      if (std::abs(sum) > kTiny) pivot_row_.put(column, sum);
    }
  }
  const size_t count = pivot_row_.count() + inverse_row_.count();
  work_ += std::min(2 * by_rows, by_columns) + 6 * count;

  if (candidates_.size() <= count) candidates_.resize(2 * count + 1);
  candidates_count_ = 0;
  const auto consider = [&](Index variable, double entry) {
    const double move = s_.moves[variable], size = sign * move * entry;
    candidates_[candidates_count_] = {variable, size, move * s_.reduced[variable]};
    candidates_count_ += size > kSmallestPivot;
  };
  for (Index column : pivot_row_) consider(column, pivot_row_[column]);
  for (Index row : inverse_row_) consider(columns_count_ + row, inverse_row_[row]);
}

// Passes groups of breakpoints for as long as flipping them all leaves the row violated. The
// largest pivot of the last group enters, unless an earlier group has a far better one.
Index Simplex::choose_entering(double violation) {
  Candidate* const first = candidates_.data();
  Candidate* const last = first + candidates_count_;
  const auto width = [&](const Candidate& c) { return s_.highs[c.variable] - s_.lows[c.variable]; };
  const auto reach_of = [](const Candidate* from, const Candidate* to) {
    double reach = std::numeric_limits<double>::max();
    for (; from != to; ++from) {
      if (from->slack + kDualTolerance < reach * from->size)
        reach = (from->slack + kDualTolerance) / from->size;
    }
    return std::max(reach, 0.0) * (1 + 1e-12);
  };
  // Brings those within reach to the front, and returns their end.
  const auto pass = [&](Candidate* from, Candidate* to, double reach, double& left) {
    work_ += 3 * size_t(to - from);
    for (Candidate* c = from; c != to; ++c) {
      if (c->slack > reach * c->size) continue;
      left -= c->size * width(*c);
      std::swap(*c, *from++);
    }
    return from;
  };

  // A rough selection first, in steps that grow fast.
  Candidate* end = first;
  double left = violation;
  for (double reach = 0; end != last && left > 0;) {
    reach = 4 * std::max(reach, reach_of(end, last));
    Candidate* const further = pass(end, last, reach, left);
    if (further == end) break;
    end = further;
  }
  if (end == first || left > kPrimalTolerance) return kNone;

  groups_.clear();
  double largest = 0;
  left = violation;
  for (Candidate* at = first; at != end && left > 0;) {
    // Many small groups would take quadratic time.
    const double stride = groups_.size() < 16 ? 1 : 1.1;
    Candidate* const further = pass(at, end, stride * reach_of(at, end), left);
    if (further == at) break;
    const Candidate* best = std::max_element(
        at, further, [](const Candidate& a, const Candidate& b) { return a.size < b.size; });
    groups_.push_back({at, best});
    largest = std::max(largest, best->size);
    at = further;
  }
  if (groups_.empty()) return kNone;
  while (groups_.back().best->size < std::min(0.1 * largest, 1.0)) groups_.pop_back();
  flips_.clear();
  for (const Candidate* c = first; c != groups_.back().first; ++c) flips_.push_back(c->variable);
  return groups_.back().best->variable;
}

void Simplex::pivot(Index place, Index entering, double sign) {
  const Index leaving = s_.basis[place];
  const double pivot = pivot_column_[place];
  for (Index variable : flips_) {
    const double move = s_.moves[variable] * (s_.highs[variable] - s_.lows[variable]);
    s_.values[variable] = move > 0 ? s_.highs[variable] : s_.lows[variable];
    s_.moves[variable] = int8_t(-s_.moves[variable]);
    progress_ += cost_scale_ * s_.reduced[variable] * move;
    add_column_to(shift_, variable, move);
  }
  apply_shift();

  const double bound = sign > 0 ? s_.highs[leaving] : s_.lows[leaving];
  const double step = (s_.values[leaving] - bound) / pivot;
  progress_ += cost_scale_ * s_.reduced[entering] * step;
  update_duals(entering, leaving, pivot);
  update_weights(place);
  s_.factor.update(place, pivot, work_);

  s_.values[leaving] = bound, s_.places[leaving] = kNone;
  set_move(leaving, s_.lows[leaving] == s_.highs[leaving] ? 0 : sign > 0 ? -1 : 1);
  s_.basis[place] = entering, s_.places[entering] = place;
  set_move(entering, 0);
  const double entering_value = s_.values[entering] + step;
  for (Index at : pivot_column_) {
    double& value = s_.values[s_.basis[at]];
    value = at == place ? entering_value : value - step * pivot_column_[at];
    note_violation(at);
  }
  work_ += 150 + 8 * pivot_column_.count();
}

// A reduced cost that the tolerance has let past zero counts as zero.
void Simplex::update_duals(Index entering, Index leaving, double pivot) {
  const double cost = s_.reduced[entering];
  const double step = cost * s_.moves[entering] > 0 ? cost / pivot : 0;
  if (step != 0) {
    for (Index column : pivot_row_) s_.reduced[column] -= step * pivot_row_[column];
    for (Index row : inverse_row_) s_.reduced[columns_count_ + row] -= step * inverse_row_[row];
  }
  s_.reduced[entering] = 0, s_.reduced[leaving] = -step;
}

void Simplex::update_weights(Index place) {
  double weight = 0;
  edge_.clear();
  for (Index row : inverse_row_) {
    weight += inverse_row_[row] * inverse_row_[row];
    edge_.put(row, inverse_row_[row]);
  }
  s_.factor.solve(edge_, Factor::kWeights, work_);
  const double inverse_pivot = 1 / pivot_column_[place];
  for (Index at : pivot_column_) {
    const double ratio = pivot_column_[at] * inverse_pivot;
    s_.weights[at] =
        std::max(kLeastWeight, s_.weights[at] + ratio * (ratio * weight - 2 * edge_[at]));
  }
  s_.weights[place] = std::max(kLeastWeight, weight * inverse_pivot * inverse_pivot);
}

}  // namespace ariane::lp
