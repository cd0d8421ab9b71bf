// Characters: their UTF-8 form, and their part in Prolog's syntax.
#pragma once

#include <array>

#include "prolog/text/host.hpp"

namespace ariane::prolog {

constexpr uint32_t kLastCode = 0x10FFFF;

inline bool is_continuation(char byte) { return (byte & 0xC0) == 0x80; }

inline size_t count_characters(std::string_view text) {
  return text.size() - static_cast<size_t>(std::ranges::count_if(text, is_continuation));
}

// Moves `at` past the character there.
inline uint32_t next_code(std::string_view text, size_t& at) {
  const auto first = static_cast<unsigned char>(text[at++]);
  if (first < 0x80) return first;
  const int size = std::countl_one(first);
  uint32_t code = first & (0x7Fu >> size);
  for (int i = 1; i < size; ++i) code = code << 6 | (text[at++] & 0x3F);
  return code;
}

// Where the character before `at` starts.
inline size_t previous_start(std::string_view text, size_t at) {
  while (is_continuation(text[--at])) continue;
  return at;
}

// The last three make up names and variables.
enum class Syntax : uint8_t { kOther, kLayout, kSymbol, kDigit, kSmall, kCapital };

inline Syntax syntax_of(uint32_t code) {
  using enum Syntax;
  static constexpr auto kAscii = [] {
    std::array<Syntax, 128> table{};
    for (size_t i = 0; i < 26; ++i) table['a' + i] = kSmall, table['A' + i] = kCapital;
    for (size_t i = 0; i < 10; ++i) table['0' + i] = kDigit;
    for (const char c : std::string_view("+-*/\\^<>=~:.?@#$&")) table[size_t(c)] = kSymbol;
    for (const char c : std::string_view(" \t\n\v\f\r")) table[size_t(c)] = kLayout;
    table['_'] = kCapital;
    return table;
  }();
  if (code < kAscii.size()) return kAscii[code];
  // Unicode counts these two as letters, but in a program they are a mangled ^ and '.
  if (code == 0x2C6 || code == 0x2BC) return kSymbol;
  const bool is_accent = code >= 0x300 && code <= 0x36F;
  if (is_accent || unicode::is_alnum(code)) return unicode::is_upper(code) ? kCapital : kSmall;
  return unicode::is_space(code) ? kLayout : kSymbol;
}

inline bool is_alphanumeric(Syntax kind) { return kind >= Syntax::kDigit; }

}  // namespace ariane::prolog
