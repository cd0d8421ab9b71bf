// The clauses of one predicate, under the logical update view.
//
// A clause is visible from the generation of its birth until that of its death, so a call goes on
// seeing the clauses that it started with. Dead clauses stay linked while any cursor is open. A
// hash index on an argument is built when a call first could use it.
#pragma once

#include <array>
#include <limits>
#include <memory>

#include "prolog/record.hpp"

namespace ariane::prolog {

struct Clause;

struct Link {
  Clause* clause = nullptr;
  Link *next = nullptr, *previous = nullptr;
};

// The index keys of the first arguments of a head or a call; 0 matches anything.
using Keys = std::array<Word, 4>;
Keys keys_of(const Word* args, size_t arity);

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
  Link first_index_link;
  std::vector<std::unique_ptr<Link>> more_index_links;

  Word key(size_t argument) const;
  // Whether it is a fact whose arguments are its keys, so that its term need not be read.
  bool is_all_keys(size_t arity) const {
    return !is_rule && arity <= keys.size() &&
           std::all_of(keys.data(), keys.data() + arity, [](Word w) { return is_constant(w); });
  }
  // Null if it has no link for that index. A link that is in no chain has no clause.
  Link* index_link(size_t index);
};

// Walks two chains, merged in clause order. It always rests on the next clause that may match.
struct Cursor {
  Link *first, *second;
  int64_t generation;

  bool done() const { return !first && !second; }
  void settle(const Keys& keys);
  Clause* take(const Keys& keys);
};

class ClauseList {
 public:
  ClauseList() = default;
  ClauseList(const ClauseList&) = delete;
  ~ClauseList();

  size_t size() const { return all_.alive; }
  std::vector<Clause*> alive() const;
  const Clause* first() const { return all_.start ? all_.start->clause : nullptr; }

  void add(std::unique_ptr<Clause> clause, bool at_end);
  // The clause is destroyed at once, unless the list is held.
  void remove(Clause* clause, int64_t generation);
  Cursor select(const Word* args, size_t arity, const Keys& keys, int64_t generation);

  // Keeps dead clauses linked, and alive in memory, for a cursor.
  void hold() { ++holders_; }
  void release() {
    if (--holders_ == 0 && !dead_.empty()) purge();
  }

  // Receives the code of destroyed clauses, which may still be running.
  std::vector<std::unique_ptr<Code>>* retired = nullptr;

 private:
  struct Chain {
    Link *start = nullptr, *last = nullptr;  // `start` is the first clause alive
    size_t alive = 0;

    void insert(Link* link, bool at_end);
    void note_death();
    void unlink(Link* link);
  };
  struct Index {
    size_t argument;
    WordMap<Chain> by_key;
    Chain unkeyed;

    Chain& chain(const Clause& clause);
  };

  // Only the first of these two takes memory, so a lack of it never leaves an index incomplete.
  static void prepare(Index& index, size_t number, Clause& clause);
  static void insert(Index& index, size_t number, Clause& clause, bool at_end);
  Index& index_on(size_t argument);
  void purge();

  Chain all_;
  std::vector<Index> indexes_;
  std::vector<Clause*> dead_;
  size_t holders_ = 0;
  int64_t lowest_ = 0, highest_ = 0;
};

}  // namespace ariane::prolog
