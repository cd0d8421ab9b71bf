#include "bindings/submodule.hpp"
#include "common/cpu.hpp"

NB_MODULE(_core, m) {
  // Users may keep an engine alive until the interpreter exits.
  nb::set_leak_warnings(false);
#ifdef __EMSCRIPTEN__
  // Python frees a deep term by recursion, up to a limit that a browser's stack cannot reach.
  // Overflowing that stack would end Pyodide, so the limit comes down to what a worker can hold.
  constexpr int kLevelsInAWorker = 1500;
  int& remaining = PyThreadState_Get()->c_recursion_remaining;
  if (const int excess = Py_C_RECURSION_LIMIT - kLevelsInAWorker; remaining > excess + 100) {
    remaining -= excess;
  }
#endif
  ariane::choose_kernels();
  m.def("choose_kernels", &ariane::choose_kernels);
  m.def("has_avx2", &ariane::has_avx2);
  for (const auto& [name, define] : ariane::bindings::Submodule::all()) {
    nb::module_ submodule = m.def_submodule(name.c_str());
    define(submodule);
  }
}
