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
    keep(texts_.empty() ? add(text, kPermanent) : intern(text));
  }
#undef ARIANE_TEXT
}

Word Atoms::add(std::string_view spelling, State state) {
  const size_t index = free_.empty() ? texts_.size() : free_.back();
  // In this order, running out of memory leaves the three in step.
  if (free_.empty()) {
    prefixes_.resize(index + 1), states_.resize(index + 1), texts_.emplace_back(spelling);
  } else {
    texts_[index] = spelling, free_.pop_back();
  }
  Word prefix = 0;
  for (size_t i = 0; i < sizeof prefix; ++i) {
    prefix = prefix << 8 | (i < spelling.size() ? static_cast<unsigned char>(spelling[i]) : 0u);
  }
  prefixes_[index] = prefix, states_[index] = state;
  // The size of a blob's object is unknown, so it counts as large.
  allowance_ -= static_cast<int64_t>(spelling.size()) + (state == kBlob ? 4096 : 128);
  return make_atom(index);
}

// The one that holds the atom, or the empty one where it belongs.
Word& Atoms::slot_for(WordMap<Word>& by_hash, std::string_view spelling) const {
  for (Word key = std::hash<std::string_view>{}(spelling) | 1;; key += 2) {
    Word& atom = by_hash[key];
    if (!atom || text(atom) == spelling) return atom;
  }
}

Word Atoms::intern(std::string_view spelling) {
  Word& atom = slot_for(by_hash_, spelling);
  return atom ? atom : atom = add(spelling, kCollectable);
}

Word Atoms::new_blob(std::string_view spelling) { return add(spelling, kBlob); }

AtomMarks Atoms::new_marks() const {
  AtomMarks marks(texts_.size());
  for (size_t i = 0; i < texts_.size(); ++i) {
    if (states_[i] == kPermanent) marks.add(make_atom(i));
  }
  return marks;
}

std::vector<size_t> Atoms::sweep(const AtomMarks& marks) {
  WordMap<Word> by_hash;
  std::vector<size_t> freed;
  size_t cost = marks.words() * sizeof(Word);
  for (size_t i = texts_.size(); i-- > 1;) {
    if (states_[i] == kFree) continue;
    if (!marks.has(make_atom(i))) {
      freed.push_back(i);
      continue;
    }
    if (states_[i] != kBlob) slot_for(by_hash, texts_[i]) = make_atom(i);
    cost += 128 + texts_[i].size();
  }
  free_.insert(free_.end(), freed.begin(), freed.end());  // the last step that may lack memory
  for (const size_t i : freed) states_[i] = kFree, std::string().swap(texts_[i]);
  by_hash_ = std::move(by_hash);
  allowance_ = std::max(kLeastAllowance, static_cast<int64_t>(cost));
  return freed;
}

Word Atoms::character(uint32_t code) {
  const bool is_ascii = code < std::size(ascii_);
  if (is_ascii && ascii_[code]) return ascii_[code];
  std::string spelling;
  append_utf8(spelling, code);
  return is_ascii ? ascii_[code] = keep(intern(spelling)) : intern(spelling);
}

}  // namespace ariane::prolog
