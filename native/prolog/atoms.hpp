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
  // The first bytes of its text, as a number that sorts as they do.
  Word prefix(Word atom_or_functor) const { return prefixes_[atom_index(atom_or_functor)]; }
  size_t size() const { return texts_.size(); }

 private:
  Word add(std::string_view text);

  std::deque<std::string> texts_;
  std::vector<Word> prefixes_;
  WordMap<Word> by_hash_;
};

}  // namespace ariane::prolog
