#include "bindings/submodule.hpp"
#include "common/cpu.hpp"

NB_MODULE(_core, m) {
  // Users may keep an engine alive until the interpreter exits.
  nb::set_leak_warnings(false);
  ariane::choose_kernels();
  m.def("choose_kernels", &ariane::choose_kernels);
  m.def("has_avx2", &ariane::has_avx2);
  for (const auto& [name, define] : ariane::bindings::Submodule::all()) {
    nb::module_ submodule = m.def_submodule(name.c_str());
    define(submodule);
  }
}
