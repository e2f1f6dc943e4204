# jounce_check_portability(NAME PHYSICS REPLAYS...): the test NAME.portable, which names the lines of
# a game whose results differ between a desktop and wasm. docs/testing.md says what it finds.
function(jounce_check_portability name physics)
  get_property(multi_config GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
  if(NOT JOUNCE_AUDITS OR NOT JOUNCE_TESTS OR multi_config)
    return()
  endif()
  set(scripts "${CMAKE_CURRENT_FUNCTION_LIST_DIR}")
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${name}.portable")
  set(objects ${name}_objects)
  string(TOUPPER "${CMAKE_BUILD_TYPE}" type)
  set(standard)
  if(CMAKE_C_STANDARD)
    set(standard "${CMAKE_C${CMAKE_C_STANDARD}_EXTENSION_COMPILE_OPTION}")
  endif()
  set(flag_text "${CMAKE_C_COMPILER_ARG1} ${standard} ${CMAKE_C_FLAGS} ${CMAKE_C_FLAGS_${type}}")
  file(GENERATE OUTPUT "${folder}/settings.cmake" CONTENT "
set(CC [==[${CMAKE_C_COMPILER}]==])
set(FOLDER [==[${folder}]==])
set(GAME_DIR [==[${CMAKE_CURRENT_SOURCE_DIR}]==])
set(SOURCES [==[$<TARGET_PROPERTY:${objects},SOURCES>]==])
set(OBJECTS [==[$<TARGET_OBJECTS:${objects}>]==])
set(options [==[$<TARGET_PROPERTY:${objects},COMPILE_OPTIONS>]==])
set(definitions [==[$<TARGET_PROPERTY:${objects},COMPILE_DEFINITIONS>]==])
set(folders [==[$<TARGET_PROPERTY:${objects},INCLUDE_DIRECTORIES>]==])
separate_arguments(COMMON_FLAGS UNIX_COMMAND [==[${flag_text}]==])
list(TRANSFORM definitions PREPEND -D)
list(TRANSFORM folders PREPEND -I)
set(FLAGS \${COMMON_FLAGS} \${options} \${definitions} \${folders})
" CONDITION $<COMPILE_LANGUAGE:C>)
  add_custom_command(OUTPUT "${folder}/checked.o"
    COMMAND ${CMAKE_COMMAND} "-DSETTINGS=${folder}/settings.cmake" -P "${scripts}/Compile.cmake"
    DEPENDS ${objects} $<TARGET_OBJECTS:${objects}> "${folder}/settings.cmake" "${scripts}/Compile.cmake"
            "${scripts}/Narrow.cmake" "${scripts}/reports.c"
    COMMENT "Compiling ${name} with checks of portability" VERBATIM)

  add_executable(${name}.checked "${folder}/checked.o")
  set_target_properties(${name}.checked PROPERTIES LINKER_LANGUAGE C RUNTIME_OUTPUT_DIRECTORY "${folder}")
  target_link_libraries(${name}.checked PRIVATE ${name}_bundle jounce_command_line ${physics})
  # A call to a library of the game's own is for the audit to refuse, and must not stop the build.
  target_link_options(${name}.checked PRIVATE -Wl,--strip-debug,--warn-unresolved-symbols)

  add_test(NAME ${name}.portable
    COMMAND ${CMAKE_COMMAND} -DGAME=$<TARGET_FILE:${name}> -DCHECKED=$<TARGET_FILE:${name}.checked>
            "-DFOLDER=${folder}" "-DREPLAYS=${ARGN}" -P "${scripts}/Play.cmake")
  # The engine's own games must be checked in full.
  set(outcome SKIP)
  if(PROJECT_NAME STREQUAL "Jounce")
    set(outcome FAIL)
  endif()
  set_tests_properties(${name}.portable PROPERTIES
    LABELS audit ${outcome}_REGULAR_EXPRESSION "Not fully checked")
endfunction()
