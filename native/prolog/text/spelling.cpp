#include "prolog/text/spelling.hpp"

#include <charconv>
#include <cmath>

#include "prolog/big_integers.hpp"
#include "prolog/walk.hpp"

namespace ariane::prolog {

namespace {

// The items must be all codes or all characters.
bool append_list(Machine& m, std::string& text, Word list) {
  size_t length;
  if (skip_list(list, length) != atom::kNil) return false;
  const bool has_codes = length && is_int(argument(list, 0));
  for (; is_list(list); list = argument(list, 1)) {
    const Word item = argument(list, 0);
    const int32_t code = (has_codes ? is_int(item) : is_atom(item)) ? character_of(m, item) : -1;
    if (code < 0) return false;
    append_utf8(text, static_cast<uint32_t>(code));
  }
  return true;
}

// This takes quadratic time, so the host has the integers of more bytes.
constexpr size_t kMostBytesToDivide = 2048;

void append_decimal(std::string& text, Integer number) {
  constexpr uint64_t kNineDigits = 1'000'000'000;
  std::string backwards;
  for (Integer::Digits& limbs = number.magnitude; !limbs.empty();) {
    uint64_t rest = 0;
    for (size_t i = limbs.size(); i-- > 0; rest %= kNineDigits) {
      limbs[i] = static_cast<char32_t>((rest = rest << 32 | limbs[i]) / kNineDigits);
    }
    if (!limbs.back()) limbs.pop_back();
    for (int i = 0; i < 9 && (rest || !limbs.empty()); ++i, rest /= 10)
      backwards += char('0' + rest % 10);
  }
  if (number.is_negative) text += '-';
  text.append(backwards.rbegin(), backwards.rend());
}

}  // namespace

Spelling::Spelling(Machine& m, Word term, Kinds accepted) {
  term = deref(term);
  if (is_list(term) || term == atom::kNil) {
    if (accepted & kLists && append_list(m, made_, term)) text_ = made_;
  } else if (is_atom(term)) {
    if (accepted & kAtoms) text_ = is_barrier(term) ? "$choice_point" : m.atoms.text(term);
  } else if (is_box(term, kString)) {
    text_ = box_bytes(term);
  } else if (is_number(term) && accepted & kNumbers) {
    append_number(m, made_, term);
    text_ = made_;
  }
}

TextArgument::TextArgument(Machine& m, Word term, Kinds accepted) : Spelling(m, term, accepted) {
  if (*this) return;
  if (is_list(deref(term)) && !is_ground(term)) instantiation_error(m);
  type_error(m, "text", term);
}

int32_t character_of(Machine& m, Word term) {
  if (is_int(term = deref(term))) {
    return int_value(term) >= 0 && int_value(term) <= kLastCode ? int32_t(int_value(term)) : -1;
  }
  const Spelling text(m, term, Spelling::kAtoms);
  if (!text || (*text).empty()) return -1;
  size_t end = 0;
  const uint32_t code = next_code(*text, end);
  return end == (*text).size() ? static_cast<int32_t>(code) : -1;
}

uint32_t character_argument(Machine& m, Word term) {
  const int32_t code = character_of(m, term);
  if (code >= 0) return static_cast<uint32_t>(code);
  if (is_int(term = deref(term)) && int_value(term) > 0) domain_error(m, "character", term);
  type_error(m, "character", term);
}

Word make_text(Machine& m, std::string_view text, Word form, Word tail) {
  if (form == key("atom")) return m.intern(text);
  if (form == key("string")) return m.make_box(kString, text);
  if (text.empty()) return tail;
  Word* const first = m.allocate(2 * count_characters(text));
  Word* cell = first;
  for (size_t at = 0; at < text.size(); cell += 2) {
    const uint32_t code = next_code(text, at);
    cell[0] = form == key("codes") ? make_int(code) : m.atoms.character(code);
    cell[1] = at < text.size() ? tagged(cell + 2, kList) : tail;
  }
  return tagged(first, kList);
}

void append_float(std::string& text, double value) {
  if (std::isnan(value)) return void(text += "1.5NaN");
  if (std::isinf(value)) return void(text += value < 0 ? "-1.0Inf" : "1.0Inf");
  const double size = std::abs(value);
  const bool is_plain = size == 0 || (size >= 1e-4 && (size < 1e15 || size != std::trunc(size)));
  const auto format = is_plain ? std::chars_format::fixed : std::chars_format::scientific;
  char room[32];
  const std::string_view digits(room, std::to_chars(room, std::end(room), value, format).ptr);
  const size_t e = digits.find('e');
  text += digits.substr(0, e);
  if (digits.find('.') == digits.npos) text += ".0";
  if (!is_plain) text.append(digits, e, 2).append(digits, digits.find_first_not_of('0', e + 2));
}

void append_number(Machine& m, std::string& text, Word number, int base) {
  if (is_int(number)) {
    char room[65];
    text.append(room, std::to_chars(room, std::end(room), int_value(number), base).ptr);
  } else if (is_box(number, kFloat)) {
    append_float(text, float_value(number));
  } else if (is_box(number, kBig) && base == 10 && box_bytes(number).size() <= kMostBytesToDivide) {
    append_decimal(text, Integer::of(number));
  } else {
    text += box_bytes(ask_host(m, "number_text", {number, make_int(base)}));
  }
}

}  // namespace ariane::prolog
