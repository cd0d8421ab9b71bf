// The primitives under boot/text.pl and boot/characters.pl, and split_string/4. A primitive fails
// on a term that has no text, and leaves the modes and the errors to its caller.
#include "prolog/text/lexer.hpp"
#include "prolog/walk.hpp"

namespace ariane::prolog {

namespace {

// Finds characters by their number in UTF-8 text.
struct Index {
  static constexpr size_t kStride = 32;

  Word term = 0;
  size_t length = 0;
  // Of every `kStride`th character but the first, as far as they have been needed.
  std::vector<size_t> offsets = {};

  size_t offset_of(std::string_view text, size_t wanted) {
    if (length == text.size()) return wanted;
    size_t strides = std::min(wanted / kStride, offsets.size());
    size_t offset = strides ? offsets[strides - 1] : 0;
    for (size_t passed = strides * kStride; passed < wanted;) {
      next_code(text, offset);
      if (++passed % kStride == 0) offsets.push_back(offset);
    }
    return offset;
  }
};

// Remembers the last few long texts, so that a loop over one does not count it at every step.
class Indexes : public Extension {
 public:
  explicit Indexes(Machine& m) : m_(m) {}

  Index& of(Word term, std::string_view text) {
    term = deref(term);
    if (text.size() < kLongText || is_list(term)) return passing_ = {0, count_characters(text)};
    for (Index& index : recent_) {
      if (index.term == term) return index;
    }
    // Backtracking must not put another string at the same address.
    if (!is_atom(term)) m_.freeze_heap();
    return recent_[++turn_ % recent_.size()] = {term, count_characters(text)};
  }

  void roots(const std::function<void(Word&)>&) override { recent_ = {}; }

 private:
  static constexpr size_t kLongText = 128;

  Machine& m_;
  std::array<Index, 4> recent_;
  Index passing_;
  size_t turn_ = 0;
};

Spelling::Kinds kinds_named(Machine& m, Word name) {
  switch (key_of(m, name)) {
    case key("atomic"):
      return Spelling::kAtomic;
    case key("list"):
      return Spelling::kLists;
    case key("text"):
      return Spelling::kText;
    default:
      return Spelling::kAny;
  }
}

// '$text'(+Term, +Kinds, +Form, -Result). Its `length` and the `number` that it spells are forms
// too.
bool convert(Machine& m, Word* args) {
  const Spelling text(m, args[0], kinds_named(m, args[1]));
  if (!text) return false;
  const Word form = key_of(m, args[2]);
  const Word result = form == key("length")
                          ? make_int(int64_t(m.extension<Indexes>().of(args[0], *text).length))
                      : form == key("number") ? Lexer::number_in(m, *text)
                                              : make_text(m, *text, form);
  return result && m.unify(args[3], result);
}

// '$join'(+Atomics, +Separator, +Form, -Result)
bool join(Machine& m, Word* args) {
  const Spelling separator(m, args[1], Spelling::kAtomic);
  size_t length;
  if (!separator || skip_list(args[0], length) != atom::kNil) return false;
  std::string text;
  for (Word list = deref(args[0]); is_list(list); list = argument(list, 1)) {
    const Spelling part(m, argument(list, 0), Spelling::kAtomic);
    if (!part) return false;
    text += *part;
    if (--length) text += *separator;
  }
  return m.unify(args[3], make_text(m, text, key_of(m, args[2])));
}

// '$split'(+Atomic, +Separator, -Atoms)
bool split(Machine& m, Word* args) {
  const Spelling whole(m, args[0], Spelling::kAtomic), separator(m, args[1], Spelling::kAtomic);
  if (!whole || !separator || (*separator).empty()) return false;
  std::vector<Word> parts;
  for (size_t start = 0, end = 0; end != std::string::npos; start = end + (*separator).size()) {
    end = (*whole).find(*separator, start);
    parts.push_back(m.intern((*whole).substr(start, end - start)));
  }
  return m.unify(args[2], m.make_list(parts));
}

// '$slice'(+Text, +Start-Length, +Form, -Part)
bool slice(Machine& m, Word* args) {
  const TextArgument text(m, args[0], Spelling::kAny);
  const Word span = compound_argument(m, args[1]);
  const int64_t start = integer_argument(m, argument(span, 0));
  const int64_t end = start + integer_argument(m, argument(span, 1));
  Index& index = m.extension<Indexes>().of(args[0], *text);
  if (start < 0 || end < start || end > int64_t(index.length)) return false;
  const size_t from = index.offset_of(*text, size_t(start)),
               to = index.offset_of(*text, size_t(end));
  return m.unify(args[3], make_text(m, (*text).substr(from, to - from), key_of(m, args[2])));
}

// '$find'(+Text, +Part, +From, -Start)
bool find(Machine& m, Word* args) {
  const TextArgument text(m, args[0], Spelling::kAny), part(m, args[1], Spelling::kAny);
  const size_t from = natural_argument(m, args[2]);
  Index& index = m.extension<Indexes>().of(args[0], *text);
  if (from > index.length) return false;
  const size_t offset = index.offset_of(*text, from), found = (*text).find(*part, offset);
  if (found == std::string::npos) return false;
  const size_t skipped = count_characters((*text).substr(offset, found - offset));
  return m.unify(args[3], make_int(int64_t(from + skipped)));
}

// '$change_case'(+Text, +Case, +Form, -Result)
bool change_case(Machine& m, Word* args) {
  const Spelling text(m, args[0], Spelling::kAny);
  if (!text) return false;
  const auto change = key_of(m, args[1]) == key("upper") ? unicode::to_upper : unicode::to_lower;
  std::string changed;
  for (size_t at = 0; at < (*text).size();) append_utf8(changed, change(next_code(*text, at)));
  return m.unify(args[3], make_text(m, changed, key_of(m, args[2])));
}

// Padding is skipped before the next separator is sought, so it may swallow separators. As in
// SWI-Prolog, it swallows none that comes straight after a separator which is not padding.
bool split_string(Machine& m, Word* args) {
  const TextArgument whole(m, args[0]), separators(m, args[1]), padding(m, args[2]);
  const std::string_view text = *whole;
  const auto is_among = [text](std::string_view set, size_t start) {
    size_t end = start;
    if (next_code(text, end) < 0x80) return std::ranges::find(set, text[start]) != set.end();
    return set.find(text.substr(start, end - start)) != set.npos;
  };
  const auto trimmed = [&](size_t start, size_t end) {
    while (end > start && is_among(*padding, previous_start(text, end)))
      end = previous_start(text, end);
    return end;
  };
  const size_t last = trimmed(0, text.size());
  std::vector<Word> fields;
  for (size_t at = 0;; next_code(text, at)) {
    const bool swallows = at == 0 || at == last || !is_among(*separators, at) ||
                          is_among(*padding, previous_start(text, at));
    while (swallows && at < last && is_among(*padding, at)) next_code(text, at);
    const size_t start = at;
    while (at < last && !is_among(*separators, at)) next_code(text, at);
    fields.push_back(m.make_box(kString, text.substr(start, trimmed(start, at) - start)));
    if (at == last) return m.unify(args[3], m.make_list(fields));
  }
}

// '$character'(+Term, -Code, -Char), of a code, or of an atom or a string of one character.
bool character(Machine& m, Word* args) {
  const int32_t code = character_of(m, args[0]);
  return code >= 0 && m.unify(args[1], make_int(code)) &&
         m.unify(args[2], m.atoms.character(static_cast<uint32_t>(code)));
}

// '$cases'(+Code, -Lower, -Upper)
bool cases(Machine& m, Word* args) {
  const uint32_t code = character_argument(m, args[0]);
  return m.unify(args[1], make_int(unicode::to_lower(code))) &&
         m.unify(args[2], make_int(unicode::to_upper(code)));
}

// '$unicode'(+Property, +Code)
bool has_property(Machine& m, Word* args) {
  const uint32_t code = character_argument(m, args[1]);
  // clang-format off
  switch (key_of(m, args[0])) {
    case key("alpha"): return unicode::is_alpha(code);
    case key("alnum"): return unicode::is_alnum(code);
    case key("decimal"): return unicode::is_decimal(code);
    case key("upper"): return unicode::is_upper(code);
    case key("lower"): return unicode::is_lower(code);
    case key("space"): return unicode::is_space(code);
    case key("symbol"): return syntax_of(code) == Syntax::kSymbol;
    default: return unicode::is_printable(code);
  }
  // clang-format on
}

const Builtins table{
    {"$text", 4, convert},
    {"$join", 4, join},
    {"$split", 3, split},
    {"$slice", 4, slice},
    {"$find", 4, find},
    {"$change_case", 4, change_case},
    {"split_string", 4, split_string, Builtin::kCalled},
    {"$character", 3, character},
    {"$cases", 3, cases},
    {"$unicode", 2, has_property, Builtin::kTest},
};

}  // namespace

}  // namespace ariane::prolog
