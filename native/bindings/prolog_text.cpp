// Python as the host of the machine's text, and Python's way into the reader, writer and streams.
#include "bindings/prolog_host.hpp"
#include "prolog/text/streams.hpp"

namespace ariane::prolog {

// Python's tables of characters need no lock.
bool unicode::is_alpha(uint32_t code) { return Py_UNICODE_ISALPHA(code); }
bool unicode::is_alnum(uint32_t code) { return Py_UNICODE_ISALNUM(code); }
bool unicode::is_decimal(uint32_t code) { return Py_UNICODE_ISDECIMAL(code); }
bool unicode::is_upper(uint32_t code) { return Py_UNICODE_ISUPPER(code); }
bool unicode::is_lower(uint32_t code) { return Py_UNICODE_ISLOWER(code); }
bool unicode::is_space(uint32_t code) { return Py_UNICODE_ISSPACE(code); }
bool unicode::is_printable(uint32_t code) { return Py_UNICODE_ISPRINTABLE(code); }
uint32_t unicode::to_lower(uint32_t code) { return Py_UNICODE_TOLOWER(code); }

// Python gives the first of several characters, as S for ß, and those do not lead back.
uint32_t unicode::to_upper(uint32_t code) {
  const uint32_t upper = Py_UNICODE_TOUPPER(code);
  const bool is_variant = std::u32string_view(U"µıſς").find(code) != std::u32string_view::npos;
  return is_variant || to_lower(upper) == code ? upper : code;
}

namespace {

template <class Work>
auto with_python(Machine& m, Work work) {
  bindings::PythonHost& host = bindings::PythonHost::of(m);
  host.hold_gil();
  bindings::Converter values = host.converter();
  try {
    return work(host.services, values);
  } catch (nb::python_error& error) {
    host.rethrow_for_prolog(error, values);
  }
}

}  // namespace

Word ask_host(Machine& m, const char* service, std::initializer_list<Word> args) {
  return with_python(m, [&](nb::dict& services, bindings::Converter& values) {
    nb::list given = bindings::empty_list();
    for (const Word term : args) given.append(values.to_python(term));
    return values.from_python(services[service](*given));
  });
}

void send_to_device(Machine& m, int64_t stream, std::string_view text, bool flushes) {
  with_python(m, [&](nb::dict& services, bindings::Converter&) {
    const auto size = static_cast<Py_ssize_t>(text.size());
    const auto decoded =
        bindings::checked(PyUnicode_DecodeUTF8(text.data(), size, "surrogatepass"));
    services["write_device"](stream, decoded, flushes);
  });
}

}  // namespace ariane::prolog

namespace ariane::bindings {

using namespace prolog;

namespace {

// Calls a deterministic native predicate that runs no query. If it `has_result`, that is one more
// argument than is given, and comes back; None is failure.
nb::object call_native(PythonHost& host, nb::str name, nb::args given, bool has_result) {
  return host.borrowing_heap([&](Converter& values) -> nb::object {
    Machine& m = host.machine;
    const WalkLimits limits(&m);
    Word args[8];
    const size_t arity = given.size() + has_result;
    m.current = &m.database.entry(*m.database.system, make_functor(values.atom(name), arity));
    if (!m.current->native || arity > std::size(args)) throw nb::value_error("no such primitive");
    for (size_t i = 0; i < arity; ++i) {
      args[i] = i < given.size() ? values.from_python(given[i]) : m.new_variable();
    }
    const bool succeeded = m.current->native(m, args);
    if (!has_result) return nb::bool_(succeeded);
    return succeeded ? values.to_python(args[arity - 1]) : nb::none();
  });
}

}  // namespace

void define_text(nb::class_<PythonHost>& machine) {
  machine.def_rw("services", &PythonHost::services)
      .def("perform", [](PythonHost& host, nb::str name,
                         nb::args args) { return call_native(host, name, args, false); })
      .def("apply", [](PythonHost& host, nb::str name,
                       nb::args args) { return call_native(host, name, args, true); })
      // A program's text may be larger than the stacks, so it does not go through them.
      .def("open_text", [](PythonHost& host, nb::str text) {
        const auto bytes = nb::borrow<nb::bytes>(
            checked(PyUnicode_AsEncodedString(text.ptr(), "utf-8", "surrogatepass")));
        Stream& stream = host.machine.extension<Streams>().add(true, false);
        stream.buffer.assign(bytes.c_str(), bytes.size());
        return stream.number;
      });
}

}  // namespace ariane::bindings
