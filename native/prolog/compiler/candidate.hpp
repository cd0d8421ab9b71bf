// What the choice among clauses knows of each: its keys, the test that begins its body, and when
// it is sure to reach a cut.
#pragma once

#include <optional>

#include "prolog/compiler/analysis.hpp"

namespace ariane::prolog {

constexpr size_t kKeyed = std::tuple_size_v<Keys>;

// An integer, an argument, or a cell of an argument (`cell` counts from 1).
struct Operand {
  Word constant = 0;
  size_t argument = 0, cell = 0;
  // The key that the argument must be known to have for its cell to be read.
  Word key = 0;

  bool operator==(const Operand&) const = default;
};

struct Guard {
  Operand left, right;
  unsigned orders;
};

struct TypeGuard {
  size_t argument;
  unsigned mask;
};

struct Candidate {
  static constexpr size_t kNoOutput = SIZE_MAX;

  Candidate(const Clause& clause, const Analysis& analysis, size_t position);

  // Whether the head matches every call that has the `known` keys, and binds nothing but the
  // argument `output`, which is a plain unbound variable.
  bool surely_matches(const Keys& known, size_t output = kNoOutput) const;

  size_t start;
  Keys keys;
  Arguments head;
  std::optional<Guard> guard;
  std::optional<TypeGuard> type_guard;
  // If the body begins with `Argument == Constant`.
  std::optional<Operand> constant;
  // Whether a cut follows the head and the guard.
  bool cuts;

 private:
  // Whether the head has no more than keys and distinct variables: as a whole, and without each of
  // its arguments.
  bool is_linear_;
  std::vector<bool> is_linear_without_;
};

}  // namespace ariane::prolog
