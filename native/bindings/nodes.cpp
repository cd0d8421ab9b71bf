// ariane._core.nodes: the storage of ariane.cp's expressions, and the two loops that large models
// spend their time in: applying + - * and comparisons, and flattening the sums that result.
// Whatever is not the plain case goes back to Python.
#include "bindings/nodes.hpp"

#include <structmember.h>

#include <vector>

#include "bindings/objects.hpp"
#include "bindings/submodule.hpp"
#include "fd/constraints.hpp"

namespace ariane::bindings {
namespace {

Node* as_node(PyObject* object) { return reinterpret_cast<Node*>(object); }

// These live as long as the process.
PyTypeObject *number_type, *term_type, *constraint_type;
PyObject *op_var, *op_add, *op_sub, *op_mul, *op_neg, *op_compare[6], *kind_linear;
PyObject *hash_observer, *name_key, *package;

int init(PyObject* self, PyObject* arguments, PyObject*) {
  PyObject *op, *args, *owner, *data = Py_None;
  if (!PyArg_ParseTuple(arguments, "UO!O|O", &op, &PyTuple_Type, &args, &owner, &data)) return -1;
  Py_INCREF(op);
  PyUnicode_InternInPlace(&op);
  Node* node = as_node(self);
  Py_XSETREF(node->op, op);
  Py_XSETREF(node->args, Py_NewRef(args));
  Py_XSETREF(node->owner, Py_NewRef(owner));
  Py_XSETREF(node->data, Py_NewRef(data));
  return 0;
}

int traverse(PyObject* self, visitproc visit, void* arg) {
  const Node* node = as_node(self);
  for (PyObject* part : {node->args, node->owner, node->data}) Py_VISIT(part);
  Py_VISIT(Py_TYPE(self));
  return 0;
}

void dealloc(PyObject* self) {
  PyTypeObject* type = Py_TYPE(self);
  PyObject_GC_UnTrack(self);
  const Node* node = as_node(self);
  for (PyObject* part : {node->op, node->args, node->owner, node->data}) Py_XDECREF(part);
  type->tp_free(self);
  Py_DECREF(type);
}

bool is_called_by_a_user() {
  PyObject* globals = PyEval_GetGlobals();
  if (!globals) return false;
  PyObject* name = PyDict_GetItem(globals, name_key);
  return !name || !PyUnicode_Check(name) ||
         PyUnicode_Tailmatch(name, package, 0, PY_SSIZE_T_MAX, -1) != 1;
}

// By identity. cp/membership.py says why users' hashes are observed.
Py_hash_t hash(PyObject* self) {
  if (hash_observer && is_called_by_a_user()) {
    PyObject* none = PyObject_CallOneArg(hash_observer, self);
    if (!none) return -1;
    Py_DECREF(none);
  }
  return PyBaseObject_Type.tp_hash(self);
}

bool is_number(PyObject* object) { return PyObject_TypeCheck(object, number_type); }

// Whether no user's function can be reached from it, and so no cycle of references.
bool is_plain(PyObject* object) {
  return !PyObject_GC_IsTracked(object) || as_node(object)->op == op_var;
}

PyObject* apply(PyTypeObject* type, PyObject* op, PyObject* left, PyObject* right) {
  PyObject* self = is_number(left) ? left : right;
  PyObject* other = self == left ? right : left;
  PyObject* owner = as_node(self)->owner;
  if (!owner ||
      !(PyLong_CheckExact(other) || (is_number(other) && as_node(other)->owner == owner))) {
    return PyObject_CallMethod(self, "_apply", "OOO", op, left, right);
  }
  PyObject* args = PyTuple_Pack(2, left, right);
  PyObject* result = args ? type->tp_alloc(type, 0) : nullptr;
  if (!result) return Py_XDECREF(args), nullptr;
  *as_node(result) = {*result, Py_NewRef(op), args, Py_NewRef(owner), Py_NewRef(Py_None)};
  if (is_plain(left) && is_plain(right)) {  // spares the collector most of a model
    PyObject_GC_UnTrack(args);
    PyObject_GC_UnTrack(result);
  }
  return result;
}

template <PyObject*& op>
PyObject* arithmetic(PyObject* left, PyObject* right) {
  return apply(term_type, op, left, right);
}

PyObject* compare(PyObject* left, PyObject* right, int relation) {
  return apply(constraint_type, op_compare[relation], left, right);
}

// Calls `leaf(coefficient, node)` for each term of sign * (left - right), and returns its constant.
// Gives up if `leaf` says so, if a number outgrows 64 bits, or if the walk is so long that it may
// be going over shared nodes again.
template <class Leaf>
std::optional<fd::Int> walk(PyObject* left, PyObject* right, int sign, Leaf leaf) {
  constexpr int kMostSteps = 200'000;
  std::vector<std::pair<fd::Wide, PyObject*>> pending;
  pending.reserve(16);
  pending.assign({{-sign, right}, {sign, left}});
  fd::Wide constant = 0;
  for (int steps = 0; !pending.empty(); ++steps) {
    const auto [factor, item] = pending.back();
    pending.pop_back();
    if (steps > kMostSteps || fd::magnitude(factor) > fd::kLargest) return {};
    fd::Int number;
    if (PyLong_Check(item)) {
      if (!nb::try_cast(nb::handle(item), number)) return {};
      if (fd::magnitude(constant += factor * number) > fd::kLargest) return {};
      continue;
    }
    const Node* node = checked_node(item);
    const auto arg = [&](int i) { return PyTuple_GET_ITEM(node->args, i); };
    if (node->op == op_add || node->op == op_sub) {
      pending.emplace_back(node->op == op_add ? factor : -factor, arg(1));
      pending.emplace_back(factor, arg(0));
    } else if (node->op == op_neg) {
      pending.emplace_back(-factor, arg(0));
    } else if (node->op == op_mul && (PyLong_Check(arg(0)) || PyLong_Check(arg(1)))) {
      const int side = !PyLong_Check(arg(0));
      if (!nb::try_cast(nb::handle(arg(side)), number)) return {};
      pending.emplace_back(factor * number, arg(!side));
    } else if (!leaf(fd::Int(factor), item)) {
      return {};
    }
  }
  return fd::Int(constant);
}

nb::object flatten(nb::handle left, nb::handle right, int sign, nb::handle handle_of) {
  nb::list terms;
  const auto constant = walk(left.ptr(), right.ptr(), sign, [&](fd::Int factor, PyObject* leaf) {
    const Node* node = as_node(leaf);
    terms.append(factor);
    terms.append(node->op == op_var ? nb::borrow(node->data) : handle_of(nb::handle(leaf)));
    return true;
  });
  return constant ? nb::object(nb::make_tuple(terms, *constant)) : nb::none();
}

// Appends flat constraints to `posted` from `place` on, each with its place as its origin, for as
// long as they compare sums of variables, but only for a moment. Those on one variable also go to
// `unary`. Returns the place that it reached.
size_t post_sums(const nb::list& constraints, size_t place, nb::list posted, nb::list unary) {
  constexpr size_t kMostTerms = 20'000;
  std::vector<std::pair<fd::Int, PyObject*>> found;
  for (size_t work = 0; place < constraints.size() && work < kMostTerms; ++place) {
    const Node* node = checked_node(constraints[place].ptr());
    const auto comparison = std::find(op_compare, op_compare + 6, node->op) - op_compare;
    if (comparison == 6) break;
    found.clear();
    fd::Wide weight = 0;
    const auto constant = walk(PyTuple_GET_ITEM(node->args, 0), PyTuple_GET_ITEM(node->args, 1),
                               comparison >= Py_GT ? -1 : 1, [&](fd::Int factor, PyObject* leaf) {
                                 found.emplace_back(factor, as_node(leaf)->data);
                                 weight += fd::magnitude(factor);
                                 return as_node(leaf)->op == op_var;
                               });
    if (!constant || weight > fd::kLargest) break;
    work += found.size() + 1;
    const nb::object terms = untracked_list(2 * found.size(), [&](size_t i) {
      return i % 2 ? nb::borrow(found[i / 2].second) : nb::object(nb::int_(found[i / 2].first));
    });
    const auto relation = comparison == Py_EQ   ? fd::Relation::kEqual
                          : comparison == Py_NE ? fd::Relation::kNotEqual
                                                : fd::Relation::kAtMost;
    const nb::object arguments = untracked(nb::make_tuple(
        terms, int(relation), -*constant - (comparison == Py_LT || comparison == Py_GT)));
    posted.append(untracked(nb::make_tuple(nb::handle(kind_linear), arguments, nb::none(), place)));
    if (found.size() == 1) unary.append(arguments);
  }
  return place;
}

template <class Function>
PyType_Slot slot(int id, Function function) {
  return {id, reinterpret_cast<void*>(function)};
}

nb::object make_type(const char* name, std::vector<PyType_Slot> slots, PyObject* base) {
  slots.insert(slots.end(), {slot(Py_tp_traverse, traverse), slot(Py_tp_dealloc, dealloc), {}});
  constexpr unsigned kFlags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE | Py_TPFLAGS_HAVE_GC;
  PyType_Spec spec{name, sizeof(Node), 0, kFlags, slots.data()};
  PyObject* type = PyType_FromSpecWithBases(&spec, base);
  if (!type) throw nb::python_error();
  return nb::borrow(type);
}

const Submodule submodule("nodes", [](nb::module_& m) {
  const auto intern = PyUnicode_InternFromString;
  op_var = intern("var"), op_neg = intern("neg");
  op_add = intern("add"), op_sub = intern("sub"), op_mul = intern("mul");
  name_key = intern("__name__"), package = intern("ariane.");
  kind_linear = intern("linear");
  int relation = Py_LT;
  for (const char* op : {"lt", "le", "eq", "ne", "gt", "ge"}) op_compare[relation++] = intern(op);

  static PyMemberDef members[] = {{"_op", T_OBJECT, offsetof(Node, op), READONLY, nullptr},
                                  {"_args", T_OBJECT, offsetof(Node, args), READONLY, nullptr},
                                  {"_owner", T_OBJECT, offsetof(Node, owner), READONLY, nullptr},
                                  {"_data", T_OBJECT, offsetof(Node, data), READONLY, nullptr},
                                  {}};
  const nb::object node = make_type("ariane._core.nodes.Node",
                                    {slot(Py_tp_new, PyType_GenericNew),
                                     slot(Py_tp_init, init),
                                     slot(Py_tp_hash, hash),
                                     {Py_tp_members, members}},
                                    nullptr);
  const nb::object number =
      make_type("ariane._core.nodes.Number",
                {slot(Py_nb_add, arithmetic<op_add>), slot(Py_nb_subtract, arithmetic<op_sub>),
                 slot(Py_nb_multiply, arithmetic<op_mul>), slot(Py_tp_richcompare, compare),
                 slot(Py_tp_hash, hash)},
                node.ptr());
  number_type = reinterpret_cast<PyTypeObject*>(number.ptr());
  m.attr("Node") = node;
  m.attr("Number") = number;
  m.def("set_result_types", [](nb::type_object term, nb::type_object constraint) {
    term_type = reinterpret_cast<PyTypeObject*>(term.release().ptr());
    constraint_type = reinterpret_cast<PyTypeObject*>(constraint.release().ptr());
  });
  m.def("observe_hashes", [](nb::callable observer) { hash_observer = observer.release().ptr(); });
  m.def("flatten", flatten);
  m.def("post_sums", post_sums);
  define_node_values(m);
});

}  // namespace

const Node* checked_node(PyObject* object) {
  if (!PyObject_TypeCheck(object, number_type->tp_base)) throw nb::type_error("not a node");
  return as_node(object);
}

}  // namespace ariane::bindings
