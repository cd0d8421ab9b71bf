// The propagators that are due to run. Those of one cost sit in blocks of 64, so that one word
// wakes a variable's watchers together. Blocks take turns; in a turn, each member that was due at
// its start runs once.
#pragma once

#include <bit>
#include <memory>
#include <vector>

#include "fd/propagator.hpp"

namespace ariane::fd {

// The words have a bit for each member.
struct Block {
  uint64_t due = 0;
  uint64_t awake = 0;            // the others ignore `wake`
  uint64_t idle = ~uint64_t{0};  // 0 while the block is queued
  uint64_t turn = 0;             // the rest of a turn that cheaper blocks have interrupted
  Block* next = nullptr;
  uint32_t cost = 0;
  Propagator* members[64];
};

class PropagationQueue {
 public:
  // The slot that the next propagator of this cost will get.
  Slot next_slot(Cost cost) {
    Level& level = levels_[int(cost)];
    if (level.size == 64 * level.blocks.size()) {
      level.blocks.push_back(std::make_unique<Block>());
      level.blocks.back()->cost = uint32_t(cost);
    }
    return {level.blocks[level.size / 64].get(), uint64_t{1} << level.size % 64};
  }
  // Members leave in the opposite order, and only while none is due.
  Slot add(Propagator& member) {
    const Slot slot = next_slot(member.cost);
    slot.block->members[levels_[int(member.cost)].size++ % 64] = &member;
    slot.block->awake |= slot.bit;
    return slot;
  }
  void remove(const Propagator& member) { --levels_[int(member.cost)].size; }

  void wake(Block& block, uint64_t members) {
    members &= block.awake;
    block.due |= members;
    if (members & block.idle) enqueue(block);
  }

  // The block whose turn it is, or null.
  Block* first() const { return busy_ ? levels_[std::countr_zero(busy_)].first : nullptr; }
  bool has_cheaper_than(const Block& block) const { return busy_ & ((1u << block.cost) - 1); }
  void end_turn(Block& block) {
    Level& level = levels_[block.cost];
    level.first = block.next;
    busy_ ^= uint32_t{!level.first} << block.cost;
    block.idle = ~uint64_t{0};
    if (block.due) enqueue(block);
  }

  void clear() {
    while (Block* const block = first()) block->due = block->turn = 0, end_turn(*block);
  }

 private:
  struct Level {
    Block *first = nullptr, *last = nullptr;
    size_t size = 0;
    std::vector<std::unique_ptr<Block>> blocks;
  };

  void enqueue(Block& block) {
    Level& level = levels_[block.cost];
    (level.first ? level.last->next : level.first) = &block;
    level.last = &block;
    block.next = nullptr;
    block.idle = 0;
    busy_ |= 1u << block.cost;
  }

  Level levels_[3];
  uint32_t busy_ = 0;  // a bit for each level that is not empty
};

}  // namespace ariane::fd
