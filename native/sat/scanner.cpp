#include "sat/scanner.hpp"

#include <limits>
#include <utility>

namespace ariane::sat {

namespace {
bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
bool is_digit(char c) { return c >= '0' && c <= '9'; }
}  // namespace

inline void Scanner::take(int32_t literal) {
  if (literal == 0) {
    if (!open() && empties++ == 0) first_empty_line = line;
  } else if (line != last_number_line_ && open()) {
    if (breaks_.empty()) first_break_line = last_number_line_;
    breaks_.push_back(cnf_.literals.size());
  }
  last_number_line_ = line;
  cnf_.push(literal);
}

size_t Scanner::scan(std::string_view text, size_t offset) {
  if (!text.ends_with('\n')) return offset;  // the line feed ends every loop below
  while (offset < text.size()) {
    const char first = text[offset];
    if (is_space(first)) {
      line += first == '\n';
      ++offset;
    } else if ((first == 'c' || first == 'C') && (line != last_number_line_ || !open())) {
      offset = text.find('\n', offset);
    } else {
      size_t end = offset + (first == '-' || first == '+');
      if (!is_digit(text[end])) return offset;
      int64_t number = 0;
      for (; is_digit(text[end]); ++end) {
        number = 10 * number + (text[end] - '0');
        if (number > std::numeric_limits<int32_t>::max()) return offset;
      }
      if (!is_space(text[end]) || (first == '-' && number == 0)) return offset;
      take(int32_t(first == '-' ? -number : number));
      offset = end;
    }
  }
  return offset;
}

Cnf Scanner::finish(bool by_lines, bool keep_empty) {
  if (open()) cnf_.push(0);
  Cnf scanned = std::exchange(cnf_, {});
  if (!by_lines && keep_empty) return scanned;
  auto next_break = breaks_.begin();
  for (size_t i = 0; i < scanned.literals.size(); ++i) {
    if (by_lines && next_break != breaks_.end() && *next_break == i) cnf_.push(0), ++next_break;
    if (scanned.literals[i] || open() || keep_empty) cnf_.push(scanned.literals[i]);
  }
  return std::exchange(cnf_, {});
}

}  // namespace ariane::sat
