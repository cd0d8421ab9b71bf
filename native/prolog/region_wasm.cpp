// Regions in WebAssembly, which has 4 GB of addresses and cannot reserve any.
//
// The regions of all engines share one block, whose pages cost nothing until they are written. A
// new region starts in the middle of the widest gap, and may grow up to the next one. So a lone
// engine has a quarter of the block for each stack, and a hundred engines still fit.
#ifdef __wasm__

#include <algorithm>
#include <cstdlib>
#include <map>

#include "prolog/region.hpp"

namespace ariane::prolog {

namespace {

struct Block {
  Block() {
    // A phone may refuse much less than a computer grants.
    size_t bytes = size_t{1} << 30;
    while (!(begin = static_cast<Word*>(std::malloc(bytes)))) {
      if ((bytes /= 2) < size_t{1} << 24) throw std::bad_alloc();
    }
    end = begin + bytes / sizeof(Word);
  }

  Word* limit_above(Word* start) const {
    const auto next = regions.upper_bound(start);
    return next == regions.end() ? end : next->first;
  }

  Word *begin, *end;
  std::map<Word*, const Region*> regions;
};

// Never destroyed: an engine may outlive the statics.
Block& block() {
  static Block* shared = new Block;
  return *shared;
}

}  // namespace

Region::Region(uint64_t) {
  Block& all = block();
  // Nothing grows into the gap below the first region, so that one can be taken whole.
  begin_ = all.begin;
  ptrdiff_t room = (all.regions.empty() ? all.end : all.regions.begin()->first) - begin_;
  for (const auto& [start, region] : all.regions) {
    const ptrdiff_t half = (all.limit_above(start) - region->end()) / 2;
    if (half > room) room = half, begin_ = region->end() + half;
  }
  if (static_cast<size_t>(room) * sizeof(Word) < kGranule) throw std::bad_alloc();
  all.regions.emplace(begin_, this);
  usable_ = kGranule;
}

Region::~Region() { block().regions.erase(begin_); }

bool Region::extend_to(const Word* new_end) {
  const size_t bytes = bytes_up_to(new_end);
  if (bytes <= usable_) return true;
  const auto room = static_cast<size_t>(block().limit_above(begin_) - begin_) * sizeof(Word);
  if (bytes > room) return false;
  usable_ = bytes;
  return true;
}

void Region::shrink_to(const Word* new_end) {
  usable_ = std::min(usable_, std::max(kGranule, bytes_up_to(new_end)));
}

}  // namespace ariane::prolog

#endif
