#include "prolog/atoms.hpp"

namespace ariane::prolog {

void append_utf8(std::string& text, uint32_t code) {
  const int more = (code > 0x7F) + (code > 0x7FF) + (code > 0xFFFF);
  text += static_cast<char>(more ? 0xFF80 >> more | code >> 6 * more : code);
  for (int i = more; i-- > 0;) text += static_cast<char>(0x80 | (code >> 6 * i & 0x3F));
}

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
  // In this order, running out of memory leaves the two in step.
  prefixes_.resize(texts_.size() + 1);
  prefixes_.back() = prefix;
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

Word Atoms::character(uint32_t code) {
  const bool is_ascii = code < std::size(ascii_);
  if (is_ascii && ascii_[code]) return ascii_[code];
  std::string spelling;
  append_utf8(spelling, code);
  return is_ascii ? ascii_[code] = intern(spelling) : intern(spelling);
}

}  // namespace ariane::prolog
