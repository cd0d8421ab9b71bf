#include "prolog/compiler/indexing.hpp"

#include "prolog/arithmetic.hpp"

namespace ariane::prolog {

namespace {

constexpr size_t kKeyed = std::tuple_size_v<Keys>;
// The tree stops branching past this many instructions a clause.
constexpr size_t kRoomPerClause = 64;
constexpr size_t kMostGuardedClauses = 8;
constexpr size_t kMostComparedKeys = 8;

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
    for (size_t i = 0; i < std::min(arity, kKeyed); ++i) {
      if (i == 0 || selectivity(i) > 1.5) arguments_.push_back(i);
    }
    if (arguments_.empty()) return;
    std::stable_sort(arguments_.begin() + 1, arguments_.end(),
                     [this](size_t a, size_t b) { return selectivity(a) > selectivity(b); });
  }

  size_t build() { return decide(all_, 0, {}); }

 private:
  using Clauses = std::vector<const Candidate*>;

  static std::vector<Word> distinct_keys(const Clauses& clauses, size_t argument) {
    std::vector<Word> keys;
    for (const Candidate* clause : clauses) {
      const Word key = clause->keys[argument];
      if (key && std::ranges::find(keys, key) == keys.end()) keys.push_back(key);
    }
    return keys;
  }

  // By how much indexing on an argument divides the clauses to try.
  double selectivity(size_t argument) const {
    const auto all = static_cast<double>(all_.size());
    const auto keys = static_cast<double>(distinct_keys(all_, argument).size());
    const auto open = static_cast<double>(
        std::ranges::count(all_, Word{0}, [&](const Candidate* c) { return c->keys[argument]; }));
    return keys == 0 ? 0 : all * keys / (all - open + open * keys);
  }

  static bool commits(const Candidate& clause, const Keys& known) {
    for (size_t i = 0; i < kKeyed; ++i) {
      if (clause.keys[i] && clause.keys[i] != known[i]) return false;
    }
    return clause.commits;
  }

  // `known` has the keys that switches have found; `next` counts the arguments dealt with.
  size_t decide(const Clauses& clauses, size_t next, const Keys& known) {
    if (clauses.size() < 2 || out_.size() > room_) return chain(clauses);
    if (!clauses[0]->guard && commits(*clauses[0], known)) return clauses[0]->start;
    for (; next < arguments_.size(); ++next) {
      const size_t keys = distinct_keys(clauses, arguments_[next]).size();
      const bool is_first_bound = next > 0 && known[0];
      if (keys > (is_first_bound ? 1 : 0)) return switch_on(clauses, next, known);
    }
    return switch_on_guard(clauses, known);
  }

  size_t switch_on(const Clauses& clauses, size_t position, Keys known) {
    const size_t argument = arguments_[position];
    const auto branch = [&](Word key) {
      Clauses matching;
      for (const Candidate* clause : clauses) {
        if (!clause->keys[argument] || clause->keys[argument] == key) matching.push_back(clause);
      }
      known[argument] = key;
      const size_t start = decide(matching, position + 1, known);
      const bool checks_key_again = out_.is(start, Op::get_constant) && out_[start].a == argument &&
                                    out_[start].constant == key;
      return start + checks_key_again;
    };
    const size_t unbound = decide(clauses, position + 1, known);
    const size_t other = branch(kHeader);  // no term has this key
    size_t list = other;
    std::vector<std::pair<Word, size_t>> cases;
    for (const Word key : distinct_keys(clauses, argument)) {
      if (key == kConsFunctor) {
        list = branch(key);
      } else {
        cases.emplace_back(key, branch(key));
      }
    }
    const size_t here = out_.label_here();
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
    return here;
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
  std::vector<size_t> arguments_;
  std::map<Clauses, size_t> chains_;
};

}  // namespace

Candidate describe(const Clause& clause, const Analysis& analysis, size_t start) {
  const std::vector<Goal>& goals = analysis.body.parts;
  const auto guard = goals.empty() ? std::nullopt : guard_of(goals[0], analysis.head);
  const size_t cut = guard ? 1 : 0;
  const bool commits =
      cut < goals.size() && goals[cut].kind == Goal::kCut && is_linear(analysis.head);
  return {start, clause.keys, guard, commits};
}

size_t add_index(Assembler& out, size_t arity, const std::vector<Candidate>& clauses,
                 bool look_ahead) {
  return IndexBuilder(out, arity, clauses, look_ahead).build();
}

}  // namespace ariane::prolog
