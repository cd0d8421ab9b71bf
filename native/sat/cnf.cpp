#include "sat/cnf.hpp"

#include <charconv>

namespace ariane::sat {

std::vector<int32_t> Cnf::occurring() const {
  std::vector<int32_t> found;
  if (size_t(highest) > 64 * literals.size()) {
    for (int32_t literal : literals)
      if (literal) found.push_back(std::abs(literal));
    std::sort(found.begin(), found.end());
    found.erase(std::unique(found.begin(), found.end()), found.end());
    return found;
  }
  std::vector<bool> occurs(size_t(highest) + 1);
  for (int32_t literal : literals) occurs[std::abs(literal)] = true;
  for (size_t variable = 1; variable < occurs.size(); ++variable)
    if (occurs[variable]) found.push_back(int32_t(variable));
  return found;
}

void print_literal(std::string& text, int32_t literal) {
  char digits[12];
  text.append(digits, std::to_chars(digits, digits + sizeof digits, literal).ptr);
  text += literal ? ' ' : '\n';
}

}  // namespace ariane::sat
