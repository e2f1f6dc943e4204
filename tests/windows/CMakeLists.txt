# The programs that only the tests in wine/ need. They stay out of build/windows/.
set(JOUNCE_BIN_DIR "${CMAKE_CURRENT_BINARY_DIR}")

jounce_add_game(angles SOURCES ../fixtures/angles.c)
jounce_add_game(limits SOURCES ../fixtures/limits.c)
jounce_add_game(planted SOURCES ../fixtures/planted.c NO_PHYSICS)
jounce_add_game(crashes SOURCES wine/crashes.c NO_PHYSICS)

add_executable(sharing wine/sharing.c)
target_include_directories(sharing PRIVATE "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(sharing PRIVATE jounce_files jounce_api)
add_executable(launch wine/launch.c)

add_custom_target(wine_fixtures)
add_dependencies(wine_fixtures angles limits planted crashes sharing launch)
