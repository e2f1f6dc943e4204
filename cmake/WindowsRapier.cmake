# How Rapier.cmake builds the bridge for Windows.

# conda-forge has no standard library for this target, so Cargo builds one. That is an unstable
# feature, which is safe to rely on only because scripts/setup pins the version of Rust.
set(rust_source "${JOUNCE_WINDOWS_TOOLS}/rust-src/lib/rustlib/src/rust")
set(cargo_environment RUSTC_BOOTSTRAP=1 "__CARGO_TESTS_ONLY_SRC_ROOT=${rust_source}/library")
list(APPEND rust_flags "--remap-path-prefix=${rust_source}=.")
# Rust's usual abort on Windows skips every handler. This one is an illegal instruction, so a panic
# leaves a replay, as any other crash does.
list(APPEND rust_flags -Zunstable-options -Cpanic=immediate-abort)

# Windows has no partial link, but link-time optimisation leaves all the Rust in one object.
set(rust_object "${JOUNCE_CARGO_DIR}/bridge.obj")
set(cargo_command rustc ${cargo_options} -Zbuild-std=std,panic_abort -- "--emit=obj=${rust_object}")

# zig ignores --wrap without a word, so the calls are renamed, and the result is audited.
list(TRANSFORM wrapped REPLACE "^(.+)$" "--redefine-sym=\\1=__wrap_\\1")
set(finishing_steps
  COMMAND "${CMAKE_OBJCOPY}" --strip-debug ${wrapped} "${rust_object}" "${JOUNCE_BRIDGE_OBJECT}"
  COMMAND ${CMAKE_COMMAND} "-DNM=${CMAKE_NM}" -DLAYER=bridge "-DOBJECTS=${JOUNCE_BRIDGE_OBJECT}"
          -P "${PROJECT_SOURCE_DIR}/cmake/Audit.cmake")

# What Rust's standard library refers to.
set(JOUNCE_BRIDGE_LIBRARIES api-ms-win-core-synch-l1-2-0 unwind)
