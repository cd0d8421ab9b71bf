#include "prolog/region.hpp"

#include <new>

#ifdef _WIN32
#define NOMINMAX
#include <windows.h>
#else
#include <sys/mman.h>
#endif

namespace ariane::prolog {

namespace {

constexpr size_t kGranule = size_t{1} << 16;
constexpr size_t kSmallestRegion = size_t{1} << 24;

#ifdef _WIN32
void* reserve(size_t bytes) { return VirtualAlloc(nullptr, bytes, MEM_RESERVE, PAGE_NOACCESS); }
void release(void* start, size_t) { VirtualFree(start, 0, MEM_RELEASE); }
bool commit(void* start, size_t bytes) {
  return VirtualAlloc(start, bytes, MEM_COMMIT, PAGE_READWRITE) != nullptr;
}
void decommit(void* start, size_t bytes) { VirtualFree(start, bytes, MEM_DECOMMIT); }
#else
void* map(void* start, size_t bytes) {
  const int flags = MAP_PRIVATE | MAP_ANON | (start ? MAP_FIXED : 0);
  void* mapped = mmap(start, bytes, PROT_NONE, flags, -1, 0);
  if (mapped == MAP_FAILED) return nullptr;
#ifdef MADV_HUGEPAGE
  // A deep recursion otherwise spends most of its time in page faults.
  madvise(mapped, bytes, MADV_HUGEPAGE);
#endif
  return mapped;
}
void* reserve(size_t bytes) { return map(nullptr, bytes); }
void release(void* start, size_t bytes) { munmap(start, bytes); }
bool commit(void* start, size_t bytes) {
  return mprotect(start, bytes, PROT_READ | PROT_WRITE) == 0;
}
void decommit(void* start, size_t bytes) { map(start, bytes); }
#endif

}  // namespace

Region::Region(size_t bytes) : reserved_(std::bit_ceil(bytes)) {
  while (!(begin_ = static_cast<Word*>(reserve(reserved_)))) {
    // By a large step, to leave addresses for the other stacks and for the rest of the process.
    if ((reserved_ /= 8) < kSmallestRegion) throw std::bad_alloc();
  }
}

Region::~Region() { release(begin_, reserved_); }

size_t Region::bytes_up_to(const Word* end) const {
  return (static_cast<size_t>(end - begin_) * sizeof(Word) + kGranule - 1) / kGranule * kGranule;
}

void Region::extend_to(const Word* new_end) {
  const size_t bytes = bytes_up_to(new_end);
  if (bytes <= usable_) return;
  if (bytes > reserved_ || !commit(end(), bytes - usable_)) throw Overflow{};
  usable_ = bytes;
}

void Region::shrink_to(const Word* new_end) {
  const size_t bytes = bytes_up_to(new_end);
  if (bytes >= usable_) return;
  decommit(begin_ + bytes / sizeof(Word), usable_ - bytes);
  usable_ = bytes;
}

}  // namespace ariane::prolog
