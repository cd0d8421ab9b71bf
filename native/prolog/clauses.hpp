// The clauses of one predicate, under the logical update view.
//
// A clause is visible from the generation of its birth until that of its death, so a call goes on
// seeing the clauses that it started with. A dead clause stays linked while an open cursor sees it.
//
// A cursor passes over the clauses that clash with its call. Once that has cost as much as a pass
// over them all, a hash index is built on the places that the call has bound.
#pragma once

#include <array>
#include <limits>
#include <memory>

#include "prolog/index_shape.hpp"
#include "prolog/record.hpp"

namespace ariane::prolog {

struct Clause;

struct Link {
  Clause* clause = nullptr;
  Link *next = nullptr, *previous = nullptr;
};

struct IndexLink : Link {
  // 0 if the clause has a variable where the index looks.
  Word key = 0;
};

// The index keys of the first arguments of a head or a call; 0 matches anything.
using Keys = std::array<Word, 4>;

// The arguments that clauses are looked up by.
struct Probe {
  Probe(const Word* given, size_t count) : args{given}, arity(count), is_deep(count > keys.size()) {
    for (size_t i = 0; i < std::min(arity, keys.size()); ++i) {
      keys[i] = index_key(args[i]);
      is_deep |= tag(keys[i]) == kHeader;
    }
  }
  // Of an atom or a compound term.
  explicit Probe(Word head) : Probe(is_atom(head) ? nullptr : arguments(head), arity_of(head)) {}

  Arguments args;
  size_t arity;
  Keys keys{};
  // Whether there is more to it than its keys.
  bool is_deep;
};

struct Clause {
  static constexpr int64_t kAlive = std::numeric_limits<int64_t>::max();

  Link link;
  Keys keys{};
  int64_t birth = 0, death = kAlive;
  int64_t order = 0;
  // `Head` for a fact, else `Head :- Body`.
  Record term;
  bool is_rule = false;
  bool shares_subterms = false;
  int32_t source = 0, line = 0;
  // Its number once a program has asked for a reference to it.
  int64_t reference = 0;
  // The module of the body.
  Word module = 0;
  std::unique_ptr<Code> code;
  // Its place in each index of its predicate.
  IndexLink first_index_link;
  std::vector<std::unique_ptr<IndexLink>> more_index_links;
  Clause* next_dead = nullptr;

  Arguments head() const {
    const Arguments root{term.data(), tagged(term.data(), kRef)};
    return root.of(is_rule ? root.of(root[0])[0] : root[0]);
  }
  // The most compound terms that a walk over it enters. Only a cycle, or much sharing, needs more.
  size_t room() const { return 1024 + 16 * term.size(); }
  // Whether it is a fact whose arguments are its keys, so that its term need not be read.
  bool is_all_keys(size_t arity) const {
    return !is_rule && arity <= keys.size() &&
           std::all_of(keys.data(), keys.data() + arity, [](Word w) { return is_constant(w); });
  }
  // Null if it has no link for that index. A link that is in no chain has no clause.
  IndexLink* index_link(size_t index);
};

// Walks two chains, merged in clause order. It always rests on the next clause that may match.
struct Cursor {
  Link *first, *second;
  int64_t generation;

  bool done() const { return !first && !second; }
};

class ClauseList {
 public:
  ClauseList() = default;
  ClauseList(const ClauseList&) = delete;
  ~ClauseList();

  size_t size() const { return all_.alive; }
  std::vector<Clause*> alive() const;
  const Clause* first() const { return all_.start ? all_.start->clause : nullptr; }
  // How often a cursor has met a clause that did not match: what indexes are there to save.
  size_t passed_over() const { return waste_before_ + waste_; }
  // Leads through `previous` to every clause, the dead included.
  const Link* last_link() const { return all_.last; }

  void add(std::unique_ptr<Clause> clause, bool at_end);
  // The clause is destroyed at once, unless a holder sees it.
  void remove(Clause* clause, int64_t generation);
  Cursor select(const Probe& probe, int64_t generation);
  Clause& take(Cursor& cursor, const Probe& probe);

  // Keeps for a cursor the clauses that it sees. The newest holder is released first.
  void hold(int64_t generation) { holders_.push_back({generation, nullptr}); }
  void release();

  // Receives the code of destroyed clauses, which may still be running.
  std::vector<std::unique_ptr<Code>>* retired = nullptr;

 private:
  struct Chain {
    Link *start = nullptr, *last = nullptr;  // `start` is the first clause alive
    size_t alive = 0;

    void insert(Link* link, Clause& clause, bool at_end);
    void note_death();
    void unlink(Link* link);
  };
  struct Index {
    Shape shape;
    WordMap<Chain> by_key;
    Chain unkeyed;
    // More than the key of any clause has needed, so a call that needs it all matches none.
    size_t room = 1;

    Chain& chain(Word key) { return key ? by_key[key] : unkeyed; }
    // Takes the memory that inserting the clause needs, so that inserting cannot fail.
    Chain& prepare(size_t number, Clause& clause);
  };
  struct Holder {
    int64_t generation;
    // The dead clauses that no older holder sees.
    Clause* dead;
  };

  size_t shortest_chains(const Probe& probe, Cursor& cursor);
  Link* next_match(Link* link, const Probe& probe, int64_t generation);
  bool is_survey_due() const;
  void consider_index(const Probe& probe);
  void add_index(Shape shape, const std::vector<Clause*>& clauses);
  void drop_indexes();
  void destroy(Clause* clause, bool just_died);

  Chain all_;
  std::vector<Index> indexes_;
  std::vector<Holder> holders_;
  // The clauses that are dead, those passed over since the last survey, and how many passes over
  // them all the next survey waits for.
  size_t dead_ = 0, waste_ = 0, waste_before_ = 0, patience_ = 1;
  int64_t lowest_ = 0, highest_ = 0;
};

}  // namespace ariane::prolog
