// A formula as the user wrote it, packed: DIMACS literals, each clause ended by 0.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <span>
#include <string>
#include <vector>

namespace ariane::sat {

struct Cnf {
  std::vector<int32_t> literals;
  size_t clauses = 0;
  int32_t highest = 0;

  void push(int32_t literal) {
    literals.push_back(literal);
    clauses += literal == 0;
    highest = std::max(highest, std::abs(literal));
  }

  std::span<const int32_t> clause_at(size_t offset) const {
    size_t end = offset;
    while (literals[end]) ++end;
    return {literals.data() + offset, end - offset};
  }

  // The variables that occur, in ascending order.
  std::vector<int32_t> occurring() const;
};

// Appends a literal as DIMACS and DRAT write it: followed by a space, or if 0 by a line feed.
void print_literal(std::string& text, int32_t literal);

}  // namespace ariane::sat
