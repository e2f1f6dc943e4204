# jounce_add_game(NAME SOURCES files... [RULES files...] [ASSETS folder] [REPLAYS folder]
#                 [TITLE text] [NO_PHYSICS] [NO_PAGE] [NO_AUDIT] [QUICK_LINK])
#
# Natively this makes the program NAME. For the web it makes web/NAME/ to ship, web-dev/NAME/ with
# the test hook and the overlay, and wasm/NAME.js, which runs headless under Node. Each replay
# becomes a test. A game's own tests link NAME_game, or for the rules alone NAME_rules.
#
# This file serves both the engine's own build and the installed SDK.

# As a script, after linking: writes FOLDER/index.html from TEMPLATE. Its addresses carry a digest of
# the page's files, so that no cache can mix two builds. The wasm holds a digest of the assets.
if(CMAKE_SCRIPT_MODE_FILE)
  set(digests)
  foreach(file IN ITEMS game.js game.wasm page.js hook.js)
    if(EXISTS "${FOLDER}/${file}")
      file(SHA256 "${FOLDER}/${file}" digest)
      string(APPEND digests "${digest}")
    endif()
  endforeach()
  string(SHA256 digest "${digests}")
  string(SUBSTRING "${digest}" 0 10 JOUNCE_BUILD)
  configure_file("${TEMPLATE}" "${FOLDER}/index.html" @ONLY)
  return()
endif()

include("${CMAKE_CURRENT_LIST_DIR}/portability/Check.cmake")

set(JOUNCE_PAGE_DIR "${JOUNCE_ROOT}/src/adapters/web")
file(GLOB JOUNCE_PAGE_LIBRARIES CONFIGURE_DEPENDS "${JOUNCE_PAGE_DIR}/library/*.js")

# What editors and desktops leave behind, as a part of a lower-case path that has a "/" at each end.
set(JOUNCE_STRAY_PART "/(\\.[^/]+|[^/]*~|#[^/]*#|thumbs\\.db|desktop\\.ini)/" CACHE INTERNAL "")

# jounce_drop_strays(LIST FOLDER): takes such files out of that variable. Only the part of a path below
# FOLDER counts, and of any other path only the name, since a project may lie in a hidden folder.
function(jounce_drop_strays list folder)
  get_filename_component(folder "${folder}" ABSOLUTE)
  set(kept)
  foreach(file IN LISTS ${list})
    get_filename_component(path "${file}" ABSOLUTE)
    get_filename_component(part "${path}" NAME)
    cmake_path(IS_PREFIX folder "${path}" is_below)
    cmake_path(IS_PREFIX CMAKE_BINARY_DIR "${path}" is_generated)
    if(is_below AND NOT is_generated)
      file(RELATIVE_PATH part "${folder}" "${path}")
    endif()
    string(TOLOWER "/${part}/" part)
    if(NOT part MATCHES "${JOUNCE_STRAY_PART}")
      list(APPEND kept "${file}")
    endif()
  endforeach()
  set(${list} "${kept}" PARENT_SCOPE)
endfunction()

# jounce_find_files(RESULT GLOB|GLOB_RECURSE FOLDER PATTERN): the files that are no strays. It stops at
# a name that CMake's lists or Ninja would take apart.
function(jounce_find_files result glob folder pattern)
  get_filename_component(folder "${folder}" ABSOLUTE)
  string(REGEX REPLACE "[][*?]" "[\\0]" literal_folder "${folder}")
  file(${glob} found CONFIGURE_DEPENDS "${literal_folder}/${pattern}")
  # A name may hold what splits or joins a list's items. So the text is cut where the folder's path
  # begins again, while control characters stand in for those. No path holds "//".
  string(ASCII 1 semicolon)
  string(ASCII 2 opening)
  string(ASCII 3 closing)
  string(ASCII 4 backslash)
  string(REPLACE ";${folder}/" "//" names ";${found}")
  string(REGEX REPLACE "^;$" "" names "${names}")
  string(REPLACE ";" "${semicolon}" names "${names}")
  string(REPLACE "[" "${opening}" names "${names}")
  string(REPLACE "]" "${closing}" names "${names}")
  string(REPLACE "\\" "${backslash}" names "${names}")
  string(REPLACE "//" ";" names "${names}")
  set(refused "[][;|\\\n]|\\$[<(]")
  # Those versions do not escape a name when they note a glob's result, and so configure for ever.
  if(CMAKE_VERSION VERSION_LESS 4.4)
    string(APPEND refused "|\"|\\$[{]")
  endif()
  set(files)
  foreach(name ${names})
    string(REPLACE "${semicolon}" ";" name "${name}")
    string(REPLACE "${opening}" "[" name "${name}")
    string(REPLACE "${closing}" "]" name "${name}")
    string(REPLACE "${backslash}" "\\" name "${name}")
    string(TOLOWER "/${name}/" part)
    if(part MATCHES "${JOUNCE_STRAY_PART}")
      continue()
    endif()
    string(REGEX REPLACE "\\[([^][]*)\\]" "\\1" unpaired "${name}")
    if(unpaired MATCHES "${refused}")
      message(FATAL_ERROR " ${folder}/${name}: CMake cannot build a file with \"${CMAKE_MATCH_0}\" in "
                          "its name. Rename the file.")
    endif()
    list(APPEND files "${folder}/${name}")
  endforeach()
  set(${result} "${files}" PARENT_SCOPE)
endfunction()

# jounce_add_bundle(TARGET ASSET_DIR PAGE_DIR SOURCES...): see Bundle.cmake. The folders may be "".
function(jounce_add_bundle target asset_dir page_dir)
  set(sources "${JOUNCE_ENGINE_DIGEST}")
  foreach(source IN LISTS ARGN)
    get_filename_component(source "${source}" ABSOLUTE)
    list(APPEND sources "${source}")
  endforeach()
  set(assets)
  if(asset_dir)
    get_filename_component(asset_dir "${asset_dir}" ABSOLUTE)
    jounce_find_files(assets GLOB_RECURSE "${asset_dir}" *)
  endif()
  set(output "${CMAKE_CURRENT_BINARY_DIR}/${target}.c")
  string(MD5 converted "${asset_dir}") # A game's bundles share what has been converted.
  file(GLOB converters "${JOUNCE_ROOT}/command/convert/*.mjs" "${JOUNCE_ROOT}/cmake/Convert.cmake")
  add_custom_command(OUTPUT "${output}"
    COMMAND ${CMAKE_COMMAND} "-DOUTPUT=${output}" "-DVERSION=${Jounce_VERSION}"
            "-DSOURCES=${sources}" "-DASSET_DIR=${asset_dir}" "-DASSETS=${assets}"
            "-DCONVERTED_DIR=${CMAKE_BINARY_DIR}/converted/${converted}" "-DJOUNCE_NODE=${JOUNCE_NODE}"
            "-DPAGE_DIR=${page_dir}" -P "${JOUNCE_ROOT}/cmake/Bundle.cmake"
    DEPENDS ${sources} ${assets} ${converters} "${JOUNCE_ROOT}/cmake/Bundle.cmake"
    COMMENT "Bundling ${target}" VERBATIM)
  add_library(${target} OBJECT "${output}")
  if(TARGET jounce_digest)
    add_dependencies(${target} jounce_digest)
  endif()
  target_sources(${target} INTERFACE $<TARGET_OBJECTS:${target}>)
  target_link_libraries(${target} INTERFACE jounce_assets $<LINK_ONLY:jounce_sort>)
  target_include_directories(${target} PRIVATE "${JOUNCE_ROOT}/src" "${JOUNCE_INCLUDE_DIR}")
  if(EMSCRIPTEN)
    target_compile_options(${target} PRIVATE -Wno-c23-extensions)
  else()
    target_include_directories(${target} PRIVATE "${output}.files") # For the assembler.
  endif()
endfunction()

function(jounce_escape_html result text)
  string(REPLACE "&" "&amp;" text "${text}")
  string(REPLACE "<" "&lt;" text "${text}")
  string(REPLACE ">" "&gt;" text "${text}")
  string(REPLACE "\"" "&quot;" text "${text}")
  string(REPLACE "@" "&#64;" text "${text}")
  set(${result} "${text}" PARENT_SCOPE)
endfunction()

function(jounce_add_page target folder title with_hook)
  jounce_escape_html(JOUNCE_TITLE "${title}")
  set(JOUNCE_BUILD "@JOUNCE_BUILD")
  string(APPEND JOUNCE_BUILD "@") # Left for the script above.
  set(JOUNCE_HOOK_SCRIPT)
  set(scripts "${JOUNCE_PAGE_DIR}/page.js")
  if(with_hook)
    set(JOUNCE_HOOK_SCRIPT "<script src=\"hook.js?v=${JOUNCE_BUILD}\"></script>")
    list(APPEND scripts "${JOUNCE_PAGE_DIR}/hook.js")
  endif()
  set(template "${CMAKE_CURRENT_BINARY_DIR}/${target}.html")
  configure_file("${JOUNCE_PAGE_DIR}/index.html" "${template}" @ONLY)
  add_executable(${target})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME game RUNTIME_OUTPUT_DIRECTORY "${folder}"
                        LINK_DEPENDS "${JOUNCE_PAGE_LIBRARIES};${scripts};${template}")
  add_custom_command(TARGET ${target} POST_BUILD
    COMMAND ${CMAKE_COMMAND} -E copy ${scripts} "${folder}"
    COMMAND ${CMAKE_COMMAND} "-DTEMPLATE=${template}" "-DFOLDER=${folder}"
            -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}" VERBATIM)
  list(TRANSFORM JOUNCE_PAGE_LIBRARIES PREPEND --js-library= OUTPUT_VARIABLE libraries)
  target_link_options(${target} PRIVATE ${libraries})
endfunction()

# NAME_dev_objects: the game's files for the development page, where a call in each basic block lets
# the engine end an endless loop. They follow whatever a project sets on NAME_objects.
function(jounce_add_dev_objects name)
  set(target ${name}_dev_objects)
  add_library(${target} OBJECT $<TARGET_PROPERTY:${name}_objects,SOURCES>)
  foreach(property IN ITEMS COMPILE_DEFINITIONS COMPILE_FEATURES COMPILE_OPTIONS INCLUDE_DIRECTORIES)
    set_property(TARGET ${target} PROPERTY ${property} $<TARGET_PROPERTY:${name}_objects,${property}>)
  endforeach()
  target_compile_options(${target} PRIVATE "SHELL:-Xclang -fsanitize-coverage-type=3"
    "SHELL:-Xclang -fsanitize-coverage-trace-pc" "SHELL:-Xclang -fsanitize-coverage-no-prune")
  # Passes on the libraries that NAME_objects links, without its object files.
  target_link_libraries(${target} INTERFACE ${name}_objects)
endfunction()

# NAME_desktop, for `jounce export --desktop`: no overlay, and its shared libraries in lib/ beside it.
function(jounce_add_desktop_export name physics)
  add_executable(${name}_desktop EXCLUDE_FROM_ALL)
  target_link_libraries(${name}_desktop PRIVATE ${name}_game jounce_desktop jounce_network jounce_main_loop ${physics})
  target_link_options(${name}_desktop PRIVATE -s -static-libgcc)
  set_target_properties(${name}_desktop PROPERTIES
    OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY "${JOUNCE_OUTPUT_DIR}/desktop"
    BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH "$ORIGIN/lib")
endfunction()

# Tells the `jounce` command which game is the project's: the first.
function(jounce_note_game name)
  get_property(games GLOBAL PROPERTY JOUNCE_GAME_NAMES)
  if(NOT games)
    file(WRITE "${CMAKE_BINARY_DIR}/jounce-game.txt" "${name}")
  endif()
  set_property(GLOBAL APPEND PROPERTY JOUNCE_GAME_NAMES ${name})
endfunction()

function(jounce_add_game name)
  cmake_parse_arguments(PARSE_ARGV 1 game "NO_PHYSICS;NO_PAGE;NO_AUDIT;QUICK_LINK"
                        "ASSETS;REPLAYS;TITLE" "SOURCES;RULES")
  if(DEFINED game_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "jounce_add_game(${name}) has no option ${game_UNPARSED_ARGUMENTS}")
  endif()
  jounce_note_game(${name})
  jounce_drop_strays(game_SOURCES "${CMAKE_CURRENT_SOURCE_DIR}")
  jounce_drop_strays(game_RULES "${CMAKE_CURRENT_SOURCE_DIR}")
  set(physics jounce_with_rapier)
  if(game_NO_PHYSICS)
    set(physics jounce_without_physics)
  endif()
  if(NOT DEFINED game_TITLE)
    set(game_TITLE "${name}")
  endif()

  add_library(${name}_objects OBJECT ${game_SOURCES} ${game_RULES})
  target_link_libraries(${name}_objects PRIVATE jounce_api jounce_sort)
  target_include_directories(${name}_objects PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
  if(NOT game_NO_AUDIT)
    jounce_audit(${name} game ${name}_objects)
  endif()
  jounce_add_bundle(${name}_bundle "${game_ASSETS}" "" ${game_SOURCES} ${game_RULES})
  add_library(${name}_game INTERFACE)
  target_sources(${name}_game INTERFACE $<TARGET_OBJECTS:${name}_objects>)
  target_link_libraries(${name}_game INTERFACE ${name}_bundle)
  target_include_directories(${name}_game INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}")

  if(game_RULES)
    add_library(${name}_rules STATIC ${game_RULES})
    target_include_directories(${name}_rules PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}" "${JOUNCE_INCLUDE_DIR}")
    jounce_check_includes(${name}_rules rules "${CMAKE_CURRENT_SOURCE_DIR}" ${game_RULES})
    target_link_libraries(${name}_rules PUBLIC jounce_maths PRIVATE jounce_sort)
    target_include_directories(${name}_rules INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}")
    jounce_audit(${name}.rules rules ${name}_rules)
  endif()

  add_executable(${name})
  target_link_libraries(${name} PRIVATE ${name}_game jounce_command_line ${physics})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${JOUNCE_BIN_DIR}")
  if(EMSCRIPTEN)
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${JOUNCE_OUTPUT_DIR}/wasm")
  elseif(TARGET jounce_desktop)
    jounce_add_desktop_export(${name} ${physics})
  endif()
  if(EMSCRIPTEN AND NOT game_NO_PAGE)
    jounce_add_dev_objects(${name})
    foreach(suffix IN ITEMS "" _dev)
      set(page ${name}_web${suffix})
      string(REPLACE _ - kind "web${suffix}")
      set(folder "${JOUNCE_OUTPUT_DIR}/${kind}/${name}")
      jounce_add_page(${page} "${folder}" "${game_TITLE}" "${suffix}")
      jounce_add_bundle(${page}_bundle "${game_ASSETS}" "${folder}" ${game_SOURCES} ${game_RULES})
      target_link_libraries(${page} PRIVATE
                            ${name}${suffix}_objects ${page}_bundle jounce_page${suffix} ${physics})
    endforeach()
    set_target_properties(${name}_web PROPERTIES JOUNCE_QUICK_LINK ${game_QUICK_LINK})
    set_property(TARGET ${name}_web PROPERTY JOUNCE_TITLE "${game_TITLE}")
  endif()

  set(replays)
  if(game_REPLAYS)
    jounce_find_files(replays GLOB "${game_REPLAYS}" *.replay)
    foreach(replay IN LISTS replays)
      get_filename_component(stem "${replay}" NAME_WLE)
      add_test(NAME ${name}.replay.${stem} COMMAND ${name} --headless --replay "${replay}")
    endforeach()
  endif()
  if(NOT game_NO_AUDIT)
    jounce_check_portability(${name} ${physics} ${replays})
  endif()
endfunction()

# jounce_add_test(NAME SOURCES files... LINK targets...): a cmocka test program.
function(jounce_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test "" "" "SOURCES;LINK")
  if(NOT JOUNCE_TESTS)
    return()
  endif()
  if(NOT TARGET cmocka::cmocka)
    find_package(cmocka 2 REQUIRED CONFIG)
  endif()
  jounce_drop_strays(test_SOURCES "${CMAKE_CURRENT_SOURCE_DIR}")
  add_executable(test.${name} ${test_SOURCES})
  target_link_libraries(test.${name} PRIVATE ${test_LINK} jounce_api cmocka::cmocka)
  add_test(NAME ${name} COMMAND test.${name})
endfunction()
