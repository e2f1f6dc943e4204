# These tests stand between the engine and the allocator. Rapier keeps the real one, since Rust ends
# the program when an allocation fails.
set(functions malloc calloc realloc strdup strndup)
set(renames)
foreach(function IN LISTS functions)
  list(APPEND renames --redefine-sym ${function}=__real_${function})
endforeach()
add_custom_command(OUTPUT bridge.o
  COMMAND "${CMAKE_OBJCOPY}" ${renames} "${JOUNCE_BRIDGE_OBJECT}" bridge.o
  DEPENDS jounce_rapier VERBATIM)

add_library(watched_memory STATIC allocator.c bridge.o)
list(TRANSFORM functions PREPEND "LINKER:--wrap=")
target_link_options(watched_memory INTERFACE ${functions})
target_include_directories(watched_memory INTERFACE "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(watched_memory INTERFACE
  jounce_main_loop jounce_fakes jounce_core m pthread ${CMAKE_DL_LIBS})

jounce_add_test(memory.steady SOURCES steady_test.c LINK jelly_game watched_memory)
jounce_add_game(busy SOURCES busy.c ASSETS ../../examples/assets NO_PAGE)
jounce_add_test(memory.failing SOURCES failing_test.c LINK busy_game watched_memory)
