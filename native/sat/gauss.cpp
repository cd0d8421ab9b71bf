// Gaussian elimination on the parity constraints that the clauses spell out. Resolution needs
// exponential time on some of these systems (Urquhart, 1987). A contradiction, a value or an
// equivalence that comes out joins the formula, and a solution of the system becomes the phases.
#include <array>
#include <bit>

#include "sat/parity.hpp"
#include "sat/solver.hpp"

namespace ariane::sat {

class Gauss {
 public:
  Gauss(Solver& solver, uint64_t effort) : solver_(solver), effort_(int64_t(effort)) {}

  bool finds_parities() { return find_long_parities() && !parities_.empty(); }

  // At the root, with no decided variable left in a clause.
  void run() {
    if (!finds_parities() || !find_equivalences() || !fill_matrix() || !eliminate()) return;
    for (size_t row = rank_; row < parities_.size(); ++row)
      if (is_odd(row) && prove(row)) return solver_.refute();
    for (size_t row = 0; row < rank_ && !solver_.refuted_ && spend(width_); ++row) conclude(row);
  }

 private:
  static constexpr size_t kLongestParity = 6;  // so that its sign patterns fit in a word
  static constexpr size_t kMostCandidates = 1 << 18, kMostWords = 1 << 23;

  struct Candidate {
    std::array<Var, kLongestParity> variables{};
    uint8_t size = 0, negations = 0;
  };

  bool spend(size_t work) {
    effort_ -= int64_t(work);
    return !solver_.stop_->tick(int64_t(work)) && effort_ > 0;
  }

  // A parity of k variables is 2^(k-1) clauses over them. Counting clauses by a hash of their
  // variables rules out nearly all others before anything is sorted.
  bool find_long_parities() {
    Arena& arena = solver_.arena_;
    std::vector<uint8_t> counts(std::bit_ceil(size_t(arena.end()) / 2 + 1));
    const auto for_each_short_clause = [&](auto visit) {
      for (Ref ref = 0; ref < arena.end(); ref = arena.after(ref)) {
        if (solver_.stop_->tick(4)) return false;
        Clause& clause = arena[ref];
        if (clause.learnt || clause.garbage || clause.size > kLongestParity) continue;
        uint64_t hash = 0;
        for (Lit lit : clause) hash += scrambled(var_of(lit));
        visit(clause, counts[hash & (counts.size() - 1)]);
      }
      return true;
    };
    std::vector<Candidate> candidates;
    const auto count = [](Clause&, uint8_t& alike) { alike += alike < UINT8_MAX; };
    const auto choose = [&](Clause& clause, uint8_t alike) {
      if (alike >= 1u << (clause.size - 1) && candidates.size() < kMostCandidates)
        candidates.push_back(candidate_of(clause.lits()));
    };
    if (!for_each_short_clause(count) || !for_each_short_clause(choose)) return false;
    std::sort(candidates.begin(), candidates.end(),
              [](const Candidate& a, const Candidate& b) { return a.variables < b.variables; });
    for (size_t start = 0, end = 0; start < candidates.size(); start = end) {
      const Candidate& first = candidates[start];
      uint64_t patterns[2] = {};  // by whether they negate an odd number of variables
      for (; end < candidates.size() && candidates[end].variables == first.variables; ++end) {
        const uint8_t negations = candidates[end].negations;
        patterns[std::popcount(negations) & 1] |= uint64_t{1} << negations;
      }
      for (bool odd : {false, true})
        if (std::popcount(patterns[!odd]) == 1 << (first.size - 1))
          parities_.push_back(
              {{first.variables.begin(), first.variables.begin() + first.size}, odd});
    }
    return true;
  }

  static uint64_t scrambled(Var var) {
    const uint64_t product = (var + uint64_t{1}) * 0x9e3779b97f4a7c15;
    return (product ^ product >> 32) * 0x9e3779b97f4a7c15 >> 24;
  }

  static Candidate candidate_of(Lits clause) {
    Candidate candidate;
    for (Lit lit : clause) {
      const auto place =
          std::count_if(clause.begin(), clause.end(), [&](Lit x) { return x < lit; });
      candidate.variables[size_t(place)] = var_of(lit);
      candidate.negations |= uint8_t(!is_positive(lit) << place);
    }
    candidate.size = uint8_t(clause.size());
    return candidate;
  }

  bool find_equivalences() {
    std::vector<Lit> implied_by(solver_.values_.size(), kNoLit);
    for (Var var = 0; var < solver_.variables(); ++var) {
      const Lit lit = literal_of(var, true);
      const auto &if_true = solver_.implications_[lit],
                 &if_false = solver_.implications_[negated(lit)];
      if (!spend(1 + (if_true.size() + if_false.size()) / 4)) return false;
      for (Lit other : if_true) implied_by[other] = lit;
      for (Lit other : if_false) {
        if (var_of(other) <= var || implied_by[negated(other)] != lit) continue;
        implied_by[negated(other)] = kNoLit;
        parities_.push_back({{var, var_of(other)}, is_positive(other)});
      }
    }
    return true;
  }

  // A row is a bit for each variable and one for oddness. For a proof, a bit for each parity
  // follows, set if the row has it as a term.
  bool fill_matrix() {
    const size_t rows = parities_.size();
    if (rows > uint64_t(std::max<int64_t>(effort_, 0)) * 4 / rows) return false;
    for (const Parity& parity : parities_)
      columns_.insert(columns_.end(), parity.variables.begin(), parity.variables.end());
    std::sort(columns_.begin(), columns_.end());
    columns_.erase(std::unique(columns_.begin(), columns_.end()), columns_.end());
    width_ = columns_.size() / 64 + 1;
    stride_ = width_ + (solver_.proving_ ? rows / 64 + 1 : 0);
    if (rows * stride_ > kMostWords) return false;
    words_.resize(rows * stride_);
    for (size_t row = 0; row < rows; ++row) {
      for (Var var : parities_[row].variables)
        set(row,
            size_t(std::lower_bound(columns_.begin(), columns_.end(), var) - columns_.begin()));
      if (parities_[row].odd) set(row, columns_.size());
      if (solver_.proving_) set(row, 64 * width_ + row);
    }
    return true;
  }

  uint64_t* words_of(size_t row) { return words_.data() + row * stride_; }
  bool has(size_t row, size_t bit) { return words_of(row)[bit / 64] >> bit % 64 & 1; }
  void set(size_t row, size_t bit) { words_of(row)[bit / 64] |= uint64_t{1} << bit % 64; }
  bool is_odd(size_t row) { return has(row, columns_.size()); }

  // Leaves each pivot in its own row alone, and the rows after the last pivot's without variables.
  bool eliminate() {
    const size_t rows = parities_.size();
    for (size_t column = 0; column < columns_.size(); ++column) {
      const size_t top = rank_;
      size_t found = top;
      while (found < rows && !has(found, column)) ++found;
      if (!spend(1 + rows / 8)) return false;
      if (found == rows) continue;
      if (found != top) std::swap_ranges(words_of(top), words_of(top + 1), words_of(found));
      ++rank_;
      const uint64_t* const pivot = words_of(top);
      for (size_t row = 0; row < rows; ++row) {
        if (row == top || !has(row, column)) continue;
        uint64_t* const words = words_of(row);
        for (size_t i = column / 64, end = stride_; i < end; ++i) words[i] ^= pivot[i];
        effort_ -= int64_t(width_ / 32), solver_.stop_->tick(int64_t(stride_ / 32));
      }
    }
    return true;
  }

  Parity parity_of(size_t row) {
    Parity parity{{}, is_odd(row)};
    for (size_t i = 0; i < width_; ++i)
      for (uint64_t word = words_of(row)[i]; word; word &= word - 1)
        if (const size_t column = 64 * i + size_t(std::countr_zero(word)); column < columns_.size())
          parity.variables.push_back(columns_[column]);
    return parity;
  }

  void conclude(size_t row) {
    const auto [variables, odd] = parity_of(row);
    bool truth = odd;
    for (Var var : std::span(variables).subspan(1)) {
      truth ^= solver_.saved_[var] == kTrue;
      solver_.target_[var] = solver_.saved_[var];
    }
    solver_.target_[variables[0]] = solver_.saved_[variables[0]] = truth ? kTrue : kFalse;
    spend(variables.size());

    const Lit first = literal_of(variables[0], odd);
    if (variables.size() == 1 && prove(row)) {
      solver_.prove({&first, 1});
      solver_.add_unit(first);
    } else if (variables.size() == 2) {
      const Lit second = literal_of(variables[1], true);
      if ((is_clause(first, second) && is_clause(negated(first), negated(second))) || !prove(row))
        return;
      solver_.add_learnt(std::array{first, second}, 1);
      solver_.add_learnt(std::array{negated(first), negated(second)}, 1);
    }
  }

  bool is_clause(Lit a, Lit b) {
    const auto& implied = solver_.implications_[negated(a)];
    return std::find(implied.begin(), implied.end(), b) != implied.end();
  }

  // Whether the row may be used. Its proof, if one is wanted, counts as effort.
  bool prove(size_t row) {
    if (!solver_.proving_) return true;
    solver_.last_name_ = std::max(solver_.last_name_, solver_.names_.highest());
    ParityProof proof(solver_.names_, solver_.last_name_, solver_.proof_);
    for (size_t term = 0; term < parities_.size(); ++term) {
      if (!has(row, 64 * width_ + term)) continue;
      if (!proof.add(parities_[term])) return false;
      spend(solver_.proof_.size());
      solver_.flush_proof();
      if (solver_.stop_->requested()) return false;
    }
    return true;
  }

  Solver& solver_;
  int64_t effort_;
  std::vector<Parity> parities_;
  std::vector<Var> columns_;
  size_t rank_ = 0;
  std::vector<uint64_t> words_;
  size_t width_ = 0, stride_ = 0;  // in words: of a row's equation, and of all of it
};

void Solver::solve_parities() {
  const uint64_t effort = uint64_t(double(ticks_ - gauss_ticks_) * kGaussEffort) + 4'000'000;
  // Most formulas have none, and their search is not interrupted.
  if (Gauss(*this, effort).finds_parities()) {
    backtrack(0);
    if (swept_units_ < trail_.size()) return sweep();  // still due, once that has been propagated
    Gauss(*this, effort).run();
  }
  gauss_ticks_ = ticks_;
  next_gauss_ = 4 * counters.conflicts;
}

}  // namespace ariane::sat
