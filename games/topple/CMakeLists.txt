file(GLOB sources CONFIGURE_DEPENDS *.c)
file(GLOB rules CONFIGURE_DEPENDS rules/*.[ch])
jounce_add_game(topple TITLE "Topple" SOURCES ${sources} RULES ${rules} ASSETS assets REPLAYS replays)

jounce_add_test(topple.rules SOURCES tests/rules_test.c LINK topple_rules)
jounce_add_test(topple.play SOURCES tests/play_test.c LINK topple_game Jounce::test)
add_test(NAME topple.monkey COMMAND topple --headless --monkey 6 --ticks 150 --check)
