#include "bindings/flatzinc_values.hpp"

namespace ariane::bindings::fzn {

using fd::Int;
using flatzinc::integer;
using flatzinc::is_name;

namespace {

constexpr Text kBases[] = {"int", "bool", "set", "float"};

nb::object domain_of(const fd::Intervals& set) {
  return untracked_tuple(
      set.size(), [&](size_t i) { return untracked(nb::make_tuple(set[i].low, set[i].high)); });
}

}  // namespace

Type Type::named(Text name) {
  Type type{kInt, name.starts_with("var "), name.ends_with("[]")};
  for (const Base base : {kBool, kSet}) {
    if (name.find(kBases[base]) != Text::npos) type.base = base;
  }
  return type;
}

std::string Type::name() const {
  return (variable ? "var " : "") + std::string(kBases[base]) + (array ? "[]" : "");
}

Values::Values(flatzinc::Scanner& in, nb::handle model, nb::handle budget)
    : pace(budget),
      in_(in),
      domains_(model.attr("domains")),
      views_(model.attr("views")),
      slots_(1024) {
  declare("false", {Type::kBool}, nb::int_(0));
  declare("true", {Type::kBool}, nb::int_(1));
}

uint32_t& Values::slot(Text name) {
  for (size_t at = std::hash<Text>()(name);; ++at) {
    uint32_t& slot = slots_[at & (slots_.size() - 1)];
    if (!slot || symbols_[slot - 1].name == name) return slot;
  }
}

const Values::Symbol* Values::find(Text name) {
  const uint32_t number = slot(name);
  return number ? &symbols_[number - 1] : nullptr;
}

void Values::declare(Text name, Type type, nb::object value) {
  uint32_t& place = slot(name);
  if (place) throw Mistake("twice", name);
  symbols_.push_back({name, type, std::move(value)});
  place = uint32_t(symbols_.size());
  if (3 * symbols_.size() < slots_.size()) return;
  slots_.assign(4 * slots_.size(), 0);
  for (uint32_t i = 0; i < symbols_.size(); ++i) slot(symbols_[i].name) = i + 1;
}

nb::object Values::variable(nb::handle domain) {
  domains_.append(domain);
  return nb::int_(domains_.size() - 1);
}

nb::object Values::constant(Int value) {
  nb::object& x = constants_[value];
  if (!x) x = variable(domain_of({{value, value}}));
  return x;
}

// The base is never a view, since no name stands for one. A view's domain need not be tight.
nb::object Values::view(nb::handle x, int sign, int offset, std::vector<nb::object>& known) {
  const size_t number = size_t(as_int(x));
  if (number >= known.size()) known.resize(domains_.size());
  if (known[number]) return known[number];
  const nb::object own = domains_[number];
  const Items domain(own);
  const Int low = as_int(Items(domain[0])[0]), high = as_int(Items(domain[domain.size() - 1])[1]);
  const auto image = [&](Int end) { return sign * end + (fd::is_infinite(end) ? 0 : offset); };
  const Int least = std::min(image(low), image(high)), most = std::max(image(low), image(high));
  if (low == high && fd::magnitude(least) <= fd::kLargest) return known[number] = constant(least);
  const nb::object view = variable(least == low && most == high ? own : domain_of({{least, most}}));
  views_[view] = untracked(nb::make_tuple(sign, x, offset));
  return known[number] = view;
}

nb::object Values::read(Type type, Text ends) {
  pace.tick();
  const size_t start = in_.place();
  nb::object value = attempt(type);
  if (value && (in_.ended() || ends.find(in_.next()) != Text::npos)) return value;
  in_.move_to(start);
  if (const Text word = in_.word(); is_name(word) && !find(word)) throw Mistake("undeclared", word);
  throw Mistake("type", type.name(), in_.excerpt(start, ends));
}

nb::object Values::attempt(Type type) {
  if (type.array && in_.take('[')) return read_array({type.base, type.variable});
  if (type == Type{Type::kSet}) return read_set();
  const Text word = in_.word();
  if (is_name(word)) {
    const Symbol* symbol = find(word);
    return symbol ? convert(*symbol, type) : nb::object();
  }
  const std::optional<Int> number = integer(word);
  if (!number || type.array || type.base != Type::kInt) return {};
  return type.variable ? constant(*number) : nb::int_(*number);
}

nb::object Values::read_array(Type element) {
  items_.clear();
  while (!in_.take(']')) {
    items_.push_back(read(element, ",]"));
    if (!in_.take(',') && in_.next() != ']') return {};
  }
  return untracked_list(items_.size(), [&](size_t i) { return std::move(items_[i]); });
}

nb::object Values::convert(const Symbol& symbol, Type type) {
  if (symbol.type == type) return symbol.value;
  if (symbol.type != Type{type.base, false, type.array}) return {};
  if (!type.array) return constant(as_int(symbol.value));
  nb::object& handles = constant_arrays_[symbol.name];
  if (!handles) {
    const Items numbers(symbol.value);
    handles = untracked_list(numbers.size(),
                             [&](size_t i) { return pace.tick(), constant(as_int(numbers[i])); });
  }
  return handles;
}

std::optional<Int> Values::bound(Text word) {
  if (word == "infinity" || word == "-infinity") return (word[0] == '-' ? -1 : 1) * fd::kLargest;
  if (!is_name(word)) return integer(word);
  const Symbol* symbol = find(word);
  if (!symbol || symbol->type != Type{}) return {};
  return as_int(symbol->value);
}

nb::object Values::read_set() {
  const size_t start = in_.place();
  fd::Intervals set;
  if (in_.take('{')) {
    while (!in_.take('}')) {
      const Int member = as_int(read({}, ",}"));
      set.push_back({member, member});
      if (!in_.take(',') && in_.next() != '}') return {};
    }
  } else if (const Text word = in_.word(); in_.take_twice('.')) {
    const std::optional<Int> low = bound(word), high = bound(in_.word());
    if (!low || !high) return {};
    if (*low <= *high) set.push_back({*low, *high});
  } else {
    const Symbol* symbol = find(word);
    return symbol && symbol->type == Type{Type::kSet} ? symbol->value : nb::object();
  }
  nb::object& shared = sets_[in_.since(start)];
  if (!shared) shared = domain_of(fd::united(std::move(set)));
  return shared;
}

}  // namespace ariane::bindings::fzn
