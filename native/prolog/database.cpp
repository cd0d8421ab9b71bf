#include "prolog/database.hpp"

#include "prolog/ops.hpp"

namespace ariane::prolog {

Database::Database() {
  user = &module(atom::kUser);
  system = &module(atom::kSystem);
  system->is_library = true;
  intern_site({});
}

Module& Database::module(Word name) {
  if (auto* found = modules_.find(name)) return **found;
  return *(modules_[name] = std::make_unique<Module>(Module{name, false, true, {}}));
}

Predicate& Database::create(Module& module, Word functor) {
  Predicate& made = predicates.emplace_back();
  made.module = &module;
  made.functor = functor;
  made.arity = functor_arity(functor);
  made.clauses.retired = &retired;
  made.stub = instruction(Op::enter, &made);
  made.restart = instruction(Op::execute, &made);
  return *(module.predicates[functor] = &made);
}

Predicate* Database::search(Predicate& start, bool depends) {
  constexpr int kLongestReexport = 64;
  for (Module* home : {start.module, user, system}) {
    if (home == user && start.module->is_library) continue;
    Predicate* candidate = &entry(*home, start.functor);
    for (int hops = 0; candidate && hops < kLongestReexport; ++hops) {
      candidate->referenced |= depends;
      if (candidate->defined) return candidate;
      candidate = candidate->imported;
    }
  }
  return nullptr;
}

void Database::meaning_changed(Predicate& predicate) {
  predicate.is_lasting = true;
  if (predicate.referenced) retire_all_code();
}

void Database::define(Predicate& predicate) {
  if (!std::exchange(predicate.defined, true)) meaning_changed(predicate);
}

void Database::define_native(Predicate& predicate, Native function, Builtin::Kind kind) {
  predicate.native = function;
  predicate.kind = kind;
  predicate.stub = instruction(Op::native, &predicate);
  predicate.defined = true;
  meaning_changed(predicate);
}

void Database::set_meta(Predicate& predicate, std::string meta) {
  predicate.meta = std::move(meta);
  meaning_changed(predicate);
}

void Database::make_dynamic(Predicate& predicate) {
  predicate.dynamic = true;
  retire_code(predicate);
  define(predicate);
}

void Database::set_wrapper(Predicate& predicate, bool Predicate::* flag, bool value) {
  predicate.*flag = value;
  predicate.is_lasting = true;
  retire_code(predicate);
}

void Database::import(Predicate& into, Predicate& from) {
  from.is_lasting = true;
  if (&into != &from && std::exchange(into.imported, &from) != &from) meaning_changed(into);
}

void Database::wipe(Predicate& predicate) {
  for (Clause* clause : predicate.clauses.alive()) erase(predicate, *clause);
  predicate.defined = predicate.dynamic = predicate.tabled = false;
  predicate.discontiguous = predicate.multifile = predicate.det = predicate.incremental = false;
  predicate.native = nullptr;
  predicate.foreign = -1;
  predicate.meta.clear();
  predicate.stub = instruction(Op::enter, &predicate);
  meaning_changed(predicate);
}

void Database::forget_source(int source) {
  for (Predicate& predicate : predicates) {
    const size_t before = predicate.clauses.size();
    for (Clause* clause : predicate.clauses.alive()) {
      if (clause->source == source) erase(predicate, *clause);
    }
    if (before && !predicate.clauses.size() && !predicate.dynamic && !predicate.multifile) {
      wipe(predicate);
    }
  }
}

void Database::copy_from(Database& other) {
  const auto twin = [this](const Predicate& original) -> Predicate& {
    return entry(module(original.module->name), original.functor);
  };
  for (const Predicate& original : other.predicates) {
    Predicate& copy = twin(original);
    copy.module->is_library = original.module->is_library;
    copy.module->is_counted = original.module->is_counted;
    copy.is_free = original.is_free;
    if (original.native) define_native(copy, original.native, original.kind);
    if (original.imported) copy.imported = &twin(*original.imported);
    copy.foreign = original.foreign, copy.meta = original.meta;
    copy.defined = original.defined, copy.dynamic = original.dynamic;
    copy.discontiguous = original.discontiguous, copy.multifile = original.multifile;
    copy.tabled = original.tabled, copy.reserved = original.reserved;
    copy.det = original.det, copy.incremental = original.incremental;
    copy.is_lasting = original.is_lasting;
    for (const Clause* clause : original.clauses.alive()) {
      auto made = std::make_unique<Clause>();
      made->keys = clause->keys, made->term = clause->term, made->module = clause->module;
      made->is_rule = clause->is_rule, made->shares_subterms = clause->shares_subterms;
      made->source = clause->source, made->line = clause->line;
      if ((made->reference = clause->reference)) references_[made->reference] = {&copy, made.get()};
      add(copy, std::move(made), true);
    }
  }
  last_reference_ = other.last_reference_;
  retire_all_code();
}

void Database::note_change(const Predicate& predicate, const Clause& clause) {
  constexpr size_t kMostChanges = 1 << 16;
  if (changes.size() == kMostChanges) changes.clear(), has_lost_changes = true;
  if (!has_lost_changes) changes.emplace_back(predicate.module->name, clause.term);
}

Clause& Database::add(Predicate& predicate, std::unique_ptr<Clause> clause, bool at_end) {
  if (predicate.incremental) note_change(predicate, *clause);
  Clause& added = *clause;
  added.birth = ++generation;
  predicate.clauses.add(std::move(clause), at_end);
  retire_code(predicate);
  define(predicate);
  return added;
}

void Database::erase(Predicate& predicate, Clause& clause) {
  if (predicate.incremental) note_change(predicate, clause);
  if (clause.reference) references_.erase(clause.reference);
  predicate.clauses.remove(&clause, ++generation);
  retire_code(predicate);
}

int64_t Database::reference_to(Predicate& predicate, Clause& clause) {
  if (!clause.reference) {
    clause.reference = ++last_reference_;
    if (clause.death == Clause::kAlive) references_[clause.reference] = {&predicate, &clause};
  }
  return clause.reference;
}

std::pair<Predicate*, Clause*> Database::referred_to(int64_t reference) const {
  const auto found = references_.find(reference);
  return found == references_.end() ? std::pair<Predicate*, Clause*>{} : found->second;
}

void Database::retire_code(Predicate& predicate) {
  if (predicate.code) retired.push_back(std::move(predicate.code));
  predicate.entry = &predicate.stub;
}

void Database::retire_all_code() {
  ++epoch_;
  std::exchange(compiled_, {}).each([this](Word, Predicate* predicate) {
    retire_code(*predicate);
    for (Clause* clause : predicate->clauses.alive()) {
      if (clause->code) retired.push_back(std::move(clause->code));
    }
  });
}

void Database::mark_atoms(AtomMarks& marks) {
  modules_.each([&](Word name, const auto&) { marks.add(name); });
  for (const auto& [module, term] : changes) marks.add(term);
  // Other code has no atoms but those of its clauses.
  for (const auto& code : retired) {
    for (const Instr& step : code->instructions) marks.add(step.constant);
  }
  for (const Predicate& predicate : predicates) {
    if (predicate.is_lasting || predicate.is_free || predicate.reserved)
      marks.add(predicate.functor);
    for (const Link* link = predicate.clauses.last_link(); link; link = link->previous) {
      marks.add(link->clause->term);
    }
  }
  predicates.remove_if([&](const Predicate& entry) {
    return !marks.has(entry.functor) && (entry.module->predicates.erase(entry.functor), true);
  });
}

uint32_t Database::intern_site(Site site) {
  std::vector<uint16_t> key{site.frame_size, static_cast<uint16_t>(site.slots.size())};
  for (const auto* part : {&site.slots, &site.registers}) {
    for (const uint16_t place : *part) key.push_back(place);
  }
  const auto [found, is_new] = site_numbers_.emplace(key, static_cast<uint32_t>(sites.size()));
  if (is_new) {
    site.anchor.d = site.frame_size;
    site.anchor.site = found->second;
    sites.push_back(std::make_unique<Site>(std::move(site)));
  }
  return found->second;
}

}  // namespace ariane::prolog
