file(GLOB sources CONFIGURE_DEPENDS *.[ch])
file(GLOB rules CONFIGURE_DEPENDS rules/*.[ch])
jounce_add_game(sumo TITLE "Sumo" SOURCES ${sources} RULES ${rules} ASSETS assets REPLAYS replays)

add_test(NAME sumo.monkey COMMAND sumo --headless --players 6 --monkey 1 --ticks 3000 --check)
