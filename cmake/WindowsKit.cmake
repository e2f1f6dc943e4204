# The target `kit`: all that command/desktop/windows.mjs needs to link an author's game, in
# build/windows-kit/. And `notices`: what must be passed on with the games in build/windows/.

set(kit "${JOUNCE_OUTPUT_DIR}/windows-kit")
set(zig_folder "${JOUNCE_WINDOWS_TOOLS}/zig/ziglang")
set(licences "${PROJECT_BINARY_DIR}/licences")
configure_file("${JOUNCE_WINDOWS_TOOLS}/sdl3/share/licenses/SDL3/LICENSE.txt" "${licences}/sdl3.txt" COPYONLY)
configure_file("${zig_folder}/LICENSE" "${licences}/zig.txt" COPYONLY)
configure_file("${zig_folder}/lib/libc/mingw/COPYING" "${licences}/mingw-w64.txt" COPYONLY)
configure_file("${zig_folder}/lib/libc/musl/COPYRIGHT" "${licences}/musl.txt" COPYONLY)
file(READ "${zig_folder}/lib/libc/mingw/gdtoa/gdtoa.c" gdtoa)
string(REGEX MATCH "The author of [^*]+" gdtoa "${gdtoa}") # Its licence is only in this comment.
file(WRITE "${licences}/gdtoa.txt" "${gdtoa}")

add_custom_target(notices ALL
  COMMAND ${CMAKE_COMMAND} -E copy_directory "${licences}" "${JOUNCE_BIN_DIR}/licences"
  COMMAND ${CMAKE_COMMAND} -E copy LICENSE NOTICES.md "${JOUNCE_BIN_DIR}"
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" COMMENT "Copying the notices" VERBATIM)

find_package(SDL3 REQUIRED CONFIG)
get_target_property(system_libraries SDL3::SDL3-static INTERFACE_LINK_LIBRARIES)
list(TRANSFORM system_libraries REPLACE "^\\$<LINK_ONLY:(.*)>$" "\\1")
list(FILTER system_libraries INCLUDE REGEX "^[a-z0-9]+$")
list(APPEND system_libraries ${JOUNCE_BRIDGE_LIBRARIES} winhttp)
list(TRANSFORM system_libraries PREPEND -l)
separate_arguments(compiler UNIX_COMMAND "${CMAKE_C_COMPILER_ARG1} ${CMAKE_C_FLAGS} ${CMAKE_EXE_LINKER_FLAGS}")
list(PREPEND compiler "${CMAKE_C_COMPILER}")

# What a game's own files must be compiled with, one flag to a line.
file(GENERATE OUTPUT flags.txt CONTENT "\
$<JOIN:$<TARGET_PROPERTY:jounce_portable,INTERFACE_COMPILE_OPTIONS>,\n>
-D$<JOIN:$<TARGET_PROPERTY:jounce_portable,INTERFACE_COMPILE_DEFINITIONS>,\n-D>
-D$<JOIN:$<TARGET_PROPERTY:jounce_sort,INTERFACE_COMPILE_DEFINITIONS>,\n-D>
" CONDITION $<COMPILE_LANGUAGE:C>)

# An exported game neither searches nor shrinks.
add_library(jounce_exported_core STATIC EXCLUDE_FROM_ALL $<TARGET_OBJECTS:jounce_modules>
  "$<FILTER:$<TARGET_OBJECTS:jounce_core>,EXCLUDE,/run/(search|shrink)/>")
set_target_properties(jounce_exported_core PROPERTIES LINKER_LANGUAGE C)
add_dependencies(jounce_exported_core jounce_core)

set(archives desktop network main_loop sdl gl files assets exported_core sort)
list(TRANSFORM archives REPLACE "^(.+)$" "$<TARGET_FILE:jounce_\\1>")
add_custom_target(kit
  COMMAND ${CMAKE_COMMAND} -E rm -rf "${kit}"
  COMMAND ${CMAKE_COMMAND} -E make_directory "${kit}/engine" "${kit}/with-physics" "${kit}/without-physics"
  COMMAND ${CMAKE_COMMAND} -E copy ${archives} $<TARGET_FILE:SDL3::SDL3-static> manifest.res "${kit}/engine"
  COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_OBJECTS:jounce_with_rapier> $<TARGET_FILE:jounce_rapier>
          "${kit}/with-physics"
  COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_OBJECTS:jounce_without_physics> "${kit}/without-physics"
  COMMAND ${CMAKE_COMMAND} "-DCC=${compiler}" "-DLIBRARIES=${system_libraries}" "-DAR=${CMAKE_AR}"
          "-DFOLDER=${kit}/runtime" -P "${CMAKE_CURRENT_LIST_DIR}/WindowsRuntime.cmake"
  COMMAND find "${kit}" "(" -name "*.a" -o -name "*mingw32.lib" ")"
          -exec "${CMAKE_OBJCOPY}" --strip-debug {} $<SEMICOLON>
  COMMAND ${CMAKE_COMMAND} -E copy_directory "${licences}" "${kit}/licences"
  COMMAND ${CMAKE_COMMAND} -E copy flags.txt "${kit}" # Last, since it marks the kit as whole.
  COMMENT "Gathering the Windows kit (about two minutes the first time)" VERBATIM)
add_dependencies(kit jounce_manifest jounce_with_rapier jounce_without_physics)
