# Emscripten's tool chain, set to make an extension module that Pyodide can load.
include("$ENV{EMSCRIPTEN}/cmake/Modules/Platform/Emscripten.cmake")
set(CMAKE_STRIP "")

# Exceptions and long jumps must be of the kind that Pyodide itself was built with.
set(abi "-fwasm-exceptions -sSUPPORT_LONGJMP=wasm")
set(CMAKE_CXX_FLAGS_INIT "${abi} -msimd128")
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG" CACHE STRING "")
set(CMAKE_MODULE_LINKER_FLAGS_INIT "-sSIDE_MODULE=2 -sEXPORTED_FUNCTIONS=_PyInit__core")
# Above -O1 the linker optimises everything again, which takes minutes and gains little.
set(CMAKE_MODULE_LINKER_FLAGS_RELEASE "-O1 -g0" CACHE STRING "")
