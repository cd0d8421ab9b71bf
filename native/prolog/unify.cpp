// Unification, of cyclic terms too, and attributed variables.
#include "prolog/store.hpp"
#include "prolog/walk.hpp"

namespace ariane::prolog {

// At least one is unbound. A plain variable gives way to an attributed one, a newer to an older.
inline void Store::bind_either(Word a, Word b) {
  if (!is_var(a) || (is_var(b) && (tag(a) == tag(b) ? b > a : tag(b) == kRef))) std::swap(a, b);
  bind(a, b);
}

void Store::bind_attributed(Word variable, Word value) {
  assign(cells(variable), value);
  schedule(variable);
}

// Recursion is quickest for everyday terms. A count of steps bounds it, and so catches cycles too.
bool Store::unify_small(Word a, Word b) {
  if (is_var(a) || is_var(b)) return bind_either(a, b), true;
  if (tag(a) != tag(b)) return false;
  const Word *left = cells(a), *right = cells(b), *end;
  if (is_struct(a)) {
    if (*left != *right++) return false;
    end = left + 1 + functor_arity(*left);
    ++left;
  } else if (is_list(a)) {
    end = left + 2;
  } else {
    return tag(a) == kBox && same_box(a, b);
  }
  if (--small_steps_left_ < 0) return unify_large(a, b, false);
  // Records often differ in a constant. Finding that first spares bindings, and their undoing.
  for (ptrdiff_t i = 0; end - left > 2 && i < end - left; ++i) {
    if (is_constant(a = deref(left[i])) && !is_var(b = deref(right[i])) && a != b) return false;
  }
  return unify_arguments(left, right, end);
}

// Apart from `unify_small`, whose early failures then have no registers to save.
bool Store::unify_arguments(const Word* left, const Word* right, const Word* end) {
  for (; left != end; ++left, ++right) {
    const Word a = deref(*left), b = deref(*right);
    if (a == b) continue;
    if (tag(a) == kRef && (!is_var(b) || (tag(b) == kRef && b < a))) {
      bind(a, b);
    } else if (tag(b) == kRef) {
      bind(b, a);
    } else if ((!is_pointer(a) && !is_var(b)) || !unify_small(a, b)) {
      return false;
    }
  }
  return true;
}

bool Store::unify_large(Word a, Word b, bool occurs_check) {
  struct Pair {
    Word a, b;
  };
  SmallStack<Pair> pending;
  Revisits revisits;
  spend_on_walk();
  pending.push({a, b});
  while (!pending.empty()) {
    const Pair pair = pending.pop();
    a = deref(pair.a), b = deref(pair.b);
    if (a == b) continue;
    if (is_var(b)) std::swap(a, b);
    if (is_var(a)) {
      if (occurs_check && !each_variable(b, [a](Word inner) { return inner != a; })) return false;
      bind_either(a, b);
    } else if (is_compound(a) && is_compound(b)) {
      if (functor_of(a) != functor_of(b)) return false;
      if (revisits.seen(a, b)) continue;
      for (size_t i = arity_of(a); i-- > 0;) pending.push({arguments(a)[i], arguments(b)[i]});
    } else if (tag(a) != kBox || tag(b) != kBox || !same_box(a, b)) {
      return false;
    }
  }
  return true;
}

bool Store::unify_with_occurs_check(Word a, Word b) { return unify_large(a, b, true); }

namespace {

// The cell that holds the module's `att/3`, or the one that ends the chain.
Word* attribute_cell(Word variable, Word module) {
  Word* cell = cells(variable) + 1;
  while (has_functor(deref(*cell), atom::kAtt, 3) && argument(deref(*cell), 0) != module) {
    cell = arguments(deref(*cell)) + 2;
  }
  return cell;
}

}  // namespace

Word Store::get_attribute(Word term, Word module) const {
  if (tag(term = deref(term)) != kAttVar) return 0;
  const Word found = deref(*attribute_cell(term, module));
  return has_functor(found, atom::kAtt, 3) ? argument(found, 1) : 0;
}

void Store::put_attribute(Word variable, Word module, Word value) {
  if (tag(variable) == kRef) {
    return put_attributes(variable, make(atom::kAtt, {module, value, atom::kNil}));
  }
  if (residues) note_attributed(variable);
  Word* cell = attribute_cell(variable, module);
  if (has_functor(deref(*cell), atom::kAtt, 3)) {
    assign(arguments(deref(*cell)) + 1, value);
  } else {
    assign(cell, make(atom::kAtt, {module, value, atom::kNil}));
  }
}

void Store::delete_attribute(Word term, Word module) {
  if (tag(term = deref(term)) != kAttVar) return;
  Word* cell = attribute_cell(term, module);
  if (has_functor(deref(*cell), atom::kAtt, 3)) assign(cell, argument(deref(*cell), 2));
  if (deref(cells(term)[1]) == atom::kNil) put_attributes(term, atom::kNil);
}

void Store::note_attributed(Word variable) {
  Word* const noted = arguments(residues);
  if (*noted != atom::kFalse) assign(noted, make_list({&variable, 1}, *noted));
}

void Store::note_attributed_copies(const Word* first) {
  if (!residues || *arguments(residues) == atom::kFalse) return;
  for (const Word* const end = heap_top; first < end; ++first) {
    if (*first == tagged(first, kAttVar)) note_attributed(*first);
    if (is_box_header(*first)) first += box_words(*first) - 1;
  }
}

void Store::put_attributes(Word variable, Word attributes) {
  if (residues) note_attributed(variable);
  if (tag(variable) == kAttVar) {
    if (attributes == atom::kNil) return assign(cells(variable), new_variable());
    return assign(cells(variable) + 1, attributes);
  }
  if (attributes == atom::kNil) return;
  Word* made = allocate(2);
  made[0] = tagged(made, kAttVar);
  made[1] = attributes;
  bind(variable, made[0]);
}

}  // namespace ariane::prolog
