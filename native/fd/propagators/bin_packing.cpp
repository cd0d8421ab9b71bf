// Items in bins (Shaw, "A constraint for bin packing", 2004): each bin's load lies between what is
// packed in it and what could be, some of its candidates must add up to that load, and what is
// left must pass Martello and Toth's bound on the number of bins.
#include <numeric>

#include "fd/constraints.hpp"

namespace ariane::fd {
namespace {

struct Item {
  View bin;
  Int weight;
};

class BinPacking final : public Propagator {
 public:
  // The items come heaviest first.
  BinPacking(Store& store, Views loads, std::vector<Item> items)
      : Propagator(Cost::kHeavy),
        loads_(std::move(loads)),
        items_(std::move(items)),
        bins_(loads_.size()) {
    for (const View load : loads_) store.watch(*this, load, kBounds);
    for (const Item item : items_) store.watch(*this, item.bin, kDomain);
  }

  Verdict propagate(Store& store) override {
    const uint64_t before = store.changes();
    if (!read(store)) return Verdict::kFailed;
    for (size_t b = 0; b < bins_.size(); ++b) {
      if (store.tick(Int(bins_[b].candidates.size())) || !fill(store, Int(b)))
        return Verdict::kFailed;
    }
    return unless_failed(store.changes() != before || enough_bins(store));
  }

 private:
  struct Bin {
    Int packed, possible;
    std::vector<const Item*> candidates;
  };

  bool read(Store& store) {
    for (Bin& bin : bins_) bin.packed = bin.possible = 0, bin.candidates.clear();
    loose_.clear();
    for (const Item& item : items_) {
      if (store.fixed(item.bin)) {
        bins_[store.value(item.bin)].packed += item.weight;
        continue;
      }
      if (store.tick(Int(bins_.size()))) return false;
      loose_.push_back(item.weight);
      store.each(item.bin, [&](Int b) {
        bins_[b].possible += item.weight;
        return bins_[b].candidates.push_back(&item), true;
      });
    }
    return true;
  }

  bool fill(Store& store, Int b) {
    const auto& [packed, possible, candidates] = bins_[b];
    const View load = loads_[b];
    if (!store.set_bounds(load, packed, packed + possible)) return false;
    const Int least = store.min(load) - packed, most = store.max(load) - packed;
    for (const Item* item : candidates) {
      if (item->weight > most) {
        if (!store.remove(item->bin, b)) return false;
      } else if (possible - item->weight < least) {
        if (!store.assign(item->bin, b)) return false;
      } else {
        break;
      }
    }
    if (least == 0 && most == possible) return true;
    return most < 64 ? keep_sums(store, b, least, most) : close_gaps(store, b, least, most);
  }

  // Exact, since the sums that matter fit in a word. Bit s of heavier_[i] is set if some of the
  // first i candidates add up to s.
  bool keep_sums(Store& store, Int b, Int least, Int most) {
    const auto& [packed, possible, candidates] = bins_[b];
    const auto with = [](uint64_t sums, Int weight) { return weight < 64 ? sums << weight : 0; };
    heavier_.assign(1, 1);
    for (const Item* item : candidates) {
      heavier_.push_back(heavier_.back() | with(heavier_.back(), item->weight));
    }
    if (!store.keep(loads_[b], packed, heavier_.back())) return false;
    // The sums from which the lighter candidates can go on to an allowed load.
    uint64_t onward = bits_up_to(most) >> least << least;
    for (size_t i = candidates.size(); i--;) {
      const Item& item = *candidates[i];
      const uint64_t taking = item.weight < 64 ? onward >> item.weight : 0;
      if (!(heavier_[i] & taking) && !store.remove(item.bin, b)) return false;
      if (!(heavier_[i] & onward) && !store.assign(item.bin, b)) return false;
      onward |= taking;
    }
    return true;
  }

  // The k heaviest candidates, `left_out` aside, may weigh less than `sum` and the k + 1 lightest
  // more. Returns the two weights, between which no sum lies; or `sum` twice.
  static Interval gap_around(const Bin& bin, Int sum, const Item* left_out = nullptr) {
    auto heaviest = bin.candidates.begin(), lightest = bin.candidates.end();
    Int heavy = 0, light = 0;
    for (size_t k = bin.candidates.size() - (left_out != nullptr); k && heavy < sum; --k) {
      if (*--lightest == left_out) --lightest;
      light += (*lightest)->weight;
      if (light > sum) return {heavy, light};
      if (*heaviest == left_out) ++heaviest;
      heavy += (*heaviest++)->weight;
    }
    return {sum, sum};
  }

  bool close_gaps(Store& store, Int b, Int least, Int most) {
    const Bin& bin = bins_[b];
    if (!store.set_bounds(loads_[b], bin.packed + gap_around(bin, least).high,
                          bin.packed + gap_around(bin, most).low)) {
      return false;
    }
    if (bin.candidates.empty() || most - least >= bin.candidates[0]->weight) return true;
    for (const Item* item : bin.candidates) {
      if (store.tick(Int(bin.candidates.size()) / 4)) return false;
      const auto missed = [&](Int by) {
        return gap_around(bin, least - by, item).high > most - by;
      };
      if (missed(item->weight) && !store.remove(item->bin, b)) return false;
      if (missed(0) && !store.assign(item->bin, b)) return false;
    }
    return true;
  }

  // Every bin is taken to be as large as the roomiest, and to hold one item for the difference.
  bool enough_bins(const Store& store) {
    if (loose_.empty()) return true;
    const auto room = [&](size_t b) { return store.max(loads_[b]) - bins_[b].packed; };
    Int capacity = 0, open = 0;
    for (size_t b = 0; b < bins_.size(); ++b) capacity = std::max(capacity, room(b));
    for (size_t b = 0; b < bins_.size(); ++b) {
      if (room(b) < loose_.back()) continue;
      ++open;
      if (room(b) < capacity) loose_.insert(loose_.begin(), capacity - room(b));
    }
    std::sort(loose_.begin(), loose_.end(), std::greater());
    size_t large = 0;  // no two of these share a bin
    while (large < loose_.size() && 2 * loose_[large] > capacity) ++large;
    if (Int(large) > open) return false;
    // The small items from some weight up must fit beside the large ones, or in empty bins.
    Wide space = Wide{capacity} * (open - Int(large));
    for (size_t small = large; small < loose_.size(); ++small) {
      while (large && loose_[large - 1] + loose_[small] <= capacity) {
        space += capacity - loose_[--large];
      }
      if ((space -= loose_[small]) < 0) return false;
    }
    return true;
  }

  Views loads_;
  std::vector<Item> items_;
  std::vector<Bin> bins_;
  std::vector<Int> loose_;
  std::vector<uint64_t> heavier_;
};

}  // namespace

void bin_packing(Store& store, Views loads, Views bins, std::span<const Int> weights) {
  const Int total = std::accumulate(weights.begin(), weights.end(), Int{0});
  std::vector<Item> items;
  for (size_t i = 0; i < bins.size(); ++i) {
    store.require(store.set_bounds(bins[i], 0, Int(loads.size()) - 1));
    if (weights[i]) items.push_back({bins[i], weights[i]});
  }
  std::stable_sort(items.begin(), items.end(), [](Item a, Item b) { return a.weight > b.weight; });
  std::vector<Term> terms;
  for (const View load : loads) {
    store.require(store.set_bounds(load, 0, total));
    terms.push_back({1, load});
  }
  if (store.failed()) return;
  store.post<BinPacking>(std::move(loads), std::move(items));
  linear(store, std::move(terms), Relation::kEqual, total);
}

}  // namespace ariane::fd
