# The target `kit`: all that command/desktop/windows.mjs needs to link an author's game, in
# build/windows-kit/. And `notices`: what must be passed on with the games in build/windows/.

set(kit "${JOUNCE_OUTPUT_DIR}/windows-kit")
set(zig_folder "${JOUNCE_WINDOWS_TOOLS}/zig/ziglang")
set(licences "${PROJECT_BINARY_DIR}/licences")
configure_file("${JOUNCE_WINDOWS_TOOLS}/sdl3/share/licenses/SDL3/LICENSE.txt" "${licences}/sdl3.txt" COPYONLY)
configure_file("${zig_folder}/LICENSE" "${licences}/zig.txt" COPYONLY)
configure_file("${zig_folder}/lib/libc/mingw/COPYING" "${licences}/mingw-w64.txt" COPYONLY)
configure_file("${zig_folder}/lib/libc/musl/COPYRIGHT" "${licences}/musl.txt" COPYONLY)

add_custom_target(notices ALL
  COMMAND ${CMAKE_COMMAND} -E copy_directory "${licences}" "${JOUNCE_BIN_DIR}/licences"
  COMMAND ${CMAKE_COMMAND} -E copy LICENSE NOTICES.md "${JOUNCE_BIN_DIR}"
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" COMMENT "Copying the notices" VERBATIM)

# to_json(RESULT PREFIX LIST): the items of a JSON array, from a generator expression for a list.
function(to_json result prefix list)
  set(${result} "\"${prefix}$<JOIN:${list},\"$<COMMA> \"${prefix}>\"" PARENT_SCOPE)
endfunction()

find_package(SDL3 REQUIRED CONFIG)
get_target_property(system_libraries SDL3::SDL3-static INTERFACE_LINK_LIBRARIES)
list(TRANSFORM system_libraries REPLACE "^\\$<LINK_ONLY:(.*)>$" "\\1")
list(FILTER system_libraries INCLUDE REGEX "^[a-z0-9]+$")
to_json(system_libraries -l "${system_libraries};${JOUNCE_BRIDGE_LIBRARIES}")
to_json(options "" $<TARGET_PROPERTY:jounce_portable,INTERFACE_COMPILE_OPTIONS>)
to_json(definitions -D $<TARGET_PROPERTY:jounce_portable,INTERFACE_COMPILE_DEFINITIONS>)
to_json(sorting -D $<TARGET_PROPERTY:jounce_sort,INTERFACE_COMPILE_DEFINITIONS>)
file(GENERATE OUTPUT kit.json CONTENT "{
  \"compileFlags\": [${options}, ${definitions}, ${sorting}],
  \"linkFlags\": [${system_libraries}]
}
" CONDITION $<COMPILE_LANGUAGE:C>)

set(archives desktop main_loop sdl gl files assets core sort)
list(TRANSFORM archives REPLACE "^(.+)$" "$<TARGET_FILE:jounce_\\1>")
add_custom_target(kit
  COMMAND ${CMAKE_COMMAND} -E rm -rf "${kit}"
  COMMAND ${CMAKE_COMMAND} -E make_directory "${kit}/engine" "${kit}/with-physics" "${kit}/without-physics"
          "${kit}/include/adapters/files"
  COMMAND ${CMAKE_COMMAND} -E copy ${archives} $<TARGET_FILE:SDL3::SDL3-static> manifest.res "${kit}/engine"
  COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_OBJECTS:jounce_with_rapier> $<TARGET_FILE:jounce_rapier>
          "${kit}/with-physics"
  COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_OBJECTS:jounce_without_physics> "${kit}/without-physics"
  COMMAND ${CMAKE_COMMAND} -E copy "${PROJECT_SOURCE_DIR}/src/adapters/files/files.h"
          "${kit}/include/adapters/files"
  COMMAND ${CMAKE_COMMAND} -E copy_directory "${PROJECT_SOURCE_DIR}/src/ports" "${kit}/include/ports"
  COMMAND ${CMAKE_COMMAND} -E copy_directory "${licences}" "${kit}/licences"
  COMMAND ${CMAKE_COMMAND} -E copy kit.json "${kit}" # Last, since it marks the kit as whole.
  COMMENT "Gathering the Windows kit" VERBATIM)
add_dependencies(kit jounce_manifest jounce_with_rapier jounce_without_physics)
