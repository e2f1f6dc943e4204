# The scenes are a game, so that they also have pages. Nothing but `make bench` builds those.
jounce_add_game(benchmarks SOURCES scenes.c)

# The kits' models are no part of the repository, so their scenes are built only where they are found.
if(DEFINED ENV{JOUNCE_KITS})
  set(JOUNCE_KITS "$ENV{JOUNCE_KITS}" CACHE PATH "The folder that holds the racing and fps kits" FORCE)
endif()
if(JOUNCE_KITS AND EXISTS "${JOUNCE_KITS}/racing/models")
  set(assets "${CMAKE_CURRENT_BINARY_DIR}/kit-assets")
  foreach(kit racing fps)
    configure_file(layouts/${kit}.txt "${assets}/${kit}.txt" COPYONLY)
    if(EXISTS "${JOUNCE_KITS}/${kit}")
      file(COPY "${JOUNCE_KITS}/${kit}/models" "${JOUNCE_KITS}/${kit}/sprites"
           DESTINATION "${assets}/${kit}" NO_SOURCE_PERMISSIONS)
    endif()
  endforeach()
  jounce_add_game(kits SOURCES kits.c ASSETS "${assets}" NO_PHYSICS NO_AUDIT)
endif()

foreach(target benchmarks benchmarks_web benchmarks_web_dev kits kits_web kits_web_dev)
  if(TARGET ${target})
    set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
endforeach()

add_executable(bench bench.c crowds.c navigation.c physics_calls.c replay.c rollback.c scaling.c)
target_include_directories(bench PRIVATE "${PROJECT_SOURCE_DIR}/src")
target_compile_definitions(bench PRIVATE _XOPEN_SOURCE=700
  LEVEL_1_REPLAY="${PROJECT_SOURCE_DIR}/games/jelly/replays/level-1.replay")
target_link_libraries(bench PRIVATE benchmarks_objects jelly_game Jounce::test jounce_api)
set_target_properties(bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${JOUNCE_BIN_DIR}")
if(EMSCRIPTEN)
  set_target_properties(bench PROPERTIES EXCLUDE_FROM_ALL ON RUNTIME_OUTPUT_DIRECTORY "${JOUNCE_OUTPUT_DIR}/wasm")
  target_link_options(bench PRIVATE ${JOUNCE_SHIPPED_LINK} --profiling-funcs -sENVIRONMENT=node
                      -sNODERAWFS -sEXIT_RUNTIME -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB -Wno-version-check)
endif()

if(TARGET jounce_sdl)
  add_executable(bench-passes passes.c)
  target_include_directories(bench-passes PRIVATE "${PROJECT_SOURCE_DIR}/src")
  target_link_libraries(bench-passes PRIVATE jelly_game jounce_sdl jounce_gl Jounce::test jounce_api)
endif()

foreach(game IN ITEMS sumo rally)
  add_executable(bench-${game} EXCLUDE_FROM_ALL online.c)
  target_include_directories(bench-${game} PRIVATE "${PROJECT_SOURCE_DIR}/src")
  target_link_libraries(bench-${game} PRIVATE ${game}_game Jounce::test jounce_api)
  if(EMSCRIPTEN)
    set_target_properties(bench-${game} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${JOUNCE_OUTPUT_DIR}/wasm")
    get_target_property(link_options bench LINK_OPTIONS)
    target_link_options(bench-${game} PRIVATE ${link_options})
  endif()
endforeach()
