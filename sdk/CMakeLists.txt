# Installs the SDK. The native and the web build go into one prefix: each adds its libraries under
# lib/jounce/, and the native one adds what CMake projects need. assemble.mjs adds the `jounce` command.
# Nothing installed holds the prefix's path.
if(EMSCRIPTEN)
  set(platform wasm)
  add_subdirectory(kit)
  add_subdirectory(../tools tools)
elseif(TARGET jounce_desktop AND JOUNCE_DEVELOPMENT)
  set(platform native)
else()
  return()
endif()
set(libraries lib/jounce/${platform})
set(share share/jounce)

get_directory_property(targets DIRECTORY "${PROJECT_SOURCE_DIR}/src" BUILDSYSTEM_TARGETS)
list(APPEND targets jounce_rapier)
add_custom_target(sdk)
add_dependencies(sdk ${targets})
list(REMOVE_ITEM targets jounce_digest jounce_core_includes jounce_modules)
install(TARGETS ${targets} EXPORT JounceTargets
        ARCHIVE DESTINATION ${libraries} OBJECTS DESTINATION ${libraries})
install(EXPORT JounceTargets DESTINATION ${libraries})

if(EMSCRIPTEN)
  add_dependencies(sdk kit)
  return()
endif()

# Without the sources, the engine's debug information would only slow each game's link.
install(CODE "
  file(GLOB archives \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/${libraries}/*.a\")
  execute_process(COMMAND \"${CMAKE_STRIP}\" --strip-debug \${archives} COMMAND_ERROR_IS_FATAL ANY)")

add_dependencies(sdk jounce-models relay)
set_target_properties(jounce-models PROPERTIES INSTALL_RPATH "$ORIGIN/runtime")
install(TARGETS jounce-models RUNTIME DESTINATION ${libraries})
install(PROGRAMS jounce DESTINATION bin)
install(DIRECTORY "${JOUNCE_INCLUDE_DIR}/" DESTINATION include)

# What Game.cmake reads, in the places that it has in the engine's own tree.
install(DIRECTORY ../cmake DESTINATION ${share}
        FILES_MATCHING REGEX "/(Audit|Bundle|Convert|Game|Includes|Layers|Web)\\.cmake$|/audit\\.json$")
install(DIRECTORY ../cmake/portability DESTINATION ${share}/cmake)
install(DIRECTORY ../src/ports DESTINATION ${share}/src)
install(FILES ../src/adapters/files/files.h DESTINATION ${share}/src/adapters/files)
install(DIRECTORY ../src/adapters/web DESTINATION ${share}/src/adapters
        FILES_MATCHING REGEX "\\.(html|js)$")
install(FILES "${JOUNCE_ENGINE_DIGEST}" DESTINATION ${share})

include(CMakePackageConfigHelpers)
write_basic_package_version_file(JounceConfigVersion.cmake COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
install(FILES JounceConfig.cmake "${CMAKE_CURRENT_BINARY_DIR}/JounceConfigVersion.cmake"
        DESTINATION lib/cmake/Jounce)
configure_file(jounce.pc.in jounce.pc @ONLY)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/jounce.pc" DESTINATION lib/pkgconfig)
install(FILES $<TARGET_OBJECTS:jounce_with_rapier> DESTINATION ${libraries} RENAME with_rapier.o)

include(ThirdParty.cmake)

if(JOUNCE_TESTS)
  add_library(tutorial OBJECT ../tests/npm/tutorial/spring.c ../tests/sdk/assistant/lab.c)
  target_link_libraries(tutorial PRIVATE jounce_api)
  add_test(NAME reference COMMAND "${PROJECT_SOURCE_DIR}/tests/sdk/reference.sh"
           $<TARGET_FILE:jounce> "${PROJECT_SOURCE_DIR}")
  set_tests_properties(reference PROPERTIES LABELS commands)
endif()
