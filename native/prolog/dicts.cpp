// Finding and putting one key. The other built-ins on dicts are written in Prolog over these.
#include "prolog/dicts.hpp"

#include "prolog/errors.hpp"
#include "prolog/order.hpp"

namespace ariane::prolog {

namespace {

// The index of the argument that holds the key's value, or would, and whether it does.
std::pair<size_t, bool> place_of(Machine& m, Word dict, Word key) {
  if (!is_dict(dict)) type_error(m, "dict", dict);
  if (!is_constant(key)) type_error(m, "dict-key", key);
  size_t low = 0;
  for (size_t high = arity_of(dict) / 2; low < high;) {
    const size_t middle = (low + high) / 2;
    const int order = compare_terms(m.atoms, argument(dict, 2 * middle + 2), key);
    if (order == 0) return {2 * middle + 1, true};
    order < 0 ? low = middle + 1 : high = middle;
  }
  return {2 * low + 1, false};
}

// '$dict_place'(Key, Dict, N): the key's value is the argument N.
bool find_place(Machine& m, Word* args) {
  const auto [place, is_there] = place_of(m, deref(args[1]), deref(args[0]));
  return is_there && m.unify(args[2], make_int(static_cast<int64_t>(place) + 1));
}

// '$dict_put'(Key, Dict, Value, NewDict)
bool put(Machine& m, Word* args) {
  const Word key = deref(args[0]), dict = deref(args[1]);
  const auto [place, is_there] = place_of(m, dict, key);
  const size_t size = arity_of(dict), added = is_there ? 0 : 2;
  const Word made = m.new_compound(atom::kDict, size + added);
  for (size_t i = 0; i < size; ++i) arguments(made)[i < place ? i : i + added] = argument(dict, i);
  arguments(made)[place] = deref(args[2]), arguments(made)[place + 1] = key;
  return m.unify(args[3], made);
}

const Builtins dict_table{{"$dict_place", 3, find_place}, {"$dict_put", 4, put}};

}  // namespace

Word* dict_value(Machine& m, Word dict, Word key) {
  const auto [place, is_there] = place_of(m, dict, key);
  return is_there ? arguments(dict) + place : nullptr;
}

}  // namespace ariane::prolog
