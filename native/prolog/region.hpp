// A stack that grows in place: addresses are reserved at once, and memory as it is needed.
#pragma once

#include "prolog/term.hpp"

namespace ariane::prolog {

// The stacks have reached their limit, or the system has no more memory to give.
struct Overflow {};

class Region {
 public:
  // Settles for less if the system refuses that many addresses.
  explicit Region(size_t bytes);
  Region(const Region&) = delete;
  ~Region();

  Word* begin() const { return begin_; }
  Word* end() const { return begin_ + usable_ / sizeof(Word); }

  // Makes the words below `end` usable, or throws Overflow.
  void extend_to(const Word* end);
  // Gives the memory above `end` back to the system.
  void shrink_to(const Word* end);

 private:
  size_t bytes_up_to(const Word* end) const;

  Word* begin_ = nullptr;
  size_t usable_ = 0;
  size_t reserved_;
};

}  // namespace ariane::prolog
