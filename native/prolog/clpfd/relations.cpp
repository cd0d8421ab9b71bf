// The six relations, when they are linear and their numbers are small. Any other goes to Prolog.
#include "fd/propagators/sum.hpp"
#include "prolog/arithmetic.hpp"
#include "prolog/clpfd/bridge.hpp"
#include "prolog/errors.hpp"
#include "prolog/walk.hpp"

namespace ariane::prolog::clpfd {

namespace {

enum Comparison { kEqual, kUnequal, kAtMost, kLess, kAtLeast, kGreater };
enum Operation {
  kAdd,
  kSubtract,
  kMultiply,
  kNegate,
  kAbs,
  kMin,
  kMax,
  kQuotient,
  kDiv,
  kMod,
  kRem
};

constexpr bool holds(Comparison comparison, Int a, Int b) {
  constexpr unsigned kAccepted[] = {kLevel, kBelow | kAbove, kBelow | kLevel,
                                    kBelow, kLevel | kAbove, kAbove};
  return kAccepted[comparison] & (a < b ? kBelow : a == b ? kLevel : kAbove);
}

class Relations final : public Extension {
 public:
  explicit Relations(Machine& m) : m_(m), linear_(m.intern("linear")) {
    size_t i = 0;
    for (const char* name : {"#=", "#\\=", "#=<", "#<", "#>=", "#>"}) names_[i++] = m.intern(name);
    i = 0;
    for (const char* name : {"+", "-", "*", "-", "abs", "min", "max", "//", "div", "mod", "rem"}) {
      functors_[i] = make_functor(m.intern(name), i == kNegate || i == kAbs ? 1 : 2);
      ++i;
    }
  }

  // '$fd_relation'(Name, Left, Right)
  bool relation(Word name, Word left, Word right) {
    const Comparison comparison = comparison_named(name);
    Int a = 0, b = 0;
    const bool has_right = value_of(right, b), has_left = value_of(left, a);
    if (has_left && has_right) return holds(comparison, a, b);
    if (comparison == kEqual && has_right && tag(left) == kRef) {
      return m_.bind(left, m_.make_integer(b)), true;
    }
    if (comparison == kEqual && has_left && tag(right) == kRef) {
      return m_.bind(right, m_.make_integer(a)), true;
    }
    Bridge& bridge = Bridge::entered(m_);
    if (!read(comparison, left, right))
      return bridge.schedule("relation", {name, left, right}), true;
    if (comparison == kEqual && is_identity()) return identify(bridge);
    const bool is_news = !is_known_order(bridge, comparison);
    order_as_printed(comparison, left, right);
    post(bridge, comparison, {}, is_multiple(left, right));
    if (records_.size() > 1 && is_news) {
      bridge.attach(m_.make(linear_, {name, left, right, make_int(1)}), records_);
    }
    return bridge.settle();
  }

  // '$fd_linear'(Name, Left, Right, Truth, Posted): keeps no source form.
  bool linear(Word* args) {
    const Comparison comparison = comparison_named(deref(args[0]));
    if (!read(comparison, args[1], args[2])) return m_.unify(args[4], atom::kFalse);
    Bridge& bridge = Bridge::entered(m_);
    const bool plain = deref(args[3]) == make_int(1);
    post(bridge, comparison, plain ? std::nullopt : std::optional(bridge.view(args[3])),
         is_multiple(deref(args[1]), deref(args[2])));
    return bridge.settle() && m_.unify(args[4], atom::kTrue);
  }

 private:
  struct Scaled {
    Word term;
    Int factor;
  };

  Comparison comparison_named(Word name) const {
    const auto found = std::ranges::find(names_, name);
    if (found == std::end(names_)) domain_error(m_, "clpfd_relation", name);
    return Comparison(found - names_);
  }

  Operation operation_of(Word structure) const {
    return Operation(std::ranges::find(functors_, *cells(structure, kStruct)) - functors_);
  }

  // Gives up on a variable, an overflow, an error, or a term too large to recurse on.
  bool value_of(Word term, Int& value) const {
    if (is_int(term)) return value = int_value(term), true;
    int fuel = 48;
    return is_struct(term) && compute(term, value, fuel);
  }

  bool compute(Word term, Int& value, int& fuel) const {
    if (is_int(term)) return value = int_value(term), true;
    if (!is_struct(term) || --fuel < 0) return false;
    const Operation operation = operation_of(term);
    Int a = 0, b = 0;
    if (operation > kRem || !compute(argument(term, 0), a, fuel)) return false;
    if (arity_of(term) == 2 && !compute(argument(term, 1), b, fuel)) return false;
    if (operation >= kQuotient && b == 0) return false;
    const auto floors = [&] { return a % b != 0 && (a < 0) != (b < 0); };
    switch (operation) {
      case kAdd:
        value = a + b;
        break;
      case kSubtract:
        value = a - b;
        break;
      case kMultiply:
        return checked_multiply(a, b, value) && fits_int(value);
      case kNegate:
        value = -a;
        break;
      case kAbs:
        value = fd::magnitude(a);
        break;
      case kMin:
        value = std::min(a, b);
        break;
      case kMax:
        value = std::max(a, b);
        break;
      case kQuotient:
        value = a / b;
        break;
      case kDiv:
        value = a / b - floors();
        break;
      case kMod:
        value = a % b + (floors() ? b : 0);
        break;
      case kRem:
        value = a % b;
        break;
    }
    return fits_int(value);
  }

  // Brings the relation to Σ terms_ + constant_ against 0, under =, ≠ or ≤.
  bool read(Comparison comparison, Word left, Word right) {
    const Int sign = comparison >= kAtLeast ? -1 : 1;
    constant_ = comparison == kLess || comparison == kGreater;
    weight_ = 0;
    terms_.clear();
    pending_.assign({{left, sign}, {right, -sign}});
    RepeatAlarm alarm;
    bool acyclic = false;
    for (size_t steps = 1; !pending_.empty(); ++steps) {
      if (steps % (1 << 16) == 0) m_.poll();
      const Scaled next{deref(pending_.back().term), pending_.back().factor};
      pending_.pop_back();
      if (!acyclic && is_struct(next.term) && alarm.rings(next.term)) {
        if (!(acyclic = !is_cyclic(left) && !is_cyclic(right))) return false;
      }
      if (!take(next)) return false;
    }
    // Variables enter the store oldest first.
    std::ranges::sort(terms_, {}, &Scaled::term);
    return true;
  }

  bool take(Scaled next) {
    const Word term = next.term;
    const Int factor = next.factor;  // Clang before 16 cannot capture a structured binding
    if (is_var(term)) return terms_.push_back(next), fits_int(weight_ += fd::magnitude(factor));
    Int value = 0;
    const auto scaled = [&] { return checked_multiply(value, factor, value) && fits_int(value); };
    switch (is_struct(term) ? operation_of(term) : kAbs) {
      case kAdd:
      case kSubtract:
        pending_.push_back({arguments(term)[0], factor});
        pending_.push_back({arguments(term)[1], operation_of(term) == kAdd ? factor : -factor});
        return true;
      case kNegate:
        return pending_.push_back({arguments(term)[0], -factor}), true;
      case kMultiply:
        for (const int side : {0, 1}) {
          if (!value_of(argument(term, side), value)) continue;
          return scaled() && (pending_.push_back({arguments(term)[!side], value}), true);
        }
        return false;
      default:
        return value_of(term, value) && scaled() && fits_int(constant_ += value);
    }
  }

  bool is_identity() const {
    return terms_.size() == 2 && constant_ == 0 && terms_[0].factor == -terms_[1].factor &&
           terms_[0].factor != 0 && terms_[0].term != terms_[1].term;
  }

  // X #=< Y where the bounds say so already. SWI-Prolog does not count that one for `ffc`.
  bool is_known_order(const Bridge& bridge, Comparison comparison) const {
    if ((comparison != kAtMost && comparison != kAtLeast) || !is_identity()) return false;
    const bool rising = terms_[0].factor > 0;
    const Word x = bridge.find_record(terms_[!rising].term);
    const Word y = bridge.find_record(terms_[rising].term);
    return x && y &&
           bridge.store.max(bridge.view_of_record(x)) <= bridge.store.min(bridge.view_of_record(y));
  }

  // Residual goals come by the age of their variables, which enter the store in the order of
  // terms_. In SWI-Prolog that is the order in which a simple constraint prints them.
  void order_as_printed(Comparison comparison, Word left, Word right) {
    const auto put_last = [&](Word variable) {
      const auto place = std::ranges::find(terms_, variable, &Scaled::term);
      if (place != terms_.end()) std::rotate(place, place + 1, terms_.end());
    };
    if (comparison == kEqual && is_struct(left) != is_struct(right)) {
      const Word sum = is_struct(left) ? left : right;
      put_last(is_struct(left) ? right : left);
      if (operation_of(sum) == kSubtract && !is_struct(argument(sum, 0))) {
        put_last(argument(sum, 1));
        put_last(argument(sum, 0));
      }
    } else if (comparison >= kAtMost && terms_.size() == 2 &&
               terms_[0].factor == -terms_[1].factor) {
      if ((terms_[0].factor > 0) == (constant_ == 0)) std::swap(terms_[0], terms_[1]);
    }
  }

  bool identify(Bridge& bridge) {
    const Word x = terms_[0].term, y = terms_[1].term;
    bridge.record(tag(y) == kAttVar ? y : x);
    return bridge.settle() && m_.unify(x, y);
  }

  // X against K*Y or Y+Y, in that very form. It is the only form in which SWI-Prolog passes holes
  // through a weight other than 1.
  bool is_multiple(Word left, Word right) const {
    const Word other = is_var(left) ? right : left;
    if (constant_ != 0 || !(is_var(left) || is_var(right)) || !is_struct(other)) return false;
    return operation_of(other) == kMultiply ||
           (operation_of(other) == kAdd && argument(other, 0) == argument(other, 1));
  }

  void post(Bridge& bridge, Comparison comparison, std::optional<View> truth, bool multiple) {
    fd::Store& store = bridge.store;
    std::vector<fd::Term> terms;
    terms.reserve(terms_.size());
    for (const auto [variable, factor] : terms_) terms.push_back({factor, bridge.view(variable)});
    fd::Sum sum = fd::normalised(store, std::move(terms), -constant_);
    records_.clear();
    for (const fd::Term& term : sum.terms) records_.push_back(bridge.record_of(term.view));
    if (comparison == kEqual && !truth && multiple && sum.terms.size() == 2 && !sum.unit()) {
      const auto [lone, scaled] = std::ranges::minmax(sum.terms, {}, &fd::Term::coefficient);
      if (lone.coefficient == 1 && sum.constant == 0) {
        const View factor = store.constant(scaled.coefficient);
        scaled_holes(store, Scaling::kTimes, scaled.view, factor, -lone.view);
      }
    }
    if (comparison <= kUnequal && truth && sum.terms.size() == 1 && sum.unit() &&
        fd::magnitude(sum.constant) < fd::kLargest) {
      const View x = sum.terms[0].view;
      return bridge.value_truths.post(store, View::of(x.variable()), x.inner(Int(sum.constant)),
                                      comparison == kEqual ? *truth : !*truth);
    }
    const fd::Relation relations[] = {fd::Relation::kEqual, fd::Relation::kNotEqual,
                                      fd::Relation::kAtMost};
    fd::post_sum(store, std::move(sum), relations[std::min<int>(comparison, 2)], truth);
  }

  Machine& m_;
  Word linear_, names_[kGreater + 1], functors_[kRem + 1];
  std::vector<Scaled> pending_, terms_;
  std::vector<Word> records_;
  Int constant_ = 0, weight_ = 0;
};

bool relation(Machine& m, Word* args) {
  return m.extension<Relations>().relation(deref(args[0]), deref(args[1]), deref(args[2]));
}

bool linear(Machine& m, Word* args) { return m.extension<Relations>().linear(args); }

const Builtins table{{"$fd_relation", 3, relation}, {"$fd_linear", 5, linear}};

}  // namespace

}  // namespace ariane::prolog::clpfd
