// The atom table. Text is UTF-8, whose byte order is the order of its code points.
//
// Atoms are collected along with the heap, once enough new ones have been made. Their numbers are
// then used again.
#pragma once

#include <deque>
#include <span>
#include <string>

#include "prolog/word_map.hpp"

namespace ariane::prolog {

void append_utf8(std::string& text, uint32_t code);

// The atoms that are in use. It may be shown any word: raw bytes at worst keep an atom for longer.
class AtomMarks {
 public:
  explicit AtomMarks(size_t atoms) : marks_(atoms) {}

  void add(Word w) {
    ++words_;
    if ((is_atom(w) || tag(w) == kHeader) && atom_index(w) < marks_.size()) {
      marks_[atom_index(w)] = true;
    }
  }
  void add(std::span<const Word> words) {
    for (const Word w : words) add(w);
  }
  bool has(Word atom_or_functor) const { return marks_[atom_index(atom_or_functor)]; }
  size_t words() const { return words_; }

 private:
  std::vector<bool> marks_;
  size_t words_ = 0;
};

class Atoms {
 public:
  Atoms();

  Word intern(std::string_view text);
  // An atom that stands for an object of the host's. No text interns to it.
  Word new_blob(std::string_view text);
  bool is_blob(Word atom) const { return states_[atom_index(atom)] == kBlob; }
  // Makes an atom permanent. A blob is left as it is.
  Word keep(Word atom) {
    if (!is_blob(atom)) states_[atom_index(atom)] = kPermanent;
    return atom;
  }
  // The atom of one character, whose code is at most 0x10FFFF.
  Word character(uint32_t code);
  std::string_view text(Word atom_or_functor) const { return texts_[atom_index(atom_or_functor)]; }
  // The first bytes of its text, as a number that sorts as they do.
  Word prefix(Word atom_or_functor) const { return prefixes_[atom_index(atom_or_functor)]; }
  size_t size() const { return texts_.size() - free_.size(); }

  bool is_collection_due() const { return allowance_ < 0; }
  void request_collection() { allowance_ = -1; }
  // With the permanent atoms marked.
  AtomMarks new_marks() const;
  // Frees the atoms that have no mark, and returns their numbers.
  std::vector<size_t> sweep(const AtomMarks& marks);

 private:
  enum State : uint8_t { kFree, kCollectable, kPermanent, kBlob };
  static constexpr int64_t kLeastAllowance = 1 << 20;

  Word add(std::string_view text, State state);
  Word& slot_for(WordMap<Word>& by_hash, std::string_view text) const;

  std::deque<std::string> texts_;
  std::vector<Word> prefixes_;
  std::vector<State> states_;
  std::vector<size_t> free_;
  WordMap<Word> by_hash_;
  // The bytes that new atoms may take before the next collection.
  int64_t allowance_ = kLeastAllowance;
  Word ascii_[128] = {};
};

}  // namespace ariane::prolog
