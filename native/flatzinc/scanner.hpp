// The words and signs of FlatZinc, and the nesting of its annotations.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>

#include "fd/numbers.hpp"

namespace ariane::flatzinc {

using Text = std::string_view;

// ariane/cp/flatzinc/mistakes.py has the words for each code.
struct Mistake {
  std::string code, subject, found;
  Mistake(Text code, Text subject = {}, Text found = {})
      : code(code), subject(subject.substr(0, kShown)), found(found.substr(0, kShown)) {}

  static constexpr size_t kShown = 200;
};

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_letter(char c) { return ((c | 32) >= 'a' && (c | 32) <= 'z') || c == '_'; }
constexpr bool is_name(Text word) { return !word.empty() && is_letter(word[0]); }

inline bool is_float(Text word) {
  if (word.empty() || is_name(word) || word.find('x') != Text::npos) return false;
  return word.find_first_of(".eE") != Text::npos;
}

// Nothing unless the word is an integer. Throws if it lies beyond ±kLargest.
inline std::optional<fd::Int> integer(Text word) {
  Text digits = word;
  const bool negative = word.starts_with('-');
  if (negative || word.starts_with('+')) digits.remove_prefix(1);
  const int base = digits.starts_with("0x") ? 16 : digits.starts_with("0o") ? 8 : 10;
  if (base != 10) digits.remove_prefix(2);
  if (digits.empty()) return {};
  fd::Wide value = 0;
  for (const char c : digits) {
    const int digit = is_digit(c) ? c - '0' : is_letter(c) ? (c | 32) - 'a' + 10 : base;
    if (digit >= base) return {};
    if (value <= fd::kLargest) value = value * base + digit;
  }
  if (value > fd::kLargest) throw Mistake("large", {}, word);
  return fd::Int(negative ? -value : value);
}

// Between calls it stands at the start of a token, or at the end.
class Scanner {
 public:
  // A NUL must follow the text.
  explicit Scanner(Text text) : text_(text) { move_to(0); }

  size_t place() const { return at_; }
  bool ended() const { return at_ >= text_.size(); }
  char next() const { return text_.data()[at_]; }

  void move_to(size_t place) {
    for (at_ = std::min(place, text_.size());; ++at_) {
      if (next() == '%') at_ = std::min(text_.find('\n', at_), text_.size());
      if (next() != ' ' && (next() < '\t' || next() > '\r')) return;
    }
  }

  bool take(char sign) { return next() == sign && (move_to(at_ + 1), true); }
  bool take_twice(char sign) {
    return next() == sign && text_.data()[at_ + 1] == sign && (move_to(at_ + 2), true);
  }

  // A name or a number, or nothing.
  Text word() {
    const char* const first = text_.data() + at_;
    const char* last = first + (*first == '-' || *first == '+');
    const bool numeric = is_digit(*last);
    for (; is_letter(*last) || is_digit(*last) || (numeric && goes_on(last));) ++last;
    move_to(size_t(last - text_.data()));
    return {first, size_t(last - first)};
  }

  bool take_word(Text wanted) {
    const size_t before = at_;
    return word() == wanted || (at_ = before, false);
  }

  bool take_string() {
    if (next() != '"') return false;
    size_t end = at_ + 1;
    while (end < text_.size() && text_[end] != '"') end += text_[end] == '\\' ? 2 : 1;
    return move_to(end + 1), true;
  }

  // Up to the end of the item, or to the first of `ends` that stands outside all brackets.
  void skip_to(Text ends) {
    for (int depth = 0; !ended() && next() != ';';) {
      if (!depth && ends.find(next()) != Text::npos) return;
      depth += (next() == '(' || next() == '[' || next() == '{') -
               (depth && (next() == ')' || next() == ']' || next() == '}'));
      if (!take_string()) move_to(at_ + 1);
    }
  }

  Text since(size_t start) const { return text_.substr(start, at_ - start); }

  // For a message: the text from `start` to where `skip_to` leads.
  Text excerpt(size_t start, Text ends = {}) {
    move_to(start);
    skip_to(ends);
    return since(start);
  }

 private:
  // The point or the exponent's sign of a float.
  static bool goes_on(const char* at) {
    return (*at == '.' || ((*at == '-' || *at == '+') && (at[-1] | 32) == 'e')) && is_digit(at[1]);
  }

  Text text_;
  size_t at_ = 0;
};

// Passes over one annotation. For a call or an array it tells `open` of its name ("[]" for an
// array) and its place, and later calls `close`. An atom is opened and closed at once.
template <class Open, class Close>
void scan_annotation(Scanner& in, Open open, Close close) {
  const size_t first = in.place();
  std::string closers;
  const auto refuse = [&](Text wanted) {
    if (in.ended() || in.next() == ';' || in.take_word("satisfy")) {
      throw Mistake("unfinished", {}, in.excerpt(first));
    }
    throw Mistake("misplaced", wanted, in.excerpt(in.place()));
  };
  do {
    const size_t start = in.place();
    const Text word = in.word();
    if (word.empty() ? in.take('[') : is_name(word) && in.take('(')) {
      open(word.empty() ? "[]" : word, start);
      closers.push_back(word.empty() ? ']' : ')');
      if (in.next() != closers.back()) continue;
    } else {
      if (!word.empty()) {
        if (in.take_twice('.') && in.word().empty()) refuse("a number");
      } else if (in.take('{')) {
        if (in.skip_to("}"); !in.take('}')) refuse("'}'");
      } else if (!in.take_string()) {
        refuse("an annotation");
      }
      open(word, start), close();
    }
    while (!closers.empty()) {
      const bool more = in.take(',');
      if (!in.take(closers.back())) {
        if (!more) refuse(closers.back() == ']' ? "',' or ']'" : "',' or ')'");
        break;
      }
      closers.pop_back(), close();
    }
  } while (!closers.empty());
}

}  // namespace ariane::flatzinc
