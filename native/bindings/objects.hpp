// Quick ways into the plain Python objects that a flat model is made of.
#pragma once

#include <nanobind/nanobind.h>

#include <span>

namespace nb = nanobind;

namespace ariane::bindings {

inline int64_t as_int(nb::handle number) {
  const int64_t value = PyLong_AsLongLong(number.ptr());
  if (value == -1 && PyErr_Occurred()) throw nb::python_error();
  return value;
}

// For a container of numbers, which the collector need never look at.
inline nb::object untracked(nb::object container) {
  if (!container) throw nb::python_error();
  PyObject_GC_UnTrack(container.ptr());
  return container;
}

// A list or a tuple of `size` items, where `item(i)` gives each in turn.
template <class Item>
nb::object untracked_list(size_t size, Item item) {
  const nb::object list = untracked(nb::steal(PyList_New(Py_ssize_t(size))));
  for (size_t i = 0; i < size; ++i) PyList_SET_ITEM(list.ptr(), i, item(i).release().ptr());
  return list;
}

template <class Item>
nb::object untracked_tuple(size_t size, Item item) {
  const nb::object tuple = untracked(nb::steal(PyTuple_New(Py_ssize_t(size))));
  for (size_t i = 0; i < size; ++i) PyTuple_SET_ITEM(tuple.ptr(), i, item(i).release().ptr());
  return tuple;
}

// The items of a list or a tuple, or of a copy of any other sequence.
class Items {
 public:
  explicit Items(nb::handle sequence)
      : held_(nb::steal(PySequence_Fast(sequence.ptr(), "expected a sequence"))) {
    if (!held_) throw nb::python_error();
  }
  size_t size() const { return size_t(PySequence_Fast_GET_SIZE(held_.ptr())); }
  nb::handle operator[](size_t i) const {
    if (i >= size()) throw nb::index_error("too few items");
    return PySequence_Fast_GET_ITEM(held_.ptr(), i);
  }

 private:
  nb::object held_;
};

// For loops that hold the GIL: looks at Ctrl-C and the budget's limits now and then, and throws.
class Pace {
 public:
  explicit Pace(nb::handle budget) : budget_(budget) {}

  void tick() {
    if (++ticks_ % kTicksBetweenChecks) return;
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
    budget_.attr("check")();
  }

 private:
  static constexpr uint32_t kTicksBetweenChecks = 1 << 14;

  nb::handle budget_;
  uint32_t ticks_ = 0;
};

}  // namespace ariane::bindings
