// One loop through every position: no chain closes early, and the graph stays strongly connected.
#include <numeric>

#include "fd/constraints.hpp"
#include "fd/propagators/components.hpp"

namespace ariane::fd {
namespace {

// Caseau and Laburthe (1997): each chain of fixed arcs knows its two ends and its length.
class Chains final : public Propagator {
 public:
  Chains(Store& store, const Views& successors)
      : Propagator(Cost::kConstant),
        successors_(successors),
        head_(successors.size()),
        length_(successors.size(), 1) {
    std::iota(head_.begin(), head_.end(), 0);
    tail_ = head_;
    for (uint32_t i = 0; i < successors.size(); ++i) store.advise(*this, successors[i], i);
  }

  bool on_fixed(Store& store, uint32_t from) override {
    const Int to = store.value(successors_[from]), all = Int(successors_.size());
    const Int head = head_[from], tail = tail_[to];
    if (head == to) return length_[head] == all;
    const Int length = std::min(length_[head] + length_[to], all);
    store.set(tail_[head], tail);
    store.set(head_[tail], head);
    store.set(length_[head], length);
    return length == all || store.remove(successors_[tail], head);
  }

 private:
  Views successors_;
  std::vector<Int> head_, tail_, length_;
};

class Connected final : public Propagator {
 public:
  Connected(Store& store, Views successors)
      : Propagator(Cost::kHeavy), successors_(std::move(successors)) {
    for (const View x : successors_) store.watch(*this, x, kFixed);
  }

  Verdict propagate(Store& store) override {
    graph_.clear();
    for (const View x : successors_) {
      if (store.tick(Int(store.size(x)))) return Verdict::kFailed;
      graph_.add_node();
      store.each(x, [&](Int to) { return graph_.add_arc(int(to)), true; });
    }
    return graph_.find() == 1 ? Verdict::kFixpoint : Verdict::kFailed;
  }

 private:
  Views successors_;
  Components graph_;
};

}  // namespace

void circuit(Store& store, Views successors) {
  const Int size = Int(successors.size());
  std::vector<uint32_t> settled;
  for (Int i = 0; i < size; ++i) {
    const View x = successors[i];
    if (!store.require(store.set_bounds(x, 0, size - 1) && (size == 1 || store.remove(x, i))))
      return;
  }
  if (size < 2) return;
  all_different(store, successors, Strength::kAdaptive);
  for (uint32_t i = 0; i < size; ++i) {
    if (store.fixed(successors[i])) settled.push_back(i);
  }
  Chains& chains = store.post<Chains>(successors);
  for (const uint32_t i : settled) store.require(chains.on_fixed(store, i));
  store.post<Connected>(std::move(successors));
}

}  // namespace ariane::fd
