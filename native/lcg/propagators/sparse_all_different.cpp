// all_different in linear memory, whatever the domains. The values taken form runs, and a bound
// that falls in a run jumps over it.
#include "lcg/propagators/globals.hpp"

namespace ariane::lcg {
namespace {

// Among more variables than this, moving every bound as soon as its value is taken would fill the
// trail with a square number of events. A bound then moves when its variable is to be decided.
constexpr size_t kMostToScan = 256;

class SparseAllDifferent final : public Propagator {
 public:
  SparseAllDifferent(Engine& e, Views xs, Intervals excepted)
      : xs_(std::move(xs)), excepted_(std::move(excepted)), places_(xs_.size()) {
    for (int32_t i = 0; i < int32_t(xs_.size()); ++i) {
      if (e.fixed(xs_[i])) continue;
      e.on_bounds(xs_[i], *this, i);
      if (xs_.size() > kMostToScan) e.on_choice(xs_[i], *this, i + int32_t(xs_.size()));
    }
  }

  bool notify(Engine& e, int32_t tag) override {
    uint32_t i = uint32_t(tag);
    if (i >= xs_.size()) {
      i -= uint32_t(xs_.size());
      catch_up();
      if (!is_taken(e.min(xs_[i])) && !is_taken(e.max(xs_[i]))) return false;
    }
    return pending_.push_back(i), true;
  }
  void cancel() override { pending_.clear(); }

  bool propagate(Engine& e) override {
    catch_up();
    if (!started_) {
      e.set(started_, true);
      for (uint32_t i = 0; i < xs_.size(); ++i) pending_.push_back(i);
    }
    while (!pending_.empty()) {
      const uint32_t i = pending_.back();
      pending_.pop_back();
      if (places_[i] < owners_.size() && owners_[places_[i]].index == i) continue;
      e.tick(6);
      if (!jump(e, i)) return false;
      // An alias may have changed it again; it then comes back.
      if (e.fixed(xs_[i]) && !contains(excepted_, e.min(xs_[i])) && !is_taken(e.min(xs_[i])) &&
          !take(e, i)) {
        return false;
      }
    }
    return true;
  }

  // The variables that took the values jumped over fill that interval, in whatever order.
  void explain(const Engine& e, const Inference& inference, Atoms& reason) override {
    const bool down = inference.data & 1;
    const auto side = [&](uint32_t i) { return down ? -xs_[i] : xs_[i]; };
    const View x = side(uint32_t(inference.data) / 2);
    const Int low = e.min_at(x, inference.when), high = inference.fact.bound + x.offset - 1;
    reason.push_back(at_least(x, low));
    for (size_t at = 0; at < inference.data >> 32; ++at) {
      const auto [value, i] = owners_[at];
      if ((down ? -value : value) < low || (down ? -value : value) > high) continue;
      reason.push_back(at_least(side(i), low)), reason.push_back(at_most(side(i), high));
    }
  }

 private:
  struct Owner {
    Int value;
    uint32_t index;
  };
  using Runs = std::map<Int, Int>;  // from the first value to the last

  Runs::iterator run_of(Int value) {
    auto run = runs_.upper_bound(value);
    return run == runs_.begin() || (--run)->second < value ? runs_.end() : run;
  }

  bool is_taken(Int value) { return run_of(value) != runs_.end(); }

  bool jump(Engine& e, uint32_t i) {
    const View x = xs_[i];
    const uint64_t data = uint64_t{owners_.size()} << 32 | 2 * i;
    auto run = run_of(e.min(x));
    if (run != runs_.end() && !e.post_lazily(at_least(x, run->second + 1), *this, data))
      return false;
    run = run_of(e.max(x));
    return run == runs_.end() || e.post_lazily(at_most(x, run->first - 1), *this, data + 1);
  }

  bool take(Engine& e, uint32_t owner) {
    const Int value = e.min(xs_[owner]);
    places_[owner] = uint32_t(owners_.size());
    owners_.push_back({value, owner});
    e.set(owned_, Int(owners_.size()));
    auto run = run_of(value - 1);
    if (run == runs_.end()) run = runs_.emplace(value, value).first;
    run->second = value;
    if (const auto next = std::next(run); next != runs_.end() && next->first == value + 1) {
      run->second = next->second;
      runs_.erase(next);
    }
    if (xs_.size() > kMostToScan) return true;
    e.tick(xs_.size() / 2);
    reason_.clear();
    explain_value(e, xs_[owner], reason_);
    for (uint32_t i = 0; i < xs_.size(); ++i) {
      const View x = xs_[i];
      if (i == owner || value < e.min(x) || value > e.max(x)) continue;
      if (value == e.min(x) || value == e.max(x)) {
        pending_.push_back(i);
      } else if (const Lit lit = e.find_equals(x, value);
                 lit != kNoLit && !e.post(negated(lit), reason_)) {
        return false;
      }
    }
    return true;
  }

  void catch_up() {
    while (Int(owners_.size()) > owned_) release();
  }

  void release() {
    const Int value = owners_.back().value;
    owners_.pop_back();
    const auto run = run_of(value);
    if (run->second > value) runs_.emplace_hint(std::next(run), value + 1, run->second);
    run->second = value - 1;
    if (run->first == value) runs_.erase(run);
  }

  Views xs_;
  Intervals excepted_;
  std::vector<Owner> owners_;  // those beyond `owned_` are stale
  std::vector<uint32_t> places_, pending_;
  Int owned_ = 0, started_ = false;
  Runs runs_;
  Atoms reason_;
};

}  // namespace

void sparse_all_different(Loader& l, Views xs, Intervals excepted) {
  l.engine.add<SparseAllDifferent>(Priority::kCheap, std::move(xs), std::move(excepted));
}

}  // namespace ariane::lcg
