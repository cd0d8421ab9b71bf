// Reads the constraints of a FlatModel.
#pragma once

#include <nanobind/nanobind.h>

#include "flat/model.hpp"

namespace nb = nanobind;

namespace ariane::bindings {

// Needs the GIL. The caller keeps the list, and so its predicates, alive.
void read_constraints(const nb::list& constraints, flat::Constraints& into, nb::handle budget);

}  // namespace ariane::bindings
