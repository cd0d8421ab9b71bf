#include "prolog/atoms.hpp"

namespace ariane::prolog {

Atoms::Atoms() {
#define ARIANE_TEXT(name, text) text,
  for (const char* text : {ARIANE_KNOWN_ATOMS(ARIANE_TEXT)}) {
    if (texts_.empty()) {
      texts_.emplace_back(text);
    } else {
      intern(text);
    }
  }
#undef ARIANE_TEXT
}

Word Atoms::intern(std::string_view spelling) {
  for (Word key = std::hash<std::string_view>{}(spelling) | 1;; key += 2) {
    Word& atom = by_hash_[key];
    if (!atom) {
      texts_.emplace_back(spelling);
      return atom = make_atom(texts_.size() - 1);
    }
    if (text(atom) == spelling) return atom;
  }
}

}  // namespace ariane::prolog
