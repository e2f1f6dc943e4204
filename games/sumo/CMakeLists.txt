file(GLOB sources CONFIGURE_DEPENDS *.[ch])
file(GLOB rules CONFIGURE_DEPENDS rules/*.[ch])
jounce_add_game(sumo TITLE "Sumo" SOURCES ${sources} RULES ${rules} ASSETS assets REPLAYS replays)

jounce_add_test(sumo.rules SOURCES tests/rules_test.c LINK sumo_rules)
jounce_add_test(sumo.play SOURCES tests/play_test.c LINK sumo_game Jounce::test)
add_test(NAME sumo.monkey COMMAND sumo --headless --players 6 --monkey 1 --ticks 3000 --check)
