// The inner loop of the DIMACS reader: lines of numbers and comments. Every other line, and the
// choice between two readings of a file, is left to the caller.
#pragma once

#include <string_view>

#include "sat/cnf.hpp"

namespace ariane::sat {

class Scanner {
 public:
  // Reads whole lines from `offset`. Returns where it met something else, or the text's size.
  size_t scan(std::string_view text, size_t offset);

  // Whether the last clause still waits for its 0.
  bool open() const { return !cnf_.literals.empty() && cnf_.literals.back() != 0; }
  size_t zeros() const { return cnf_.clauses; }
  // Line ends with literals of one clause on both sides.
  size_t breaks() const { return breaks_.size(); }

  // Gives up the formula, with line ends closing clauses or not, and lone zeros kept or not.
  Cnf finish(bool by_lines, bool keep_empty);

  size_t line = 1, first_break_line = 0;
  size_t empties = 0, first_empty_line = 0;

 private:
  void take(int32_t literal);

  Cnf cnf_;
  std::vector<size_t> breaks_;
  size_t last_number_line_ = 0;
};

}  // namespace ariane::sat
