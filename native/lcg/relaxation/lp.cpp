#include "lcg/relaxation/lp.hpp"

#include <numeric>

namespace ariane::lcg::relaxation {

namespace {

constexpr uint64_t kStepsInATick = 8;
constexpr size_t kLeastAdded = 1000;
constexpr uint32_t kMostCutAge = 100;

}  // namespace

Lp::Lp(Engine& engine, Program& program)
    : e_(engine),
      program_(program),
      simplex_(simplex_columns()),
      ranges_(program.roots),
      open_(program.columns()),
      open_when_simplified_(program.columns()),
      point_(program.columns()) {
  std::iota(open_.begin(), open_.end(), 0);
  count_waiting_entries();
}

std::vector<lp::Simplex::Column> Lp::simplex_columns() const {
  std::vector<lp::Simplex::Column> columns;
  columns.reserve(program_.columns());
  for (const auto [low, high] : program_.roots) columns.push_back({0, double(low), double(high)});
  for (const auto [column, cost] : program_.costs) columns[column].cost = double(cost);
  return columns;
}

void Lp::leave_root() {
  moved_count_ = 0, seen_literals_ = e_.now().literals, seen_events_ = e_.now().events;
  root_is_unread_ = true;
}

// Whether the optimum may have changed.
bool Lp::read(Column column) {
  const Source source = program_.sources[column];
  if (source.is_auxiliary()) return false;
  const Range now = source.range(e_), before = std::exchange(ranges_[column], now);
  if (now == before) return false;
  const double value = simplex_.value(column);
  simplex_.set_bounds(column, double(now.low), double(now.high));
  return now.low < before.low || now.high > before.high || value < double(now.low) - kIntegrality ||
         value > double(now.high) + kIntegrality;
}

bool Lp::synchronise() {
  bool changed = false;
  if (std::exchange(root_is_unread_, false)) {
    for (Column column : open_) changed |= read(column);
    e_.tick(open_.size() / 2);
    moved_.clear();
  }
  e_.tick(2 + moved_.size() - size_t(moved_count_));
  for (; moved_.size() > size_t(moved_count_); moved_.pop_back()) changed |= read(moved_.back());
  if (e_.level() == 0) return changed;
  program_.for_each_moved(e_, {uint32_t(seen_literals_), uint32_t(seen_events_)},
                          [&](Column column) {
                            moved_.push_back(column);
                            changed |= read(column);
                          });
  const Moment now = e_.now();
  e_.tick((now.literals - uint64_t(seen_literals_)) / 4 + moved_.size() - size_t(moved_count_));
  e_.set(moved_count_, Int(moved_.size()));
  e_.set(seen_literals_, now.literals), e_.set(seen_events_, now.events);
  return changed;
}

bool Lp::absorb_root() {
  std::erase_if(open_, [&](Column column) {
    program_.roots[column] = ranges_[column];
    point_[column] = double(ranges_[column].low);
    return ranges_[column].width() == 0;
  });
  point_is_stale_ = true;
  if (10 * open_.size() >= 8 * open_when_simplified_) return false;
  return simplify(), true;
}

void Lp::simplify() {
  open_when_simplified_ = open_.size();
  // Returns false, and leaves the row as it is, if it has become redundant.
  const auto rewrite = [&](Row& row) {
    e_.tick(8 + row.entries.size());
    std::optional<Row> simpler =
        program_.make_row(row.entries, row.binds_low ? row.low : -Program::kNoLimit, row.high);
    if (simpler)
      simpler->is_cut = row.is_cut, simpler->tight_at_root = row.tight_at_root,
      row = std::move(*simpler);
    return simpler.has_value();
  };
  std::erase_if(program_.rows, [&](Row& row) { return !rewrite(row); });
  count_waiting_entries();

  const lp::Simplex before = std::exchange(simplex_, lp::Simplex(simplex_columns()));
  std::vector<bool> unwanted(rows_.size());
  std::vector<Row> kept;
  for (lp::Index i = 0; i < rows_.size(); ++i) {
    unwanted[i] = !rewrite(rows_[i]) && before.is_loose(i);
    give_to_simplex(rows_[i]);
    if (!unwanted[i]) kept.push_back(std::move(rows_[i]));
  }
  rows_ = std::move(kept);
  simplex_.adopt_basis(before), simplex_.remove_rows(unwanted);
}

Lp::Status Lp::solve(uint64_t work, double cutoff) {
  point_is_stale_ = true;
  const Status status = simplex_.solve({.work = work * kStepsInATick, .cutoff = cutoff});
  charge();
  return status;
}

bool Lp::charge() {
  const uint64_t ticks = simplex_.work() / kStepsInATick;
  return e_.tick(ticks - std::exchange(charged_, ticks));
}

std::span<const double> Lp::point() {
  if (std::exchange(point_is_stale_, false)) {
    for (Column column : open_) point_[column] = simplex_.value(column);
    e_.tick(open_.size() / 8);
  }
  return point_;
}

size_t Lp::add_violated_rows() {
  std::vector<Row>& waiting = program_.rows;
  if (waiting.empty()) return 0;
  const std::span<const double> at = point();
  std::vector<std::pair<double, size_t>> violated;
  bool some_expire = false;
  for (size_t i = 0; i < waiting.size(); ++i) {
    Row& row = waiting[i];
    if (const double distance = row.distance(at); distance > kIntegrality)
      violated.emplace_back(-distance, i);
    else if (row.is_cut && !row.tight_at_root)
      some_expire |= ++row.idle > 2 * kMostCutAge;
  }
  e_.tick(cost_of_pool_scan());
  if (const size_t most = kLeastAdded + rows_.size(); violated.size() > most) {
    std::sort(violated.begin(), violated.end());
    e_.tick(4 * violated.size());
    violated.resize(most);
    std::sort(violated.begin(), violated.end(), [](auto a, auto b) { return a.second < b.second; });
  }
  for (size_t k = violated.size(); k-- > 0;) {
    Row& row = waiting[violated[k].second];
    waiting_entries_ -= 4 + row.entries.size();
    std::swap(row, waiting.back());
    add(std::move(waiting.back())), waiting.pop_back();
  }
  if (some_expire) {
    std::erase_if(waiting, [](const Row& row) { return row.is_cut && row.idle > kMostCutAge; });
    count_waiting_entries();
  }
  return violated.size();
}

void Lp::add(Row row) {
  row.idle = 0;
  give_to_simplex(rows_.emplace_back(std::move(row)));
}

void Lp::give_to_simplex(const Row& row) {
  scratch_.clear();
  for (const auto [column, coefficient] : row.entries)
    scratch_.push_back({column, double(coefficient)});
  simplex_.add_row(scratch_, double(row.low), double(row.high));
}

// A few slack rows cost less than factorising again, so they stay.
void Lp::remove_slack_rows(uint32_t patience) {
  std::vector<bool> unwanted(rows_.size());
  size_t count = 0;
  for (lp::Index i = 0; i < rows_.size(); ++i) {
    Row& row = rows_[i];
    row.idle = simplex_.is_loose(i) && row.low < row.high ? row.idle + 1 : 0;
    count += unwanted[i] = row.idle >= patience;
  }
  e_.tick(rows_.size() / 2);
  if (count <= rows_.size() / 10) return;
  simplex_.remove_rows(unwanted);
  size_t kept = 0;
  for (size_t i = 0; i < rows_.size(); ++i) {
    if (unwanted[i])
      program_.rows.emplace_back(std::move(rows_[i])).idle = 0;
    else
      std::swap(rows_[kept++], rows_[i]);
  }
  rows_.resize(kept);
  count_waiting_entries();
}

void Lp::note_root_rows() {
  for (lp::Index i = 0; i < rows_.size(); ++i) rows_[i].tight_at_root = !simplex_.is_loose(i);
  for (Row& row : program_.rows) row.tight_at_root = false;
  e_.tick((rows_.size() + program_.rows.size()) / 4);
}

void Lp::count_waiting_entries() {
  waiting_entries_ = 0;
  for (const Row& row : program_.rows) waiting_entries_ += 4 + row.entries.size();
}

}  // namespace ariane::lcg::relaxation
