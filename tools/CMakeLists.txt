# The parts of the `jounce` command that are C, and the program that makes the games' assets.
add_library(jounce_model_files STATIC model_files.c)
target_include_directories(jounce_model_files PUBLIC . "${PROJECT_SOURCE_DIR}/src")
target_compile_definitions(jounce_model_files PRIVATE _XOPEN_SOURCE=700)
target_link_libraries(jounce_model_files PUBLIC jounce_api jounce_assets jounce_core PRIVATE jounce_files)

add_executable(jounce-models models.c inspect.c view.c viewer/viewer.c)
target_link_libraries(jounce-models PRIVATE jounce_model_files jounce_command_line jounce_without_physics)
if(EMSCRIPTEN)
  target_sources(jounce-models PRIVATE view_as_page.c)
  target_link_libraries(jounce-models PRIVATE kit_for_node)
  set_target_properties(jounce-models PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${JOUNCE_OUTPUT_DIR}/wasm")
  return()
endif()
target_sources(jounce-models PRIVATE view_in_window.c)

# bin/jounce runs the checkout's own command. Its `new`, `run`, `test` and `export` use `make sdk`'s files.
file(GENERATE OUTPUT "${JOUNCE_BIN_DIR}/jounce" CONTENT "#!/bin/sh
export JOUNCE_MODELS='$<TARGET_FILE:jounce-models>' PATH=\"$PATH:\"'${PROJECT_SOURCE_DIR}/.toolchain/bin'
exec node '${PROJECT_SOURCE_DIR}/command/jounce.mjs' \"$@\"
" FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
add_executable(jounce IMPORTED GLOBAL)
set_target_properties(jounce PROPERTIES IMPORTED_LOCATION "${JOUNCE_BIN_DIR}/jounce")

file(GLOB forge_sources CONFIGURE_DEPENDS forge/*.c)
add_executable(forge ${forge_sources} "${PROJECT_SOURCE_DIR}/src/app/native/png.c")
target_include_directories(forge PRIVATE "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(forge PRIVATE jounce_api jounce_libraries jounce_files jounce_core m)

# The rooms of `jounce relay`, which runs them as wasm on any system.
find_program(JOUNCE_EMCC emcc)
if(JOUNCE_EMCC AND TARGET jounce_desktop)
  set(engine "${PROJECT_SOURCE_DIR}/src")
  file(GLOB relay_files CONFIGURE_DEPENDS "${engine}/run/relay/*.[ch]" "${engine}/run/wire/*.[ch]")
  list(APPEND relay_files "${CMAKE_CURRENT_SOURCE_DIR}/relay.c" "${engine}/base/array.c" "${engine}/ports/net.h")
  set(relay_sources ${relay_files})
  list(FILTER relay_sources INCLUDE REGEX "\\.c$")
  set(relay "${JOUNCE_OUTPUT_DIR}/wasm/relay.wasm")
  add_custom_command(OUTPUT "${relay}"
    COMMAND ${CMAKE_COMMAND} -E make_directory "${JOUNCE_OUTPUT_DIR}/wasm"
    COMMAND "${JOUNCE_EMCC}" -std=c17 -O2 -DNDEBUG "-I${engine}" "-I${JOUNCE_INCLUDE_DIR}" ${relay_sources} --no-entry
            -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB -Wl,--stack-first -Wno-version-check -o "${relay}"
    DEPENDS ${relay_files} COMMENT "Building the relay's rooms" VERBATIM)
  add_custom_target(relay ALL DEPENDS "${relay}")
endif()
