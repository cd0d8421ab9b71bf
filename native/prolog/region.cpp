#include "prolog/region.hpp"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <mutex>
#include <vector>

#ifdef _WIN32
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>
#else
#include <sys/mman.h>
#endif
#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace ariane::prolog {

#ifndef __wasm__
namespace {

constexpr size_t kSmallestReservation = size_t{1} << 24;

#if defined(__linux__) && !defined(ARIANE_RESERVE_STACKS)
constexpr bool kHasOpenSpace = true;
#else
constexpr bool kHasOpenSpace = false;
#endif

#ifdef _WIN32
void* reserve(size_t bytes) { return VirtualAlloc(nullptr, bytes, MEM_RESERVE, PAGE_NOACCESS); }
bool commit(void* start, size_t bytes) {
  return VirtualAlloc(start, bytes, MEM_COMMIT, PAGE_READWRITE) != nullptr;
}
void decommit(void* start, size_t bytes) { VirtualFree(start, bytes, MEM_DECOMMIT); }
void release(void* start, size_t) { VirtualFree(start, 0, MEM_RELEASE); }
bool claim(void*, size_t) { return false; }
#else
void* map(void* start, size_t bytes, int access, int flags) {
  void* mapped = mmap(start, bytes, access, MAP_PRIVATE | MAP_ANON | flags, -1, 0);
  if (mapped == MAP_FAILED) return nullptr;
#ifdef MADV_HUGEPAGE
  // A deep recursion otherwise spends most of its time in page faults.
  madvise(mapped, bytes, MADV_HUGEPAGE);
#endif
  return mapped;
}
void* reserve(size_t bytes) { return map(nullptr, bytes, PROT_NONE, 0); }
bool commit(void* start, size_t bytes) {
  return mprotect(start, bytes, PROT_READ | PROT_WRITE) == 0;
}
void decommit(void* start, size_t bytes) { map(start, bytes, PROT_NONE, MAP_FIXED); }
void release(void* start, size_t bytes) { munmap(start, bytes); }

// Maps pages that were not reserved. `start` is only a hint, so it overwrites nobody's mapping.
bool claim(void* start, size_t bytes) {
  void* mapped = map(start, bytes, PROT_READ | PROT_WRITE, 0);
#ifdef __GLIBC__
  // What retracted clauses held may still be with malloc.
  if (!mapped && malloc_trim(0)) mapped = map(start, bytes, PROT_READ | PROT_WRITE, 0);
#endif
  if (mapped && mapped != start) release(mapped, bytes);
  return mapped == start;
}
#endif

// Linux fills the address space from both ends, and leaves its second quarter open. Each new plot
// halves a widest gap there: one engine has terabytes for each stack, a thousand have gigabytes.
class Plots {
 public:
  // Never destroyed: an engine may outlive the statics.
  static Plots& all() {
    static Plots* plots = new Plots;
    return *plots;
  }

  size_t take() {
    const std::lock_guard lock(mutex_);
    const auto plot = static_cast<size_t>(std::ranges::find(taken_, false) - taken_.begin());
    if (plot == taken_.size()) taken_.emplace_back();
    taken_[plot] = true;
    return plot;
  }

  void give_back(size_t plot) {
    const std::lock_guard lock(mutex_);
    taken_[plot] = false;
  }

  Word* start_of(size_t plot) const {
    constexpr uintptr_t kHugePage = 1 << 21;
    const uintptr_t quarter = std::bit_ceil(high_address_) / 4;
    // The offset keeps the randomness that the system gave to its own layout.
    uintptr_t start = quarter + high_address_ % (quarter / 1024) / kHugePage * kHugePage;
    for (uintptr_t gap = quarter / 2; plot; plot /= 2, gap /= 2) start += plot % 2 * gap;
    return reinterpret_cast<Word*>(start);
  }

 private:
  Plots() {
    char on_the_stack = 0;
    high_address_ = reinterpret_cast<uintptr_t>(&on_the_stack) & ((uintptr_t{1} << 48) - 1);
  }

  uintptr_t high_address_;
  std::mutex mutex_;
  std::vector<char> taken_;
};

}  // namespace

Region::Region(uint64_t bytes) {
  if (kHasOpenSpace && settle_in_open_space()) return;
  for (reserved_ = std::bit_ceil(bytes); !(begin_ = static_cast<Word*>(reserve(reserved_)));) {
    // By a large step, to leave addresses for the other stacks and for the rest of the process.
    if ((reserved_ /= 8) < kSmallestReservation) throw std::bad_alloc();
  }
}

bool Region::settle_in_open_space() {
  Plots& plots = Plots::all();
  begin_ = plots.start_of(plot_ = plots.take());
  if (extend_to(begin_ + 1)) return true;
  plots.give_back(plot_);
  return false;
}

Region::~Region() {
  release(begin_, reserved_ ? reserved_ : usable_);
  if (!reserved_) Plots::all().give_back(plot_);
}

bool Region::extend_to(const Word* new_end) {
  const size_t bytes = bytes_up_to(new_end);
  if (bytes <= usable_) return true;
  const size_t more = bytes - usable_;
  if (!(reserved_ ? bytes <= reserved_ && commit(end(), more) : claim(end(), more))) return false;
  usable_ = bytes;
  return true;
}

void Region::shrink_to(const Word* new_end) {
  const size_t bytes = bytes_up_to(new_end);
  if (bytes >= usable_) return;
  (reserved_ ? decommit : release)(begin_ + bytes / sizeof(Word), usable_ - bytes);
  usable_ = bytes;
}
#endif

namespace {
constexpr size_t kMostSpare = size_t{1} << 23, kLeastSpare = size_t{1} << 19;
std::atomic<void*> spare = nullptr;
std::atomic<size_t> spare_bytes = 0;
}  // namespace

void keep_spare_memory() {
  for (size_t bytes = kMostSpare; bytes >= kLeastSpare && bytes > spare_bytes; bytes /= 4) {
    // Asking for more than is kept means that the last of the memory is never taken back.
    void* const probe = std::malloc(2 * bytes);
    if (!probe) continue;
    void* const kept = std::realloc(probe, bytes);
    std::free(spare.exchange(kept ? kept : probe));
    spare_bytes = bytes;
  }
}

void release_spare_memory() {
  std::free(spare.exchange(nullptr));
  spare_bytes = 0;
}

}  // namespace ariane::prolog
