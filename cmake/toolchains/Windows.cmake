# 64-bit Windows, from Linux, with the tools that scripts/setup-windows installs.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)

get_filename_component(tools "${CMAKE_CURRENT_LIST_DIR}/../../.toolchain" REALPATH)
set(JOUNCE_WINDOWS_TOOLS "${tools}/windows")
set(zig "${JOUNCE_WINDOWS_TOOLS}/zig/ziglang/zig")
if(NOT EXISTS "${zig}")
  message(FATAL_ERROR "${zig} was not found. Run `make windows`, which installs it.")
endif()

set(CMAKE_C_COMPILER "${zig}" cc -target x86_64-windows-gnu)
set(CMAKE_CXX_COMPILER "${zig}" c++ -target x86_64-windows-gnu) # For two files of SDL's.
set(CMAKE_AR "${tools}/env/bin/llvm-ar" CACHE FILEPATH "")
set(CMAKE_RANLIB "${tools}/env/bin/llvm-ranlib" CACHE FILEPATH "")
set(CMAKE_NM "${tools}/env/bin/llvm-nm" CACHE FILEPATH "")
set(CMAKE_OBJCOPY "${tools}/env/bin/llvm-objcopy" CACHE FILEPATH "")
set(CMAKE_RC_COMPILER "${tools}/env/bin/llvm-windres")
set(SDL3_DIR "${JOUNCE_WINDOWS_TOOLS}/sdl3/lib/cmake/SDL3" CACHE PATH "")

# zig builds its C runtime at the first link with each set of flags, which takes over a minute. So
# configuring links nothing, and every link has the same flags.
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
foreach(language IN ITEMS C CXX)
  set(CMAKE_${language}_COMPILER_ID_FLAGS_ALWAYS -c)
  set(CMAKE_${language}_FLAGS_INIT "-O2 -g0")
endforeach()
set(CMAKE_EXE_LINKER_FLAGS_INIT -s)
set(CMAKE_LINK_DEPENDS_USE_LINKER OFF) # zig has no such option.
