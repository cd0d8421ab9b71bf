// Characters and bytes in and out, and the primitives under boot/streams.pl and prolog/streams.py.
#include "prolog/text/streams.hpp"

namespace ariane::prolog {

namespace {

using enum Builtin::Kind;
enum Unit { kChar, kCode, kByte };

Streams& streams(Machine& m) { return m.extension<Streams>(); }

Word last_argument(Machine& m, const Word* args) { return deref(args[m.current->arity - 1]); }

void check_bytes(Machine& m, const Stream& stream, const Word* args) {
  if (stream.encoding < Stream::kUtf8) return;
  const Word name = m.current->arity > 1 ? args[0] : stream.term(m);
  permission_error(m, stream.is_input ? "input" : "output", "text_stream", name);
}

template <Unit kUnit, bool kTakes>
bool next_unit(Machine& m, Word* args) {
  Stream& stream = input_of(m, args, 1);
  if (kUnit == kByte) check_bytes(m, stream, args);
  const Word wanted = last_argument(m, args);
  const bool wants_end =
      wanted == make_int(-1) || (is_atom(wanted) && m.atoms.text(wanted) == "end_of_file");
  if (!is_var(wanted) && !wants_end) character_argument(m, wanted);
  size_t at = stream.next;
  if (!stream.has(m, at)) {
    if (kTakes) stream.reach_end(m);
    return m.unify(wanted, kUnit == kChar ? m.intern("end_of_file") : make_int(-1));
  }
  const uint32_t code = next_code(stream.buffer, at);
  if (kTakes) stream.next = at;
  return m.unify(wanted, kUnit == kChar ? m.atoms.character(code) : make_int(code));
}

template <Unit kUnit>
bool put_unit(Machine& m, Word* args) {
  const Word unit = last_argument(m, args);
  if (kUnit == kByte && (!is_int(unit) || int_value(unit) >> 8)) type_error(m, "byte", unit);
  Stream& stream = output_of(m, args, 1);
  if (kUnit == kByte) check_bytes(m, stream, args);
  std::string text;
  append_utf8(text, character_argument(m, unit));
  return stream.write(m, text), true;
}

// '$take'(+Stream, +Most, -String) and '$peek'/3
template <bool kTakes>
bool next_string(Machine& m, Word* args) {
  Stream& stream = input_of(m, args, 2);
  const int64_t most = integer_argument(m, args[1]);
  const size_t start = stream.next;
  size_t end = start;
  for (int64_t i = 0; i < most && stream.has(m, end); ++i) next_code(stream.buffer, end);
  if (kTakes && most && end == start) stream.reach_end(m);
  if (kTakes) stream.next = end;
  return m.unify(args[2], stream.string(m, start, end));
}

// '$take_until'(+Stream, +Stops, -Stop, -String). `Stop` is a code, or -1 at the end.
bool take_until(Machine& m, Word* args) {
  Stream& stream = input_of(m, args, 3);
  const TextArgument stops(m, args[1]);
  const size_t start = stream.next;
  size_t end = start;
  int64_t stop = -1;
  for (size_t after = start; stop < 0 && stream.has(m, after); stream.next = after) {
    const uint32_t code = next_code(stream.buffer, after);
    for (size_t at = 0; at < (*stops).size();) stop = next_code(*stops, at) == code ? code : stop;
    if (stop < 0) end = after;
  }
  if (stream.next == start) stream.reach_end(m);
  return m.unify(args[2], make_int(stop)) && m.unify(args[3], stream.string(m, start, end));
}

bool open_string(Machine& m, Word* args) {
  const TextArgument text(m, args[0], Spelling::kAny);
  Stream& stream = streams(m).add(true, false);
  stream.buffer = *text;
  return m.unify(args[1], stream.term(m));
}

// '$start_capture'(+Sink, -Earlier, -Memory) sends the current output to memory.
bool start_capture(Machine& m, Word* args) {
  check_sink(m, args[0]);
  const Stream* earlier = std::exchange(streams(m).output, &streams(m).add(false, false));
  return m.unify(args[1], earlier->term(m)) && m.unify(args[2], streams(m).output->term(m));
}

// '$end_capture'(+Earlier, +Memory). The captured goal may have closed either.
bool end_capture(Machine& m, Word* args) {
  for (size_t i = 0; i < 2; ++i) {
    const auto found =
        streams(m).open.find(integer_argument(m, argument(compound_argument(m, args[i]), 0)));
    if (found == streams(m).open.end()) continue;
    i == 0 ? void(streams(m).output = &found->second) : streams(m).close(found->second);
  }
  return true;
}

// '$stream_field'(+Stream, +Name, -Value)
bool get_field(Machine& m, Word* args) {
  const Stream& stream = streams(m).find(args[0]);
  const Word name = key_of(m, args[1]);
  if (name == key("is_input")) return m.unify(args[2], make_int(stream.is_input));
  if (name == key("is_past_end")) return m.unify(args[2], make_int(stream.is_past_end));
  if (name == key("unread")) {
    const size_t unread = count_characters(std::string_view(stream.buffer).substr(stream.next));
    return m.unify(args[2], make_int(int64_t(unread)));
  }
  std::vector<Word> aliases;
  for (const auto& [alias, named] : streams(m).aliases) {
    if (named == &stream) aliases.push_back(m.intern(alias));
  }
  return m.unify(args[2], m.make_list(aliases));
}

// '$set_stream'(+Stream, +Property, +Value), with values that have been checked.
bool set_property(Machine& m, Word* args) {
  Stream& stream = streams(m).find(args[0]);
  const Word value = deref(args[2]);
  const auto field = [&](size_t i) {
    return integer_argument(m, argument(compound_argument(m, value), i));
  };
  // clang-format off
  switch (key_of(m, args[1])) {
    case key("alias"): streams(m).aliases[std::string(*TextArgument(m, value))] = &stream; break;
    case key("encoding"): stream.position(), stream.encoding = Stream::Encoding(natural_argument(m, value) & 3); break;
    case key("eof_action"): stream.eof_action = key_of(m, value); break;
    case key("capacity"): stream.capacity = natural_argument(m, value); break;
    case key("column"): stream.position().column = integer_argument(m, value); break;
    case key("position"): stream.jump({field(0), field(1), field(2), field(3)}); break;
  }
  // clang-format on
  return true;
}

bool open_streams(Machine& m, Word* args) {
  std::vector<Word> all;
  for (const auto& [_, stream] : streams(m).open) all.push_back(stream.term(m));
  return m.unify(args[0], m.make_list(all));
}

bool flush_all(Machine& m, Word*) {
  for (auto& [_, stream] : streams(m).open) {
    if (!stream.is_input) stream.drain(m, true);
  }
  return true;
}

// clang-format off
#define DO(...) [](Machine& m, Word* args) -> bool { return __VA_ARGS__; }
#define ON_STREAM(name, arity, ...) {name, arity, __VA_ARGS__, kCalled}, {name, arity + 1, __VA_ARGS__, kCalled}

const Builtins table{
    ON_STREAM("get_char", 1, next_unit<kChar, true>),
    ON_STREAM("get_code", 1, next_unit<kCode, true>),
    ON_STREAM("get_byte", 1, next_unit<kByte, true>),
    ON_STREAM("peek_char", 1, next_unit<kChar, false>),
    ON_STREAM("peek_code", 1, next_unit<kCode, false>),
    ON_STREAM("peek_byte", 1, next_unit<kByte, false>),
    ON_STREAM("put_char", 1, put_unit<kChar>),
    ON_STREAM("put_code", 1, put_unit<kChar>),
    ON_STREAM("put_byte", 1, put_unit<kByte>),
    ON_STREAM("nl", 0, DO(output_of(m, args, 0).write(m, "\n"), true)),
    ON_STREAM("flush_output", 0, DO(output_of(m, args, 0).drain(m, true), true)),
    {"set_input", 1, DO(streams(m).input = &streams(m).for_input(args[0]), true), kCalled},
    {"set_output", 1, DO(streams(m).output = &streams(m).for_output(args[0]), true), kCalled},
    {"close", 1, DO(streams(m).close(streams(m).find(args[0])), true), kCalled},
    {"open_string", 2, open_string, kCalled},
    {"$take", 3, next_string<true>, kCalled},
    {"$peek", 3, next_string<false>, kCalled},
    {"$take_until", 4, take_until, kCalled},
    {"$start_capture", 3, start_capture},
    {"$captured", 2, DO(check_sink(m, args[1]), fill_sink(m, args[1], streams(m).for_output(args[0]).buffer))},
    {"$end_capture", 2, end_capture},
    {"$stream", 2, DO(m.unify(args[1], streams(m).find(args[0]).term(m)))},
    {"$output_stream", 2, DO(m.unify(args[1], streams(m).for_output(args[0]).term(m)))},
    {"$stream_position", 2, DO(m.unify(args[1], streams(m).find(args[0]).position_term(m)))},
    {"$new_stream", 2, DO(m.unify(args[1], streams(m).add(key_of(m, args[0]) == key("read"), true).term(m)))},
    {"$stream_field", 3, get_field},
    {"$set_stream", 3, set_property},
    {"$open_streams", 1, open_streams},
    {"$flush_all", 0, flush_all, kCalled},
};
// clang-format on

}  // namespace

}  // namespace ariane::prolog
