// format/1, format/2 and format/3.
#include <charconv>

#include "prolog/arithmetic.hpp"
#include "prolog/text/streams.hpp"
#include "prolog/text/writer.hpp"
#include "prolog/walk.hpp"

namespace ariane::prolog {

namespace {

constexpr int64_t kNoCount = -1, kDefaultColumnWidth = 8, kLongestRepeat = int64_t{1} << 30;

class Formatter {
 public:
  // `stream` is where the text will go, if not to a term.
  Formatter(Machine& m, Word arguments, Stream* stream)
      : m_(m),
        module_(m.database.user),
        rest_(m, {&(arguments = listed(arguments)), 1}),
        slot_(m.handles.size() - 1),
        column_(stream ? stream->position().column : 0) {}

  // Fails if the goal of a `~@` does.
  bool run(const std::string& pattern) {
    for (size_t at = 0; at < pattern.size();) {
      const size_t tilde = std::min(pattern.find('~', at), pattern.size());
      text.append(pattern, at, tilde - at);
      if ((at = tilde + 1) > pattern.size()) break;
      const int64_t count = read_count(pattern, at);
      at += pattern[at] == ':';
      if (!obey(at < pattern.size() ? next_code(pattern, at) : 0, count)) return false;
    }
    if (deref(rest_[0]) != atom::kNil) fault("too many arguments");
    return true;
  }

  std::string text;

 private:
  Word listed(Word arguments) {
    size_t length;
    arguments = m_.strip_module(arguments, module_);
    return skip_list(arguments, length) == atom::kNil ? arguments : m_.make_list({&arguments, 1});
  }

  [[noreturn]] void fault(const char* problem) {
    throw_error(m_, m_.make("format", {m_.intern(problem)}));
  }
  [[noreturn]] void refuse(uint32_t letter, Word culprit) {
    throw_error(m_, m_.make("format_argument_type", {m_.atoms.character(letter), culprit}));
  }

  Word next() {
    const Word list = deref(rest_[0]);
    if (!is_list(list)) fault("not enough arguments");
    m_.handles[slot_] = argument(list, 1);
    return argument(list, 0);
  }

  int64_t read_count(const std::string& pattern, size_t& at) {
    if (pattern[at] == '`' && at + 1 < pattern.size()) return next_code(pattern, ++at);
    if (pattern[at] == '*') {
      const Word count = (++at, next());
      if (!is_integer(count) || is_negative(count))
        fault("no or negative integer for `*' argument");
      return integer_argument(m_, count);
    }
    int64_t count = kNoCount;
    for (; pattern[at] >= '0' && pattern[at] <= '9'; ++at) {
      count = std::min(10 * std::max<int64_t>(count, 0) + pattern[at] - '0', kMaxInt / 16);
    }
    return count;
  }

  bool obey(uint32_t letter, int64_t count) {
    const auto count_or = [count](int64_t usual) { return count == kNoCount ? usual : count; };
    // clang-format off
    switch (letter) {
      case 'w': append_written(m_, text, next(), kWrite); break;
      case 'q': append_written(m_, text, next(), kWriteq); break;
      case 'p': append_written(m_, text, next(), kPrint); break;
      case 'k': return call(atom::kSystem, m_.make("write_canonical", {next()}));
      case 'W': return call(atom::kSystem, m_.make("write_term", {next(), next()}));
      case '@': return call(module_->name, next());
      case 'i': next(); break;
      case 'a': append_text(letter, Spelling::kAtomic); break;
      case 's': append_text(letter, Spelling::kText); break;
      case 'c': repeat(text.size(), next_character(), count_or(1)); break;
      case 'd': append_decimal(next_digits(letter, 10), count_or(0), 0, 0); break;
      case 'D': append_decimal(next_digits(letter, 10), count_or(0), ',', 3); break;
      case 'I': append_decimal(next_digits(letter, 10), 0, '_', count > 0 ? count : 3); break;
      case 'r': case 'R': text += next_digits(letter, count_or(8)); break;
      case 'e': case 'f': case 'g': append_real(letter, count_or(6)); break;
      case '~': text += '~'; break;
      case 'n': repeat(text.size(), '\n', count_or(1)); break;
      case 'N': if (column()) text += '\n'; break;
      case 't': fills_.emplace_back(text.size(), character_argument(m_, make_int(count_or(' ')))); break;
      case '|': pad_to(count_or(column())); break;
      case '+': pad_to(stop_ + count_or(kDefaultColumnWidth)); break;
      default: existence_error(m_, "format_character", m_.atoms.character(letter));
    }
    // clang-format on
    return true;
  }

  bool call(Word module, Word goal) {
    const auto output = captured_output(m_, m_.make(atom::kColon, {module, goal}));
    return output && (text += *output, true);
  }

  void append_text(uint32_t letter, Spelling::Kinds accepted) {
    const Word term = next();
    const Spelling spelling(m_, term, accepted);
    if (!spelling) refuse(letter, term);
    text += *spelling;
  }

  uint32_t next_character() {
    const Word code = next();
    if (!is_int(code) || character_of(m_, code) < 0) refuse('c', code);
    return static_cast<uint32_t>(int_value(code));
  }

  size_t checked_size(int64_t size) {
    if (size > kLongestRepeat) throw_error(m_, m_.make("resource_error", {m_.intern("memory")}));
    return static_cast<size_t>(size);
  }

  void repeat(size_t at, uint32_t code, int64_t times) {
    std::string run;
    run.reserve(checked_size(times));
    while (times-- > 0) append_utf8(run, code);
    text.insert(at, run);
  }

  std::string next_digits(uint32_t letter, int64_t base) {
    const Word term = next(), number = is_number(term) ? term : evaluate(m_, term);
    if (!is_integer(number)) refuse(letter, number);
    if (base < 2 || base > 36) domain_error(m_, "radix", make_int(base));
    std::string digits;
    append_number(m_, digits, number, static_cast<int>(base));
    for (char& digit : digits) digit -= letter == 'R' && digit >= 'a' ? 'a' - 'A' : 0;
    return digits;
  }

  // With a point before the last `places` digits, and the others in groups.
  void append_decimal(std::string digits, int64_t places, char separator, int64_t group) {
    if (digits[0] == '-') text += '-', digits.erase(0, 1);
    if (places >= std::ssize(digits))
      digits.insert(0, checked_size(places + 1) - digits.size(), '0');
    int64_t before_point = std::ssize(digits) - places;
    for (const char digit : digits) {
      text += digit;
      if (--before_point == 0 && places) text += '.';
      if (before_point > 0 && separator && before_point % group == 0) text += separator;
    }
  }

  void append_real(uint32_t letter, int64_t places) {
    Word number = evaluate(m_, next());
    const size_t start = text.size(), most = checked_size(places) + 320;
    if (letter == 'f' && !is_box(number, kFloat)) {
      // Integers and rationals are rounded exactly.
      const Word scale = m_.make("^", {make_int(10), make_int(places)});
      std::string digits;
      append_number(m_, digits, evaluate(m_, m_.make("round", {m_.make("*", {number, scale})})));
      return append_decimal(digits, places, 0, 0);
    }
    if (!is_box(number, kFloat)) number = evaluate(m_, m_.make("float", {number}));
    using enum std::chars_format;
    const auto format = letter == 'f' ? fixed : letter == 'e' ? scientific : general;
    const double value = float_value(number);
    if (value != value) return void(text += "nan");
    text.resize(start + most);
    const char* end =
        std::to_chars(&text[start], &text[start] + most, value, format, int(places)).ptr;
    text.resize(static_cast<size_t>(end - text.data()));
  }

  // Most patterns have no columns, so these are brought up to date only on demand.
  int64_t column() {
    const std::string_view fresh = std::string_view(text).substr(measured_);
    measured_ = text.size();
    return column_ = column_after(column_, fresh);
  }

  // As in SWI-Prolog, text that runs past a stop moves the later ones, and a new line keeps it.
  void pad_to(int64_t stop) {
    const int64_t missing = std::max<int64_t>(stop - column(), 0);
    if (fills_.empty()) fills_.emplace_back(text.size(), ' ');
    const int64_t count = std::ssize(fills_);
    for (int64_t rank = 0; rank < count; ++rank, fills_.pop_back()) {
      repeat(fills_.back().first, fills_.back().second, missing / count + (rank < missing % count));
    }
    stop_ = column_ = stop, measured_ = text.size();
  }

  Machine& m_;
  Module* module_;
  // The arguments not yet used.
  const Handles rest_;
  const size_t slot_;
  int64_t column_, stop_ = 0;
  size_t measured_ = 0;
  // Where the next column stop may pad, and with what.
  std::vector<std::pair<size_t, uint32_t>> fills_;
};

// What was made before an error is written all the same.
bool format_to(Machine& m, Stream& stream, Word pattern, Word arguments) {
  const int64_t number = stream.number;
  Formatter formatter(m, arguments, &stream);
  // A goal among the arguments may have closed the stream.
  const auto write = [&] {
    m.extension<Streams>().find(m.make("$stream", {make_int(number)})).write(m, formatter.text);
  };
  bool succeeded;
  try {
    succeeded = formatter.run(std::string(*TextArgument(m, pattern)));
  } catch (const Thrown&) {
    write();
    throw;
  }
  return write(), succeeded;
}

bool format(Machine& m, Word* args) {
  return format_to(m, *m.extension<Streams>().output, args[0],
                   m.current->arity > 1 ? args[1] : atom::kNil);
}

bool format_into(Machine& m, Word* args) {
  const Word sink = deref(args[0]);
  if (!is_struct(sink) || m.atoms.text(functor_of(sink)) == "$stream") {
    return format_to(m, m.extension<Streams>().for_output(sink), args[1], args[2]);
  }
  check_sink(m, sink);
  const Handles kept(m, {&sink, 1});
  Formatter formatter(m, args[2], nullptr);
  return formatter.run(std::string(*TextArgument(m, args[1]))) &&
         fill_sink(m, kept[0], formatter.text);
}

const Builtins table{
    {"format", 1, format, Builtin::kCalled},
    {"format", 2, format, Builtin::kCalled, "?:"},
    {"format", 3, format_into, Builtin::kCalled, "??:"},
};

}  // namespace

}  // namespace ariane::prolog
