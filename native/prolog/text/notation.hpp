// How one machine reads and writes: the operators of each module, and the meaning of quotes.
#pragma once

#include <map>

#include "prolog/text/spelling.hpp"

namespace ariane::prolog {

// `left` and `right` are the highest priorities that its operands may have.
struct Operator {
  int priority = 0, left = 0, right = 0;
  Word kind = 0;

  explicit operator bool() const { return priority != 0; }
};

// What one name may be.
struct Operators {
  Operator prefix, infix, postfix;

  explicit operator bool() const { return prefix || infix || postfix; }
};

class OperatorTable : public WordMap<Operators> {
 public:
  const Operators& of(Word name) {
    static constexpr Operators kNone;
    const Operators* found = find(name);
    return found ? *found : kNone;
  }
};

// Its atoms are never collected.
struct Notation : Extension {
  explicit Notation(Machine& m)
      : double_quotes(m.intern("string")),
        back_quotes(m.intern("codes")),
        lookalikes(m.intern("")) {}

  // A module without a table of its own has that of `user`.
  OperatorTable& operators() {
    const auto own = tables.find(module);
    return own != tables.end() ? own->second : tables[atom::kUser];
  }

  void copy_from(const Notation& other) {
    tables = other.tables, lookalikes = other.lookalikes;
    double_quotes = other.double_quotes, back_quotes = other.back_quotes;
  }

  std::map<Word, OperatorTable> tables;
  // The one being loaded, or `user`.
  Word module = atom::kUser;
  Word double_quotes, back_quotes;
  // An atom of the characters that typesetting puts in the place of Prolog's.
  Word lookalikes;
};

}  // namespace ariane::prolog
