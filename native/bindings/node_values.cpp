// ariane._core.nodes: the values of many expressions at once, for the check of a solution. Sums,
// comparisons and logic on small numbers are worked out here, and all the rest in Python.
#include <optional>
#include <unordered_map>
#include <vector>

#include "bindings/nodes.hpp"
#include "bindings/objects.hpp"
#include "fd/numbers.hpp"

namespace ariane::bindings {
namespace {

using fd::Int;

// A number within ±kLargest, unless `other` holds a larger one, or None for what is undefined.
struct Value {
  Int number = 0;
  nb::object other = {};

  static Value of(nb::handle object) {
    int overflow = !PyLong_Check(object.ptr());
    const Int number = overflow ? 0 : PyLong_AsLongLongAndOverflow(object.ptr(), &overflow);
    if (overflow || fd::magnitude(fd::Wide{number}) > fd::kLargest) return {0, nb::borrow(object)};
    return {number};
  }
  nb::object boxed() const { return other ? other : nb::int_(number); }
};

enum Op { kAdd, kSub, kMul, kEq, kNe, kLt, kLe, kGt, kGe, kImplies, kNeg, kNot, kAnd, kOr, kVar };
constexpr const char* kNames[] = {"add", "sub",     "mul", "eq",  "ne",  "lt", "le", "gt",
                                  "ge",  "implies", "neg", "not", "and", "or", "var"};
PyObject* interned[std::size(kNames)];  // they live as long as the process

std::optional<fd::Wide> quick(PyObject* name, std::span<const Value> args) {
  if (std::ranges::any_of(args, [](const Value& arg) { return bool(arg.other); })) return {};
  const fd::Wide x = args.empty() ? 0 : args.front().number;
  const fd::Wide y = args.empty() ? 0 : args.back().number;
  // clang-format off
  switch (std::ranges::find(interned, name) - interned) {
    case kAdd: return x + y;
    case kSub: return x - y;
    case kMul: return x * y;
    case kEq: return x == y;
    case kNe: return x != y;
    case kLt: return x < y;
    case kLe: case kImplies: return x <= y;
    case kGt: return x > y;
    case kGe: return x >= y;
    case kNeg: return -x;
    case kNot: return x == 0;
    case kAnd: return std::ranges::all_of(args, &Value::number);
    case kOr: return std::ranges::any_of(args, &Value::number);
    default: return {};
  }
  // clang-format on
}

class Evaluation {
 public:
  Evaluation(nb::handle values, nb::handle apply, nb::handle budget)
      : values_(values), apply_(apply), pace_(budget) {}

  Value operator()(PyObject* root) {
    for (visit(root); !path_.empty();) {
      pace_.tick();
      const auto [object, first] = path_.back();
      const Node* node = reinterpret_cast<const Node*>(object);
      if (const size_t done = stack_.size() - first; done < size_t(PyTuple_GET_SIZE(node->args))) {
        visit(PyTuple_GET_ITEM(node->args, done));
        continue;
      }
      const Value value = applied(object, std::span(stack_).subspan(first));
      stack_.resize(first);
      stack_.push_back(value);
      path_.pop_back();
      if (is_shared(object)) known_.emplace(object, value);
    }
    const Value value = stack_.back();
    stack_.clear();
    return value;
  }

 private:
  bool is_shared(PyObject* node) const { return !path_.empty() && Py_REFCNT(node) > 1; }

  void visit(PyObject* object) {
    if (PyLong_Check(object)) return stack_.push_back(Value::of(object));
    const Node* node = checked_node(object);
    if (node->op == interned[kVar]) return stack_.push_back(Value::of(values_[as_int(node->data)]));
    if (const auto found = is_shared(object) ? known_.find(object) : known_.end();
        found != known_.end()) {
      return stack_.push_back(found->second);
    }
    path_.emplace_back(object, stack_.size());
  }

  Value applied(PyObject* node, std::span<const Value> args) const {
    const auto result = quick(reinterpret_cast<const Node*>(node)->op, args);
    if (result && fd::magnitude(*result) <= fd::kLargest) return {Int(*result)};
    const nb::object given = untracked_list(args.size(), [&](size_t i) { return args[i].boxed(); });
    return Value::of(apply_(nb::handle(node), given));
  }

  Items values_;
  nb::handle apply_;
  Pace pace_;
  std::vector<std::pair<PyObject*, size_t>> path_;  // each with where its arguments start
  std::vector<Value> stack_;
  std::unordered_map<PyObject*, Value> known_;
};

nb::object values_of(nb::handle roots, nb::handle values, nb::handle apply, nb::handle budget) {
  const Items nodes(roots);
  Evaluation evaluate(values, apply, budget);
  return untracked_list(nodes.size(), [&](size_t i) { return evaluate(nodes[i].ptr()).boxed(); });
}

}  // namespace

void define_node_values(nb::module_& m) {
  std::ranges::transform(kNames, interned, PyUnicode_InternFromString);
  m.def("values_of", values_of);
}

}  // namespace ariane::bindings
