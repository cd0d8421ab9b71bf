// Splits the next clause of a stream into tokens. It reads no further than it must, and never
// gives up: what is wrong becomes a token too, so that the end of the clause is still found.
#pragma once

#include "prolog/text/streams.hpp"

namespace ariane::prolog {

struct Token {
  // Any other kind is a punctuation mark, which stands for itself.
  static constexpr char kName = 'a', kQuotedName = 'q', kVariable = 'V', kNumber = '0', kText = 't',
                        kFault = '?', kFullStop = '.', kEndOfFile = '$';

  char kind;
  // A variable's is its name, and a fault's the argument of syntax_error/1.
  Word value;
  // Offsets in the stream's buffer.
  size_t start, end;
};

class Lexer {
 public:
  Lexer(Machine& m, Stream& stream) : m_(m), stream_(stream), at_(stream.next) {}

  // The last token is a full stop or the end of the file. The stream is not moved.
  std::vector<Token> clause();
  // The number that `text` spells, with an optional sign and nothing else; or 0.
  static Word number_in(Machine& m, std::string_view text);

 private:
  // Past the end it is -1.
  int peek(size_t ahead = 0) {
    const size_t at = at_ + ahead;
    return stream_.has(m_, at) ? static_cast<unsigned char>(stream_.buffer[at]) : -1;
  }
  bool take(char wanted) { return peek() == wanted && ++at_; }
  template <class Test>
  void skip_while(Test accepts);
  bool skip_layout();
  Word token();
  Word number();
  std::string digits(int base, bool in_groups = false);
  Word integer(const std::string& digits, int base);
  Word real(std::string mantissa);
  Word quoted(char quote);
  Word escape(std::string& text);
  Word fault(Word problem) { return kind_ = Token::kFault, problem; }
  Word fault(const char* problem) { return fault(m_.intern(problem)); }

  Machine& m_;
  Stream& stream_;
  size_t at_;
  char kind_ = Token::kNumber;
};

Word negated(Machine& m, Word number);

}  // namespace ariane::prolog
