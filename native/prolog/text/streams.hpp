// The open streams of a machine: their buffers, positions and aliases. The host owns their files,
// which it calls devices, and turns their bytes into UTF-8 and back.
#pragma once

#include <map>

#include "prolog/text/spelling.hpp"

namespace ariane::prolog {

int64_t column_after(int64_t column, std::string_view text);

class Stream {
 public:
  static constexpr size_t kBufferSize = 1 << 14;
  enum Encoding { kAscii, kLatin1, kUtf8, kUtf16 };
  struct Position {
    int64_t characters = 0, line = 1, column = 0, bytes = 0;
  };

  int64_t number = 0;
  bool is_input = true, has_device = false, is_past_end = false, nests_comments = true;
  Encoding encoding = kLatin1;
  // The key of `eof_code`, `error` or `reset`.
  Word eof_action = key("eof_code");
  // Output goes to the device once the buffer holds more than this.
  size_t capacity = kBufferSize;
  // Input is taken from `next` on. A stream without a device keeps its whole text here.
  std::string buffer;
  size_t next = 0;

  Word term(Machine& m) const { return m.make("$stream", {make_int(number)}); }
  Word string(Machine& m, size_t start, size_t end) const {
    return m.make_box(kString, std::string_view(buffer).substr(start, end - start));
  }
  // Few programs ask, so it is brought up to date on demand.
  Position& position();
  Word position_term(Machine& m);
  // Has the stream go on from `place`, to which the host has moved its device.
  void jump(Position place);

  // Whether the buffer reaches `offset`, after reading as much as that takes.
  bool has(Machine& m, size_t offset) { return offset < buffer.size() || fill(m, offset); }
  void reach_end(Machine& m);
  // Drops the text that has been taken, so it changes the offsets in the buffer.
  void compact();

  void write(Machine& m, std::string_view text);
  void drain(Machine& m, bool flushes);

 private:
  bool fill(Machine& m, size_t offset);

  Position position_;
  size_t measured_ = 0;
  bool needs_flush_ = false;
};

class Streams : public Extension {
 public:
  enum Standard { kUserInput = 1, kUserOutput, kUserError };

  explicit Streams(Machine& m);

  Stream& add(bool is_input, bool has_device);
  // These take a stream's term or its alias, and throw if it is not open in that direction.
  Stream& find(Word name, const char* meaning_of_user = "user");
  Stream& for_input(Word name);
  Stream& for_output(Word name);
  void close(Stream& stream);
  // Before the host does anything that the user may see, so that all comes in order.
  void show_output() { standard_output_->drain(m_, false); }

  std::map<int64_t, Stream> open;
  std::map<std::string, Stream*, std::less<>> aliases;
  Stream *input, *output;

 private:
  void restore_aliases();

  Machine& m_;
  const Word functor_;
  int64_t opened_ = 0;
  Stream* standard_output_;
};

// For a built-in that names its stream first, unless it has only `arity` arguments.
Stream& input_of(Machine& m, const Word* args, size_t arity);
Stream& output_of(Machine& m, const Word* args, size_t arity);

// Gives text to `atom(A)`, `string(S)`, `codes(Cs)`, `chars(Cs)`, or the last two with a tail.
void check_sink(Machine& m, Word sink);
bool fill_sink(Machine& m, Word sink, std::string_view text);

// What a goal writes to the current output, if it succeeds. Its bindings are undone, the registers
// are lost, and terms may move.
std::optional<std::string> captured_output(Machine& m, Word goal);

}  // namespace ariane::prolog
