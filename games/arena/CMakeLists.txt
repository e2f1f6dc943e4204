file(GLOB sources CONFIGURE_DEPENDS *.c)
file(GLOB rules CONFIGURE_DEPENDS rules/*.[ch])
jounce_add_game(arena TITLE "Arena" SOURCES ${sources} RULES ${rules} ASSETS assets REPLAYS replays)

jounce_add_test(arena.rules SOURCES tests/rules_test.c LINK arena_rules)
jounce_add_test(arena.play SOURCES tests/play_test.c LINK arena_game Jounce::test)
add_test(NAME arena.monkey COMMAND arena --headless --monkey 1 --ticks 300 --check)
