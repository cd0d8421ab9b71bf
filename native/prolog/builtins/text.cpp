// The common modes of the busiest text built-ins. Every other mode, and every error, is the host's.
#include <charconv>
#include <optional>

#include "prolog/errors.hpp"
#include "prolog/walk.hpp"

namespace ariane::prolog {

namespace {

using enum Builtin::Kind;
enum Form { kAsAtom, kAsString, kAsCodes, kAsChars };

bool by_host(Machine& m, Word* args) { return m.host.call(m, args); }

bool is_continuation(char byte) { return (byte & 0xC0) == 0x80; }

// Takes the first character off the text.
std::string_view take_character(std::string_view& text) {
  size_t size = 1;
  while (size < text.size() && is_continuation(text[size])) ++size;
  return std::exchange(text, text.substr(size)).substr(0, size);
}

int64_t code_of(std::string_view character) {
  const auto first = static_cast<unsigned char>(character[0]);
  int64_t code = character.size() == 1 ? first : first & (0x7F >> character.size());
  for (const char byte : character.substr(1)) code = code << 6 | (byte & 0x3F);
  return code;
}

bool append_code(std::string& text, int64_t code) {
  if (code < 0 || code > 0x10FFFF) return false;
  append_utf8(text, static_cast<uint32_t>(code));
  return true;
}

bool is_character(std::string_view text) {
  return !text.empty() && (take_character(text), text.empty());
}

// Of an atom, a string or a small integer.
bool append_text(Machine& m, std::string& text, Word term) {
  if (is_int(term = deref(term))) return text += std::to_string(int_value(term)), true;
  if (is_box(term, kString)) return text += box_bytes(term), true;
  return is_atom(term) && term != atom::kNil && (text += m.atoms.text(term), true);
}

// Of a list of codes or of characters.
bool append_list(Machine& m, std::string& text, Word list, Form form) {
  size_t length;
  if (skip_list(list, length) != atom::kNil) return false;
  for (list = deref(list); is_list(list); list = argument(list, 1)) {
    const Word item = argument(list, 0);
    if (form == kAsCodes ? !is_int(item) || !append_code(text, int_value(item))
                         : !is_atom(item) || !is_character(m.atoms.text(item))) {
      return false;
    }
    if (form == kAsChars) text += m.atoms.text(item);
  }
  return true;
}

Word make_text(Machine& m, std::string_view text, Form form) {
  if (form == kAsAtom) return m.intern(text);
  if (form == kAsString) return m.make_box(kString, text);
  std::vector<Word> items;
  while (!text.empty()) {
    const int64_t code = code_of(take_character(text));
    items.push_back(form == kAsCodes ? make_int(code) : m.atoms.character(uint32_t(code)));
  }
  return m.make_list(items);
}

bool is_unbound(Word term) { return is_var(deref(term)); }

bool text_length(Machine& m, Word* args) {
  std::string text;
  if (!is_unbound(args[1]) || !append_text(m, text, args[0])) return by_host(m, args);
  return m.unify(args[1], make_int(std::ranges::count_if(text, std::not_fn(is_continuation))));
}

template <Form kFirst, Form kSecond>
bool convert(Machine& m, Word* args) {
  std::string text;
  if (is_unbound(args[1]) && append_text(m, text, args[0])) {
    return m.unify(args[1], make_text(m, text, kSecond));
  }
  if (is_unbound(args[0]) && (kSecond >= kAsCodes ? append_list(m, text, args[1], kSecond)
                                                  : append_text(m, text, args[1]))) {
    return m.unify(args[0], make_text(m, text, kFirst));
  }
  return by_host(m, args);
}

// Plain decimal digits only.
std::optional<Word> natural_of(std::string_view text) {
  uint64_t value;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || end != text.data() + text.size() || value > kMaxInt) return {};
  return make_int(static_cast<int64_t>(value));
}

template <Form kForm>
bool spell_number(Machine& m, Word* args) {
  std::string text;
  if (is_int(deref(args[0])) && is_unbound(args[1]) && append_text(m, text, args[0])) {
    return m.unify(args[1], make_text(m, text, kForm));
  }
  if (is_unbound(args[0]) && append_list(m, text, args[1], kForm)) {
    if (const auto number = natural_of(text)) return m.unify(args[0], *number);
  }
  return by_host(m, args);
}

bool atom_number(Machine& m, Word* args) {
  const Word spelling = deref(args[0]);
  const auto number = is_atom(spelling) ? natural_of(m.atoms.text(spelling)) : std::nullopt;
  return number ? m.unify(args[1], *number) : by_host(m, args);
}

bool char_code(Machine& m, Word* args) {
  const Word character = deref(args[0]), code = deref(args[1]);
  if (is_atom(character) && is_character(m.atoms.text(character)) && is_var(code)) {
    return m.unify(code, make_int(code_of(m.atoms.text(character))));
  }
  std::string text;
  if (!is_var(character) || !is_int(code) || !append_code(text, int_value(code)))
    return by_host(m, args);
  return m.unify(character, m.intern(text));
}

template <Form kForm>
bool concatenate(Machine& m, Word* args) {
  std::string text;
  if (!is_unbound(args[2]) || !append_text(m, text, args[0]) || !append_text(m, text, args[1])) {
    return by_host(m, args);
  }
  return m.unify(args[2], make_text(m, text, kForm));
}

template <size_t kArity>
bool join(Machine& m, Word* args) {
  std::string separator, text;
  size_t length;
  if (!is_unbound(args[kArity - 1]) || skip_list(args[0], length) != atom::kNil ||
      (kArity == 3 && !append_text(m, separator, args[1]))) {
    return by_host(m, args);
  }
  for (Word list = deref(args[0]); is_list(list); list = argument(list, 1)) {
    if (!append_text(m, text, argument(list, 0))) return by_host(m, args);
    if (--length) text += separator;
  }
  return m.unify(args[kArity - 1], m.intern(text));
}

const Builtins table{
    {"atom_length", 2, text_length, kCalled},
    {"string_length", 2, text_length, kCalled},
    {"atom_codes", 2, convert<kAsAtom, kAsCodes>, kCalled},
    {"atom_chars", 2, convert<kAsAtom, kAsChars>, kCalled},
    {"atom_string", 2, convert<kAsAtom, kAsString>, kCalled},
    {"string_codes", 2, convert<kAsString, kAsCodes>, kCalled},
    {"string_chars", 2, convert<kAsString, kAsChars>, kCalled},
    {"number_codes", 2, spell_number<kAsCodes>, kCalled},
    {"number_chars", 2, spell_number<kAsChars>, kCalled},
    {"atom_number", 2, atom_number, kCalled},
    {"char_code", 2, char_code, kCalled},
    {"atom_concat", 3, concatenate<kAsAtom>, kCalled},
    {"string_concat", 3, concatenate<kAsString>, kCalled},
    {"atomic_list_concat", 2, join<2>, kCalled},
    {"atomic_list_concat", 3, join<3>, kCalled},
};

}  // namespace

}  // namespace ariane::prolog
