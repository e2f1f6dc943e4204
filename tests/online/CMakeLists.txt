# Online play on a simulated network. tests/relay has what needs real sockets.
foreach(name IN ITEMS faults rooms lobby guards)
  jounce_add_test(online.${name} SOURCES ${name}_test.c scrum.c LINK engine_tests)
endforeach()
jounce_add_game(leaky SOURCES leaky.c NO_PHYSICS NO_PAGE NO_AUDIT)
add_script_test(online.netsim netsim.sh commands
                $<TARGET_FILE:sumo> $<TARGET_FILE:rally> $<TARGET_FILE:jelly> $<TARGET_FILE:leaky>)
