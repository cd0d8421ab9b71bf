// Literals and clauses as the solver holds them.
#pragma once

#include <cstdint>
#include <new>
#include <span>
#include <vector>

namespace ariane::cdcl {

using Var = uint32_t;  // dense, from 0
using Lit = uint32_t;  // twice the variable, plus one if negated
using Ref = uint32_t;  // a clause's offset in the arena
using Lits = std::span<const Lit>;

constexpr Lit kNoLit = ~Lit{0};
constexpr Var var_of(Lit lit) { return lit >> 1; }
constexpr Lit negated(Lit lit) { return lit ^ 1; }
constexpr Lit literal_of(Var var, bool truth) { return 2 * var + !truth; }
constexpr bool is_positive(Lit lit) { return !(lit & 1); }

// Not a character type, whose stores the compiler must assume to change anything.
enum Value : int8_t { kFalse = -1, kUnset = 0, kTrue = 1 };

// A header, followed in the arena by the literals. The first two are watched, and a clause that
// is a reason has the implied literal first.
struct Clause {
  static constexpr uint32_t kHeaderWords = 3;

  uint32_t size;
  uint16_t resume = 2;  // where the last search for a new watch ended
  uint8_t glue = 0;
  uint8_t learnt : 1 = 0, garbage : 1 = 0, vivified : 1 = 0, gate : 1 = 0;
  uint8_t used : 2 = 0;  // reductions that it will still survive
  union {
    float activity = 0;  // of a learnt clause
    uint32_t signature;  // of an original one, during elimination
  };

  Lit* begin() { return reinterpret_cast<Lit*>(this + 1); }
  Lit* end() { return begin() + size; }
  Lit& operator[](size_t i) { return begin()[i]; }
  Lits lits() { return {begin(), size}; }
};
static_assert(sizeof(Clause) == Clause::kHeaderWords * sizeof(Lit));

// Clauses end to end. Adding one may move the others, so hold a Ref across `add`.
class Arena {
 public:
  static constexpr Ref kCapacity = Ref{1} << 31;

  Clause& operator[](Ref ref) { return *reinterpret_cast<Clause*>(words.data() + ref); }
  Ref end() const { return Ref(words.size()); }
  Ref after(Ref ref) { return ref + Clause::kHeaderWords + (*this)[ref].size; }

  Ref add(Lits lits) {
    if (words.size() + Clause::kHeaderWords + lits.size() >= kCapacity) throw std::bad_alloc();
    const Ref ref = end();
    words.resize(ref + Clause::kHeaderWords);
    words.insert(words.end(), lits.begin(), lits.end());
    (new (words.data() + ref) Clause)->size = uint32_t(lits.size());
    return ref;
  }

  std::vector<uint32_t> words;
};

// Why a literal is true: a clause in the arena, or the other literal of a binary clause.
using Reason = uint32_t;
constexpr Reason kNoReason = ~Reason{0};
constexpr Reason binary_reason(Lit other) { return Arena::kCapacity | other; }
constexpr bool is_binary(Reason reason) { return reason >= Arena::kCapacity; }
constexpr Lit other_of(Reason reason) { return reason & ~Arena::kCapacity; }

struct Watch {
  Lit blocker;  // while it is true, the clause need not be looked at
  Ref ref;
};

}  // namespace ariane::cdcl
