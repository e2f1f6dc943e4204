# The engine's own tests may look inside it.
add_library(engine_tests INTERFACE)
target_include_directories(engine_tests INTERFACE "${PROJECT_SOURCE_DIR}/src")
target_compile_definitions(engine_tests INTERFACE "JOUNCE_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"")
target_link_libraries(engine_tests INTERFACE jounce_assets $<LINK_ONLY:jounce_sort> jounce_main_loop_dev Jounce::test m)

file(GLOB unit_tests CONFIGURE_DEPENDS unit/*_test.c)
foreach(source IN LISTS unit_tests)
  string(REGEX REPLACE ".*/(.*)_test.c" "\\1" name "${source}")
  jounce_add_test(${name} SOURCES "${source}" LINK engine_tests)
endforeach()

jounce_add_game(angles SOURCES fixtures/angles.c NO_PAGE)
jounce_add_game(limits SOURCES fixtures/limits.c NO_PAGE)
jounce_add_game(planted SOURCES fixtures/planted.c NO_PHYSICS NO_PAGE NO_AUDIT)

jounce_add_game(studio SOURCES fixtures/studio.c ASSETS fixtures/studio NO_PHYSICS)

jounce_add_game(shuttle SOURCES fixtures/shuttle.c ASSETS ../examples/assets/models QUICK_LINK)
jounce_add_game(workshop SOURCES fixtures/workshop.c ASSETS fixtures/studio NO_PHYSICS NO_AUDIT QUICK_LINK)

# add_script_test(NAME SCRIPT LABEL ARGUMENTS...)
function(add_script_test name script label)
  add_test(NAME ${name} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/${script}" ${ARGN})
  set_tests_properties(${name} PROPERTIES LABELS ${label})
endfunction()

if(NOT CMAKE_CROSSCOMPILING)
  add_script_test(flags commands/flags.sh commands $<TARGET_FILE:jelly>)
  add_script_test(replays commands/replays.sh commands $<TARGET_FILE:jelly>)
  add_script_test(level_files commands/level_files.sh commands $<TARGET_FILE:jelly>
                  "${PROJECT_SOURCE_DIR}/games/jelly/assets/levels/level-3.level")
  add_script_test(recording.command commands/recording.sh commands $<TARGET_FILE:planted>)
  add_script_test(faults commands/faults.sh commands $<TARGET_FILE:planted>)
  add_script_test(pins commands/pins.sh commands "${PROJECT_SOURCE_DIR}" "${JOUNCE_stb_vorbis.h}")
endif()

if(JOUNCE_AUDITS AND JOUNCE_TESTS)
  add_test(NAME audit.bridge COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} -DLAYER=bridge
           "-DOBJECTS=${JOUNCE_BRIDGE_OBJECT}" -P "${PROJECT_SOURCE_DIR}/cmake/Audit.cmake")
  set_tests_properties(audit.bridge PROPERTIES LABELS audit)
  add_test(NAME snippets COMMAND ${CMAKE_COMMAND} -P tests/snippets.cmake
           WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
  add_script_test(layers commands/layers.sh commands
                  "${PROJECT_SOURCE_DIR}" "${CMAKE_BINARY_DIR}" "${CMAKE_C_COMPILER}")
  add_script_test(strays commands/strays.sh commands "${PROJECT_SOURCE_DIR}" "${CMAKE_C_COMPILER}")
  foreach(script IN ITEMS audit portability)
    add_script_test(${script} commands/${script}.sh commands "${PROJECT_SOURCE_DIR}" "${CMAKE_C_COMPILER}")
    add_script_test(${script}.clang commands/${script}.sh commands "${PROJECT_SOURCE_DIR}" clang)
  endforeach()
  jounce_add_game(excess SOURCES fixtures/excess.c NO_PAGE NO_AUDIT)
  add_script_test(limits commands/limits.sh commands
                  $<TARGET_FILE:excess> $<TARGET_FILE:jelly> $<TARGET_FILE:jounce-models>)
  jounce_add_test(long_replay SOURCES long_replay_test.c LINK jelly_game engine_tests)
endif()

if(JOUNCE_TESTS AND JOUNCE_SCREEN AND NOT CMAKE_CROSSCOMPILING)
  find_package(SDL3 REQUIRED CONFIG)
  jounce_add_test(devices SOURCES window/devices_test.c LINK jounce_sdl SDL3::SDL3 engine_tests)
  jounce_add_test(leaks SOURCES window/leaks_test.c LINK shuttle_game jounce_command_line engine_tests)
  set_tests_properties(devices leaks PROPERTIES LABELS screen)
  # The allocator would count the blocks in its cache as in use.
  set_tests_properties(leaks PROPERTIES ENVIRONMENT GLIBC_TUNABLES=glibc.malloc.tcache_count=0)
  add_script_test(screenshot commands/screenshot.sh screen $<TARGET_FILE:jelly>)
  add_script_test(window window/keys.sh screen $<TARGET_FILE:jelly>)
  add_script_test(window.effects window/effects.sh screen $<TARGET_FILE:sound> $<TARGET_FILE:saves>)
endif()

# Every other build is held against the native preset's, which must be built first.
set(native_bin "${PROJECT_SOURCE_DIR}/build/bin")
if(EMSCRIPTEN)
  set(wasm_dir "${JOUNCE_OUTPUT_DIR}/wasm")
  add_script_test(same_bits commands/same_bits.sh builds "${native_bin}" "${wasm_dir}" .js)
  add_script_test(wasm commands/wasm.sh builds "${native_bin}" "${wasm_dir}" "${JOUNCE_BRIDGE_OBJECT}")
elseif(CMAKE_CROSSCOMPILING_EMULATOR)
  foreach(game ball jelly angles limits)
    set(launcher "${JOUNCE_BIN_DIR}/${game}.sh")
    file(WRITE "${launcher}" "#!/bin/sh\nexec ${CMAKE_CROSSCOMPILING_EMULATOR} \"\${0%.sh}\" \"$@\"\n")
    file(CHMOD "${launcher}" PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
  endforeach()
  add_script_test(same_bits commands/same_bits.sh builds "${native_bin}" "${JOUNCE_BIN_DIR}" .sh)
elseif(NOT JOUNCE_BIN_DIR STREQUAL native_bin)
  add_script_test(same_bits commands/same_bits.sh builds "${native_bin}" "${JOUNCE_BIN_DIR}")
endif()

if(JOUNCE_TESTS AND NOT CMAKE_CROSSCOMPILING)
  add_subdirectory(fonts)
  add_subdirectory(frozen)
  add_subdirectory(fuzz)
  add_subdirectory(memory)
  add_subdirectory(rollback)
endif()
