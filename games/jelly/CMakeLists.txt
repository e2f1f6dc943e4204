file(GLOB sources CONFIGURE_DEPENDS *.c level/*.[ch] play/*.[ch] look/*.[ch] sound/*.[ch])
file(GLOB rules CONFIGURE_DEPENDS rules/*.[ch])
jounce_add_game(jelly TITLE "Jelly Cube" SOURCES ${sources} RULES ${rules} ASSETS assets REPLAYS replays)

if(JOUNCE_TESTS)
  add_executable(jelly-follow routes/follow.c routes/route.c)
  target_link_libraries(jelly-follow PRIVATE jelly_game Jounce::test jounce_api)
  add_test(NAME jelly.follow COMMAND jelly-follow level-5
           "${CMAKE_CURRENT_SOURCE_DIR}/routes/level-5.route")
  foreach(level RANGE 1 6)
    add_test(NAME jelly.back-${level} COMMAND jelly-follow level-${level}
             "${CMAKE_CURRENT_SOURCE_DIR}/routes/back/level-${level}.route" --back)
    list(APPEND way_back_tests jelly.back-${level})
  endforeach()
endif()

jounce_add_test(jelly.rules SOURCES tests/rules_test.c LINK jelly_rules)
jounce_add_test(jelly.properties SOURCES tests/properties_test.c LINK jelly_rules)
jounce_add_test(jelly.fakes SOURCES tests/fakes_test.c LINK jelly_game Jounce::fakes)
jounce_add_test(jelly.level SOURCES tests/level_test.c LINK jelly_game Jounce::fakes)
jounce_add_test(jelly.play SOURCES tests/play_test.c LINK jelly_game Jounce::test)
foreach(name flow machines levels monkey reach)
  jounce_add_test(jelly.${name} SOURCES tests/${name}_test.c LINK jelly_game Jounce::test)
  if(JOUNCE_TESTS)
    set_tests_properties(jelly.${name} PROPERTIES WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  endif()
endforeach()
add_test(NAME jelly.short-hop COMMAND jelly --headless --monkey 1 --ticks 600 --check
         --scene "${CMAKE_CURRENT_SOURCE_DIR}/tests/short-hop.level")

# Under the sanitizers these are slow, and go over the same ground as the replays.
if(JOUNCE_TESTS AND CMAKE_C_FLAGS MATCHES "-fsanitize")
  set_tests_properties(jelly.levels jelly.follow ${way_back_tests} PROPERTIES DISABLED ON)
endif()
