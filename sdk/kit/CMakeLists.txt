# The kit: all that the packaged Clang needs in order to build a game with no Emscripten. It is made
# in kit/ of the output folder, both as files/ and as kit.zip. docs/command.md describes it.
set(kit "${JOUNCE_OUTPUT_DIR}/kit")

include(Cmocka.cmake)
add_library(kit_checks STATIC null_check.c "${PROJECT_SOURCE_DIR}/cmake/portability/reports.c")

# add_host(NAME TARGETS...): Emscripten's JavaScript for any game that links those targets. It comes from
# linking a program that keeps the whole engine and C library. Above -O1, Emscripten would rename the
# imports for that one program.
function(add_host name)
  set(target kit_${name})
  add_executable(${target} stub.c)
  target_compile_definitions(${target} PRIVATE PLAYERS=$<IF:$<STREQUAL:${name},shipped>,1,2>)
  set_target_properties(${target} PROPERTIES OUTPUT_NAME game
    RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/${name}")
  target_link_libraries(${target} PRIVATE jounce_api jounce_with_rapier ${ARGN}
    -Wl,--whole-archive $<TARGET_FILE:jounce_core> $<TARGET_FILE:jounce_assets> -Wl,--no-whole-archive
    jounce_assets -Wl,--no-gc-sections -O1)
  if(NOT name STREQUAL "headless")
    list(TRANSFORM JOUNCE_PAGE_LIBRARIES PREPEND --js-library= OUTPUT_VARIABLE libraries)
    target_link_options(${target} PRIVATE ${libraries} -Wl,--export=malloc,--export=free)
    set_target_properties(${target} PROPERTIES LINK_DEPENDS "${JOUNCE_PAGE_LIBRARIES}")
  endif()
endfunction()

# What a program needs for command/headless/host.mjs to run it.
add_library(kit_for_node INTERFACE)
target_link_options(kit_for_node INTERFACE -sMODULARIZE -sEXPORTED_FUNCTIONS=_main,_raise
                    -sEXPORTED_RUNTIME_METHODS=FS,callMain)

add_host(development jounce_page_dev jounce_page_photos)
add_host(shipped jounce_page)
add_host(online jounce_page) # The same with the network, which a game of one player ships without.
add_host(headless jounce_command_line kit_for_node kit_cmocka)
target_compile_definitions(kit_headless PRIVATE WITH_FILES)

# describe_library(NAME TARGETS...): the files that the build links where it asks for NAME.
set(libraries "")
set(inputs)
function(describe_library name)
  set(files)
  foreach(target IN LISTS ARGN)
    get_target_property(type ${target} TYPE)
    if(type STREQUAL "OBJECT_LIBRARY")
      list(APPEND files "$<TARGET_OBJECTS:${target}>")
    else()
      list(APPEND files "$<TARGET_FILE:${target}>")
    endif()
  endforeach()
  set(libraries "${libraries}library ${name}=${files}\n" PARENT_SCOPE)
  set(inputs ${inputs} ${ARGN} ${files} PARENT_SCOPE)
endfunction()

describe_library(development jounce_page_dev jounce_main_loop_dev jounce_web jounce_gl kit_checks)
describe_library(photos jounce_page_photos)
describe_library(shipped jounce_page jounce_main_loop jounce_web jounce_gl)
describe_library(headless jounce_command_line kit_checks)
describe_library(test kit_cmocka jounce_fakes jounce_fake jounce_rapier kit_checks)
describe_library(with_physics jounce_with_rapier jounce_rapier)
describe_library(without_physics jounce_without_physics)
describe_library(engine jounce_assets jounce_files jounce_core jounce_sort)

file(GENERATE OUTPUT "${CMAKE_CURRENT_BINARY_DIR}/settings.txt" CONTENT "${libraries}\
source=${PROJECT_SOURCE_DIR}
hosts=${CMAKE_CURRENT_BINARY_DIR}
output=${kit}
version=${PROJECT_VERSION}
digest=${JOUNCE_ENGINE_DIGEST}
emscripten=${EMSCRIPTEN_ROOT_PATH}
sysroot=${EMSCRIPTEN_SYSROOT}
compiler=${CMAKE_C_COMPILER}
cmocka=${cmocka_SOURCE_DIR};${cmocka_BINARY_DIR}
flags=$<TARGET_PROPERTY:jounce_portable,INTERFACE_COMPILE_OPTIONS>
")

file(GLOB_RECURSE packed CONFIGURE_DEPENDS *.mjs *.h ../new/* "${JOUNCE_PAGE_DIR}/*.js" "${JOUNCE_PAGE_DIR}/*.html")
add_custom_command(OUTPUT "${kit}/kit.zip"
  COMMAND node "${CMAKE_CURRENT_SOURCE_DIR}/pack.mjs" "${CMAKE_CURRENT_BINARY_DIR}/settings.txt"
  DEPENDS kit_development kit_shipped kit_online kit_headless ${inputs} ${packed} jounce_digest "${JOUNCE_ENGINE_DIGEST}"
          "${CMAKE_CURRENT_BINARY_DIR}/settings.txt" "${PROJECT_SOURCE_DIR}/NOTICES.md"
          "${PROJECT_SOURCE_DIR}/cmake/audit.json"
  COMMENT "Packing the kit" VERBATIM)
add_custom_target(kit ALL DEPENDS "${kit}/kit.zip")
