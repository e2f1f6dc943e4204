if(NOT TARGET relay OR NOT LINUX)
  return()
endif()

foreach(name IN ITEMS host desktop)
  add_test(NAME relay.${name} COMMAND node --test-timeout=300000 --test tests/relay/${name}.test.mjs
           WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
  set_tests_properties(relay.${name} PROPERTIES LABELS commands)
endforeach()

add_executable(lossy_link lossy_link.c)
target_compile_definitions(lossy_link PRIVATE _GNU_SOURCE)
