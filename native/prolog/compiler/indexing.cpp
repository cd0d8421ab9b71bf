#include "prolog/compiler/indexing.hpp"

#include "prolog/arithmetic.hpp"

namespace ariane::prolog {

namespace {

// No term has this key.
constexpr Word kOtherKey = kHeader;
// The tree stops branching past this many instructions a clause.
constexpr size_t kRoomPerClause = 192;
constexpr size_t kMostGuardedClauses = 8;
// How deep the tree looks into terms, and how many unbound places it passes once one is bound.
constexpr size_t kDeepestPlace = 8;
constexpr size_t kMostUnboundPlaces = 2;

// The types that a term with this key may have.
unsigned types_of(Word key) {
  if (is_constant(key)) return type_bit(key);
  if (tag(key) == kBox) return type::kAny & ~(type::kVariable | type::kCompound | type::kSymbol);
  return key == kOtherKey ? type::kAny & ~type::kVariable : type::kCompound;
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
      const bool differs_inside = distinct_keys(all_, {i}).size() == 1 && tells_apart(all_, {i});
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
    std::array<unsigned, kKeyed> types{type::kAny, type::kAny, type::kAny, type::kAny};
    // A bit for each argument that has been found not to be a plain unbound variable.
    size_t is_not_output = 0;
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
      if (tells_apart(clauses, path)) found.push_back(path);
    }
    return found;
  }

  bool tells_apart(const Clauses& clauses, const Path& path) const {
    const std::vector<Word> keys = distinct_keys(clauses, path);
    if (keys.size() != 1) return !keys.empty();
    // Or a call may clash with a later clause alone, which then needs no choice point.
    const bool spares_choice = look_ahead_ && path.size() > 1 && !key_at(clauses[0], path);
    return spares_choice || !places_inside(clauses, path, keys[0]).empty();
  }

  // By how much indexing on a place divides the clauses to try.
  double selectivity(const Path& path) const {
    const auto all = static_cast<double>(all_.size());
    const auto keys = static_cast<double>(distinct_keys(all_, path).size());
    const auto open = static_cast<double>(
        std::ranges::count(all_, Word{0}, [&](const Candidate* c) { return key_at(c, path); }));
    return keys == 0 ? 0 : all * keys / (all - open + open * keys);
  }

  // Given its keys, and its guard if that is a comparison.
  static bool commits(const Candidate& clause, const Branch& branch,
                      size_t output = Candidate::kNoOutput) {
    const auto& guard = clause.type_guard;
    return clause.cuts && !clause.constant &&
           !(guard && branch.types[guard->argument] & ~guard->mask) &&
           clause.surely_matches(branch.known, output);
  }

  // An unbound argument may have been bound by the head before the test.
  static bool fails_type_guard(const Candidate& clause, const Branch& branch) {
    if (!clause.type_guard) return false;
    const unsigned types = branch.types[clause.type_guard->argument];
    return !(types & clause.type_guard->mask) &&
           (!(types & type::kVariable) || clause.surely_matches(branch.known));
  }

  size_t decide(const Clauses& all, Branch branch) {
    Clauses clauses;
    for (const Candidate* clause : all) {
      const bool may_skip = look_ahead_ || clauses.empty();
      if (!may_skip || !fails_type_guard(*clause, branch)) clauses.push_back(clause);
    }
    if (clauses.size() < 2 || out_.size() > room_) return chain(clauses);
    if (!clauses[0]->guard && commits(*clauses[0], branch)) return clauses[0]->start;
    for (; branch.unbound_places <= kMostUnboundPlaces; branch.places.pop_front()) {
      const bool is_past_first = branch.places.empty() || branch.places.front().path != Path{0};
      if (is_past_first && clauses[0]->constant && clauses[0]->surely_matches(branch.known)) {
        return switch_on_constant(clauses, branch);
      }
      if (is_past_first && needs_type_switch(*clauses[0], branch)) {
        return switch_on_type(clauses, branch);
      }
      if (const size_t output =
              is_past_first && !clauses[0]->guard ? output_of(clauses, branch) : 0) {
        branch.is_not_output |= size_t{1} << output;
        return commit_if_unbound(*clauses[0], output, branch, decide(clauses, branch));
      }
      if (branch.places.empty()) break;
      const Place place = branch.places.front();
      const bool needs_clash = branch.known[0] || place.path.size() > 1;
      if (needs_clash ? tells_apart(clauses, place.path)
                      : !distinct_keys(clauses, place.path).empty()) {
        branch.places.pop_front();
        return switch_on(clauses, place, std::move(branch));
      }
    }
    return switch_on_guard(clauses, branch);
  }

  // An argument that the first clause would commit on if it were unbound, and that may well be; or
  // 0.
  size_t output_of(const Clauses& clauses, const Branch& branch) const {
    for (size_t i = std::min<size_t>(arity_, 32); i-- > 1;) {
      if (branch.is_not_output >> i & 1 || (i < kKeyed && !(branch.types[i] & 1 << kRef))) continue;
      const Word key = key_at(clauses[0], {i});
      const auto has_same_key = [&](const Candidate* clause) { return key_at(clause, {i}) == key; };
      const bool looks_like_input = key && std::ranges::all_of(clauses, has_same_key);
      const auto& guard = clauses[0]->type_guard;
      if (looks_like_input || (guard && guard->argument == i)) continue;
      if (commits(*clauses[0], branch, i)) return i;
    }
    return 0;
  }

  // The output must not be the variable that the clause goes on to test.
  size_t commit_if_unbound(const Candidate& clause, size_t output, const Branch& branch,
                           size_t otherwise) {
    const auto& guard = clause.type_guard;
    const bool may_alias = guard && branch.types[guard->argument] & type::kVariable;
    const size_t here = out_.label_here();
    out_.add(may_alias ? Op::switch_on_other_output : Op::switch_on_output, output,
             guard ? guard->argument : 0);
    add_targets(here, {clause.start, otherwise});
    return here;
  }

  size_t switch_on_constant(const Clauses& clauses, const Branch& branch) {
    const Candidate& first = *clauses[0];
    const size_t same = first.cuts ? first.start : chain(clauses);
    const size_t other = decide({clauses.begin() + 1, clauses.end()}, branch);
    const size_t here = out_.label_here();
    out_.add(Op::is_not_constant, first.constant->argument).constant = first.constant->constant;
    out_.add(Op::jump);
    out_.link(here, same), out_.link(here + 1, other);
    return here;
  }

  // The three groups that `switch_on_type` tells apart.
  static std::array<unsigned, 3> type_groups(unsigned mask) {
    return {type::kVariable, mask & ~type::kVariable, type::kAny & ~(mask | type::kVariable)};
  }

  static bool needs_type_switch(const Candidate& clause, const Branch& branch) {
    if (!clause.type_guard) return false;
    const unsigned types = branch.types[clause.type_guard->argument];
    return std::ranges::count_if(type_groups(clause.type_guard->mask),
                                 [&](unsigned group) { return group & types; }) > 1;
  }

  size_t switch_on_type(const Clauses& clauses, const Branch& above) {
    const auto [argument, mask] = *clauses[0]->type_guard;
    std::vector<size_t> targets;
    for (const unsigned group : type_groups(mask)) {
      Branch below = above;
      targets.push_back((below.types[argument] &= group) ? decide(clauses, below) : chain({}));
    }
    const size_t here = out_.label_here();
    out_.add(Op::switch_on_type, argument, mask);
    add_targets(here, targets);
    return here;
  }

  // The first is the switch's own jump, and the others follow it.
  void add_targets(size_t here, const std::vector<size_t>& targets) {
    for (size_t i = 0; i < targets.size(); ++i) {
      if (i > 0) out_.add(Op::jump);
      out_[here + i].jump = Assembler::distance(here, targets[i]);
    }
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
      if (!is_inside && argument < kKeyed) {
        below.known[argument] = key, below.types[argument] &= types_of(key);
      }
      for (Path& path : places_inside(matching, place.path, key)) {
        below.places.push_back({std::move(path), argument});
      }
      const size_t start = decide(matching, std::move(below));
      const bool checks_key_again = out_.is(start, Op::get_constant) && out_[start].a == argument &&
                                    out_[start].constant == key;
      return start + checks_key_again;
    };
    const size_t other = branch(kOtherKey);
    size_t list = other;
    std::vector<std::pair<Word, size_t>> cases;
    for (const Word key : distinct_keys(clauses, place.path)) {
      if (key == kConsFunctor) {
        list = branch(key);
      } else {
        cases.emplace_back(key, branch(key));
      }
    }
    above.unbound_places += is_inside || above.known != Keys{};
    if (!is_inside && argument < kKeyed) above.types[argument] &= type::kVariable;
    const size_t unbound = decide(clauses, above);
    const size_t start = out_.label_here();
    if (is_inside) out_.add(Op::load_argument, argument, place.parent, place.path.back());
    const size_t here = out_.size();
    const bool fuses = out_.is(list, Op::get_list_vv) && out_[list].a == argument;
    const Instr first = out_[list];
    const size_t mask = std::bit_ceil(2 * cases.size()) - 1;
    out_.add(fuses ? Op::switch_on_list : Op::switch_on_term, argument, first.b, first.c).d =
        static_cast<uint16_t>(mask);
    std::vector<size_t> targets(3 + mask + cases.size(), other);
    std::vector<Word> keys(targets.size());
    targets[0] = list + fuses, targets[1] = unbound;
    size_t size = 3 + mask;
    for (const auto& [key, target] : cases) {
      size_t slot = 2 + switch_slot(key, mask);
      while (keys[slot]) ++slot;
      keys[slot] = key, targets[slot] = target, size = std::max(size, slot + 2);
    }
    targets.resize(size);
    add_targets(here, targets);
    for (size_t i = 2; i < size; ++i) out_[here + i].constant = keys[i];
    return start;
  }

  size_t switch_on_guard(const Clauses& clauses, const Branch& branch) {
    const auto is_readable = [&](const Operand& o) {
      return !o.cell || branch.known[o.argument] == o.key;
    };
    const auto leader = std::ranges::find_if(clauses, [&](const Candidate* clause) {
      return clause->guard && is_readable(clause->guard->left) && is_readable(clause->guard->right);
    });
    if (leader == clauses.end() || clauses.size() > kMostGuardedClauses) return chain(clauses);
    const Guard& guard = *(*leader)->guard;
    std::vector<size_t> targets{chain(clauses)};
    for (const unsigned order : {kBelow, kLevel, kAbove}) {
      Clauses left;
      bool first_passes = false;
      for (const Candidate* clause : clauses) {
        const std::optional<Guard>& own = clause->guard;
        const bool decided = own && own->left == guard.left && own->right == guard.right;
        if (decided && !(own->orders & order) && (look_ahead_ || left.empty())) continue;
        left.push_back(clause);
        const bool passes = decided ? own->orders & order : !own;
        first_passes |= passes && left.size() == 1;
        if (passes && commits(*clause, branch)) break;
      }
      const size_t output = first_passes && left.size() > 1 ? output_of(left, branch) : 0;
      targets.push_back(output ? commit_if_unbound(*left[0], output, branch, chain(left))
                               : chain(left));
    }
    if (std::ranges::count(targets, targets[0]) == 4) return targets[0];
    const size_t here = out_.label_here();
    Instr& made =
        out_.add(Op::switch_on_order, guard.left.argument, guard.left.cell, guard.right.argument);
    made.d = static_cast<uint16_t>(guard.right.cell);
    made.constant = guard.right.constant;
    add_targets(here, targets);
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

size_t add_index(Assembler& out, size_t arity, const std::vector<Candidate>& clauses,
                 bool look_ahead) {
  return IndexBuilder(out, arity, clauses, look_ahead).build();
}

}  // namespace ariane::prolog
