#include "prolog/compiler/indexing.hpp"

#include "prolog/arithmetic.hpp"

namespace ariane::prolog {

namespace {

constexpr size_t kKeyed = std::tuple_size_v<Keys>;
// The tree stops branching past this many instructions a clause.
constexpr size_t kRoomPerClause = 64;
constexpr size_t kMostGuardedClauses = 8;
constexpr size_t kMostComparedKeys = 8;
// Inside compound terms: how deep the tree looks, and how many unbound places it goes past.
constexpr size_t kDeepestPlace = 8;
constexpr size_t kMostUnboundPlaces = 2;

std::optional<Operand> locate(Word term, Word head) {
  if (is_int(term)) return Operand{term};
  if (!is_numbered(term)) return {};
  for (size_t i = 0; i < arity_of(head); ++i) {
    if (argument(head, i) == term) return Operand{0, i};
  }
  for (size_t i = 0; i < std::min(arity_of(head), kKeyed); ++i) {
    const Word pattern = argument(head, i);
    for (size_t j = 0; is_compound(pattern) && j < arity_of(pattern); ++j) {
      if (argument(pattern, j) == term)
        return Operand{0, i, j + 1 + is_struct(pattern), functor_of(pattern)};
    }
  }
  return {};
}

std::optional<Guard> guard_of(const Goal& goal, Word head) {
  if (goal.kind != Goal::kCompare) return {};
  const auto left = locate(argument(goal.term, 0), head),
             right = locate(argument(goal.term, 1), head);
  if (!left || !right || (left->constant && right->constant)) return {};
  const unsigned orders = kOrdersAccepted[goal.detail];
  const auto rank = [](const Operand& o) {
    return std::tuple(o.constant != 0, o.argument, o.cell);
  };
  if (rank(*left) <= rank(*right)) return Guard{*left, *right, orders};
  return Guard{*right, *left, (orders & kLevel) | (orders & kBelow) << 2 | (orders & kAbove) >> 2};
}

// Whether the head matches every call that has its keys.
bool is_linear(Word head) {
  Variables met;
  const auto is_fresh = [&](Word term) {
    if (!is_numbered(term) || met[number_of(term)]) return false;
    return met.set(number_of(term)), true;
  };
  for (size_t i = 0; i < arity_of(head); ++i) {
    const Word pattern = argument(head, i);
    if (is_numbered(pattern) ? !is_fresh(pattern) : i >= kKeyed || tag(pattern) == kBox)
      return false;
    for (size_t j = 0; is_compound(pattern) && j < arity_of(pattern); ++j) {
      if (!is_fresh(argument(pattern, j))) return false;
    }
  }
  return true;
}

class IndexBuilder {
 public:
  IndexBuilder(Assembler& out, size_t arity, const std::vector<Candidate>& clauses, bool look_ahead)
      : out_(out),
        arity_(arity),
        look_ahead_(look_ahead),
        room_(out.size() + kRoomPerClause * clauses.size()) {
    for (const Candidate& clause : clauses) all_.push_back(&clause);
  }

  size_t build() {
    Branch root;
    root.free_register = arity_;
    for (size_t i = 0; i < arity_; ++i) {
      const bool differs_inside = distinct_keys(all_, {i}).size() == 1 && clash_at(all_, {i});
      if (i == 0 || selectivity({i}) > 1.5 || differs_inside) root.places.push_back({{i}, 0});
    }
    if (arity_) {
      std::stable_sort(root.places.begin() + 1, root.places.end(), [this](auto& a, auto& b) {
        return selectivity(a.path) > selectivity(b.path);
      });
    }
    return decide(all_, root);
  }

 private:
  using Clauses = std::vector<const Candidate*>;
  // An argument of the head, then an argument of that, and so on.
  using Path = std::vector<size_t>;
  struct Place {
    Path path;
    // Inside a compound term, the register that holds that term.
    size_t parent;
  };
  // What the switches above have found, and the places that are left to switch on.
  struct Branch {
    Keys known{};
    std::deque<Place> places;
    size_t free_register = 0, unbound_places = 0;
  };

  static Word key_at(const Candidate* clause, const Path& path) {
    Word term = clause->head[path[0]];
    for (size_t i = 1; i < path.size() && !is_var(term); ++i) term = clause->head.of(term)[path[i]];
    return index_key(term);
  }

  static std::vector<Word> distinct_keys(const Clauses& clauses, const Path& path) {
    std::vector<Word> keys;
    for (const Candidate* clause : clauses) {
      const Word key = key_at(clause, path);
      if (key && std::ranges::find(keys, key) == keys.end()) keys.push_back(key);
    }
    return keys;
  }

  // The places within this one that tell clauses apart. Each clause has the key here, or none.
  std::vector<Path> places_inside(const Clauses& clauses, Path path, Word key) const {
    std::vector<Path> found;
    if (tag(key) != kHeader || path.size() == kDeepestPlace) return found;
    const auto is_open = [&](const Candidate* clause) { return !key_at(clause, path); };
    if (!look_ahead_ && std::ranges::any_of(clauses, is_open)) return found;
    for (path.push_back(0); path.back() < functor_arity(key); ++path.back()) {
      if (clash_at(clauses, path)) found.push_back(path);
    }
    return found;
  }

  bool clash_at(const Clauses& clauses, const Path& path) const {
    const std::vector<Word> keys = distinct_keys(clauses, path);
    return keys.size() > 1 || (keys.size() == 1 && !places_inside(clauses, path, keys[0]).empty());
  }

  // By how much indexing on a place divides the clauses to try.
  double selectivity(const Path& path) const {
    const auto all = static_cast<double>(all_.size());
    const auto keys = static_cast<double>(distinct_keys(all_, path).size());
    const auto open = static_cast<double>(
        std::ranges::count(all_, Word{0}, [&](const Candidate* c) { return key_at(c, path); }));
    return keys == 0 ? 0 : all * keys / (all - open + open * keys);
  }

  static bool commits(const Candidate& clause, const Keys& known) {
    for (size_t i = 0; i < kKeyed; ++i) {
      if (clause.keys[i] && clause.keys[i] != known[i]) return false;
    }
    return clause.commits;
  }

  size_t decide(const Clauses& clauses, Branch branch) {
    if (clauses.size() < 2 || out_.size() > room_) return chain(clauses);
    if (!clauses[0]->guard && commits(*clauses[0], branch.known)) return clauses[0]->start;
    while (!branch.places.empty() && branch.unbound_places <= kMostUnboundPlaces) {
      const Place place = std::move(branch.places.front());
      branch.places.pop_front();
      const bool needs_clash = branch.known[0] || place.path.size() > 1;
      if (needs_clash ? clash_at(clauses, place.path)
                      : !distinct_keys(clauses, place.path).empty()) {
        return switch_on(clauses, place, std::move(branch));
      }
    }
    return switch_on_guard(clauses, branch.known);
  }

  size_t switch_on(const Clauses& clauses, const Place& place, Branch above) {
    const bool is_inside = place.path.size() > 1;
    const size_t argument = is_inside ? above.free_register++ : place.path[0];
    const auto branch = [&](Word key) {
      Clauses matching;
      for (const Candidate* clause : clauses) {
        const Word own = key_at(clause, place.path);
        if (!own || own == key) matching.push_back(clause);
      }
      Branch below = above;
      if (!is_inside && argument < kKeyed) below.known[argument] = key;
      for (Path& path : places_inside(matching, place.path, key)) {
        below.places.push_back({std::move(path), argument});
      }
      const size_t start = decide(matching, std::move(below));
      const bool checks_key_again = out_.is(start, Op::get_constant) && out_[start].a == argument &&
                                    out_[start].constant == key;
      return start + checks_key_again;
    };
    const size_t other = branch(kHeader);  // no term has this key
    size_t list = other;
    std::vector<std::pair<Word, size_t>> cases;
    for (const Word key : distinct_keys(clauses, place.path)) {
      if (key == kConsFunctor) {
        list = branch(key);
      } else {
        cases.emplace_back(key, branch(key));
      }
    }
    above.unbound_places += is_inside;
    const size_t unbound = decide(clauses, above);
    const size_t start = out_.label_here();
    if (is_inside) out_.add(Op::load_argument, argument, place.parent, place.path.back());
    const size_t here = out_.size();
    SwitchTable& table = out_.add_table();
    table.variable = Assembler::distance(here, unbound);
    table.other = Assembler::distance(here, other);
    const bool fuses = out_.is(list, Op::get_list_vv) && out_[list].a == argument;
    const Instr first = out_[list];
    out_.add(fuses ? Op::switch_on_list : Op::switch_on_term, argument, first.b, first.c).table =
        &table;
    out_.link(here, list + fuses);
    for (const auto& [key, start] : cases) {
      if (cases.size() > kMostComparedKeys) {
        table.by_key[key] = Assembler::distance(here, start);
      } else {
        out_.add(Op::jump).constant = key;
        out_.link(here + ++out_[here].d, start);
      }
    }
    return start;
  }

  size_t switch_on_guard(const Clauses& clauses, const Keys& known) {
    const auto is_readable = [&](const Operand& o) {
      return !o.cell || known[o.argument] == o.key;
    };
    const auto leader = std::ranges::find_if(clauses, [&](const Candidate* clause) {
      return clause->guard && is_readable(clause->guard->left) && is_readable(clause->guard->right);
    });
    if (leader == clauses.end() || clauses.size() > kMostGuardedClauses) return chain(clauses);
    const Guard& guard = *(*leader)->guard;
    std::vector<size_t> targets{chain(clauses)};
    for (const unsigned order : {kBelow, kLevel, kAbove}) {
      Clauses left;
      for (const Candidate* clause : clauses) {
        const std::optional<Guard>& own = clause->guard;
        const bool decided = own && own->left == guard.left && own->right == guard.right;
        if (decided && !(own->orders & order) && (look_ahead_ || left.empty())) continue;
        left.push_back(clause);
        if ((decided ? own->orders & order : !own) && commits(*clause, known)) break;
      }
      targets.push_back(chain(left));
    }
    if (std::ranges::count(targets, targets[0]) == 4) return targets[0];
    const size_t here = out_.label_here();
    Instr& made =
        out_.add(Op::switch_on_order, guard.left.argument, guard.left.cell, guard.right.argument);
    made.d = static_cast<uint16_t>(guard.right.cell);
    made.constant = guard.right.constant;
    for (size_t i = 0; i < targets.size(); ++i) {
      if (i > 0) out_.add(Op::jump);
      out_[here + i].jump = Assembler::distance(here, targets[i]);
    }
    return here;
  }

  size_t chain(const Clauses& clauses) {
    if (clauses.size() == 1) return clauses[0]->start;
    const auto [known, is_new] = chains_.emplace(clauses, out_.label_here());
    if (!is_new) return known->second;
    if (clauses.empty()) out_.add(Op::fail);
    for (const Candidate* clause : clauses) {
      const bool is_first = clause == clauses.front(), is_last = clause == clauses.back();
      out_.add(is_first ? Op::try_clause : is_last ? Op::trust_clause : Op::retry_clause, arity_);
      out_.link(out_.size() - 1, clause->start);
    }
    return known->second;
  }

  Assembler& out_;
  size_t arity_;
  bool look_ahead_;
  size_t room_;
  Clauses all_;
  std::map<Clauses, size_t> chains_;
};

}  // namespace

Candidate describe(const Clause& clause, const Analysis& analysis, size_t start) {
  const std::vector<Goal>& goals = analysis.body.parts;
  const auto guard = goals.empty() ? std::nullopt : guard_of(goals[0], analysis.head);
  const size_t cut = guard ? 1 : 0;
  const bool commits =
      cut < goals.size() && goals[cut].kind == Goal::kCut && is_linear(analysis.head);
  return {start, clause.keys, clause.head(), guard, commits};
}

size_t add_index(Assembler& out, size_t arity, const std::vector<Candidate>& clauses,
                 bool look_ahead) {
  return IndexBuilder(out, arity, clauses, look_ahead).build();
}

}  // namespace ariane::prolog
