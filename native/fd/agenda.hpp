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

class Agenda {
 public:
  // Where the next member of this cost will sit.
  Seat next_seat(Cost cost) {
    Queue& queue = queues_[int(cost)];
    if (queue.seated == 64 * queue.blocks.size()) {
      queue.blocks.push_back(std::make_unique<Block>());
      queue.blocks.back()->cost = uint32_t(cost);
    }
    return {queue.blocks[queue.seated / 64].get(), uint64_t{1} << queue.seated % 64};
  }
  // Members leave in the opposite order, and only while none is due.
  Seat add(Propagator& member) {
    const Seat seat = next_seat(member.cost);
    seat.block->members[queues_[int(member.cost)].seated++ % 64] = &member;
    seat.block->awake |= seat.bit;
    return seat;
  }
  void remove(const Propagator& member) { --queues_[int(member.cost)].seated; }

  void wake(Block& block, uint64_t members) {
    members &= block.awake;
    block.due |= members;
    if (members & block.idle) enqueue(block);
  }

  // The block whose turn it is, or null.
  Block* first() const { return busy_ ? queues_[std::countr_zero(busy_)].first : nullptr; }
  bool has_cheaper_than(const Block& block) const { return busy_ & ((1u << block.cost) - 1); }
  void end_turn(Block& block) {
    Queue& queue = queues_[block.cost];
    queue.first = block.next;
    busy_ ^= uint32_t{!queue.first} << block.cost;
    block.idle = ~uint64_t{0};
    if (block.due) enqueue(block);
  }

  void clear() {
    while (Block* const block = first()) block->due = block->turn = 0, end_turn(*block);
  }

 private:
  struct Queue {
    Block *first = nullptr, *last = nullptr;
    size_t seated = 0;
    std::vector<std::unique_ptr<Block>> blocks;
  };

  void enqueue(Block& block) {
    Queue& queue = queues_[block.cost];
    (queue.first ? queue.last->next : queue.first) = &block;
    queue.last = &block;
    block.next = nullptr;
    block.idle = 0;
    busy_ |= 1u << block.cost;
  }

  Queue queues_[3];
  uint32_t busy_ = 0;  // a bit for each queue that is not empty
};

}  // namespace ariane::fd
