#include "prolog/compiler/analysis.hpp"

#include "prolog/arithmetic.hpp"

namespace ariane::prolog {

namespace {

constexpr size_t kMostInlineArguments = 4;

constexpr std::pair<std::string_view, unsigned> kTypeTests[] = {
    {"var", type::kVariable},
    {"nonvar", type::kAny & ~type::kVariable},
    {"attvar", 1 << kAttVar},
    {"atom", type::kSymbol},
    {"integer", type::kInteger},
    {"float", type::kReal},
    {"rational", type::kInteger | type::kFraction},
    {"number", type::kInteger | type::kFraction | type::kReal},
    {"string", type::kText},
    {"atomic", type::kAny & ~type::kVariable & ~type::kCompound},
    {"compound", type::kCompound},
    {"callable", type::kCompound | type::kSymbol},
};

constexpr std::pair<std::string_view, Op> kEqualityTests[] = {
    {"==", Op::identical}, {"\\==", Op::not_identical}, {"\\=", Op::differ}};

// In the order of `Evaluator`, from kIsLess.
constexpr std::string_view kConstraints[] = {"#<", "#=<", "#=", "#\\=", "#>=", "#>"};

Goal leaf(Goal::Kind kind, Word term = atom::kTrue, unsigned detail = 0) {
  Goal made;
  made.kind = kind, made.term = term, made.detail = detail;
  return made;
}

bool has_cut(const Goal& goal) {
  return goal.kind == Goal::kCut || std::ranges::any_of(goal.parts, has_cut);
}

bool is_goal(Word term) {
  if (!is_struct(term) || !is_control(*cells(term))) return is_callable(term) || is_numbered(term);
  return is_goal(argument(term, 0)) && (arity_of(term) == 1 || is_goal(argument(term, 1)));
}

}  // namespace

Analysis::Analysis(Machine& m, const Clause& clause) : m_(m) {
  const Word term = instantiate(m, clause.term);
  each_variable(term,
                [this](Word variable) { return marks_.mark(variable, variable_count++), true; });
  scratch_variable = variable_count++;
  head = clause.is_rule ? argument(term, 0) : term;
  largest_arity = arity_of(head);
  if (clause.is_rule) body = conjunction(argument(term, 1), &m.database.module(clause.module));
  bool after_call = false;
  summarise(body, after_call);
}

Goal Analysis::join(Goal::Kind kind, Goal first, Goal second, Goal third) {
  Goal made = leaf(kind);
  made.parts.push_back(std::move(first));
  made.parts.push_back(std::move(second));
  if (kind == Goal::kIf || kind == Goal::kSoftIf) made.parts.push_back(std::move(third));
  return made;
}

Goal Analysis::negation(Goal inner) { return join(Goal::kIf, std::move(inner), leaf(Goal::kFail)); }

Goal Analysis::conjunction(Word term, Module* module) {
  Goal all;
  for (; has_functor(term, atom::kComma, 2); term = argument(term, 1)) {
    all.parts.push_back(goal(with_inline_check(argument(term, 0)), module));
  }
  if (term != atom::kTrue || !all.parts.empty()) all.parts.push_back(goal(term, module));
  return all;
}

// A cut in a condition is local to it.
Goal Analysis::condition(Word term, Module* module) {
  Goal inner = goal(term, module);
  return has_cut(inner) ? call(m_.make(atom::kCall, {term}), module, nullptr) : inner;
}

Goal Analysis::goal(Word term, Module* module) {
  while (has_functor(term, atom::kColon, 2) && is_atom(argument(term, 0))) {
    module = &m_.database.module(argument(term, 0));
    term = argument(term, 1);
  }
  if (!is_callable(term) || has_functor(term, atom::kColon, 2)) {
    return call(m_.make(atom::kCall, {term}), module, nullptr);
  }
  Word otherwise = atom::kFail;
  switch (functor_of(term)) {
    case make_functor(atom::kTrue, 0):
      return {};
    case make_functor(atom::kFail, 0):
    case make_functor(atom::kFalse, 0):
      return leaf(Goal::kFail);
    case make_functor(atom::kCut, 0):
      return leaf(Goal::kCut);
    case make_functor(atom::kInternal, 0):
      return check_of_rest(module);
    case make_functor(atom::kComma, 2):
      return conjunction(term, module);
    case make_functor(atom::kNot, 1):
      return negation(condition(argument(term, 0), module));
    case make_functor(atom::kSemicolon, 2):
    case make_functor(atom::kBar, 2):
      otherwise = argument(term, 1);
      term = argument(term, 0);
      if (!has_functor(term, atom::kArrow, 2) && !has_functor(term, atom::kSoftArrow, 2)) {
        return join(Goal::kOr, goal(term, module), goal(otherwise, module));
      }
      [[fallthrough]];
    case make_functor(atom::kArrow, 2):
    case make_functor(atom::kSoftArrow, 2):
      return join(has_functor(term, atom::kArrow, 2) ? Goal::kIf : Goal::kSoftIf,
                  condition(argument(term, 0), module), goal(argument(term, 1), module),
                  goal(otherwise, module));
    default:
      return simple(term, module);
  }
}

// $/1 with its goal in place, which is quicker where it is not the last call.
Word Analysis::with_inline_check(Word term) {
  if (!has_functor(term, atom::kInternal, 1) || !is_callable(argument(term, 0)) ||
      !is_goal(argument(term, 0)) || is_control(functor_of(argument(term, 0)))) {
    return term;
  }
  const Word inner = argument(term, 0);
  const Word before = numbered(variable_count++);
  const Word after = numbered(variable_count++);
  const auto both = [this](Word name, Word a, Word b) { return m_.make(name, {a, b}); };
  const auto report = [&](const char* outcome) {
    return m_.make("$determinism_error", {inner, atom::kGoal, m_.intern(outcome)});
  };
  const Word is_det = both(atom::kArrow, m_.make("==", {before, after}), atom::kTrue);
  const Word check = both(atom::kComma, m_.make("$choice", {after}),
                          both(atom::kSemicolon, is_det, report("nondet")));
  return both(atom::kComma, m_.make("$choice", {before}),
              both(atom::kSemicolon, both(atom::kSoftArrow, inner, check), report("fail")));
}

// $/0. The `true` at its end keeps the clause's frame for the check to move.
Goal Analysis::check_of_rest(Module* module) {
  Predicate& subject = m_.database.entry(*module, functor_of(head));
  subject.is_lasting = true;
  const Word check = m_.make("$check_rest", {hide(&subject)});
  return join(Goal::kAnd, leaf(Goal::kCut), join(Goal::kAnd, call(check, module, nullptr), {}));
}

Goal Analysis::call(Word term, Module* module, Predicate* predicate) {
  Goal made = leaf(Goal::kCall, term);
  made.module = module;
  made.predicate =
      predicate ? predicate : &m_.database.entry(*m_.database.system, functor_of(term));
  made.predicate->is_lasting = true;
  largest_arity = std::max(largest_arity, arity_of(term));
  return made;
}

Goal Analysis::simple(Word term, Module* module) {
  Predicate& entry = m_.database.entry(*module, functor_of(term));
  Predicate* predicate = m_.database.resolve(entry);
  if (predicate && predicate->arity == 2 && predicate->module->is_library &&
      m_.atoms.text(predicate->module->name) == "clpfd") {
    return with_shortcut(call(term, module, predicate));
  }
  if (!predicate || predicate->module != m_.database.system) {
    return call(term, module, predicate ? predicate : &entry);
  }
  const std::string_view name = m_.atoms.text(predicate->functor);
  if (predicate->arity == 1) {
    if (name == "$choice") return leaf(Goal::kChoice, term);
    for (const auto& [test, mask] : kTypeTests) {
      if (name == test) return leaf(Goal::kType, term, mask);
    }
    if (const Word inner = argument(term, 0); is_callable(inner) && is_goal(inner)) {
      if (name == "not") return negation(condition(inner, module));
      if (name == "once") return join(Goal::kIf, condition(inner, module), {}, leaf(Goal::kFail));
      if (name == "ignore") return join(Goal::kIf, condition(inner, module), {});
    }
  } else if (predicate->arity == 2) {
    const Word left = argument(term, 0), right = argument(term, 1);
    if (name == "=" && !m_.occurs_check) return leaf(Goal::kUnify, term);
    for (const auto& [test, op] : kEqualityTests) {
      if (name == test) return leaf(Goal::kEquality, term, static_cast<unsigned>(op));
    }
    for (unsigned i = kIs; i <= kIsGreater; ++i) {
      if (name == kEvaluatorNames[i]) return leaf(i == kIs ? Goal::kIs : Goal::kCompare, term, i);
    }
    if (name == "forall" && is_goal(left) && is_goal(right)) {
      return negation(
          join(Goal::kAnd, condition(left, module), negation(condition(right, module))));
    }
  }
  if (predicate->kind == Builtin::kCalled || predicate->arity > kMostInlineArguments ||
      !predicate->meta.empty()) {
    return call(term, module, predicate);
  }
  const Op op = name == "arg"                                ? Op::arg
                : name == "functor" && predicate->arity == 3 ? Op::functor
                                                             : Op::builtin;
  Goal made =
      leaf(name == "compare" ? Goal::kOrder : Goal::kBuiltin, term, static_cast<unsigned>(op));
  made.predicate = predicate;
  return made;
}

// A constraint over integers is plain arithmetic, and is compiled as such beside its call.
Goal Analysis::with_shortcut(Goal constraint) {
  const auto found = std::ranges::find(kConstraints, m_.atoms.text(constraint.predicate->functor));
  if (found == std::end(kConstraints)) return constraint;
  const auto relation = static_cast<unsigned>(kIsLess + (found - kConstraints));
  Word left = argument(constraint.term, 0), right = argument(constraint.term, 1);
  if (relation == kIsEqual && is_numbered(right) && !is_numbered(left)) std::swap(left, right);
  const bool defines = relation == kIsEqual && is_numbered(left);
  Goal tests;
  if (!require_integers(right, tests) || (!defines && !require_integers(left, tests))) {
    return constraint;
  }
  if (defines) tests.parts.push_back(type_test(left, 1 << kRef | 1 << kInt));
  const Word sides = m_.make(atom::kEqual, {left, right});
  Goal plain = defines ? leaf(Goal::kIs, sides, kIs) : leaf(Goal::kCompare, sides, relation);
  return join(Goal::kIf, std::move(tests), std::move(plain), std::move(constraint));
}

// Adds a test for each variable. Returns false unless is/2 then has the constraint's meaning.
bool Analysis::require_integers(Word expression, Goal& tests) {
  using enum Function;
  if (is_numbered(expression)) return tests.parts.push_back(type_test(expression, 1 << kInt)), true;
  if (!is_struct(expression)) return is_int(expression);
  const uint8_t* known = m_.evaluables.find(functor_of(expression));
  const Function function = known ? Function{*known} : kHost;
  if (function == kNegate || function == kAbs) {
    return require_integers(argument(expression, 0), tests);
  }
  if (function > kMaximum || function == kDivide) return false;
  const Word second = argument(expression, 1);
  // Dividing by zero must fail, not raise an error.
  const bool divides = function >= kQuotient && function <= kFloorQuotient;
  if (divides && (!is_int(second) || second == make_int(0))) return false;
  return require_integers(argument(expression, 0), tests) && require_integers(second, tests);
}

Goal Analysis::type_test(Word variable, unsigned mask) {
  return leaf(Goal::kType, m_.make(atom::kInternal, {variable}), mask);
}

void Analysis::summarise(Goal& goal, bool& after_call) {
  using enum Goal::Kind;
  each_occurrence(goal.term, [&](size_t variable) { goal.variables.set(variable); });
  if (goal.kind == kCut && after_call) {
    if (cut_level == Goal::kNoLevel) cut_level = variable_count++;
    goal.variables.set(goal.level = cut_level);
  }
  goal.needs_frame = goal.kind == kCall || goal.kind == kOr || goal.kind == kSoftIf;
  for (Goal& part : goal.parts) {
    after_call |= goal.needs_frame;
    summarise(part, after_call);
    if (goal.kind == kIf && &part == &goal.parts[0]) {
      goal.needs_frame = !part.is_test;
    } else {
      goal.needs_frame |= part.needs_frame;
    }
    goal.variables |= part.variables;
  }
  after_call |= goal.needs_frame;
  if (goal.kind == kSoftIf || (goal.kind == kIf && !goal.parts[0].is_test)) {
    goal.level = variable_count++;
  }
  if (goal.kind == kAnd || goal.kind == kOr || goal.kind == kIf) {
    goal.is_test = std::ranges::all_of(goal.parts, &Goal::is_test);
  } else {
    goal.is_test = goal.kind == kFail || goal.kind == kCompare || goal.kind == kType ||
                   goal.kind == kEquality ||
                   (goal.kind == kBuiltin && goal.predicate->kind == Builtin::kTest);
  }
}

}  // namespace ariane::prolog
