// The atom table. Text is UTF-8, whose byte order is the order of its code points.
#pragma once

#include <deque>
#include <string>

#include "prolog/word_map.hpp"

namespace ariane::prolog {

void append_utf8(std::string& text, uint32_t code);

class Atoms {
 public:
  Atoms();

  Word intern(std::string_view text);
  // The atom of one character, whose code is at most 0x10FFFF.
  Word character(uint32_t code);
  std::string_view text(Word atom_or_functor) const { return texts_[atom_index(atom_or_functor)]; }
  // The first bytes of its text, as a number that sorts as they do.
  Word prefix(Word atom_or_functor) const { return prefixes_[atom_index(atom_or_functor)]; }
  size_t size() const { return texts_.size(); }

 private:
  Word add(std::string_view text);

  std::deque<std::string> texts_;
  std::vector<Word> prefixes_;
  WordMap<Word> by_hash_;
  Word ascii_[128] = {};
};

}  // namespace ariane::prolog
