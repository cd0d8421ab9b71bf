// A clause made ready for compiling: its variables numbered, its body a tree of resolved goals.
#pragma once

#include <bitset>

#include "prolog/machine.hpp"
#include "prolog/ops.hpp"
#include "prolog/walk.hpp"

namespace ariane::prolog {

// In words. Larger clauses are interpreted, which bounds the compiler's recursion and registers.
constexpr size_t kLargestClause = 1024;
using Variables = std::bitset<2 * kLargestClause>;

// Variables are overwritten by marks that hold their numbers.
inline bool is_numbered(Word term) { return VariableMarks::is_mark(term); }
inline Word numbered(size_t number) { return Word{number} << 3 | kHeader; }
inline size_t number_of(Word term) { return VariableMarks::note(term); }

template <class Visit>
void each_occurrence(Word term, Visit visit) {
  for (term = deref(term); is_compound(term) && arity_of(term);) {
    for (size_t i = 0; i + 1 < arity_of(term); ++i) each_occurrence(arguments(term)[i], visit);
    term = argument(term, arity_of(term) - 1);
  }
  if (is_numbered(term)) visit(number_of(term));
}

struct Goal {
  enum Kind {
    kAnd,  // with no parts, `true`
    kFail,
    kOr,
    kIf,  // condition, then, else; also `\+`
    kSoftIf,
    kCut,
    kUnify,
    kIs,
    kCompare,
    kType,
    kEquality,
    kOrder,   // compare/3
    kChoice,  // '$choice'/1
    kBuiltin,
    kCall,
  };
  static constexpr size_t kNoLevel = SIZE_MAX;

  Kind kind = kAnd;
  Word term = atom::kTrue;
  Module* module = nullptr;
  Predicate* predicate = nullptr;
  std::vector<Goal> parts;
  Variables variables;
  // An `Evaluator`, a mask of types, or the `Op` of a built-in or of a test for equality.
  unsigned detail = 0;
  // The variable that holds the choice point to cut back to.
  size_t level = kNoLevel;
  // It binds nothing and calls nothing, so it can be a condition without a choice point.
  bool is_test = false;
  // It calls or leaves a choice point, which registers do not survive.
  bool needs_frame = false;
};

// Builds on the heap, which the caller may cut back afterwards.
class Analysis {
 public:
  Analysis(Machine& m, const Clause& clause);

  Word head;
  Goal body;
  size_t variable_count = 0;
  // The variable for cuts that come after a call, if there are any.
  size_t cut_level = Goal::kNoLevel;
  // A variable that occurs nowhere, for the value of an expression.
  size_t scratch_variable;
  size_t largest_arity = 0;

 private:
  Goal goal(Word term, Module* module);
  Goal conjunction(Word term, Module* module);
  Goal condition(Word term, Module* module);
  Goal simple(Word term, Module* module);
  Word with_inline_check(Word term);
  Goal check_of_rest(Module* module);
  Goal with_shortcut(Goal constraint);
  bool require_integers(Word expression, Goal& tests);
  Goal type_test(Word variable, unsigned mask);
  Goal call(Word term, Module* module, Predicate* predicate);
  Goal join(Goal::Kind kind, Goal first, Goal second, Goal third = {});
  Goal negation(Goal inner);
  void summarise(Goal& goal, bool& after_call);

  Machine& m_;
  VariableMarks marks_;
};

}  // namespace ariane::prolog
