// The layout of an expression's node, for the loops that walk over many.
#pragma once

#include <nanobind/nanobind.h>

namespace nb = nanobind;

namespace ariane::bindings {

struct Node {
  PyObject head;
  PyObject *op, *args, *owner, *data;  // `op` is interned
};

// Throws unless the object is a node.
const Node* checked_node(PyObject* object);

void define_node_values(nb::module_& m);

}  // namespace ariane::bindings
