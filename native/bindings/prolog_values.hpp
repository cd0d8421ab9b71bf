// Terms as Python values (ariane.prolog.terms), and back.
#pragma once

#include <nanobind/nanobind.h>

#include "prolog/machine.hpp"

namespace nb = nanobind;

namespace ariane::bindings {

// Takes a new reference from Python's C API, or throws its error.
inline nb::object checked(PyObject* made) {
  if (!made) throw nb::python_error();
  return nb::steal(made);
}

// nb::list's own constructor does not notice a lack of memory.
inline nb::list empty_list() { return nb::steal<nb::list>(checked(PyList_New(0)).release()); }

// One crossing: the same variable gets the same counterpart throughout.
class Converter {
 public:
  // `texts` caches the Python string of each atom. While a huge term crosses, `poll` is called now
  // and then, if there is one, and may throw.
  Converter(prolog::Machine& m, std::vector<nb::object>& texts, void (*poll)(prolog::Machine&))
      : m_(m), texts_(texts), poll_(poll) {}

  nb::object to_python(prolog::Word term);
  prolog::Word from_python(nb::handle value);
  nb::object text(prolog::Word atom_or_functor);
  prolog::Word atom(nb::handle text);

  // The variables met so far, on both sides. The collector must be shown `variables`.
  std::vector<prolog::Word> variables;
  std::vector<nb::object> counterparts;

 private:
  nb::object leaf(prolog::Word term);
  nb::object build_small(prolog::Word term, int& fuel);
  nb::object build(prolog::Word term, bool shares);
  prolog::Word leaf(nb::handle value);
  prolog::Word build_small(nb::handle value, int& fuel);
  prolog::Word build(nb::handle value, bool shares);
  void step() {
    if (++steps_ % (1 << 13) == 0 && poll_) poll_(m_);
  }

  prolog::Machine& m_;
  std::vector<nb::object>& texts_;
  void (*poll_)(prolog::Machine&);
  size_t steps_ = 0;
  // Positions from 1 in the two vectors, by variable and by counterpart.
  prolog::WordMap<size_t> by_variable_, by_counterpart_;
};

}  // namespace ariane::bindings
