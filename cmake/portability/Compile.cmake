# Compiles a game again as FOLDER/checked.o: with wasm's integer widths, and with checks on the
# operations that C leaves undefined and that targets do differently. It never fails the build of a
# game that compiles: what could not be checked goes in FOLDER/unchecked.txt.
#
#   cmake -DSETTINGS=file -P Compile.cmake
#
# SETTINGS sets CC, the project's COMMON_FLAGS, the game's FLAGS, GAME_DIR, SOURCES, the ordinary
# build's OBJECTS, and FOLDER.
cmake_minimum_required(VERSION 3.25)
include("${SETTINGS}")
include("${CMAKE_CURRENT_LIST_DIR}/Narrow.cmake")

set(mirror "${FOLDER}/narrow")
file(REMOVE_RECURSE "${mirror}" "${FOLDER}/unchecked.txt")

set(sources)
foreach(source IN LISTS SOURCES)
  get_filename_component(source "${source}" ABSOLUTE BASE_DIR "${GAME_DIR}")
  list(APPEND sources "${source}")
endforeach()
list(FILTER sources INCLUDE REGEX "\\.c$")

# Mirrors the sources, and the game's own headers that they include.
set(waiting ${sources})
set(suspects "")
while(waiting)
  list(POP_FRONT waiting file)
  if(EXISTS "${mirror}${file}")
    continue()
  endif()
  file(READ "${file}" text)
  string(REGEX MATCHALL "#[ \t]*include[ \t]*[\"<][^\">;\n]+" includes "${text}")
  list(TRANSFORM includes REPLACE "^[^\"<]*[\"<]([^\">]*)$" "\\1")
  get_filename_component(folder "${file}" DIRECTORY)
  foreach(name IN LISTS includes)
    foreach(base IN ITEMS "${folder}" "${GAME_DIR}")
      get_filename_component(header "${name}" ABSOLUTE BASE_DIR "${base}")
      if(EXISTS "${header}" AND NOT IS_DIRECTORY "${header}")
        list(APPEND waiting "${header}")
      endif()
    endforeach()
  endforeach()
  narrow_source("${text}\n" text lines)
  file(WRITE "${mirror}${file}" "#line 1 \"${file}\"\n${text}")
  foreach(line IN LISTS lines)
    string(APPEND suspects "\n   ${file}:${line}")
  endforeach()
endwhile()
file(WRITE "${FOLDER}/suspects.txt" "${suspects}")

# try_to_compile(ROOT): the sources under ROOT, which is the mirror or "". Sets `status` and `log`.
function(try_to_compile root)
  list(TRANSFORM sources PREPEND "${root}")
  # These errors show that a narrowed type meets a pointer, or a library's own idea of its width.
  set(mismatches -Werror=incompatible-pointer-types -Werror=pointer-to-int-cast -Werror=int-to-pointer-cast)
  if(NOT root)
    set(mismatches)
  endif()
  set(objects)
  foreach(source IN LISTS sources)
    list(LENGTH objects index)
    list(APPEND objects "${FOLDER}/${index}.o")
    execute_process(COMMAND ${CC} "-I${root}${GAME_DIR}" ${FLAGS} -O0 -g0 -fno-lto -Wno-error ${mismatches}
      -fsanitize=float-cast-overflow,shift-exponent,signed-integer-overflow,integer-divide-by-zero
      -c "${source}" -o "${FOLDER}/${index}.o" RESULT_VARIABLE status ERROR_VARIABLE log)
    if(NOT status EQUAL 0)
      return(PROPAGATE status log)
    endif()
  endforeach()
  return(PROPAGATE status log objects)
endfunction()

try_to_compile("${mirror}")
if(NOT status EQUAL 0)
  file(WRITE "${FOLDER}/unchecked.txt" "the game does not compile with a 32-bit long and size_t:\n${log}")
  file(WRITE "${FOLDER}/suspects.txt" "")
  try_to_compile("")
endif()
if(NOT status EQUAL 0)
  file(WRITE "${FOLDER}/unchecked.txt" "the game does not compile with the sanitizer:\n${log}")
  set(objects ${OBJECTS})
endif()
execute_process(COMMAND ${CC} ${COMMON_FLAGS} -w -fno-lto -nostdlib -r ${objects}
                        "${CMAKE_CURRENT_LIST_DIR}/reports.c" -o "${FOLDER}/checked.o" COMMAND_ERROR_IS_FATAL ANY)
