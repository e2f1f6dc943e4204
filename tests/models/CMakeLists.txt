if(NOT JOUNCE_TESTS)
  return()
endif()

foreach(name IN ITEMS geometry materials poses text refusals damage public)
  jounce_add_test(models.${name} SOURCES ${name}_test.c fixture.c LINK jounce_model_files m)
endforeach()
set(converted "${CMAKE_CURRENT_BINARY_DIR}/public")
target_compile_definitions(test.models.public PRIVATE "CONVERTED_DIR=\"${converted}/files\"")
add_test(NAME models.public.convert COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/convert_public.sh" "${converted}")
set_tests_properties(models.public.convert PROPERTIES FIXTURES_SETUP public_models SKIP_RETURN_CODE 77)
set_tests_properties(models.public PROPERTIES FIXTURES_REQUIRED public_models SKIP_RETURN_CODE 77)

add_test(NAME models.inspect COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/inspect.sh" $<TARGET_FILE:jounce>)
set_tests_properties(models.inspect PROPERTIES LABELS commands)

add_executable(corners corners.c)
target_link_libraries(corners PRIVATE jounce_model_files)
