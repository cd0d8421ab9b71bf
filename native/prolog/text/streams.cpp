#include "prolog/text/streams.hpp"

namespace ariane::prolog {

int64_t column_after(int64_t column, std::string_view text) {
  const size_t line_start = text.find_last_of("\n\r") + 1;
  if (line_start) column = 0;
  for (const char byte : text.substr(line_start)) {
    if (byte == '\b') {
      column -= column > 0;
    } else {
      column = byte == '\t' ? (column | 7) + 1 : column + !is_continuation(byte);
    }
  }
  return column;
}

Stream::Position& Stream::position() {
  const size_t end = is_input ? next : buffer.size();
  const std::string_view text = std::string_view(buffer).substr(measured_, end - measured_);
  const auto characters = static_cast<int64_t>(count_characters(text));
  const auto starts_pair = [](char byte) { return (byte & 0xF8) == 0xF0; };
  position_.characters += characters;
  position_.line += std::ranges::count(text, '\n');
  position_.column = column_after(position_.column, text);
  position_.bytes += encoding == kUtf8 ? std::ssize(text)
                     : encoding == kUtf16
                         ? 2 * (characters + std::ranges::count_if(text, starts_pair))
                         : characters;
  measured_ = end;
  return position_;
}

Word Stream::position_term(Machine& m) {
  const auto [characters, line, column, bytes] = position();
  return m.make("$stream_position",
                {make_int(characters), make_int(line), make_int(column), make_int(bytes)});
}

void Stream::jump(Position place) {
  if (has_device) buffer.clear();
  next = 0;
  for (int64_t i = 0; i < place.bytes && next < buffer.size(); ++i) next_code(buffer, next);
  position_ = place, is_past_end = false, measured_ = is_input ? next : buffer.size();
}

bool Stream::fill(Machine& m, size_t offset) {
  while (has_device && offset >= buffer.size()) {
    m.extension<Streams>().show_output();
    Word* const heap_top = m.heap_top;
    const std::string_view more = box_bytes(ask_host(m, "read_device", {make_int(number)}));
    buffer += more;
    m.heap_top = heap_top;
    if (more.empty()) break;
    m.poll_in_walk();
  }
  return offset < buffer.size();
}

void Stream::reach_end(Machine& m) {
  if (is_past_end && eof_action == key("error")) {
    permission_error(m, "input", "past_end_of_stream", term(m));
  }
  is_past_end = eof_action != key("reset");
}

void Stream::compact() {
  if (!has_device || next < kBufferSize || next < buffer.size() / 2) return;
  position();
  buffer.erase(0, next);
  next = measured_ = 0;
}

void Stream::write(Machine& m, std::string_view text) {
  if (encoding < kUtf8) {
    const unsigned too_high = encoding == kAscii ? 0x80 : 0xC4;
    for (const char byte : text) {
      if (static_cast<unsigned char>(byte) >= too_high) representation_error(m, "encoding");
    }
  }
  buffer += text;
  if (buffer.size() > capacity) drain(m, false);
}

// The text leaves the buffer first, so that a device's error is raised only once.
void Stream::drain(Machine& m, bool flushes) {
  if (!has_device || (buffer.empty() && !(flushes && needs_flush_))) return;
  if (number != Streams::kUserOutput) m.extension<Streams>().show_output();
  position();
  measured_ = 0, needs_flush_ = !flushes;
  send_to_device(m, number, std::exchange(buffer, {}), flushes);
}

Streams::Streams(Machine& m) : m_(m), functor_(make_functor(m.intern("$stream"), 1)) {
  input = &add(true, true);
  output = standard_output_ = &add(false, true);
  add(false, true).capacity = 0;
  input->eof_action = key("reset");
  restore_aliases();
}

void Streams::restore_aliases() {
  aliases.emplace("user_input", &open.at(kUserInput));
  aliases.emplace("user_output", &open.at(kUserOutput));
  aliases.emplace("user_error", &open.at(kUserError));
}

Stream& Streams::add(bool is_input, bool has_device) {
  Stream& stream = open[++opened_];
  stream.number = opened_, stream.is_input = is_input, stream.has_device = has_device;
  if (has_device || !is_input) stream.encoding = Stream::kUtf8;
  return stream;
}

Stream& Streams::find(Word name, const char* meaning_of_user) {
  name = deref(name);
  if (is_struct(name) && functor_of(name) == functor_ && is_int(argument(name, 0))) {
    const auto found = open.find(int_value(argument(name, 0)));
    if (found != open.end()) return found->second;
  } else if (is_atom(name)) {
    const std::string_view alias = name == atom::kUser ? meaning_of_user : m_.atoms.text(name);
    if (alias == "current_input") return *input;
    if (alias == "current_output") return *output;
    const auto found = aliases.find(alias);
    if (found != aliases.end()) return *found->second;
  } else {
    if (is_var(name)) instantiation_error(m_);
    domain_error(m_, "stream_or_alias", name);
  }
  existence_error(m_, "stream", name);
}

Stream& Streams::for_input(Word name) {
  Stream& stream = find(name, "user_input");
  if (!stream.is_input) permission_error(m_, "input", "stream", name);
  return stream;
}

Stream& Streams::for_output(Word name) {
  Stream& stream = find(name, "user_output");
  if (stream.is_input) permission_error(m_, "output", "stream", name);
  return stream;
}

// It is forgotten first, since writing its last text may fail.
void Streams::close(Stream& stream) {
  if (stream.number <= kUserError) return;
  const auto closed = open.extract(stream.number);
  std::erase_if(aliases, [&](const auto& alias) { return alias.second == &stream; });
  restore_aliases();
  if (input == &stream) input = aliases.at("user_input");
  if (output == &stream) output = aliases.at("user_output");
  if (!stream.has_device) return;
  show_output();
  const Word last = m_.make_box(kString, stream.is_input ? std::string_view() : stream.buffer);
  ask_host(m_, "close_device", {make_int(stream.number), last});
}

Stream& input_of(Machine& m, const Word* args, size_t arity) {
  Streams& streams = m.extension<Streams>();
  Stream& stream = m.current->arity > arity ? streams.for_input(args[0]) : *streams.input;
  if (stream.next >= Stream::kBufferSize) stream.compact();
  return stream;
}

Stream& output_of(Machine& m, const Word* args, size_t arity) {
  Streams& streams = m.extension<Streams>();
  return m.current->arity > arity ? streams.for_output(args[0]) : *streams.output;
}

void check_sink(Machine& m, Word sink) {
  if (is_struct(sink = deref(sink))) {
    const std::string_view form = m.atoms.text(functor_of(sink));
    if ((form == "atom" || form == "string") && arity_of(sink) == 1) return;
    if ((form == "codes" || form == "chars") && (arity_of(sink) == 1 || arity_of(sink) == 2))
      return;
  }
  type_error(m, "output", sink);
}

bool fill_sink(Machine& m, Word sink, std::string_view text) {
  sink = deref(sink);
  const Word tail = arity_of(sink) == 2 ? argument(sink, 1) : atom::kNil;
  return m.unify(argument(sink, 0), make_text(m, text, m.atoms.prefix(functor_of(sink)), tail));
}

std::optional<std::string> captured_output(Machine& m, Word goal) {
  Predicate* const running = m.current;
  const Word text = m.new_variable();
  const Word capture = m.make("with_output_to", {m.make("string", {text}), goal});
  const auto query = m.open(m.make(atom::kColon, {atom::kSystem, capture}), text);
  std::optional<std::string> output;
  if (m.next(*query)) output = box_bytes(deref(m.answer(*query)));
  m.close(*query);
  m.current = running, m.continue_as_usual();
  return output;
}

}  // namespace ariane::prolog
