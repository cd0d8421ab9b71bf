// ariane._core.flatzinc: reads the items of a FlatZinc file into a flat model. What each constraint
// becomes is said in Python (ariane/cp/flatzinc/registry.py), by a template or by a function.
#include <nanobind/stl/string_view.h>

#include "bindings/flatzinc_values.hpp"
#include "bindings/submodule.hpp"

namespace ariane::bindings::fzn {
namespace {

using flatzinc::is_name;

enum class Step { kArgument, kNumber, kTerms, kDifference, kPair, kLiterals, kNegation, kPosition };
enum Strength { kValue, kBounds, kDomain, kAuto };
constexpr size_t kPhases = 4;

// A registry.Predicate.
struct Overload {
  struct Part {
    Step step;
    int first, second;
  };

  explicit Overload(nb::handle predicate)
      : post(predicate.attr("post")),
        kind(predicate.attr("kind")),
        phase(nb::cast<size_t>(predicate.attr("phase"))),
        graded(nb::cast<bool>(predicate.attr("graded"))),
        orders(nb::cast<bool>(predicate.attr("orders"))) {
    for (const nb::handle type : nb::object(predicate.attr("types"))) {
      types.push_back(Type::named(nb::cast<Text>(type)));
    }
    for (const nb::handle part : nb::object(predicate.attr("template"))) {
      parts.push_back({Step(as_int(part[0])), nb::cast<int>(part[1]), nb::cast<int>(part[2])});
    }
  }

  std::vector<Type> types;
  std::vector<Part> parts;
  nb::object post, kind;
  size_t phase;
  bool graded, orders;
};

// The annotations of an item that mean something to us.
struct Annotations {
  bool introduced = false, shown = false;
  size_t index_sets = 0;  // where output_array's argument stands
  Strength strength = kAuto;
};

nb::str decoded(Text text) {
  PyObject* made = PyUnicode_DecodeUTF8(text.data(), Py_ssize_t(text.size()), "replace");
  return made ? nb::steal<nb::str>(made) : throw nb::python_error();
}

class Parser {
 public:
  Parser(nb::str text, nb::handle model, nb::dict predicates, nb::handle budget)
      : text_(std::move(text)),
        budget_(nb::borrow(budget)),
        model_(nb::borrow(model)),
        predicates_(std::move(predicates)),
        in_(nb::cast<Text>(text_)),
        values_(in_, model, budget),
        decisions_(model.attr("decisions")),
        orderings_(model.attr("orderings")),
        unbounded_(nb::make_tuple(nb::make_tuple(-fd::kInfinity, fd::kInfinity))),
        boolean_(nb::make_tuple(nb::make_tuple(0, 1))) {}

  // Returns the solve item: its annotations, its sense and the place of its objective.
  nb::tuple read(nb::handle names) {
    for (names_ = names; origin = in_.place(), !in_.take_word("solve"); end_item()) {
      values_.pace.tick();
      if (in_.ended()) throw Mistake("unsolved");
      if (in_.take_word("constraint")) {
        constraint();
      } else if (!in_.take_word("predicate")) {
        declaration();
      } else if (!is_name(in_.word()) || !in_.take('(') || (in_.skip_to(")"), !in_.take(')'))) {
        refuse("predicate name(...);");
      }
    }
    return solve_item();
  }

  void check_the_end() {
    in_.move_to(origin = end_);
    if (!in_.ended()) throw Mistake("after", {}, in_.excerpt(origin));
  }

  nb::object value(Text type, size_t place) {
    in_.move_to(place);
    return values_.read(Type::named(type), ",]);");
  }

  nb::list posted(size_t phase) const { return posted_[phase % kPhases]; }
  nb::list calls(size_t phase) const { return calls_[phase % kPhases]; }

  size_t origin = 0, variables = 0, constraints = 0;
  nb::list shown;

 private:
  [[noreturn]] void refuse(Text wanted = "a declaration, a constraint or a solve item") {
    throw Mistake("item", wanted, in_.excerpt(origin));
  }

  void end_item() {
    if (in_.ended()) throw Mistake("unended", {}, in_.excerpt(origin));
    if (!in_.take(';')) throw Mistake("misplaced", "';'", in_.excerpt(in_.place()));
  }

  Annotations annotations() {
    Annotations annotated;
    while (in_.take_twice(':')) {
      Text name;
      size_t terms = 0, first_argument = 0;
      const auto open = [&](Text word, size_t place) {
        values_.pace.tick();
        if (++terms == 1) name = word;
        if (terms == 2) first_argument = place;
      };
      flatzinc::scan_annotation(in_, open, [] {});
      annotated.introduced |= name == "var_is_introduced" || name == "is_defined_var";
      annotated.shown |= name == "output_var" || name == "output_array";
      if (name == "output_array") annotated.index_sets = first_argument;
      if (name.ends_with("_propagation")) name.remove_suffix(Text("_propagation").size());
      if (name == "domain") annotated.strength = kDomain;
      if (name.starts_with("bounds")) annotated.strength = kBounds;
      if (name == "value") annotated.strength = kValue;
    }
    return annotated;
  }

  // Sets the type's base, and returns its domain if it has one.
  nb::object read_type(Type& type) {
    const size_t start = in_.place();
    const Text word = in_.word();
    if (word == "int") return {};
    if (word == "bool") return type.base = Type::kBool, boolean_;
    if (word == "set" || word == "float" || flatzinc::is_float(word)) {
      type.base = word == "set" ? Type::kSet : Type::kFloat;
      return in_.skip_to(":"), nb::object();
    }
    in_.move_to(start);
    const nb::object domain = values_.read_set();
    if (!domain) refuse();
    return domain;
  }

  void declaration() {
    Type type;
    nb::object index;
    if ((type.array = in_.take_word("array"))) {
      if (!in_.take('[')) refuse();
      index = values_.read({Type::kSet}, "]");
      if (!in_.take(']') || !in_.take_word("of")) refuse();
    }
    type.variable = in_.take_word("var");
    const nb::object domain = read_type(type);
    const Text name = in_.take(':') ? in_.word() : Text();
    if (!is_name(name)) refuse();
    const Annotations annotated = annotations();
    if (type.variable && type.base == Type::kFloat) throw Mistake("float variable", name);
    if (type.variable && type.base == Type::kSet) throw Mistake("set variable", name);
    nb::object value;
    if (!in_.take('=')) {
      if (type.array || !type.variable) throw Mistake("valueless", name);
      value = new_variable(name, domain, annotated);
    } else if (type.base == Type::kFloat) {
      return in_.skip_to({}), values_.declare(name, type, nb::none());
    } else {
      value = values_.read(type, ";");
      if (type.array) check_index(name, Items(index), nb::len(value));
      if (type.variable && type.base == Type::kInt && domain) restrict(value, type, domain);
    }
    values_.declare(name, type, value);
    if (!type.variable || !annotated.shown) return;
    const size_t resume = in_.place();
    const nb::object ranges =
        annotated.index_sets ? this->value("set[]", annotated.index_sets) : nb::none();
    in_.move_to(resume);
    shown.append(nb::make_tuple(name, value, type.base == Type::kBool, ranges, origin));
  }

  static void check_index(Text name, const Items& index, size_t length) {
    const bool fits =
        index.size() == 1 && as_int(index[0][0]) == 1 && as_int(index[0][1]) == fd::Int(length);
    if (length ? !fits : index.size() > 0) throw Mistake("index", name, std::to_string(length));
  }

  nb::object new_variable(Text name, const nb::object& domain, const Annotations& annotated) {
    const bool empty = domain && !nb::len(domain);
    const nb::object x = values_.variable(empty ? boolean_ : domain ? domain : unbounded_);
    if (empty) restrict(x, {}, domain);
    if (!domain) model_.attr("unbounded")[x] = name;
    if (!annotated.introduced) decisions_.append(x);
    if (!names_.is_none()) names_[x] = name;
    ++variables;
    return x;
  }

  void restrict(nb::handle value, Type type, nb::handle domain) {
    nb::list first = model_.attr("constraints");
    for (const nb::handle x : type.array ? nb::borrow(value) : nb::make_tuple(value)) {
      values_.pace.tick();
      first.append(nb::make_tuple("member", nb::make_tuple(x, domain), nb::none(), origin));
    }
  }

  // The overload that takes as many arguments as stand here.
  const Overload& look_up(Text name) {
    std::vector<Overload>& overloads = overloads_[name];
    if (overloads.empty()) {
      if (!predicates_.contains(decoded(name))) throw Mistake("unknown", name);
      for (const nb::handle known : nb::object(predicates_[decoded(name)])) {
        overloads.emplace_back(known);
      }
    }
    if (overloads.size() == 1) return overloads[0];
    const size_t start = in_.place();
    size_t count = 1;
    while (in_.skip_to(",)"), in_.take(',')) ++count;
    in_.move_to(start);
    const auto fits = [&](const Overload& overload) { return overload.types.size() == count; };
    return *std::find_if(overloads.begin(), overloads.end() - 1, fits);
  }

  void constraint() {
    const size_t start = in_.place();
    const Text name = in_.word();
    if (!is_name(name) || !in_.take('(')) refuse("constraint name(...);");
    const Overload& overload = look_up(name);
    arguments_.clear();
    for (const Type type : overload.types) {
      arguments_.push_back(values_.read(type, ",)"));
      if (!in_.take(arguments_.size() < overload.types.size() ? ',' : ')')) {
        throw Mistake("arguments", name, in_.excerpt(start));
      }
    }
    const Strength strength = annotations().strength;
    ++constraints;
    nb::list& posted = posted_[overload.phase];
    if (overload.orders) orderings_.append(arguments_.back());
    if (!overload.parts.empty() && !(overload.graded && strength == kDomain)) {
      const nb::object filled =
          untracked_tuple(overload.parts.size(), [&](size_t i) { return fill(overload.parts[i]); });
      posted.append(untracked(nb::make_tuple(overload.kind, filled, nb::none(), origin)));
      return;
    }
    if (overload.graded) arguments_.push_back(nb::int_(int(strength)));
    const nb::object given =
        untracked_tuple(arguments_.size(), [&](size_t i) { return arguments_[i]; });
    calls_[overload.phase].append(nb::make_tuple(posted.size(), overload.post, given, origin));
  }

  nb::object fill(Overload::Part part) {
    if (part.step == Step::kNumber) return nb::int_(part.first);
    const auto argument = [&](int i) { return i < 0 ? nb::tuple() : arguments_.at(size_t(i)); };
    const nb::object first = argument(part.first), second = argument(part.second);
    switch (part.step) {
      case Step::kTerms:
        return terms(Items(first), Items(second));
      case Step::kDifference:
        return untracked_list(
            4, [&](size_t i) { return i % 2 ? (i == 1 ? first : second) : nb::int_(i ? -1 : 1); });
      case Step::kPair:
        return untracked_list(2, [&](size_t i) { return i ? second : first; });
      case Step::kLiterals: {
        const Items plain(first), negated(second);
        return untracked_list(plain.size() + negated.size(), [&](size_t i) {
          return i < plain.size() ? nb::borrow(plain[i])
                                  : values_.negation(negated[i - plain.size()]);
        });
      }
      case Step::kNegation:
        return values_.negation(first);
      case Step::kPosition:
        return values_.predecessor(first);
      default:
        return first;
    }
  }

  static nb::object terms(const Items& coefficients, const Items& xs) {
    if (coefficients.size() != xs.size()) {
      throw Mistake("lengths", std::to_string(coefficients.size()), std::to_string(xs.size()));
    }
    fd::Wide weight = 0;
    for (size_t i = 0; i < xs.size(); ++i) weight += fd::magnitude(as_int(coefficients[i]));
    if (weight > fd::kLargest) throw Mistake("coefficients");
    return untracked_list(2 * xs.size(),
                          [&](size_t i) { return nb::borrow((i % 2 ? xs : coefficients)[i / 2]); });
  }

  nb::tuple solve_item() {
    std::vector<nb::list> unclosed(1);
    const auto open = [&](Text word, size_t place) {
      values_.pace.tick();
      const nb::list parts;
      unclosed.back().append(nb::make_tuple(decoded(word), parts, place));
      unclosed.push_back(parts);
    };
    while (in_.take_twice(':')) flatzinc::scan_annotation(in_, open, [&] { unclosed.pop_back(); });
    const Text goal = in_.word();
    const int sense = goal == "minimize" ? 1 : goal == "maximize" ? -1 : 0;
    if (!sense && goal != "satisfy") throw Mistake("goal");
    const size_t objective = in_.place();
    if (sense) in_.word();
    end_item();
    end_ = in_.place();
    return nb::make_tuple(unclosed[0], sense, objective);
  }

  nb::str text_;
  nb::object budget_, model_;
  nb::dict predicates_;
  nb::handle names_;
  size_t end_ = 0;
  flatzinc::Scanner in_;
  Values values_;
  nb::list decisions_, orderings_, posted_[kPhases], calls_[kPhases];
  nb::object unbounded_, boolean_;
  std::unordered_map<Text, std::vector<Overload>> overloads_;
  std::vector<nb::object> arguments_;
};

const Submodule submodule("flatzinc", [](nb::module_& m) {
  static PyObject* const mistake =
      PyErr_NewException("ariane._core.flatzinc.Mistake", nullptr, nullptr);
  m.attr("Mistake") = nb::handle(mistake);
  nb::register_exception_translator([](const std::exception_ptr& thrown, void*) {
    try {
      std::rethrow_exception(thrown);
    } catch (const Mistake& found) {
      const nb::tuple parts =
          nb::make_tuple(decoded(found.code), decoded(found.subject), decoded(found.found));
      PyErr_SetObject(mistake, parts.ptr());
    }
  });
  nb::class_<Parser>(m, "Parser")
      .def(nb::init<nb::str, nb::handle, nb::dict, nb::handle>())
      .def("read", &Parser::read, nb::arg().none())
      .def("check_the_end", &Parser::check_the_end)
      .def("value", &Parser::value)
      .def("posted", &Parser::posted)
      .def("calls", &Parser::calls)
      .def_ro("origin", &Parser::origin)
      .def_ro("variables", &Parser::variables)
      .def_ro("constraints", &Parser::constraints)
      .def_ro("shown", &Parser::shown);
});

}  // namespace
}  // namespace ariane::bindings::fzn
