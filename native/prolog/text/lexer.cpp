#include "prolog/text/lexer.hpp"

#include <charconv>
#include <cmath>

#include "prolog/arithmetic.hpp"
#include "prolog/rationals.hpp"
#include "prolog/text/notation.hpp"
#include "prolog/walk.hpp"

namespace ariane::prolog {

namespace {

bool is_digit(int c, int base = 10) {
  const int letter = (c | 0x20) - 'a';
  if (c >= '0' && c <= '9') return c - '0' < base;
  return letter >= 0 && letter < 26 && letter + 10 < base;
}

constexpr auto is_layout = [](Syntax kind) { return kind == Syntax::kLayout; };

}  // namespace

Word negated(Machine& m, Word number) { return apply(m, Function::kNegate, number, number); }

template <class Test>
void Lexer::skip_while(Test accepts) {
  for (size_t next = at_; stream_.has(m_, at_); at_ = next) {
    if (!accepts(syntax_of(next_code(stream_.buffer, next)))) return;
  }
}

std::vector<Token> Lexer::clause() {
  std::vector<Token> tokens;
  tokens.reserve(32);
  for (Pace pace; kind_ != Token::kFullStop && kind_ != Token::kEndOfFile; pace.step()) {
    const bool is_closed = skip_layout();
    const size_t start = at_;
    const Word value = is_closed ? token() : fault("end_of_file_in_block_comment");
    if (!is_closed) at_ = stream_.buffer.size();
    tokens.push_back({kind_, value, start, at_});
  }
  return tokens;
}

// Comments too. It stops, returning false, at one that never ends.
bool Lexer::skip_layout() {
  for (;;) {
    skip_while(is_layout);
    if (peek() == '%') {
      while (peek() >= 0 && peek() != '\n' && peek() != '\r') ++at_;
    } else if (peek() == '/' && peek(1) == '*') {
      // Comments nest, as in SWI-Prolog, until that would leave one open.
      size_t end = 2, length = 0;
      int depth = 1;
      for (; depth > 0 && peek(end) >= 0; ++end) {
        if (peek(end) == '/' && peek(end + 1) == '*' && peek(end + 2) != '/')
          depth += stream_.nests_comments;
        if (peek(end) != '*' || peek(end + 1) != '/') continue;
        ++end;
        if (--depth == 0 || !length) length = end + 1;
      }
      if (depth) stream_.nests_comments = false;
      if (!length) return false;
      at_ += length;
    } else {
      return true;
    }
  }
}

Word Lexer::token() {
  if (peek() < 0) return kind_ = Token::kEndOfFile, 0;
  const size_t start = at_;
  const uint32_t first = next_code(stream_.buffer, at_);
  const Syntax syntax = syntax_of(first);
  kind_ = syntax == Syntax::kCapital ? Token::kVariable : Token::kName;
  if (syntax == Syntax::kDigit) return at_ = start, number();
  if (is_alphanumeric(syntax)) {
    skip_while([](Syntax kind) { return is_alphanumeric(kind); });
  } else if (syntax == Syntax::kSymbol) {
    size_t after = at_;
    if (first == '.' &&
        (peek() < 0 || peek() == '%' || is_layout(syntax_of(next_code(stream_.buffer, after))))) {
      return kind_ = Token::kFullStop, 0;
    }
    skip_while([](Syntax kind) { return kind == Syntax::kSymbol; });
  } else if (first == '\'' || first == '"' || first == '`') {
    return quoted(static_cast<char>(first));
  } else if (first != '!' && first != ';') {
    if (first < ' ' || first == 0x7F) return fault("illegal_character");
    kind_ = static_cast<char>(first);
  }
  if (at_ == start + 1) return m_.atoms.character(first);
  return m_.intern(std::string_view(stream_.buffer).substr(start, at_ - start));
}

Word Lexer::number_in(Machine& m, std::string_view text) {
  Stream stream;
  stream.buffer = text;
  Lexer lexer(m, stream);
  const bool is_negative = !lexer.take('+') && lexer.take('-');
  const Word number = is_digit(lexer.peek()) ? lexer.number() : 0;
  if (!number || lexer.kind_ == Token::kFault || lexer.peek() >= 0) return 0;
  return is_negative ? negated(m, number) : number;
}

Word Lexer::number() {
  kind_ = Token::kNumber;
  if (peek() == '0' && peek(1) == '\'') {
    at_ += 2;
    if (peek() < 0) return fault("end_of_file");
    if (take('\'')) return take('\''), make_int('\'');
    if (!take('\\')) return make_int(next_code(stream_.buffer, at_));
    std::string text;
    size_t start = 0;
    return escape(text) || text.empty() ? fault("illegal_number")
                                        : make_int(next_code(text, start));
  }
  if (const int mark = peek() == '0' ? peek(1) : 0; mark == 'x' || mark == 'o' || mark == 'b') {
    const int base = mark == 'x' ? 16 : mark == 'o' ? 8 : 2;
    at_ += 2;
    return is_digit(peek(), base) ? integer(digits(base, true), base) : fault("illegal_number");
  }
  const size_t start = at_;
  const std::string whole = digits(10, true);
  const Word value = integer(whole, 10);
  if (peek() == 'r' && is_digit(peek(1))) {
    const Word denominator = (++at_, integer(digits(10, true), 10));
    if (denominator == make_int(0)) return fault("illegal_number");
    return make_rational(m_, value, denominator);
  }
  if (at_ - start > whole.size()) return value;  // digits in groups
  if (peek() == '\'' && whole.size() <= 2) {
    const auto base = static_cast<int>(int_value(value));
    if (base < 2 || base > 36 || !is_digit(peek(1), base)) return value;
    return ++at_, integer(digits(base, true), base);
  }
  const bool is_real = (peek() == '.' && is_digit(peek(1))) || (peek() | 0x20) == 'e';
  const Word fraction = is_real ? real(whole) : 0;
  return fraction ? fraction : value;
}

// Groups are parted by a space, or by an underscore and any layout.
std::string Lexer::digits(int base, bool in_groups) {
  std::string found;
  for (size_t end = at_;; end = at_) {
    if (in_groups && !found.empty() && !take(' ') && take('_')) skip_while(is_layout);
    if (!is_digit(peek(), base)) return at_ = end, found;
    found += stream_.buffer[at_++];
  }
}

Word Lexer::integer(const std::string& digits, int base) {
  int64_t value;
  const auto [_, error] =
      std::from_chars(digits.data(), digits.data() + digits.size(), value, base);
  if (error == std::errc{}) return m_.make_integer(value);
  return ask_host(m_, "integer_value", {m_.make_box(kString, digits), make_int(base)});
}

// Returns 0 if no fraction or exponent follows the digits.
Word Lexer::real(std::string mantissa) {
  const std::string fraction = take('.') ? digits(10) : "";
  for (const auto& [name, value] : {std::pair{"Inf", INFINITY}, {"NaN", NAN}}) {
    if (!fraction.empty() && peek() == name[0] && peek(1) == name[1] && peek(2) == name[2]) {
      return at_ += 3, m_.make_float(value);
    }
  }
  int64_t exponent = 0;
  const int sign = (peek() | 0x20) != 'e' ? 0 : peek(1) == '-' ? -1 : peek(1) == '+';
  if ((peek() | 0x20) == 'e' && is_digit(peek(sign ? 2 : 1))) {
    at_ += sign ? 2 : 1;
    for (const char digit : digits(10))
      exponent = std::min(10 * exponent + digit - '0', kMaxInt / 16);
  } else if (fraction.empty()) {
    return 0;
  }
  // Without its point, which strtod would look for in the locale's spelling.
  mantissa +=
      fraction + 'e' + std::to_string((sign < 0 ? -exponent : exponent) - std::ssize(fraction));
  const double value = std::strtod(mantissa.c_str(), nullptr);
  return std::isinf(value) ? fault("float_overflow") : m_.make_float(value);
}

Word Lexer::quoted(char quote) {
  const size_t start = at_;
  std::string text;
  Word problem = 0;
  while (!take(quote) || peek() == quote) {
    if (peek() < 0) {
      at_ = start;
      return fault(m_.make("end_of_file_in_quoted", {m_.atoms.character(uint32_t(quote))}));
    }
    if (!take('\\')) {
      text += stream_.buffer[at_++];
    } else if (const Word wrong = escape(text); !problem) {
      problem = wrong;
    }
  }
  if (problem) return fault(problem);
  if (quote == '\'') return kind_ = Token::kQuotedName, m_.intern(text);
  const Notation& notation = m_.extension<Notation>();
  kind_ = Token::kText;
  return make_text(m_, text,
                   key_of(m_, quote == '"' ? notation.double_quotes : notation.back_quotes));
}

// Appends the character, if any, that the text after a backslash stands for. Returns 0 or a
// problem.
Word Lexer::escape(std::string& text) {
  constexpr std::string_view kLetters = "abfnrtves\\'\"`", kMeanings = "\a\b\f\n\r\t\v\x1b \\'\"`";
  if (peek() < 0) return 0;
  if (const size_t i = kLetters.find(char(peek())); i != kLetters.npos) {
    return ++at_, text += kMeanings[i], 0;
  }
  if (take('c')) return skip_while(is_layout), 0;
  if (take('\r') | take('\n')) {
    while (take(' ') || take('\t')) continue;
    return 0;
  }
  const size_t width = take('u') ? 4 : take('U') ? 8 : 0;
  const int base = width || (peek() == 'x' && is_digit(peek(1), 16) && take('x')) ? 16 : 8;
  const size_t start = at_;
  while (is_digit(peek(), base) && (!width || at_ - start < width)) ++at_;
  if (!width && at_ == start) {
    return m_.make("undefined_char_escape", {m_.atoms.character(next_code(stream_.buffer, at_))});
  }
  uint32_t code = kLastCode + 1;
  std::from_chars(stream_.buffer.data() + start, stream_.buffer.data() + at_, code, base);
  if (at_ - start < width) return m_.intern("Illegal \\u or \\U sequence");
  if (!width) take('\\');
  return code > kLastCode ? m_.intern("Illegal character code") : (append_utf8(text, code), 0);
}

}  // namespace ariane::prolog
