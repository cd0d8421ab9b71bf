#include "lcg/exchange.hpp"

namespace ariane::lcg {

namespace {
constexpr uint32_t kHighestGlue = 2;
constexpr size_t kLongest = 12;
constexpr size_t kMostAtomsKept = 1 << 20;
}  // namespace

Exchange::Port::Port(Exchange& exchange, Engine& engine)
    : exchange_(exchange), e_(engine), variables_(engine.variables()), root_(engine.root_) {}

bool Exchange::Port::is_shared(Atom a) const {
  return a.is_literal() ? cdcl::var_of(a.literal()) < variables_ : a.side < root_.size();
}

void Exchange::Port::send(Premises atoms, uint32_t glue) {
  const std::lock_guard lock(exchange_.mutex_);
  Atoms& kept = exchange_.atoms_;
  if (kept.size() > kMostAtomsKept) {
    exchange_.dropped_ += exchange_.messages_.size();
    exchange_.messages_.clear(), kept.clear();
  }
  const uint32_t first = uint32_t(kept.size());
  kept.insert(kept.end(), atoms.begin(), atoms.end());
  exchange_.messages_.push_back({this, glue, first, uint32_t(kept.size())});
}

void Exchange::Port::offer_learnt(uint32_t glue) {
  if (glue > kHighestGlue || e_.learnt().size() > kLongest) return;
  buffer_.clear();
  for (Lit lit : e_.learnt())
    if (!is_shared(buffer_.emplace_back(e_.meaning(lit)))) return;
  send(buffer_, glue);
}

void Exchange::Port::offer_root() {
  for (; units_ < e_.root_trail_size_; ++units_)
    if (const Atom a = e_.meaning(e_.trail_[units_]); a.is_literal() && is_shared(a)) send({a}, 0);
  for (Side side = 0; side < root_.size(); ++side)
    if (root_[side] < e_.root_[side]) send({Atom(side, root_[side] = e_.root_[side])}, 0);
  e_.ticks_ += root_.size() / 8;
}

bool Exchange::Port::receive() {
  const std::lock_guard lock(exchange_.mutex_);
  bool any = false;
  for (read_ = std::max(read_, exchange_.dropped_);
       read_ - exchange_.dropped_ < exchange_.messages_.size(); ++read_) {
    const Message& message = exchange_.messages_[read_ - exchange_.dropped_];
    if (message.sender == this) continue;
    const std::span<const Atom> all(exchange_.atoms_);
    e_.add_lemma(all.subspan(message.first, message.last - message.first), message.glue + 1);
    any = true;
  }
  return any;
}

}  // namespace ariane::lcg
