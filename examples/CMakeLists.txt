# Each NAME.c is a game, with its files in assets/NAME/. These have no bodies, and so carry no Rapier.
set(without_physics shapes menu lettering sound saves materials particles surface loading
                    panorama sprites spotlights look wind panels lobby)
# Tests and benchmarks look at what these ship.
set(measured shapes sound saves)

file(GLOB sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.c)
list(FILTER sources EXCLUDE REGEX "^ball(_test)?\\.c$")
foreach(source IN LISTS sources)
  get_filename_component(name "${source}" NAME_WLE)
  set(options)
  if(name IN_LIST without_physics)
    list(APPEND options NO_PHYSICS)
  endif()
  if(NOT name IN_LIST measured) # Optimising a page takes up to half a minute.
    list(APPEND options QUICK_LINK)
  endif()
  jounce_add_game(${name} SOURCES ${source} ASSETS assets/${name} ${options})
  add_test(NAME ${name}.monkey COMMAND ${name} --headless --monkey 1 --ticks 600 --check)
endforeach()

jounce_add_game(ball SOURCES ball.c REPLAYS replays)
jounce_add_test(ball SOURCES ball_test.c LINK ball_game Jounce::test)
