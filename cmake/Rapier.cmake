# Builds the Rapier bridge as jounce_rapier. Cargo's output is shared by all presets, because
# a build takes a minute and a half.

find_program(JOUNCE_CARGO cargo)
if(NOT JOUNCE_CARGO)
  message(FATAL_ERROR "cargo was not found. Install Rust 1.93 or later, or run `make setup`.")
endif()

set(JOUNCE_RUST_TARGET "" CACHE STRING "Rust's name for the target, when cross-compiling")
set(JOUNCE_CARGO_DIR "${PROJECT_SOURCE_DIR}/build/rapier" CACHE PATH "Where Cargo builds")

set(bridge_dir "${PROJECT_SOURCE_DIR}/src/adapters/rapier")
set(rust_flags "--remap-path-prefix=$ENV{HOME}=.")
if(EMSCRIPTEN)
  set(JOUNCE_RUST_TARGET wasm32-unknown-emscripten)
endif()
set(target_option)
if(JOUNCE_RUST_TARGET)
  set(target_option --target ${JOUNCE_RUST_TARGET})
endif()

# The bridge's calls of these go to its own copies, not the C library's; see src/maths.rs there.
set(wrapped sinf cosf sincosf acosf log2f expf powf)

file(GLOB bridge_sources CONFIGURE_DEPENDS "${bridge_dir}/src/*.rs" "${bridge_dir}/Cargo.*")
set(JOUNCE_BRIDGE_OBJECT "${CMAKE_CURRENT_BINARY_DIR}/rapier_bridge.o")
set(cargo_options --release --locked ${target_option}
    --manifest-path "${bridge_dir}/Cargo.toml" --target-dir "${JOUNCE_CARGO_DIR}")

# `cargo_command` builds the crate, and `finishing_steps` make the bridge's object out of that.
set(cargo_environment)
if(WIN32)
  include("${CMAKE_CURRENT_LIST_DIR}/WindowsRapier.cmake")
elseif(EMSCRIPTEN)
  include("${CMAKE_CURRENT_LIST_DIR}/WebRapier.cmake")
else()
  set(cargo_command build ${cargo_options})
  list(TRANSFORM wrapped PREPEND "--wrap=")
  set(finishing_steps
    COMMAND "${CMAKE_LINKER}" -r --undefined=jn_real_physics --strip-debug ${wrapped}
            "${JOUNCE_CARGO_DIR}/${JOUNCE_RUST_TARGET}/release/libjounce_rapier.a" -o "${JOUNCE_BRIDGE_OBJECT}"
    # Rust's runtime is hidden from the program, and loses its embedded bitcode, which trips up `ar`.
    COMMAND "${CMAKE_OBJCOPY}" --keep-global-symbol=jn_real_physics
            --keep-global-symbol=DW.ref.rust_eh_personality
            --remove-section=.llvmbc --remove-section=.llvmcmd "${JOUNCE_BRIDGE_OBJECT}")
endif()
string(ASCII 31 unit_separator)
list(JOIN rust_flags "${unit_separator}" rust_flags)
add_custom_command(
  OUTPUT "${JOUNCE_BRIDGE_OBJECT}"
  COMMAND ${CMAKE_COMMAND} -E env "CARGO_ENCODED_RUSTFLAGS=${rust_flags}" ${cargo_environment}
          "${JOUNCE_CARGO}" ${cargo_command}
  ${finishing_steps}
  DEPENDS ${bridge_sources}
  COMMENT "Building Rapier (about two minutes the first time)"
  USES_TERMINAL VERBATIM)

set(layout_sources "${bridge_dir}/src/port.rs" "${bridge_dir}/src/lib.rs")
set(layout_script "${PROJECT_SOURCE_DIR}/cmake/BridgeLayout.cmake")
set(layout_check "${CMAKE_CURRENT_BINARY_DIR}/bridge_layout.c")
add_custom_command(OUTPUT "${layout_check}"
  COMMAND ${CMAKE_COMMAND} "-DSOURCES=${layout_sources}" "-DOUTPUT=${layout_check}" -P "${layout_script}"
  DEPENDS ${layout_sources} "${layout_script}" COMMENT "Restating the bridge's types in C" VERBATIM)

add_library(jounce_rapier STATIC "${JOUNCE_BRIDGE_OBJECT}" "${layout_check}")
target_include_directories(jounce_rapier PRIVATE "${PROJECT_SOURCE_DIR}/src" "${JOUNCE_INCLUDE_DIR}")
if(WIN32)
  target_link_libraries(jounce_rapier INTERFACE ${JOUNCE_BRIDGE_LIBRARIES})
elseif(NOT EMSCRIPTEN)
  target_link_libraries(jounce_rapier INTERFACE m pthread ${CMAKE_DL_LIBS})
endif()
