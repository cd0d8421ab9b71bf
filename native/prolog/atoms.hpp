// The atom table. Text is UTF-8, whose byte order is the order of its code points.
#pragma once

#include <deque>
#include <string>

#include "prolog/word_map.hpp"

namespace ariane::prolog {

class Atoms {
 public:
  Atoms();

  Word intern(std::string_view text);
  std::string_view text(Word atom_or_functor) const { return texts_[atom_index(atom_or_functor)]; }
  size_t size() const { return texts_.size(); }

 private:
  std::deque<std::string> texts_;
  WordMap<Word> by_hash_;
};

}  // namespace ariane::prolog
