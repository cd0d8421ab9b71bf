// Lets a process that has run out of memory still end with a message.

#include <atomic>
#include <cstdlib>

#include "bindings/submodule.hpp"

namespace ariane::bindings {
namespace {

// Python needs memory to unwind a MemoryError. With none at all it overflows its stack, or
// retries for ever. So the first allocation to fail frees a reserve.
std::atomic<void*> reserve = nullptr;
PyMemAllocatorEx plain;

void* noticing_failure(void* block) {
  if (!block) std::free(reserve.exchange(nullptr));
  return block;
}

void keep_reserve(size_t bytes) {
  std::free(reserve.exchange(std::malloc(bytes)));
  if (plain.malloc) return;
  // Python's allocator of small objects falls back on the raw one, which so sees every failure.
  PyMem_GetAllocator(PYMEM_DOMAIN_RAW, &plain);
  PyMemAllocatorEx watched = plain;
  watched.malloc = [](void* context, size_t size) {
    return noticing_failure(plain.malloc(context, size));
  };
  watched.calloc = [](void* context, size_t count, size_t size) {
    return noticing_failure(plain.calloc(context, count, size));
  };
  watched.realloc = [](void* context, void* block, size_t size) {
    return noticing_failure(plain.realloc(context, block, size));
  };
  PyMem_SetAllocator(PYMEM_DOMAIN_RAW, &watched);
}

const Submodule submodule("memory", [](nb::module_& m) { m.def("keep_reserve", &keep_reserve); });

}  // namespace
}  // namespace ariane::bindings
