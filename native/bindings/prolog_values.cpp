#include "bindings/prolog_values.hpp"

#include "bindings/prolog_host.hpp"
#include "prolog/rationals.hpp"
#include "prolog/walk.hpp"

namespace ariane::bindings {

using namespace prolog;

namespace {

// Recursion is quickest for everyday terms. So many nodes bound it, and catch cycles as well.
constexpr int kSmallTerm = 48;

// Never released: an engine may outlive the interpreter's modules.
struct Names {
  nb::handle term, dict, opaque, var, string, term_for, name, args, text;
};

const Names& names() {
  // Not a static initialiser, whose lock could deadlock with the GIL while importing.
  static Names found;
  if (!found.text) {
    const nb::module_ terms = nb::module_::import_("ariane.prolog.terms");
    const nb::module_ values = nb::module_::import_("ariane.prolog.values");
    const auto keep = [](nb::object object) { return object.release(); };
    found = {keep(terms.attr("Term")),           keep(terms.attr("Dict")),
             keep(terms.attr("Opaque")),         keep(terms.attr("Var")),
             keep(terms.attr("String")),         keep(values.attr("term_for")),
             PyUnicode_InternFromString("name"), PyUnicode_InternFromString("args"),
             PyUnicode_InternFromString("text")};
  }
  return found;
}

nb::object blank(nb::handle type) {
  return checked(PyType_GenericAlloc(reinterpret_cast<PyTypeObject*>(type.ptr()), 0));
}

nb::object blank_like(Word compound) {
  return blank(is_dict(compound) ? names().dict : names().term);
}

nb::object decode(std::string_view bytes) {
  return checked(
      PyUnicode_DecodeUTF8(bytes.data(), static_cast<Py_ssize_t>(bytes.size()), "surrogatepass"));
}

template <class Use>
Word with_utf8(nb::handle text, Use use) {
  Py_ssize_t size;
  if (const char* bytes = PyUnicode_AsUTF8AndSize(text.ptr(), &size)) {
    return use(std::string_view(bytes, static_cast<size_t>(size)));
  }
  PyErr_Clear();
  const auto bytes = nb::borrow<nb::bytes>(
      checked(PyUnicode_AsEncodedString(text.ptr(), "utf-8", "surrogatepass")));
  return use(std::string_view(bytes.c_str(), bytes.size()));
}

Word integer_from_python(Machine& m, nb::handle value) {
  int overflow;
  const long long small = PyLong_AsLongLongAndOverflow(value.ptr(), &overflow);
  if (!overflow) return m.make_integer(small);
  const nb::object magnitude =
      overflow < 0 ? checked(PyNumber_Invert(value.ptr())) : nb::borrow(value);
  const size_t bytes = (nb::cast<size_t>(magnitude.attr("bit_length")()) / 64 + 1) * 8;
  const auto raw =
      nb::borrow<nb::bytes>(value.attr("to_bytes")(bytes, "little", nb::arg("signed") = true));
  return m.make_box(kBig, {raw.c_str(), raw.size()});
}

Word ratio(Machine& m, nb::handle pair) {
  return make_rational(m, integer_from_python(m, pair[0]), integer_from_python(m, pair[1]));
}

nb::object integer_to_python(Word integer) {
  static_assert(std::endian::native == std::endian::little);
  if (is_int(integer)) return checked(PyLong_FromLongLong(int_value(integer)));
  const std::string_view raw = box_bytes(integer);
  if (raw.size() == 8) return checked(PyLong_FromLongLong(static_cast<int64_t>(cells(integer)[1])));
  const nb::handle type(reinterpret_cast<PyObject*>(&PyLong_Type));
  return type.attr("from_bytes")(nb::bytes(raw.data(), raw.size()), "little",
                                 nb::arg("signed") = true);
}

}  // namespace

nb::object Converter::text(Word name) {
  if (atom_index(name) >= texts_.size()) texts_.resize(atom_index(name) + 1);
  nb::object& cached = texts_[atom_index(name)];
  if (!cached) cached = decode(m_.atoms.text(name));
  return cached;
}

Word Converter::atom(nb::handle spelling) {
  return with_utf8(spelling, [this](std::string_view bytes) { return m_.intern(bytes); });
}

nb::object Converter::leaf(Word term) {
  if (term == atom::kNil) return empty_list();
  if (is_atom(term)) {
    if (is_barrier(term)) return nb::str("$choice_point");
    return m_.atoms.is_blob(term) ? PythonHost::of(m_).object_of(term) : text(term);
  }
  if (is_integer(term)) return integer_to_python(term);
  if (is_box(term, kFloat)) return nb::float_(float_value(term));
  if (is_box(term, kRational)) {
    return nb::module_::import_("fractions")
        .attr("Fraction")(integer_to_python(numerator_of(m_, term)),
                          integer_to_python(denominator_of(m_, term)));
  }
  if (is_box(term, kString)) {
    nb::object made = blank(names().string);
    nb::setattr(made, names().text, decode(box_bytes(term)));
    return made;
  }
  size_t& position = by_variable_[term];
  if (!position) {
    const nb::object made = blank(names().var);
    nb::setattr(made, names().name, checked(PyUnicode_FromFormat("_%zu", m_.heap_position(term))));
    variables.push_back(term), counterparts.push_back(made);
    position = variables.size();
  }
  return counterparts[position - 1];
}

nb::object Converter::to_python(Word term) {
  if (!is_compound(term = deref(term))) return leaf(term);
  int fuel = kSmallTerm;
  if (nb::object small = build_small(term, fuel)) return small;
  // Python's collector would walk a large term again and again as it grows.
  struct Pause {
    int was_enabled = PyGC_Disable();
    ~Pause() {
      if (was_enabled) PyGC_Enable();
    }
  } pause;
  const nb::object tree = build(term, false);
  return tree ? tree : build(term, true);
}

// Gives up by returning null.
nb::object Converter::build_small(Word term, int& fuel) {
  if (--fuel < 0) return {};
  if (!is_compound(term)) return leaf(term);
  if (is_list(term)) {
    nb::list items = empty_list();
    for (; is_list(term); term = argument(term, 1)) {
      const nb::object item = build_small(argument(term, 0), fuel);
      if (!item) return {};
      items.append(item);
    }
    return term == atom::kNil ? std::move(items) : nb::object();
  }
  if (arity_of(term) > kSmallTerm) return {};
  const nb::object parts = checked(PyTuple_New(static_cast<Py_ssize_t>(arity_of(term))));
  for (size_t i = 0; i < arity_of(term); ++i) {
    nb::object part = build_small(argument(term, i), fuel);
    if (!part) return {};
    PyTuple_SetItem(parts.ptr(), static_cast<Py_ssize_t>(i), part.release().ptr());
  }
  nb::object made = blank_like(term);
  nb::setattr(made, names().name, text(functor_of(term)));
  nb::setattr(made, names().args, parts);
  return made;
}

// Unless it `shares`, gives up (returning null) once the term is seen to repeat itself.
nb::object Converter::build(Word whole, bool shares) {
  struct Task {
    Word term;
    PyObject* parent;  // a list, or the tuple of a Term's arguments, which is set once it is full
    Py_ssize_t position;
    bool is_improper;  // known to be the tail of a list that is not proper
  };
  const nb::object root = checked(PyList_New(1));
  std::vector<std::pair<nb::object, nb::object>> unfinished;
  WordMap<PyObject*> made;
  RepeatAlarm alarm;
  SmallStack<Task> tasks;
  const auto new_list = [](size_t length) {
    // Python code may run before the list is full, and must find no hole in it.
    nb::object list = checked(PyList_New(static_cast<Py_ssize_t>(length)));
    for (size_t i = 0; i < length; ++i)
      PyList_SetItem(list.ptr(), static_cast<Py_ssize_t>(i), Py_NewRef(Py_None));
    return list;
  };
  for (tasks.push({whole, root.ptr(), 0, false}); !tasks.empty(); step()) {
    const Task task = tasks.pop();
    const Word term = deref(task.term);
    nb::object value;
    size_t length;
    if (!is_compound(term)) {
      value = leaf(term);
    } else if (PyObject** known = made.find(term)) {
      value = nb::borrow(*known);
    } else if (!shares && alarm.rings(term)) {
      return {};
    } else if (is_list(term) && !task.is_improper && skip_list(term, length) == atom::kNil) {
      value = new_list(length);
      const size_t first = tasks.size();
      Py_ssize_t position = 0;
      for (Word cell = term; cell != atom::kNil; cell = argument(cell, 1)) {
        tasks.push({arguments(cell)[0], value.ptr(), position++, false});
      }
      std::reverse(&tasks.top() + 1 - (tasks.size() - first), &tasks.top() + 1);
    } else {
      value = blank_like(term);
      nb::setattr(value, names().name, text(functor_of(term)));
      const nb::object& parts =
          unfinished
              .emplace_back(value, checked(PyTuple_New(static_cast<Py_ssize_t>(arity_of(term)))))
              .second;
      for (size_t i = arity_of(term); i-- > 0;) {
        tasks.push(
            {arguments(term)[i], parts.ptr(), static_cast<Py_ssize_t>(i), is_list(term) && i == 1});
      }
    }
    if (shares && is_compound(term)) made[term] = value.ptr();
    (PyList_CheckExact(task.parent) ? PyList_SetItem : PyTuple_SetItem)(task.parent, task.position,
                                                                        value.release().ptr());
  }
  for (const auto& [term, parts] : unfinished) nb::setattr(term, names().args, parts), step();
  return nb::borrow(PyList_GetItem(root.ptr(), 0));
}

// Returns 0 for anything else.
Word Converter::leaf(nb::handle value) {
  PyObject* object = value.ptr();
  if (PyUnicode_Check(object)) return atom(value);
  if (PyLong_CheckExact(object)) return integer_from_python(m_, value);
  if (PyFloat_Check(object)) return m_.make_float(PyFloat_AsDouble(object));
  if (PyList_Check(object)) return PyList_Size(object) ? 0 : atom::kNil;
  if (value.type().is(names().string)) {
    return with_utf8(value.attr(names().text),
                     [this](std::string_view bytes) { return m_.make_box(kString, bytes); });
  }
  if (!value.type().is(names().var)) return 0;
  for (size_t i = by_counterpart_.size(); i < counterparts.size(); ++i) {
    by_counterpart_[hide(counterparts[i].ptr())] = i + 1;
  }
  size_t& position = by_counterpart_[hide(object)];
  if (!position) {
    variables.push_back(m_.new_variable()), counterparts.push_back(nb::borrow(value));
    position = variables.size();
  }
  return variables[position - 1];
}

Word Converter::from_python(nb::handle value) {
  int fuel = kSmallTerm;
  if (const Word small = build_small(value, fuel)) return small;
  const Word tree = build(value, false);
  return tree ? tree : build(value, true);
}

// Gives up by returning 0. It takes only exact types, so it runs no Python code.
Word Converter::build_small(nb::handle value, int& fuel) {
  if (--fuel < 0) return 0;
  const bool is_term = value.type().is(names().term);
  if (!is_term && !(PyList_CheckExact(value.ptr()) && nb::len(value))) return leaf(value);
  const nb::object parts = is_term ? nb::getattr(value, names().args) : nb::borrow(value);
  const nb::object name = is_term ? nb::getattr(value, names().name) : nb::object();
  if (is_term && !(PyTuple_CheckExact(parts.ptr()) && PyUnicode_Check(name.ptr()))) return 0;
  const size_t count = nb::len(parts);
  if (count > kSmallTerm) return 0;
  Word items[kSmallTerm];
  for (size_t i = 0; i < count; ++i) {
    const auto at = static_cast<Py_ssize_t>(i);
    const nb::handle part = (is_term ? PyTuple_GetItem : PyList_GetItem)(parts.ptr(), at);
    if (!(items[i] = build_small(part, fuel))) return 0;
  }
  if (!is_term) return m_.make_list({items, count});
  const Word made = m_.new_compound(atom(name), count);
  std::copy_n(items, count, arguments(made));
  return made;
}

// As the other `build`; gives up by returning 0.
Word Converter::build(nb::handle whole, bool shares) {
  struct Task {
    PyObject* value;
    Word* cell;
  };
  Word root = 0;
  std::vector<nb::object> kept;
  WordMap<Word> made;
  RepeatAlarm alarm;
  SmallStack<Task> tasks;
  for (tasks.push({whole.ptr(), &root}); !tasks.empty(); step()) {
    auto [value, cell] = tasks.pop();
    const Word key = hide(value);
    if ((*cell = leaf(nb::handle(value)))) continue;
    if (const Word* known = made.find(key)) {
      *cell = *known;
      continue;
    }
    if (!shares && alarm.rings(key)) return 0;
    if (!PyList_Check(value) && !nb::handle(value).type().is(names().term)) {
      value = kept.emplace_back(names().term_for(nb::handle(value))).ptr();
      *cell = nb::handle(value).type().is(names().opaque) ? PythonHost::of(m_).blob_for(value)
              : PyTuple_Check(value)                      ? ratio(m_, value)
                                                          : leaf(nb::handle(value));
      if (*cell) continue;
    }
    if (PyList_Check(value)) {
      // A snapshot, since converting an item may run Python code that changes the list.
      PyObject* items = kept.emplace_back(checked(PyList_AsTuple(value))).ptr();
      const Py_ssize_t length = PyTuple_Size(items);
      Word* const first = m_.allocate(2 * static_cast<size_t>(length));
      for (Py_ssize_t i = length; i-- > 0;) {
        first[2 * i + 1] = i + 1 == length ? atom::kNil : tagged(first + 2 * i + 2, kList);
        tasks.push({PyTuple_GetItem(items, i), first + 2 * i});
      }
      *cell = tagged(first, kList);
    } else {
      const nb::object name = nb::handle(value).attr(names().name);
      if (!PyUnicode_Check(name.ptr())) throw nb::type_error("the name of a Term must be a str");
      const nb::object given = nb::handle(value).attr(names().args);
      PyObject* parts = kept.emplace_back(checked(PySequence_Tuple(given.ptr()))).ptr();
      *cell = m_.new_compound(atom(name), static_cast<size_t>(PyTuple_Size(parts)));
      for (Py_ssize_t i = PyTuple_Size(parts); i-- > 0;) {
        tasks.push({PyTuple_GetItem(parts, i), arguments(*cell) + i});
      }
    }
    if (shares) made[key] = *cell;
  }
  return root;
}

}  // namespace ariane::bindings
