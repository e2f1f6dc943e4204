file(GLOB sources CONFIGURE_DEPENDS *.c race/*.[ch])
file(GLOB rules CONFIGURE_DEPENDS rules/*.[ch])
jounce_add_game(rally TITLE "Rally" SOURCES ${sources} RULES ${rules} ASSETS assets REPLAYS replays)

jounce_add_test(rally.rules SOURCES tests/rules_test.c LINK rally_rules)
jounce_add_test(rally.play SOURCES tests/play_test.c LINK rally_game Jounce::test)
add_test(NAME rally.monkey COMMAND rally --headless --scene race --players 4 --monkey 1 --ticks 900 --check)
