// Compiled code, and what the collector must know of it. ops.hpp has the instruction set.
#pragma once

#include <deque>
#include <vector>

#include "prolog/word_map.hpp"

namespace ariane::prolog {

struct Predicate;

enum class Op : uint8_t;

struct Instr {
  // The operation's address in the interpreter, or its number where labels have no address.
  const void* handler = nullptr;
  // Registers, slots and counts. Whatever precedes a continuation has its frame's size in `d`.
  uint16_t a = 0, b = 0, c = 0, d = 0;
  union {
    Word constant = 0;
    uint16_t more[4];
    Predicate* predicate;
    const Word* box;
  };
  int32_t jump = 0;  // in bytes
  uint32_t site = 0;
};

const void* handler_of(Op op);

inline Instr instruction(Op op, Predicate* predicate = nullptr) {
  Instr made;
  made.handler = handler_of(op);
  made.predicate = predicate;
  return made;
}

// What holds terms at an instruction where the machine may collect garbage or wake goals.
struct Site {
  std::vector<uint16_t> slots;
  std::vector<uint16_t> registers;
  // In words; 0 if the clause has no frame yet.
  uint16_t frame_size = 0;
  // Stands for a call made here, so that the address after it can serve as a continuation.
  Instr anchor;
};

struct Code {
  std::vector<Instr> instructions;
  std::deque<std::vector<Word>> boxes;
  const Instr* entry = nullptr;
};

// The bit that `test_type` looks for in its mask.
inline unsigned type_bit(Word term) {
  if (tag(term) == kBox) return 1u << (7 + box_kind(term));
  return term == atom::kNil ? 1u << 11 : 1u << tag(term);
}

namespace type {
constexpr unsigned kVariable = 1 << kRef | 1 << kAttVar;
constexpr unsigned kCompound = 1 << kStruct | 1 << kList;
constexpr unsigned kSymbol = 1 << kAtom;
constexpr unsigned kInteger = 1 << kInt | 1 << (7 + kBig);
constexpr unsigned kReal = 1 << (7 + kFloat);
constexpr unsigned kText = 1 << (7 + kString);
constexpr unsigned kFraction = 1 << (7 + kRational);
constexpr unsigned kAny = 0x1FFF;
}  // namespace type

}  // namespace ariane::prolog
