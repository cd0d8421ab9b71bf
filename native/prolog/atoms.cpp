#include "prolog/atoms.hpp"

namespace ariane::prolog {

Atoms::Atoms() {
#define ARIANE_TEXT(name, text) text,
  for (const char* text : {ARIANE_KNOWN_ATOMS(ARIANE_TEXT)}) {
    if (texts_.empty()) {
      add(text);
    } else {
      intern(text);
    }
  }
#undef ARIANE_TEXT
}

Word Atoms::add(std::string_view spelling) {
  Word prefix = 0;
  for (size_t i = 0; i < sizeof prefix; ++i) {
    prefix = prefix << 8 | (i < spelling.size() ? static_cast<unsigned char>(spelling[i]) : 0u);
  }
  prefixes_.push_back(prefix);
  texts_.emplace_back(spelling);
  return make_atom(texts_.size() - 1);
}

Word Atoms::intern(std::string_view spelling) {
  for (Word key = std::hash<std::string_view>{}(spelling) | 1;; key += 2) {
    Word& atom = by_hash_[key];
    if (!atom) return atom = add(spelling);
    if (text(atom) == spelling) return atom;
  }
}

}  // namespace ariane::prolog
