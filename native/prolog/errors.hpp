// The standard errors, thrown with the running built-in as their context, and argument checks.
#pragma once

#include "prolog/machine.hpp"

namespace ariane::prolog {

[[noreturn]] void throw_ball(Machine& m, Word ball);
[[noreturn]] void throw_error(Machine& m, Word formal);
[[noreturn]] void instantiation_error(Machine& m);
// An instantiation error if the culprit is unbound.
[[noreturn]] void type_error(Machine& m, const char* type, Word culprit);
[[noreturn]] void domain_error(Machine& m, const char* domain, Word culprit);
[[noreturn]] void existence_error(Machine& m, const char* kind, Word culprit);
[[noreturn]] void permission_error(Machine& m, const char* action, const char* kind, Word culprit);
[[noreturn]] void representation_error(Machine& m, const char* what);

// The balls of those errors, for `Machine::raise`.
Word error_ball(Machine& m, Word formal);
Word type_error_ball(Machine& m, const char* type, Word culprit);

// `Name/Arity`, qualified unless the module is `user` or `system`.
Word indicator(Machine& m, const Predicate& predicate);
// `context(Module:Name/Arity, _)` for the running built-in.
Word error_context(Machine& m);

// Each of these dereferences its argument and checks it.

// An integer too large for a word comes back as the largest or the smallest that is not.
int64_t integer_argument(Machine& m, Word term);
size_t natural_argument(Machine& m, Word term);
Word atom_argument(Machine& m, Word term);
Word compound_argument(Machine& m, Word term);
std::vector<Word> list_argument(Machine& m, Word term);

}  // namespace ariane::prolog
