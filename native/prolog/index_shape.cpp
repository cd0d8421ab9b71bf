#include "prolog/index_shape.hpp"

#include "prolog/walk.hpp"

namespace ariane::prolog {

namespace {

// For each argument of a call. Places further in count only as part of a whole.
constexpr size_t kMostSurveyedPlaces = 128;

struct Hasher {
  size_t& room;
  Word hash = 0;

  void mix(Word key) { hash = std::rotl((hash ^ key) * 0x9E3779B97F4A7C15, 29); }

  // These two return false at a variable.
  bool mix_whole(Word term, Word base) {
    SmallStack<Word> pending;
    for (pending.push(term); room && !pending.empty();) {
      if (is_var(term = pending.pop())) return false;
      mix(index_key(term));
      if (!is_compound(term)) continue;
      --room;
      const Arguments parts{arguments(term), base};
      for (size_t i = arity_of(term); i-- > 0;) pending.push(parts[i]);
    }
    return true;
  }

  bool mix_places(const Shape::Place* place, const Shape::Place* end, Arguments parts) {
    for (; place != end && room; place += 1 + place->inner) {
      const Word term = parts[place->argument], key = index_key(term);
      if (!key) return false;
      mix(key);
      if (!is_compound(term)) continue;
      if (place->is_whole ? !mix_whole(term, parts.base)
                          : key == place->functor &&
                                !mix_places(place + 1, place + 1 + place->inner, parts.of(term))) {
        return false;
      }
    }
    return true;
  }
};

bool has_variable(Word term, Word base, size_t room) {
  return is_compound(term) ? !Hasher{room}.mix_whole(term, base) : is_var(term);
}

}  // namespace

bool clash(Arguments left, Arguments right, size_t arity, size_t room) {
  struct Pair {
    Word a, b;
  };
  SmallStack<Pair> pending;
  for (;;) {
    for (size_t i = 0; i < arity; ++i) {
      const Word a = left[i], b = right[i];
      if (a == b || is_var(a) || is_var(b)) continue;
      if (index_key(a) != index_key(b)) return true;
      if (is_compound(a)) pending.push({a, b});
    }
    if (pending.empty() || room-- == 0) return false;
    const auto [a, b] = pending.pop();
    left = left.of(a), right = right.of(b), arity = arity_of(a);
  }
}

Word Shape::key(Arguments head, size_t& room) const {
  if (places.size() == 1 && !places[0].is_whole) return index_key(head[places[0].argument]);
  Hasher hasher{room};
  if (!hasher.mix_places(places.data(), places.data() + places.size(), head)) return 0;
  return hasher.hash ? hasher.hash : 1;
}

Survey::Survey(Arguments call, size_t arity, size_t room) : arity_(arity), room_(room) {
  for (size_t i = 0; i < arity; ++i) add_node(i, call[i], nodes_.size() + kMostSurveyedPlaces);
}

void Survey::add_node(size_t argument, Word term, size_t last) {
  if (is_var(term)) return;
  const size_t node = nodes_.size();
  nodes_.push_back({argument, 0, term});
  for (size_t i = 0; is_compound(term) && i < arity_of(term) && nodes_.size() < last; ++i) {
    add_node(i, deref(arguments(term)[i]), last);
  }
  nodes_[node].end = nodes_.size();
}

// Returns whether the arguments hold a variable. Their nodes lie from `first` to `end`.
bool Survey::count(Arguments head, size_t arity, size_t first, size_t end) {
  bool any_open = false;
  for (size_t i = 0; i < arity; ++i) {
    const Word term = head[i];
    if (first == end || nodes_[first].argument != i) {
      any_open = any_open || has_variable(term, head.base, room_);
      continue;
    }
    Node& node = nodes_[first];
    const bool descends = is_compound(term) && index_key(node.term) == functor_of(term);
    const bool is_open = descends ? count(head.of(term), arity_of(term), first + 1, node.end)
                                  : has_variable(term, head.base, room_);
    node.variables += is_var(term), node.open += is_open;
    any_open |= is_open;
    first = node.end;
  }
  return any_open;
}

void Survey::add_places(Shape& shape, size_t tolerated, size_t first, size_t end) const {
  for (; first != end; first = nodes_[first].end) {
    const Node& node = nodes_[first];
    if (node.variables > tolerated) continue;
    const bool is_whole =
        is_compound(node.term) && node.open <= tolerated && !has_variable(node.term, 0, room_);
    const size_t place = shape.places.size();
    shape.places.push_back({node.argument, 0, index_key(node.term), is_whole});
    if (!is_whole) add_places(shape, tolerated, first + 1, node.end);
    shape.places[place].inner = shape.places.size() - place - 1;
  }
}

Shape Survey::shape(size_t tolerated) const {
  Shape made;
  add_places(made, tolerated, 0, nodes_.size());
  return made;
}

}  // namespace ariane::prolog
