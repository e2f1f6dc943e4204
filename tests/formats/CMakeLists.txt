# The files in assets/, but for level.hdr, are made by make-fixtures.mjs.
add_test(NAME formats.convert COMMAND node --test "${CMAKE_CURRENT_SOURCE_DIR}/convert.test.mjs")
set_tests_properties(formats.convert PROPERTIES LABELS commands
                     ENVIRONMENT "JOUNCE_MODELS=$<TARGET_FILE:jounce-models>;CMAKE=${CMAKE_COMMAND}")

jounce_add_game(formats SOURCES formats.c ASSETS assets NO_PHYSICS NO_PAGE NO_AUDIT)
add_test(NAME formats.game COMMAND formats --headless --ticks 2)
jounce_add_test(formats.decoded SOURCES decoded_test.c LINK formats_bundle engine_tests)
