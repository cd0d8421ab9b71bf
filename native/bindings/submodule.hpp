// Each engine's binding file declares its own submodule of ariane._core:
//
//   const Submodule submodule("queens", [](nb::module_& m) { m.def(...); });
#pragma once

#include <nanobind/nanobind.h>

#include <map>
#include <string>

namespace nb = nanobind;

namespace ariane::bindings {

struct Submodule {
  using Define = void (*)(nb::module_&);

  Submodule(const char* name, Define define) { all().emplace(name, define); }

  static std::map<std::string, Define>& all() {
    static std::map<std::string, Define> submodules;
    return submodules;
  }
};

}  // namespace ariane::bindings
