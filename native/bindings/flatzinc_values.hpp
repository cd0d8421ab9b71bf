// Reads FlatZinc's values, each by the type that is expected of it, and keeps the declared names.
// Variables are handles of a flat model. A constant may stand for one, and a Boolean is 0 or 1.
#pragma once

#include <unordered_map>
#include <vector>

#include "bindings/objects.hpp"
#include "flatzinc/scanner.hpp"

namespace ariane::bindings::fzn {

using flatzinc::Mistake;
using flatzinc::Text;

struct Type {
  enum Base : uint8_t { kInt, kBool, kSet, kFloat } base = kInt;
  bool variable = false, array = false;

  // Spelt as in "var int[]".
  static Type named(Text name);
  std::string name() const;
  bool operator==(const Type&) const = default;
};

class Values {
 public:
  Values(flatzinc::Scanner& in, nb::handle model, nb::handle budget);

  // One of `ends` must follow it.
  nb::object read(Type type, Text ends);
  // A set that is written out or named, or nothing if none stands here.
  nb::object read_set();

  void declare(Text name, Type type, nb::object value);
  nb::object variable(nb::handle domain);
  // Handles for 1 - x, and for x - 1.
  nb::object negation(nb::handle x) { return view(x, -1, 1, negations_); }
  nb::object predecessor(nb::handle x) { return view(x, 1, -1, predecessors_); }

  Pace pace;

 private:
  struct Symbol {
    Text name;
    Type type;
    nb::object value;
  };

  nb::object attempt(Type type);
  nb::object read_array(Type element);
  nb::object convert(const Symbol& symbol, Type type);
  nb::object constant(fd::Int value);
  std::optional<fd::Int> bound(Text word);
  nb::object view(nb::handle x, int sign, int offset, std::vector<nb::object>& known);

  // The slot that holds the name, or the empty one where it belongs.
  uint32_t& slot(Text name);
  const Symbol* find(Text name);

  flatzinc::Scanner& in_;
  nb::list domains_;
  nb::dict views_;
  std::vector<Symbol> symbols_;
  std::vector<uint32_t> slots_;  // a symbol's number, plus one
  std::unordered_map<fd::Int, nb::object> constants_;
  std::unordered_map<Text, nb::object> sets_, constant_arrays_;
  std::vector<nb::object> negations_, predecessors_, items_;
};

}  // namespace ariane::bindings::fzn
