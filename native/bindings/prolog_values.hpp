// Terms as Python values (ariane.prolog.terms), and back. Nothing here recurses.
#pragma once

#include <nanobind/nanobind.h>

#include "prolog/machine.hpp"

namespace nb = nanobind;

namespace ariane::bindings {

// One crossing: the same variable gets the same counterpart throughout.
class Converter {
 public:
  // `texts` caches the Python string of each atom.
  Converter(prolog::Machine& m, std::vector<nb::object>& texts) : m_(m), texts_(texts) {}

  nb::object to_python(prolog::Word term);
  prolog::Word from_python(nb::handle value);
  nb::object text(prolog::Word atom_or_functor);
  prolog::Word atom(nb::handle text);

  // The variables met so far, on both sides. The collector must be shown `variables`.
  std::vector<prolog::Word> variables;
  std::vector<nb::object> counterparts;

 private:
  nb::object leaf(prolog::Word term);
  nb::object build(prolog::Word term, bool shares);
  prolog::Word leaf(nb::handle value);
  prolog::Word build(nb::handle value, bool shares);

  prolog::Machine& m_;
  std::vector<nb::object>& texts_;
  // Positions from 1 in the two vectors, by variable and by counterpart.
  prolog::WordMap<size_t> by_variable_, by_counterpart_;
};

nb::object integer_to_python(prolog::Word integer);

}  // namespace ariane::bindings
