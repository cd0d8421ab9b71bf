// Terms as tagged machine words.
//
// Every variable lives on the heap, as a cell that points to itself. A list cell is two words, a
// structure is a functor followed by its arguments, and a box is a header followed by raw bytes.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace ariane::prolog {

using Word = uint64_t;

// The two kinds of variable share their low two bits, so that one test finds either.
enum Tag : Word { kRef, kStruct, kList, kInt, kAttVar, kAtom, kBox, kHeader };
// A big integer is two's complement in as few words as hold it, the least significant first.
// The low two bits of a kind are not both zero, which tells a box's header from a functor.
enum BoxKind : Word { kFloat = 1, kBig, kString, kRational = 5 };

constexpr Tag tag(Word w) { return static_cast<Tag>(w & 7); }
constexpr bool is_var(Word w) { return (w & 3) == 0; }
constexpr bool is_int(Word w) { return tag(w) == kInt; }
constexpr bool is_atom(Word w) { return tag(w) == kAtom; }
constexpr bool is_constant(Word w) { return is_int(w) || is_atom(w); }
constexpr bool is_list(Word w) { return tag(w) == kList; }
constexpr bool is_struct(Word w) { return tag(w) == kStruct; }
constexpr bool is_compound(Word w) { return is_struct(w) || is_list(w); }
constexpr bool is_pointer(Word w) { return (0b01010111 >> tag(w)) & 1; }

inline Word* cells(Word w) { return reinterpret_cast<Word*>(w & ~Word{7}); }
inline Word* cells(Word w, Tag known) { return reinterpret_cast<Word*>(w - known); }
inline Word tagged(const void* address, Tag t) { return reinterpret_cast<Word>(address) + t; }

// Most chains have no link or one, so those two steps stand outside the loop.
inline Word deref(Word w) {
  if (!is_var(w)) [[likely]]
    return w;
  Word next = *cells(w);
  if (next == w) return w;
  if (!is_var(next)) [[likely]]
    return next;
  do {
    w = next, next = *cells(w);
  } while (next != w && is_var(next));
  return next;
}

constexpr int64_t kMaxInt = (int64_t{1} << 60) - 1;
constexpr bool fits_int(int64_t n) { return n >= -kMaxInt - 1 && n <= kMaxInt; }
constexpr Word make_int(int64_t n) { return static_cast<Word>(n) << 3 | kInt; }
constexpr int64_t int_value(Word w) { return static_cast<int64_t>(w) >> 3; }
constexpr bool both_ints(Word a, Word b) { return (((a - kInt) | (b - kInt)) & 7) == 0; }

// An aligned address dressed as an integer, which the collector leaves alone. An address of 32
// bits may be aligned on four bytes only, but has room to move clear of the tag.
constexpr int kHiddenShift = sizeof(void*) < sizeof(Word) ? 3 : 0;
inline Word hide(const void* address) {
  return (reinterpret_cast<Word>(address) << kHiddenShift) + kInt;
}
template <class T>
T* reveal(Word w) {
  return reinterpret_cast<T*>((w - kInt) >> kHiddenShift);
}

constexpr Word make_atom(size_t index) { return Word{index} << 32 | kAtom; }
constexpr size_t atom_index(Word atom_or_functor) { return atom_or_functor >> 32; }

constexpr size_t kMaxArity = (size_t{1} << 27) - 1;
constexpr Word make_functor(Word name, size_t arity) {
  return name - kAtom + (arity << 5) + kHeader;
}
constexpr Word functor_name(Word functor) { return make_atom(atom_index(functor)); }
constexpr size_t functor_arity(Word functor) { return (functor >> 5) & kMaxArity; }

constexpr Word make_box_header(BoxKind kind, size_t bytes) {
  return Word{bytes} << 6 | kind << 3 | kHeader;
}
constexpr bool is_box_header(Word w) { return tag(w) == kHeader && (w & 24) != 0; }
// With the header. The last word is padded with zeros.
constexpr size_t box_words(Word header) { return 1 + ((header >> 6) + 7) / 8; }
inline BoxKind box_kind(Word box) { return static_cast<BoxKind>(*cells(box) >> 3 & 7); }
inline bool is_box(Word w, BoxKind kind) { return tag(w) == kBox && box_kind(w) == kind; }
inline bool is_integer(Word w) { return is_int(w) || is_box(w, kBig); }
inline bool is_number(Word w) { return is_int(w) || (tag(w) == kBox && box_kind(w) != kString); }
inline double float_value(Word box) { return std::bit_cast<double>(cells(box)[1]); }
inline std::string_view box_bytes(Word box) {
  return {reinterpret_cast<const char*>(cells(box) + 1), size_t(*cells(box) >> 6)};
}
inline bool same_box(Word a, Word b) {
  return *cells(a) == *cells(b) && box_bytes(a) == box_bytes(b);
}
inline bool is_negative(Word integer) {
  if (is_int(integer)) return int_value(integer) < 0;
  return static_cast<int64_t>(cells(integer)[box_words(*cells(integer)) - 1]) < 0;
}

// The atoms that every machine starts with. The first is the empty list, which no text spells.
// clang-format off
#define ARIANE_KNOWN_ATOMS(A)                                                                     \
  A(kNil, "[]") A(kCons, "[|]") A(kTrue, "true") A(kFail, "fail") A(kFalse, "false")              \
  A(kCut, "!") A(kComma, ",") A(kSemicolon, ";") A(kBar, "|") A(kArrow, "->")                     \
  A(kSoftArrow, "*->") A(kNot, "\\+") A(kNeck, ":-") A(kColon, ":") A(kCall, "call")              \
  A(kMinus, "-") A(kSlash, "/") A(kLess, "<") A(kEqual, "=") A(kGreater, ">") A(kUser, "user")    \
  A(kSystem, "system") A(kAtt, "att") A(kInternal, "$") A(kFresh, "fresh")                        \
  A(kIncomplete, "incomplete") A(kComplete, "complete") A(kGoal, "goal") A(kGuard, "guard")       \
  A(kProperty, "property") A(kUndefined, "undefined") A(kDict, "C'dict'")
// clang-format on

enum class KnownAtom {
#define ARIANE_ENUMERATE(name, text) name,
  ARIANE_KNOWN_ATOMS(ARIANE_ENUMERATE)
#undef ARIANE_ENUMERATE
};

namespace atom {
#define ARIANE_DEFINE(name, text) constexpr Word name = make_atom(size_t(KnownAtom::name));
ARIANE_KNOWN_ATOMS(ARIANE_DEFINE)
#undef ARIANE_DEFINE
}  // namespace atom

constexpr Word kConsFunctor = make_functor(atom::kCons, 2);

constexpr bool is_callable(Word w) { return is_compound(w) || (is_atom(w) && w != atom::kNil); }

// Of an atom or a compound term.
inline Word functor_of(Word term) {
  if (is_struct(term)) return *cells(term, kStruct);
  return is_list(term) ? kConsFunctor : make_functor(term, 0);
}
inline size_t arity_of(Word term) { return functor_arity(functor_of(term)); }
inline Word* arguments(Word compound) { return cells(compound) + is_struct(compound); }
inline Word argument(Word compound, size_t i) { return deref(arguments(compound)[i]); }
inline bool has_functor(Word term, Word name, size_t arity) {
  return is_struct(term) && *cells(term, kStruct) == make_functor(name, arity);
}

inline bool is_dict(Word term) {
  return is_struct(term) && functor_name(functor_of(term)) == atom::kDict && arity_of(term) % 2;
}

// The control constructs, whose arguments are goals.
constexpr bool is_control(Word functor) {
  switch (functor) {
    case make_functor(atom::kComma, 2):
    case make_functor(atom::kSemicolon, 2):
    case make_functor(atom::kBar, 2):
    case make_functor(atom::kArrow, 2):
    case make_functor(atom::kSoftArrow, 2):
    case make_functor(atom::kNot, 1):
      return true;
    default:
      return false;
  }
}

// What clauses are indexed on: terms with different keys do not unify. A variable's is 0.
inline Word index_key(Word term) {
  if (is_compound(term)) return functor_of(term);
  if (tag(term) != kBox) return is_var(term) ? 0 : term;
  Word hash = 0;
  for (size_t i = 0; i < box_words(*cells(term)); ++i) {
    hash = std::rotl((hash ^ cells(term)[i]) * 0x9E3779B97F4A7C15, 29);
  }
  return hash << 3 | kBox;
}

}  // namespace ariane::prolog
