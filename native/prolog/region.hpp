// A stack that grows in place, and takes memory only as it is needed.
//
// Linux counts addresses that are merely reserved against `ulimit -v`. There a region reserves
// nothing: it starts far from every other mapping, and maps the pages above it as it grows. Other
// systems count memory alone, so a region reserves its addresses at once. WebAssembly has too few
// addresses for either: see region_wasm.cpp.
#pragma once

#include <new>

#include "prolog/term.hpp"

namespace ariane::prolog {

// The stacks have reached their limit. If the system has no more to give, that is std::bad_alloc.
struct Overflow {};

class Region {
 public:
  // `bytes` is how far it should be able to grow. It settles for less if it must.
  explicit Region(uint64_t bytes);
  Region(const Region&) = delete;
  ~Region();

  Word* begin() const { return begin_; }
  Word* end() const { return begin_ + usable_ / sizeof(Word); }

  // Makes the words below `end` usable, if the system has the memory.
  [[nodiscard]] bool extend_to(const Word* end);
  // Gives the memory above `end` back to the system.
  void shrink_to(const Word* end);

 private:
  static constexpr size_t kGranule = size_t{1} << 16;

  bool settle_in_open_space();
  size_t bytes_up_to(const Word* end) const {
    return (static_cast<size_t>(end - begin_) * sizeof(Word) + kGranule - 1) / kGranule * kGranule;
  }

  Word* begin_ = nullptr;
  size_t usable_ = 0;
  // 0 in open space, where it has a `plot_` instead.
  [[maybe_unused]] size_t reserved_ = 0;
  [[maybe_unused]] size_t plot_ = 0;
};

// Memory that the process sets aside, so that running out of it can be caught and reported.
void keep_spare_memory();
void release_spare_memory();

}  // namespace ariane::prolog
