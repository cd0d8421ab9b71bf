// xs[i] = j just when ys[j] = i: the two literals are equivalent. Very long permutations get no
// literals, and pass on only the values that are taken.
#include "lcg/propagators/globals.hpp"

namespace ariane::lcg {
namespace {

constexpr uint64_t kMostChannelLiterals = 1 << 19;

class InverseValue final : public Propagator {
 public:
  InverseValue(Engine& e, View x, Int place, std::shared_ptr<const Views> ys)
      : x_(x), place_(place), ys_(std::move(ys)) {
    e.on_bounds(x, *this, 0);
  }

  bool notify(Engine& e, int32_t) override { return e.fixed(x_); }

  bool propagate(Engine& e) override {
    if (!e.fixed(x_)) return true;
    const View y = (*ys_)[size_t(e.min(x_))];
    const Atom reason[] = {e.min_atom(x_), e.max_atom(x_)};
    return e.post(at_least(y, place_), {reason}) && e.post(at_most(y, place_), {reason});
  }

 private:
  View x_;
  Int place_;
  std::shared_ptr<const Views> ys_;
};

void follow(Loader& l, const Views& xs, const Views& ys) {
  const auto shared = std::make_shared<const Views>(ys);
  for (size_t i = 0; i < xs.size(); ++i)
    l.engine.add<InverseValue>(Priority::kCheap, xs[i], Int(i), shared);
  sparse_all_different(l, xs);
}

// Keeps the values that have a partner on the other side.
void narrow_to_partners(Loader& l, const Views& xs, const Views& ys) {
  std::vector<Intervals> partners(xs.size());
  for (Int j = 0; j < Int(ys.size()); ++j) {
    for (const Int i : values_of(l.engine, ys[j])) fd::extend(partners[i], {j, j});
  }
  for (size_t i = 0; i < xs.size(); ++i) l.member(xs[i], partners[i]);
}

void inverse(Loader& l, const flat::Constraint& c) {
  Engine& e = l.engine;
  const Views xs = l.views(c.numbers(0)), ys = l.views(c.numbers(1));
  if (xs.size() != ys.size()) return e.refute();
  for (const Views* side : {&xs, &ys}) {
    for (const View x : *side) confine(l, x, 0, Int(xs.size()) - 1);
  }
  if (e.refuted()) return;
  const uint64_t forth = total_size(e, xs), back = total_size(e, ys);
  if (std::min(forth, back) > kMostChannelLiterals) return follow(l, xs, ys), follow(l, ys, xs);
  const Views &fewer = forth < back ? xs : ys, &more = forth < back ? ys : xs;
  narrow_to_partners(l, more, fewer);
  for (Int i = 0; i < Int(fewer.size()) && !e.must_stop(); ++i) {
    for (const auto [j, lit] : equalities(e, fewer[i])) {
      const Lit answer = e.equals(more[j], i);
      e.clause({negated(lit), answer}), e.clause({lit, negated(answer)});
    }
  }
}

const Encoding inverse_encoding("inverse", inverse);

}  // namespace
}  // namespace ariane::lcg
