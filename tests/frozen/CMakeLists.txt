# The two promises: programs written against a release still build, and what it stored still opens.
jounce_add_game(frozen SOURCES 0.1/world.c 0.1/screen.c ASSETS 0.1/assets NO_PAGE)
jounce_add_test(frozen.program SOURCES 0.1/play_test.c LINK frozen_game Jounce::test)
jounce_add_test(frozen.input SOURCES 0.2/input_test.c LINK Jounce::test)
jounce_add_test(frozen.interface SOURCES 0.2/interface_test.c LINK Jounce::test)
jounce_add_test(frozen.lobby SOURCES 0.2/lobby_test.c LINK Jounce::test)
jounce_add_test(frozen.merge SOURCES 0.2/merge_test.c LINK Jounce::test)
jounce_add_test(frozen.modules SOURCES 0.2/modules_test.c LINK Jounce::test)
jounce_add_test(frozen.motion SOURCES 0.2/motion_test.c LINK Jounce::test)
jounce_add_test(frozen.physics SOURCES 0.2/physics_test.c LINK Jounce::test)
jounce_add_test(frozen.picture SOURCES 0.2/picture_test.c LINK Jounce::test)
jounce_add_test(frozen.players SOURCES 0.2/players_test.c LINK Jounce::test)
jounce_add_game(frozen_party SOURCES 0.2/party.c NO_PHYSICS NO_PAGE)
jounce_add_game(frozen_rig SOURCES 0.2/rig.c ASSETS 0.1/assets NO_PAGE)
jounce_add_test(frozen.rig SOURCES 0.2/rig_test.c LINK frozen_rig_game Jounce::test)
jounce_add_game(frozen_safe SOURCES 0.2/safe.c NO_PHYSICS NO_PAGE)
add_test(NAME frozen.search COMMAND frozen_safe --headless --search "safe Safe.open == true"
         --budget 2000000 --record safe.replay)

add_test(NAME frozen.files COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/files.sh"
         $<TARGET_FILE:frozen> $<TARGET_FILE:jelly> $<TARGET_FILE:frozen_party>)
add_test(NAME frozen.api COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/api.sh"
         $<TARGET_FILE:jelly> $<TARGET_FILE:jounce>
         $<TARGET_PROPERTY:cmocka::cmocka,INTERFACE_INCLUDE_DIRECTORIES>)
