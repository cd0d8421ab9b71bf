// The commonest steps on an ariane.prolog.streams.Stream: taking a character that is in its buffer,
// and writing text that needs no writer. All else, and every error, is left to Python's built-ins.
#include "bindings/prolog_host.hpp"

namespace ariane::bindings {

using namespace prolog;

namespace {

// Never released: an engine may outlive the interpreter's modules.
nb::handle interned(const char* name) { return PyUnicode_InternFromString(name); }

// The stream that the first argument names, or else the `current` one. Null if there is none.
nb::object stream_of(PythonHost& host, bool is_named, nb::handle current) {
  static const nb::handle open = interned("open"), aliases = interned("aliases");
  if (!host.streams) return {};
  if (!is_named) return nb::getattr(host.streams, current);
  const Word name = deref(host.machine.registers()[0]);
  const bool is_numbered = is_struct(name) && arity_of(name) == 1 && is_int(argument(name, 0)) &&
                           host.machine.atoms.text(functor_of(name)) == "$stream";
  if (!is_numbered && (!is_atom(name) || name == atom::kNil)) return {};
  const nb::object key = is_numbered ? checked(PyLong_FromLongLong(int_value(argument(name, 0))))
                                     : host.converter().text(name);
  const nb::object table = nb::getattr(host.streams, is_numbered ? open : aliases);
  return nb::borrow(PyDict_GetItem(table.ptr(), key.ptr()));
}

template <bool kTakes, bool kAsCode>
bool next_character(Machine& m, Word* args) {
  PythonHost& host = PythonHost::of(m);
  host.hold_gil();
  static const nb::handle input = interned("input"), buffer = interned("buffer"),
                          position = interned("position");
  const size_t last = m.current->arity - 1;
  const nb::object stream = stream_of(host, last > 0, input);
  if (!stream) return host.call(m, args);
  const nb::object text = nb::getattr(stream, buffer);
  const Py_ssize_t at = PyLong_AsSsize_t(nb::getattr(stream, position).ptr());
  if (at >= PyUnicode_GetLength(text.ptr())) return host.call(m, args);

  const Py_UCS4 code = PyUnicode_ReadChar(text.ptr(), at);
  if (kTakes) nb::setattr(stream, position, checked(PyLong_FromSsize_t(at + 1)));
  return m.unify(args[last], kAsCode ? make_int(code) : m.atoms.character(code));
}

// Needs the GIL. A null `text` leaves the goal to Python.
bool put(PythonHost& host, bool is_named, nb::handle text) {
  static const nb::handle output = interned("output"), is_input = interned("is_input"),
                          write = interned("write");
  const nb::object stream = text ? stream_of(host, is_named, output) : nb::object();
  if (!stream || nb::getattr(stream, is_input).is(Py_True)) {
    return host.call(host.machine, host.machine.registers());
  }
  return host.run_method(stream, write, text), true;
}

bool new_line(Machine& m, Word*) {
  PythonHost& host = PythonHost::of(m);
  host.hold_gil();
  return put(host, m.current->arity > 0, checked(PyUnicode_FromOrdinal('\n')));
}

template <bool kOnlyCharacters>
bool write_atomic(Machine& m, Word* args) {
  PythonHost& host = PythonHost::of(m);
  host.hold_gil();
  const Word term = deref(args[m.current->arity - 1]);
  nb::object text;
  if (is_atom(term) && term != atom::kNil && !is_barrier(term)) {
    if (!kOnlyCharacters || m.atoms.text(term).size() == 1) text = host.converter().text(term);
  } else if (is_int(term) && !kOnlyCharacters) {
    text = nb::str(std::to_string(int_value(term)).c_str());
  }
  return put(host, m.current->arity > 1, text);
}

using enum Builtin::Kind;

const Builtins table{
    {"get_char", 1, next_character<true, false>, kCalled},
    {"get_char", 2, next_character<true, false>, kCalled},
    {"get_code", 1, next_character<true, true>, kCalled},
    {"get_code", 2, next_character<true, true>, kCalled},
    {"get_byte", 1, next_character<true, true>, kCalled},
    {"get_byte", 2, next_character<true, true>, kCalled},
    {"peek_char", 1, next_character<false, false>, kCalled},
    {"peek_char", 2, next_character<false, false>, kCalled},
    {"peek_code", 1, next_character<false, true>, kCalled},
    {"peek_code", 2, next_character<false, true>, kCalled},
    {"nl", 0, new_line, kCalled},
    {"nl", 1, new_line, kCalled},
    {"write", 1, write_atomic<false>, kCalled},
    {"write", 2, write_atomic<false>, kCalled},
    {"put_char", 1, write_atomic<true>, kCalled},
    {"put_char", 2, write_atomic<true>, kCalled},
};

}  // namespace

}  // namespace ariane::bindings
