cmake_minimum_required(VERSION 3.18...3.31)
project(ariane LANGUAGES CXX)

option(ARIANE_WERROR "Treat compiler warnings as errors" OFF)
option(ARIANE_UNITY "Compile each folder as one file, for a quicker build" OFF)
option(ARIANE_SANITIZE "Check memory accesses and undefined behaviour at run time" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

# Pyodide loads modules at run time, which Emscripten's tool chain does not assume.
if(EMSCRIPTEN)
  set_property(GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS TRUE)
endif()

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)

# -Og compiles as fast as -O0 here, and runs much faster. With no build type, asserts stay on.
if(ARIANE_SANITIZE)
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize=vptr)
  add_compile_options(${sanitizers} -fno-sanitize-recover=all -fno-omit-frame-pointer -Og -g1)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(${sanitizers})
endif()

file(GLOB_RECURSE engine_sources CONFIGURE_DEPENDS native/*.cpp)
file(GLOB_RECURSE binding_sources CONFIGURE_DEPENDS native/bindings/*.cpp)
list(REMOVE_ITEM engine_sources ${binding_sources})

# The engines are a target of their own, so Python's headers are out of their reach.
add_library(engines OBJECT ${engine_sources})
set_target_properties(engines PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
target_include_directories(engines PUBLIC native)

nanobind_add_module(_core NB_STATIC NB_SUPPRESS_WARNINGS NOMINSIZE NOSTRIP ${binding_sources})
target_link_libraries(_core PRIVATE engines)

foreach(target engines _core)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W3 /utf-8 $<$<BOOL:${ARIANE_WERROR}>:/WX>)
  else()
    # Fused multiply-adds would make answers depend on the CPU.
    target_compile_options(${target} PRIVATE -Wall -Wextra -ffp-contract=off
                                             $<$<BOOL:${ARIANE_WERROR}>:-Werror>)
    # `&` between conditions is meant: it spares a branch.
    target_compile_options(${target} PRIVATE
                           $<$<CXX_COMPILER_ID:Clang,AppleClang>:-Wno-bitwise-instead-of-logical>)
  endif()
endforeach()

# Parsing these again for each file would be a third of the build. A compiler cache does better
# without them.
if(NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(common_headers <algorithm> <array> <bit> <chrono> <cmath> <deque> <functional> <map> <memory>
                     <numeric> <optional> <span> <string> <unordered_map> <vector>)
  target_precompile_headers(engines PRIVATE ${common_headers})
  target_precompile_headers(_core PRIVATE <nanobind/nanobind.h> ${common_headers})
endif()

# These builds compile each folder as one file, which saves much of their time. So the files of a
# folder must not repeat a private name. The ordinary build keeps the inlining it is tuned for.
if(ARIANE_UNITY OR ARIANE_SANITIZE OR EMSCRIPTEN)
  set_target_properties(engines PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  target_compile_options(engines PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
  set(united ${engine_sources})
  list(FILTER united EXCLUDE REGEX "/native/(kernels/|prolog/(builtins/|clpfd/|interpreter))")
  foreach(source ${united})
    get_filename_component(folder ${source} DIRECTORY)
    file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR}/native ${folder})
    string(MAKE_C_IDENTIFIER ${folder} group)
    set_property(SOURCE ${source} PROPERTY UNITY_GROUP ${group})
  endforeach()
endif()

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND NOT ARIANE_SANITIZE)
  # GCC would pack the Prolog machine's registers into vectors and merge its dispatch jumps into
  # one, which halves its speed.
  file(GLOB_RECURSE prolog_sources CONFIGURE_DEPENDS native/prolog/*.cpp)
  set_property(SOURCE ${prolog_sources} APPEND PROPERTY COMPILE_OPTIONS -O2 -fno-tree-vectorize)
  set_property(SOURCE native/prolog/interpreter.cpp APPEND PROPERTY COMPILE_OPTIONS
               -O3 -fno-gcse -fno-crossjumping -fno-tree-tail-merge)
endif()

install(TARGETS _core LIBRARY DESTINATION ariane)
