// The kernel for every other size: a search of the exact cover.
//
// Each demand keeps the mask of the choices that can still meet it. Propagation finds singles and
// locked candidates. The search branches on the demand with the fewest choices for its failures
// (dom/wdeg, Boussemart et al., 2004) and tries first what was there last. It restarts until it has
// a first solution, and never after, so none comes twice. Between restarts a local search takes a
// turn; if it fills the grid, the tree search is led straight there.
#include "kernels/sudoku/cover.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <optional>

#include "common/random.hpp"
#include "kernels/sudoku/walk.hpp"

namespace ariane::sudoku {

namespace {

constexpr uint64_t kFirstRestart = 60;
constexpr int kSmallestWalked = 26;
constexpr float kWeightGrowth = 1.005f;
constexpr float kHeaviest = 1e20f;

class CoverSolver final : public Solver, Cover {
 public:
  explicit CoverSolver(Shape shape)
      : Cover(shape),
        shape_(shape),
        masks_(4 * cells_),
        weights_(4 * cells_),
        last_digits_(cells_) {
    const int height = shape.box_height, width = shape.box_width;
    for (int a = 0; a < size_; ++a) {
      for (int b = 0; b < size_; ++b) {
        if (a / width == b / width) runs_of_width_[a] |= bit(b);
        if (a / height == b / height) runs_of_height_[a] |= bit(b);
        if (a % width == b % width) box_columns_[a] |= bit(b);
      }
    }
  }

  void start(const uint8_t* grid) override {
    std::array<Mask, kLargestSize> in_row{}, in_column{}, in_box{};
    for (int cell = 0; cell < cells_; ++cell) {
      if (!grid[cell]) continue;
      const Coordinates at = coordinates_[cell];
      for (Mask* used : {&in_row[at.row], &in_column[at.column], &in_box[at.box]}) {
        *used |= bit(grid[cell] - 1);
      }
    }
    std::fill(masks_.begin(), masks_.end(), 0);
    std::fill(weights_.begin(), weights_.end(), 1.0f);
    std::fill(last_digits_.begin(), last_digits_.end(), kNoDigit);
    const Mask all = ~Mask{0} >> (kLargestSize - size_);
    for (int cell = 0; cell < cells_; ++cell) {
      const Coordinates at = coordinates_[cell];
      const Mask used = in_row[at.row] | in_column[at.column] | in_box[at.box];
      for (Mask left = grid[cell] ? bit(grid[cell] - 1) : all & ~used; left; left &= left - 1) {
        toggle(choice(cell, std::countr_zero(left)));
      }
    }
    trail_.clear();
    guesses_.clear();
    random_ = Random();
    walk_.reset();
    steps_due_ = 0;
    bump_ = 1;
    failures_left_ = restart_interval_ = kFirstRestart;
    restarting_ = true;
    state_ = State::kFresh;
  }

  void exclude(int cell, int value) override {
    if (masks_[cell] & bit(value - 1)) toggle(choice(cell, value - 1));
  }

  Step next(Stop& stop, Work& work) override {
    while (state_ != State::kClosed || !guesses_.empty()) {
      if (work.nodes >= stop.node_limit || stop.tick(cells_)) return Step::kStopped;
      if (steps_due_ && !walk(stop)) return Step::kStopped;
      ++work.nodes;
      enter_node();
      if (!propagate()) {
        ++work.failures;
        pending_.clear();
        state_ = State::kClosed;
        if (restarting_ && --failures_left_ == 0) restart();
      } else if (is_solved()) {
        restarting_ = false;
        state_ = State::kClosed;
        return Step::kSolution;
      } else {
        state_ = State::kOpen;
      }
    }
    return Step::kExhausted;
  }

  void read(uint8_t* grid) const override {
    for (int cell = 0; cell < cells_; ++cell) grid[cell] = byte(std::countr_zero(masks_[cell]) + 1);
  }

 private:
  // The node last visited: none yet, one to branch on, or a leaf.
  enum class State { kFresh, kOpen, kClosed };

  struct Guess {
    Choice choice;
    size_t trail_size;
  };

  void toggle(Choice choice) {
    for_demands(choice,
                [&](Demand demand, int position) { masks_[index(demand)] ^= bit(position); });
  }

  // The positions of a demand that also lie in the line or box through `position`.
  Mask overlap(Demand demand, int position) const {
    return demand.kind == kColumn ? runs_of_height_[position] : runs_of_width_[position];
  }

  // Whether the demand has failed, or is down to one choice or to one overlap of a line and a box.
  bool can_propagate(Demand demand, Mask mask) const {
    if (demand.kind == kCell || !mask) return at_most_one(mask);
    const int first = std::countr_zero(mask);
    return !(mask & ~overlap(demand, first)) ||
           (demand.kind == kBox && !(mask & ~box_columns_[first]));
  }

  void remove(Choice choice) {
    trail_.push_back(choice);
    for_demands(choice, [&](Demand demand, int position) {
      const Mask mask = masks_[index(demand)] ^= bit(position);
      if (can_propagate(demand, mask)) pending_.push_back(demand);
    });
  }

  void keep_only(Demand demand, Mask kept) {
    for (Mask left = masks_[index(demand)] & ~kept; left; left &= left - 1) {
      remove(choice_at(demand, std::countr_zero(left)));
    }
  }

  void place(Choice choice) {
    last_digits_[choice.cell] = byte(choice.digit);
    for_demands(choice, [&](Demand demand, int position) { keep_only(demand, bit(position)); });
  }

  // The demand's choices all lie in one overlap, so the other line or box is served there too.
  void lock(Demand demand, Mask mask) {
    const int first = std::countr_zero(mask);
    const Coordinates at = coordinates_[choice_at(demand, first).cell];
    if (demand.kind != kBox) {
      const auto& within_box = demand.kind == kRow ? runs_of_width_ : box_columns_;
      keep_only({kBox, at.box, demand.item}, within_box[at.place]);
    } else if (mask & ~runs_of_width_[first]) {
      keep_only({kColumn, at.column, demand.item}, runs_of_height_[at.row]);
    } else {
      keep_only({kRow, at.row, demand.item}, runs_of_width_[at.column]);
    }
  }

  bool propagate() {
    for (size_t head = 0; head < pending_.size(); ++head) {
      const Demand demand = pending_[head];
      const Mask mask = masks_[index(demand)];
      if (!mask) {
        bump_weight(demand);
        return false;
      }
      if (at_most_one(mask)) {
        place(choice_at(demand, std::countr_zero(mask)));
      } else {
        lock(demand, mask);
      }
    }
    pending_.clear();
    return true;
  }

  // Recent failures weigh more than old ones.
  void bump_weight(Demand demand) {
    weights_[index(demand)] += bump_;
    bump_ *= kWeightGrowth;
    if (bump_ < kHeaviest) return;
    for (float& weight : weights_) weight = std::max(weight / kHeaviest, 1 / kHeaviest);
    bump_ /= kHeaviest;
  }

  // Makes the change that leads to the next node.
  void enter_node() {
    if (state_ == State::kFresh) {
      open_root();
    } else if (state_ == State::kOpen) {
      guesses_.push_back({choose(), trail_.size()});
      place(guesses_.back().choice);
    } else {
      const Guess guess = guesses_.back();
      guesses_.pop_back();
      undo(guess.trail_size);
      remove(guess.choice);
    }
  }

  void open_root() {
    open_.clear();
    for_every_demand([&](Demand demand) {
      const Mask mask = masks_[index(demand)];
      if (can_propagate(demand, mask)) pending_.push_back(demand);
      if (!at_most_one(mask)) open_.push_back(demand);
    });
  }

  void undo(size_t trail_size) {
    for (; trail_.size() > trail_size; trail_.pop_back()) toggle(trail_.back());
  }

  void restart() {
    failures_left_ = restart_interval_ += restart_interval_ / 8;
    if (guesses_.empty()) return;
    undo(guesses_.front().trail_size);
    guesses_.clear();
    state_ = State::kOpen;
    if (size_ < kSmallestWalked) return;
    if (walk_) {
      walk_->change_temperature();
    } else {
      walk_.emplace(shape_, masks_);
    }
    steps_due_ = restart_interval_ * open_.size() / 2;
  }

  // Takes the steps that are due. Returns false if it is stopped first.
  bool walk(Stop& stop) {
    for (; steps_due_ && !walk_->solved(); --steps_due_) {
      if (stop.tick(size_)) return false;
      walk_->step();
    }
    steps_due_ = 0;
    if (walk_->solved()) last_digits_ = walk_->digits();
    return true;
  }

  bool is_solved() const {
    return std::all_of(masks_.begin(), masks_.begin() + cells_, at_most_one);
  }

  Choice choose() {
    Demand best{};
    float best_weight = 0, best_count = 1;
    for (const Demand demand : open_) {
      const Mask mask = masks_[index(demand)];
      const float weight = weights_[index(demand)];
      if (at_most_one(mask) || weight * best_count <= best_weight * 2) continue;
      const float count = static_cast<float>(std::popcount(mask));
      if (weight * best_count > best_weight * count) {
        best = demand, best_weight = weight, best_count = count;
      }
    }
    Mask mask = masks_[index(best)];
    for (Mask left = mask; left; left &= left - 1) {
      const Choice again = choice_at(best, std::countr_zero(left));
      if (last_digits_[again.cell] == again.digit) return again;
    }
    for (uint64_t skip = random_.below(std::popcount(mask)); skip; --skip) mask &= mask - 1;
    return choice_at(best, std::countr_zero(mask));
  }

  const Shape shape_;
  // For each position, the positions in the same run of a box's width, of a box's height, and in
  // the same column of a box.
  std::array<Mask, kLargestSize> runs_of_width_{}, runs_of_height_{}, box_columns_{};

  std::vector<Mask> masks_;
  std::vector<float> weights_;
  std::vector<uint8_t> last_digits_;
  std::vector<Demand> open_, pending_;
  std::vector<Choice> trail_;
  std::vector<Guess> guesses_;
  Random random_;
  std::optional<Walk> walk_;
  uint64_t steps_due_ = 0;
  float bump_ = 1;
  uint64_t restart_interval_ = 0, failures_left_ = 0;
  bool restarting_ = false;
  State state_ = State::kClosed;
};

}  // namespace

std::unique_ptr<Solver> make_cover_solver(Shape shape) {
  return std::make_unique<CoverSolver>(shape);
}

}  // namespace ariane::sudoku
