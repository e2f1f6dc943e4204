# The bots that `record` runs.
if(JOUNCE_TESTS)
  foreach(game hoops topple arena rally outpost sumo)
    add_executable(${game}-player ${game}.c player.c)
    target_link_libraries(${game}-player PRIVATE ${game}_game Jounce::test jounce_api)
  endforeach()
endif()
