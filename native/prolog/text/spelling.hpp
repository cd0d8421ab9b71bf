// The text of atoms, strings, numbers and lists of characters, and those terms made from text.
#pragma once

#include <optional>

#include "prolog/errors.hpp"
#include "prolog/text/characters.hpp"

namespace ariane::prolog {

// With these two, a `switch` can go by the first eight bytes of an atom's name.
constexpr Word key(std::string_view name) {
  Word packed = 0;
  for (size_t i = 0; i < sizeof packed; ++i) packed = packed << 8 | (i < name.size() ? name[i] : 0);
  return packed;
}
inline Word key_of(Machine& m, Word name) { return m.atoms.prefix(atom_argument(m, name)); }

// The text of a term, or false if it is not of the accepted kinds. It may point into the heap, and
// is good until a query runs.
class Spelling {
 public:
  enum Kinds { kAtoms = 1, kNumbers = 2, kLists = 4, kAtomic = 3, kText = 5, kAny = 7 };

  // A string is always accepted.
  Spelling(Machine& m, Word term, Kinds accepted);
  Spelling(const Spelling&) = delete;

  explicit operator bool() const { return text_.has_value(); }
  std::string_view operator*() const { return *text_; }

 private:
  std::string made_;
  std::optional<std::string_view> text_;
};

// The same, but any other term is a type error.
struct TextArgument : Spelling {
  TextArgument(Machine& m, Word term, Kinds accepted = kText);
};

// Of a one-letter atom or string, or of a code. For any other term it is negative.
int32_t character_of(Machine& m, Word term);
uint32_t character_argument(Machine& m, Word term);

// `form` is the key of `atom`, `string`, `codes` or `chars`.
Word make_text(Machine& m, std::string_view text, Word form, Word tail = atom::kNil);

// The shortest text that reads back as the number, always with a dot.
void append_float(std::string& text, double value);
// Only an integer may have another base.
void append_number(Machine& m, std::string& text, Word number, int base = 10);

}  // namespace ariane::prolog
