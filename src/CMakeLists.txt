# The engine's libraries. cmake/Includes.cmake has the floor plan that their sources are held to.

# What any code that runs in a tick needs in order to give the same bits everywhere.
add_library(jounce_portable INTERFACE)
target_compile_options(jounce_portable INTERFACE -ffp-contract=off -fno-fast-math -fno-math-errno -fsigned-char)
if(EMSCRIPTEN)
  target_compile_options(jounce_portable INTERFACE -msimd128)
endif()

# Files that differ between systems are in folders of this name.
set(system posix)
if(WIN32)
  set(system windows)
  # MinGW's own printf and strtod round as C says, on every version of Windows.
  target_compile_definitions(jounce_portable INTERFACE __USE_MINGW_ANSI_STDIO=1)
  add_compile_definitions(_FILE_OFFSET_BITS=64)
endif()

add_library(jounce_api INTERFACE)
target_include_directories(jounce_api INTERFACE
  "$<BUILD_INTERFACE:${JOUNCE_INCLUDE_DIR}>" $<INSTALL_INTERFACE:include>)
target_link_libraries(jounce_api INTERFACE jounce_portable)

# Gives a game a qsort whose order of equal items is the same on every target.
add_library(jounce_sort STATIC base/stable_sort.c)
target_compile_definitions(jounce_sort INTERFACE $<$<COMPILE_LANGUAGE:C>:qsort=jn_qsort_>)

# A digest of the sources that decide hashes, which goes into the name of each game's build.
file(GLOB_RECURSE simulation CONFIGURE_DEPENDS
  "${JOUNCE_INCLUDE_DIR}/*.h" base/*.[ch] sim/*.[ch] ../modules/*.[ch]
  adapters/rapier/src/*.rs adapters/rapier/Cargo.lock)
add_custom_command(OUTPUT "${JOUNCE_ENGINE_DIGEST}"
  COMMAND ${CMAKE_COMMAND} "-DOUTPUT=${JOUNCE_ENGINE_DIGEST}" "-DFILES=${simulation}"
          -P "${JOUNCE_ROOT}/cmake/Digest.cmake"
  DEPENDS ${simulation} COMMENT "Naming the engine's build" VERBATIM)
add_custom_target(jounce_digest DEPENDS "${JOUNCE_ENGINE_DIGEST}")

# jounce_add_layer(TARGET SOURCES globs... [LINK targets...] [POSIX] [OBJECT])
function(jounce_add_layer target)
  cmake_parse_arguments(PARSE_ARGV 1 layer "POSIX;OBJECT" "" "SOURCES;LINK")
  # A plain name is not globbed, since it would also match its namesakes in the folders below.
  set(sources ${layer_SOURCES})
  list(FILTER sources EXCLUDE REGEX "[*]")
  list(FILTER layer_SOURCES INCLUDE REGEX "[*]")
  if(layer_SOURCES)
    file(GLOB_RECURSE matches CONFIGURE_DEPENDS ${layer_SOURCES})
    list(APPEND sources ${matches})
  endif()
  if(layer_OBJECT)
    add_library(${target} OBJECT ${sources})
    target_sources(${target} INTERFACE $<TARGET_OBJECTS:${target}>)
  else()
    add_library(${target} STATIC ${sources})
  endif()
  target_include_directories(${target} PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
  target_link_libraries(${target} PUBLIC jounce_portable PRIVATE jounce_api ${layer_LINK})
  if(layer_POSIX)
    target_compile_definitions(${target} PRIVATE _XOPEN_SOURCE=700)
  endif()
endfunction()

jounce_add_layer(jounce_maths SOURCES base/maths.c base/vectors.c base/matrix.c LINK m)
jounce_add_layer(jounce_core SOURCES base/*.c sim/*.c view/*.c run/*.c LINK m)
# The modules see the public headers alone, and are audited as a game is. Their objects join the core's
# archive, from which a game links only what it names.
file(GLOB_RECURSE module_sources CONFIGURE_DEPENDS ../modules/*.c)
add_library(jounce_modules OBJECT ${module_sources})
target_link_libraries(jounce_modules PRIVATE jounce_api jounce_sort)
target_sources(jounce_core PRIVATE $<TARGET_OBJECTS:jounce_modules>)
jounce_audit(modules game jounce_modules)
jounce_check_includes(jounce_core engine "${CMAKE_CURRENT_SOURCE_DIR}")
add_custom_command(TARGET jounce_core POST_BUILD
  COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM}
          "-DOBJECTS=$<FILTER:$<TARGET_OBJECTS:jounce_core>,INCLUDE,\\.dir/(\\./)?(base|sim)/>"
          -P "${JOUNCE_ROOT}/cmake/SimCalls.cmake" VERBATIM)
jounce_audit(core core jounce_core)

include(../cmake/HeaderLibraries.cmake)
jounce_add_layer(jounce_assets SOURCES assets/*.c LINK jounce_libraries jounce_core)

file(GLOB for_every_system CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" adapters/files/*.c)
jounce_add_layer(jounce_files SOURCES ${for_every_system} adapters/files/${system}/*.c POSIX)
jounce_add_layer(jounce_fake SOURCES adapters/fake/*.c POSIX LINK jounce_core)

# The composition root.
jounce_add_layer(jounce_with_rapier SOURCES app/physics/rapier.c POSIX OBJECT LINK jounce_rapier)
jounce_add_layer(jounce_without_physics SOURCES app/physics/none.c POSIX OBJECT)
# --search and --shrink come with the overlay, and with every build that has no screen.
set(tools app/native/tools/tools.c app/native/tools/search.c app/native/tools/shrink.c)
# So does --remote.
list(APPEND tools app/remote/serve.c app/remote/playing.c app/remote/reading.c
     app/remote/culprit.c)
if(EMSCRIPTEN)
  list(APPEND tools app/native/tools/node/workers.c)
else()
  list(APPEND tools app/native/tools/${system}/workers.c)
  set(desktop_tools ${tools})
  set(no_desktop_tools app/native/tools/absent.c app/remote/absent.c)
  if(JOUNCE_SCREEN)
    list(APPEND desktop_tools app/remote/drawing.c app/dev/photo.c)
  endif()
endif()
if(NOT EMSCRIPTEN AND NOT WIN32)
  set(threads -pthread)
endif()
jounce_add_layer(jounce_main_loop POSIX LINK jounce_core
  SOURCES app/main_loop.c app/outputs.c app/dev/absent.c ${no_desktop_tools})
jounce_add_layer(jounce_main_loop_dev POSIX LINK jounce_files jounce_core ${threads}
  SOURCES app/main_loop.c app/outputs.c app/dev/commands.c app/dev/overlay.c app/dev/overlay_state.c
          app/dev/wireframes.c ${desktop_tools})

# Tests on real physics link Jounce::test, and those on the fakes alone may link Jounce::fakes.
jounce_add_layer(jounce_fakes SOURCES app/test/*.c app/no_network.c POSIX
                 LINK jounce_fake jounce_files jounce_assets jounce_core)
add_library(jounce_test INTERFACE)
target_link_libraries(jounce_test INTERFACE jounce_fakes jounce_rapier)
add_library(Jounce::fakes ALIAS jounce_fakes)
add_library(Jounce::test ALIAS jounce_test)

set(command_line app/options.c app/native/main.c app/native/replay_files.c app/native/rescue.c
                 app/native/${system}/*.c)
if(JOUNCE_SCREEN)
  jounce_add_layer(jounce_gl SOURCES adapters/gl/*.c LINK jounce_core)
endif()

if(JOUNCE_SCREEN AND NOT EMSCRIPTEN)
  find_package(SDL3 CONFIG)
  if(NOT SDL3_FOUND)
    message(FATAL_ERROR "Install SDL3, or run `make setup`; or set JOUNCE_SCREEN=OFF.")
  endif()
  jounce_add_layer(jounce_sdl SOURCES adapters/sdl/*.c
                   LINK SDL3::SDL3 jounce_core)
  jounce_add_layer(jounce_desktop POSIX
    SOURCES ${command_line} app/screen.c app/native/desktop.c app/native/png.c
    LINK jounce_sdl jounce_gl jounce_files jounce_core jounce_libraries)
  include(Network.cmake)
  add_library(jounce_command_line INTERFACE)
  target_link_libraries(jounce_command_line INTERFACE jounce_desktop
                        $<$<NOT:$<BOOL:$<TARGET_PROPERTY:JOUNCE_ONE_PLAYER>>>:jounce_network>
                        $<IF:$<BOOL:${JOUNCE_DEVELOPMENT}>,jounce_main_loop_dev,jounce_main_loop>)
else()
  jounce_add_layer(jounce_command_line POSIX SOURCES ${command_line} ${tools} app/native/no_screen.c app/no_network.c
                   app/remote/no_drawing.c
                   LINK jounce_files jounce_core ${threads})
endif()

if(EMSCRIPTEN)
  include(Pages.cmake)
elseif(WIN32)
  include(../cmake/WindowsProgram.cmake)
endif()
