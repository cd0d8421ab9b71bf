// get_char/1,2 and their kin, while the character is in the buffer of an
// ariane.prolog.streams.Stream. Filling the buffer, its end and every error are left to the
// built-ins written in Python.
#include "bindings/prolog_host.hpp"

namespace ariane::bindings {

using namespace prolog;

namespace {

// Never released: an engine may outlive the interpreter's modules.
nb::handle interned(const char* name) { return PyUnicode_InternFromString(name); }

// Null if there is no such stream.
nb::object stream_named(PythonHost& host, Word name) {
  static const nb::handle open = interned("open"), aliases = interned("aliases");
  const bool is_numbered = is_struct(name) && arity_of(name) == 1 && is_int(argument(name, 0)) &&
                           host.machine.atoms.text(functor_of(name)) == "$stream";
  if (!is_numbered && !is_atom(name)) return {};
  const nb::object key =
      is_numbered ? nb::int_(int_value(argument(name, 0))) : host.converter().text(name);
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
  if (!host.streams) return host.call(m, args);
  const nb::object stream =
      last ? stream_named(host, deref(args[0])) : nb::getattr(host.streams, input);
  if (!stream) return host.call(m, args);
  const nb::object text = nb::getattr(stream, buffer);
  const Py_ssize_t at = PyLong_AsSsize_t(nb::getattr(stream, position).ptr());
  if (at >= PyUnicode_GetLength(text.ptr())) return host.call(m, args);

  const Py_UCS4 code = PyUnicode_ReadChar(text.ptr(), at);
  if (kTakes) nb::setattr(stream, position, nb::int_(at + 1));
  return m.unify(args[last], kAsCode ? make_int(code) : m.atoms.character(code));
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
};

}  // namespace

}  // namespace ariane::bindings
