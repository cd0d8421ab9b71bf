// Items that do not fit a knapsack together cannot all be in it. The other items are lifted into
// that cut all at once (Letchford and Souli, 2019).
#include "lcg/relaxation/cuts/general.hpp"
#include "lcg/relaxation/lp.hpp"

namespace ariane::lcg::relaxation {

namespace {

class Covers final : public Separator {
 public:
  void separate(Cuts& cuts) override {
    for (const Row& row : cuts.lp.rows()) {
      if (row.is_cut || row.largest == 1) continue;
      if (cuts.tick(2 * row.entries.size())) return;
      separate(cuts, row.entries, 1, row.high);
      if (row.binds_low) separate(cuts, row.entries, -1, -row.low);
    }
  }

 private:
  struct Item {
    Operand taken;
    Int weight;
    double value;
  };

  void separate(Cuts& cuts, const Entries& entries, Int sign, Wide capacity) {
    items_.clear();
    bool is_integral = true;
    for (const auto [column, given] : entries) {
      const Int weight = sign * given;
      const auto [low, high] = cuts.program.roots[column];
      capacity -= Wide{weight} * (weight > 0 ? low : high);
      if (high - low != 1) continue;
      const Operand taken = weight > 0 ? Operand{column, 1, -low} : Operand{column, -1, high};
      items_.push_back({taken, fd::magnitude(weight), cuts.value(taken)});
      is_integral &= !is_fractional(items_.back().value);
    }
    if (is_integral || capacity <= 0) return;
    if (const size_t size = find_cover(capacity)) lift(cuts, size, capacity);
  }

  // Brings a minimal cover to the front, and returns its size, or 0.
  size_t find_cover(Wide capacity) {
    const auto loss = [](const Item& item) { return (1 - item.value) / double(item.weight); };
    const auto end = std::stable_partition(
        items_.begin(), items_.end(), [](const Item& item) { return item.value > kIntegrality; });
    std::stable_sort(items_.begin(), end,
                     [&](const Item& a, const Item& b) { return loss(a) < loss(b); });
    auto last = items_.begin();
    Wide excess = -capacity;
    for (; last != end && excess <= 0; ++last) excess += last->weight;
    if (excess <= 0) return 0;
    std::stable_sort(items_.begin(), last,
                     [](const Item& a, const Item& b) { return a.value > b.value; });
    for (auto item = last; item-- != items_.begin();) {
      if (item->weight < excess) excess -= item->weight, std::swap(*item, *--last);
    }
    return size_t(last - items_.begin());
  }

  // The weights of the cover are capped at the level where they just fill the knapsack. An item
  // counts for as many of the heaviest as it outweighs.
  void lift(Cuts& cuts, size_t size, Wide capacity) {
    const std::span<Item> cover = std::span(items_).first(size);
    std::stable_sort(cover.begin(), cover.end(),
                     [](const Item& a, const Item& b) { return a.weight > b.weight; });
    size_t capped = size;
    Wide room = capacity;  // which the capped items share
    while (Wide{cover[capped - 1].weight} * Int(capped) <= room) room -= cover[--capped].weight;
    sums_.clear();  // times `capped`
    for (size_t i = 0; i < size; ++i)
      sums_.push_back((i ? sums_.back() : 0) +
                      (i < capped ? room : Wide{cover[i].weight} * Int(capped)));

    Sum cut;
    for (size_t i = 0; i < items_.size(); ++i) {
      const Wide weight = Wide{items_[i].weight} * Int(capped);
      const auto outweighed = std::lower_bound(sums_.begin(), sums_.end(), weight) - sums_.begin();
      cut.add(i >= capped && i < size ? 1 : outweighed, items_[i].taken);
    }
    cuts.at_most(cut, Int(size) - 1);
  }

  std::vector<Item> items_;
  std::vector<Wide> sums_;
};

}  // namespace

std::unique_ptr<Separator> make_covers() { return std::make_unique<Covers>(); }

}  // namespace ariane::lcg::relaxation
