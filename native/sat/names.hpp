// The user's variables, which may be few and huge, and the solver's, which are dense.
#pragma once

#include <cstdlib>
#include <unordered_map>

#include "sat/literals.hpp"

namespace ariane::sat {

class Names {
 public:
  size_t size() const { return names_.size(); }
  int32_t highest() const { return highest_; }

  // kNoLit if the variable was never met.
  Lit find(int32_t literal) const {
    const uint32_t name = std::abs(literal);
    Lit lit = name < table_.size() ? table_[name] : kNoLit;
    if (lit == kNoLit && !sparse_.empty())
      if (auto found = sparse_.find(name); found != sparse_.end()) lit = found->second;
    return lit == kNoLit ? lit : lit + (literal < 0);
  }

  // Makes a `find` that comes a little later faster.
  void prepare(int32_t literal) const {
    if (const uint32_t name = std::abs(literal); name < table_.size()) prefetch(&table_[name]);
  }

  // Allows the direct table to reach so far.
  void expect(size_t variables) { reach_ += variables; }

  Lit add(int32_t literal) {
    const uint32_t name = std::abs(literal);
    const Lit lit = literal_of(Var(size()), true);
    if (name >= table_.size() && name < reach_) table_.resize(name + 1, kNoLit);
    (name < table_.size() ? table_[name] : sparse_[name]) = lit;
    names_.push_back(int32_t(name));
    highest_ = std::max(highest_, int32_t(name));
    return lit + (literal < 0);
  }

  int32_t operator()(Lit lit) const {
    return is_positive(lit) ? names_[var_of(lit)] : -names_[var_of(lit)];
  }

  std::vector<int32_t> operator()(Lits lits) const {
    std::vector<int32_t> named;
    for (Lit lit : lits) named.push_back((*this)(lit));
    return named;
  }

 private:
  size_t reach_ = 1 << 20;
  int32_t highest_ = 0;
  std::vector<Lit> table_;
  std::unordered_map<uint32_t, Lit> sparse_;
  std::vector<int32_t> names_;
};

}  // namespace ariane::sat
