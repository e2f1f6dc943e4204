# What the examples and Jelly Cube show on a phone. These examples are watched from a fixed place,
set(fixed_views crowd joints look materials panorama particles ragdoll shapes sound spotlights
                sprites surface wind)
# and in these, something does jump.
set(jumpers gallery models saves sofa walker)

find_package(cmocka 2 REQUIRED CONFIG)
add_library(phone_test OBJECT examples_test.c)
target_link_libraries(phone_test PUBLIC engine_tests jounce_api cmocka::cmocka)

file(GLOB sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/examples/*.c")
# The smallest example has no HUD, and "loading" has no controls.
list(FILTER sources EXCLUDE REGEX "/(ball|ball_test|loading)\\.c$")
foreach(source IN LISTS sources)
  get_filename_component(name "${source}" NAME_WLE)
  set(traits)
  if(name IN_LIST fixed_views)
    list(APPEND traits fixed-view)
  endif()
  if(name IN_LIST jumpers)
    list(APPEND traits jumps)
  endif()
  add_executable(test.${name}.phone)
  target_link_libraries(test.${name}.phone PRIVATE ${name}_game phone_test)
  add_test(NAME ${name}.phone COMMAND test.${name}.phone ${traits})
endforeach()

jounce_add_test(jelly.phone SOURCES jelly_test.c LINK jelly_game engine_tests)
