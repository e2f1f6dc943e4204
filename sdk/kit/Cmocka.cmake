# cmocka as wasm, from its source, so that a game's C tests run under Node.
include(FetchContent)
FetchContent_Declare(cmocka
  URL https://deb.debian.org/debian/pool/main/c/cmocka/cmocka_2.0.2.orig.tar.xz
      https://cmocka.org/files/2.0/cmocka-2.0.2.tar.xz
  URL_HASH SHA256=39f92f366bdf3f1a02af4da75b4a5c52df6c9f7e736c7d65de13283f9f0ef416
  DOWNLOAD_EXTRACT_TIMESTAMP OFF
  SOURCE_SUBDIR unused) # Its own build would spend a minute on probing the platform.
FetchContent_MakeAvailable(cmocka)

set(cmocka_VERSION_MAJOR 2)
set(cmocka_VERSION_MINOR 0)
set(cmocka_VERSION_PATCH 2)
configure_file("${cmocka_SOURCE_DIR}/include/cmocka_version.h.cmake" "${cmocka_BINARY_DIR}/cmocka_version.h" @ONLY)

# A failed assertion is a longjmp, which in wasm is an exception and needs Emscripten's helpers.
add_library(kit_cmocka STATIC "${cmocka_SOURCE_DIR}/src/cmocka.c"
            "${EMSCRIPTEN_ROOT_PATH}/system/lib/compiler-rt/emscripten_setjmp.c")
target_include_directories(kit_cmocka PRIVATE "${cmocka_SOURCE_DIR}/include" "${cmocka_BINARY_DIR}"
                           "${EMSCRIPTEN_ROOT_PATH}/system/lib/libc")
target_compile_options(kit_cmocka PRIVATE -w -sSUPPORT_LONGJMP=wasm)
target_compile_definitions(kit_cmocka PRIVATE _GNU_SOURCE __WASM_SJLJ__
  HAVE_INTTYPES_H HAVE_MALLOC_H HAVE_SIGNAL_H HAVE_STRINGS_H HAVE_STRSIGNAL HAVE_SNPRINTF HAVE_VSNPRINTF)
