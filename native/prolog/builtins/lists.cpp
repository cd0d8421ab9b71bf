// Length, membership, sorting, and the bags of findall/3.
#include "prolog/dicts.hpp"
#include "prolog/errors.hpp"
#include "prolog/order.hpp"
#include "prolog/walk.hpp"

namespace ariane::prolog {

namespace {

using enum Builtin::Kind;

// '$skip_list'(Length, List, Tail)
bool skip(Machine& m, Word* args) {
  size_t length;
  const Word tail = skip_list(args[1], length);
  return m.unify(args[0], make_int(static_cast<int64_t>(length))) && m.unify(args[2], tail);
}

// '$fresh_list'(Length, List)
bool fresh_list(Machine& m, Word* args) {
  const size_t length = natural_argument(m, args[0]);
  if (length == 0) return m.unify(args[1], atom::kNil);
  Word* const first = m.allocate(2 * length);
  for (Word* cell = first; cell != first + 2 * length; cell += 2) {
    cell[0] = tagged(cell, kRef);
    cell[1] = tagged(cell + 2, kList);
  }
  first[2 * length - 1] = atom::kNil;
  return m.unify(args[1], tagged(first, kList));
}

// '$seek'(Item, List, Rest): Rest starts at the first element that may unify with Item.
bool seek(Machine& m, Word* args) {
  const Word item = deref(args[0]), key = index_key(item);
  const Word inner_key = is_compound(item) && arity_of(item) ? index_key(argument(item, 0)) : 0;
  RepeatAlarm alarm;
  Word list = deref(args[1]);
  for (; key && is_list(list); list = argument(list, 1)) {
    if (alarm.rings(list)) type_error(m, "list", args[1]);
    const Word element = argument(list, 0);
    if (is_var(element)) break;
    if (index_key(element) != key) continue;
    const Word other = inner_key ? index_key(argument(element, 0)) : 0;
    if (!other || other == inner_key) break;
  }
  return list != atom::kNil && m.unify(args[2], list);
}

constexpr size_t kShortList = 8;

struct Keyed {
  Word key, item;
};

bool sorted(Machine& m, std::vector<Keyed> entries, bool descending, bool unique, Word result) {
  size_t comparisons = 0;
  const auto order = [&](const Keyed& a, const Keyed& b) {
    if (++comparisons % (1 << 16) == 0) m.poll();
    if (!both_ints(a.key, b.key)) return compare_terms(m.atoms, a.key, b.key);
    return (int_value(a.key) > int_value(b.key)) - (int_value(a.key) < int_value(b.key));
  };
  const auto precedes = [&](const Keyed& a, const Keyed& b) {
    return descending ? order(a, b) > 0 : order(a, b) < 0;
  };
  // A short list is not worth the memory that merging takes.
  for (size_t i = 1; entries.size() <= kShortList && i < entries.size(); ++i) {
    for (size_t j = i; j > 0 && precedes(entries[j], entries[j - 1]); --j) {
      std::swap(entries[j], entries[j - 1]);
    }
  }
  if (entries.size() > kShortList) std::ranges::stable_sort(entries, precedes);
  Word list = atom::kNil;
  for (size_t i = entries.size(); i-- > 0;) {
    if (unique && i > 0 && !order(entries[i - 1], entries[i])) continue;
    Word* const cell = m.allocate(2);
    cell[0] = entries[i].item, cell[1] = std::exchange(list, tagged(cell, kList));
  }
  return m.unify(result, list);
}

template <class Key>
std::vector<Keyed> keyed(Machine& m, Word list, Key key) {
  size_t length;
  if (skip_list(list, length) != atom::kNil) list_argument(m, list);  // which throws
  std::vector<Keyed> entries(length);
  for (Keyed& entry : entries) {
    const Word item = argument(list = deref(list), 0);
    entry = {key(item), item}, list = arguments(list)[1];
  }
  return entries;
}

template <bool kUnique>
bool sort(Machine& m, Word* args) {
  return sorted(m, keyed(m, args[0], std::identity()), false, kUnique, args[1]);
}

bool keysort(Machine& m, Word* args) {
  const auto key = [&](Word pair) {
    if (!has_functor(pair, atom::kMinus, 2)) type_error(m, "pair", pair);
    return argument(pair, 0);
  };
  return sorted(m, keyed(m, args[0], key), false, false, args[1]);
}

// What one step of sort/4's key selects: an argument, or the value of a dict's key.
Word selected(Machine& m, Word step, Word term) {
  if (is_dict(term) || !is_int(step)) {
    if (const Word* value = dict_value(m, term, step)) return deref(*value);
    throw_error(m, m.make("existence_error", {m.intern("key"), step, term}));
  }
  const size_t n = natural_argument(m, step);
  if (n <= arity_of(compound_argument(m, term))) return argument(term, n - 1);
  throw_error(m, m.make("existence_error", {m.intern("argument"), step, term}));
}

bool sort_on(Machine& m, Word* args) {
  const Word given = deref(args[0]);
  size_t length;
  const bool is_path = is_list(given) && skip_list(given, length) == atom::kNil;
  std::vector<Word> path = is_path ? list_argument(m, given) : std::vector{given};
  if (given == make_int(0)) path.clear();
  for (const Word step : path) {
    if (!is_constant(step)) type_error(m, "sort_key", step);
    if (is_int(step) && int_value(step) < 1) domain_error(m, "not_less_than_one", step);
  }
  std::string_view order = m.atoms.text(atom_argument(m, args[1]));
  order.remove_prefix(order.starts_with('@'));
  if (order != "<" && order != "=<" && order != ">" && order != ">=") {
    domain_error(m, "order", args[1]);
  }
  const auto key = [&](Word term) {
    for (const Word step : path) term = selected(m, step, term);
    return term;
  };
  return sorted(m, keyed(m, args[2], key), order[0] == '>', order.size() == 1, args[3]);
}

// Each bag is the record of a list, built as answers come.
class Bags final : public Extension {
 public:
  explicit Bags(Machine&) {}

  struct Bag {
    const Choice* choice;
    Record list;
    size_t tail;
  };

  void unwound(const void* choice) override {
    while (!open.empty() && open.back().choice >= choice) open.pop_back();
  }

  void mark_atoms(AtomMarks& marks) override {
    for (const Bag& bag : open) marks.add(bag.list);
  }

  Bag& at(Machine& m, Word number) {
    const size_t i = natural_argument(m, number);
    if (i >= open.size()) existence_error(m, "findall_bag", number);
    return open[i];
  }

  std::vector<Bag> open;
};

bool open_bag(Machine& m, Word* args) {
  auto& open = m.extension<Bags>().open;
  open.push_back({m.choice, {atom::kNil}, 0});
  return m.unify(args[0], make_int(static_cast<int64_t>(open.size()) - 1));
}

// Fails, to ask for the next answer.
bool add_to_bag(Machine& m, Word* args) {
  auto& [choice, list, tail] = m.extension<Bags>().at(m, args[0]);
  const size_t cell = list.size();
  list[tail] = cell * sizeof(Word) + kList;
  list.push_back(0), list.push_back(atom::kNil);
  tail = cell + 1;
  append_term(m, list, cell, args[1], Keep::kAttributes);
  return false;
}

// '$close_bag'(Bag, List, Tail)
bool close_bag(Machine& m, Word* args) {
  Bags& bags = m.extension<Bags>();
  const Bags::Bag bag = std::move(bags.at(m, args[0]));
  bags.open.resize(natural_argument(m, args[0]));
  if (bag.tail == 0) return m.unify(args[1], args[2]);
  Word* const copy = m.heap_top;
  instantiate(m, bag.list);
  copy[bag.tail] = args[2];
  m.note_attributed_copies(copy);
  return m.unify(args[1], *copy);
}

const Builtins table{
    {"$skip_list", 3, skip},      {"$fresh_list", 2, fresh_list}, {"$seek", 3, seek},
    {"msort", 2, sort<false>},    {"sort", 2, sort<true>},        {"keysort", 2, keysort},
    {"sort", 4, sort_on},         {"$open_bag", 1, open_bag},     {"$add_to_bag", 2, add_to_bag},
    {"$close_bag", 3, close_bag},
};

}  // namespace

}  // namespace ariane::prolog
