# How Rapier.cmake builds the bridge for the web: Cargo stops at bitcode, and compile-wasm.mjs makes
# an object of the part of that which Jounce uses.

find_program(JOUNCE_NODE node REQUIRED)
find_program(JOUNCE_RUSTC rustc REQUIRED)
find_program(JOUNCE_WASM_LD wasm-ld REQUIRED HINTS "${EMSCRIPTEN_ROOT_PATH}/../bin")

file(STRINGS "${bridge_dir}/wasm-flags.txt" wasm_flags REGEX "^-")
list(APPEND rust_flags ${wasm_flags})
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${bridge_dir}/wasm-flags.txt")
list(APPEND bridge_sources "${bridge_dir}/compile-wasm.mjs" "${bridge_dir}/unused.txt")

set(JOUNCE_BRIDGE_BITCODE "${JOUNCE_CARGO_DIR}/${JOUNCE_RUST_TARGET}/bridge.bc")
set(cargo_command rustc ${cargo_options} -- "--emit=llvm-bc=${JOUNCE_BRIDGE_BITCODE}")

# The bitcode lacks Rust's own fmaxf and the like, and the C library's may treat -0 differently.
execute_process(COMMAND "${JOUNCE_RUSTC}" --print=target-libdir --target=${JOUNCE_RUST_TARGET}
                OUTPUT_VARIABLE rust_libraries OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
file(GLOB builtins "${rust_libraries}/libcompiler_builtins-*.rlib")

set(rust_object "${CMAKE_CURRENT_BINARY_DIR}/rapier_unlinked.o")
list(TRANSFORM wrapped PREPEND "--wrap=")
set(finishing_steps
  COMMAND ${CMAKE_COMMAND} -E env "RUSTC=${JOUNCE_RUSTC}" "${JOUNCE_NODE}" "${bridge_dir}/compile-wasm.mjs"
          "${JOUNCE_BRIDGE_BITCODE}" "${rust_object}" "${bridge_dir}/unused.txt"
  COMMAND "${JOUNCE_WASM_LD}" -r --export=jn_real_physics --strip-debug ${wrapped}
          "${rust_object}" ${builtins} -o "${JOUNCE_BRIDGE_OBJECT}")
