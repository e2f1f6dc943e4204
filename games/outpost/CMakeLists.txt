file(GLOB sources CONFIGURE_DEPENDS *.[ch])
file(GLOB rules CONFIGURE_DEPENDS rules/*.[ch])
jounce_add_game(outpost TITLE "Outpost" SOURCES ${sources} RULES ${rules} ASSETS assets REPLAYS replays)

jounce_add_test(outpost.rules SOURCES tests/rules_test.c LINK outpost_rules)
add_test(NAME outpost.monkey COMMAND outpost --headless --monkey 1 --ticks 600 --check)
