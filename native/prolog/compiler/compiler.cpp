#include "prolog/compiler/compiler.hpp"

#include "prolog/compiler/clause_compiler.hpp"
#include "prolog/compiler/indexing.hpp"

namespace ariane::prolog {

namespace {

constexpr size_t kMostClauses = 128;

bool can_compile(const Machine& m, const Predicate& predicate, const Clause& clause) {
  if (m.occurs_check && predicate.module != m.database.system) return false;
  return clause.term.size() <= kLargestClause && !clause.shares_subterms;
}

Candidate add_code(Machine& m, Assembler& out, const Clause& clause) {
  Word* const heap_top = m.heap_top;
  const Analysis analysis(m, clause);
  Candidate candidate(clause, analysis, out.label_here());
  ClauseCompiler(m, out, analysis).compile();
  m.heap_top = heap_top;
  return candidate;
}

}  // namespace

bool compile_predicate(Machine& m, Predicate& predicate) {
  if (predicate.code) return true;
  if (predicate.clauses.size() > kMostClauses) return false;
  const std::vector<Clause*> clauses = predicate.clauses.alive();
  for (const Clause* clause : clauses) {
    if (!can_compile(m, predicate, *clause)) return false;
  }
  Assembler out;
  std::vector<Candidate> candidates;
  for (const Clause* clause : clauses) candidates.push_back(add_code(m, out, *clause));
  const size_t entry = add_index(out, predicate.arity, candidates, m.optimise_guards);
  predicate.code = out.finish(entry);
  if (!predicate.tabled && !predicate.det && !predicate.incremental)
    predicate.entry = predicate.code->entry;
  m.database.note_compiled(predicate);
  return true;
}

const Instr* compile_clause(Machine& m, Predicate& predicate, Clause& clause) {
  if (!clause.code) {
    if (!can_compile(m, predicate, clause)) return nullptr;
    Assembler out;
    clause.code = out.finish(add_code(m, out, clause).start);
    m.database.note_compiled(predicate);
  }
  return clause.code->entry;
}

}  // namespace ariane::prolog
