#include "prolog/record.hpp"

#include "prolog/walk.hpp"

namespace ariane::prolog {

namespace {

constexpr Word offset(size_t index, Tag t) { return index * sizeof(Word) + t; }

// Without `copies`, gives up (returning false) once the term is seen to repeat itself.
bool copy(const Store& store, Record& record, size_t root, Word term, Keep keep, size_t limit,
          WordMap<Word>* copies) {
  struct Run {
    const Word* source;
    size_t target, count;
  };
  SmallStack<Run> runs;
  VariableMarks marks;
  RepeatAlarm alarm;
  runs.push({&term, root, 1});
  for (Pace pace; !runs.empty(); pace.step()) {
    Run& run = runs.top();
    const Word w = deref(*run.source++);
    const size_t target = run.target++;
    if (--run.count == 0) runs.pop();
    if (!is_pointer(w)) {
      record[target] = VariableMarks::is_mark(w) ? VariableMarks::note(w) : w;
      continue;
    }
    const size_t end = record.size();
    if (end > limit) throw Overflow{};
    if (tag(w) == kAttVar && keep == Keep::kAttributes) {
      record.resize(end + 2);
      marks.mark(w, record[target] = record[end] = offset(end, kAttVar));
      runs.push(
          {store.attributes_to_copy ? store.attributes_to_copy(w) : cells(w) + 1, end + 1, 1});
    } else if (is_var(w)) {
      marks.mark(w, record[target] = offset(target, kRef));
    } else if (tag(w) == kBox) {
      record[target] = offset(end, kBox);
      record.insert(record.end(), cells(w), cells(w) + box_words(*cells(w)));
    } else {
      if (copies) {
        Word& known = (*copies)[w];
        if ((record[target] = known)) continue;
        known = offset(end, tag(w));
      } else if (keep != Keep::kTree && alarm.rings(w)) {
        return false;
      }
      const size_t arity = arity_of(w);
      record[target] = offset(end, tag(w));
      if (is_struct(w)) record.push_back(*cells(w));
      if (arity) runs.push({arguments(w), record.size(), arity});
      for (size_t i = 0; i < arity; ++i) record.push_back(0);
    }
  }
  return true;
}

}  // namespace

bool append_term(const Store& store, Record& record, size_t root, Word term, Keep keep) {
  const size_t start = record.size(), limit = store.stack_limit / sizeof(Word);
  if (start > limit) throw Overflow{};
  if (copy(store, record, root, term, keep, limit, nullptr)) return false;
  record.resize(start);
  WordMap<Word> copies;
  return copy(store, record, root, term, keep, limit, &copies);
}

Word instantiate(Store& store, std::span<const Word> record) {
  if (!is_pointer(record[0])) return record[0];
  Word* const copy = store.allocate(record.size());
  const Word base = reinterpret_cast<Word>(copy);
  for (size_t i = 0; i < record.size(); ++i) {
    const Word w = record[i];
    copy[i] = is_pointer(w) ? w + base : w;
    if (is_box_header(w)) [[unlikely]] {
      std::copy_n(&record[i], box_words(w), copy + i);
      i += box_words(w) - 1;
    }
  }
  return copy[0];
}

}  // namespace ariane::prolog
