# Plays a monkey and each replay on a game and on its checked build, which Compile.cmake made. It
# fails if the checked build reports a line, or if the two end with different hashes.
#
#   cmake -DGAME=program -DCHECKED=program -DFOLDER=folder [-DREPLAYS=a;b] -P Play.cmake
cmake_minimum_required(VERSION 3.25)

set(faults)
set(unchecked "")
if(EXISTS "${FOLDER}/unchecked.txt")
  file(READ "${FOLDER}/unchecked.txt" unchecked)
endif()
file(READ "${FOLDER}/suspects.txt" suspects)

# play(PROGRAM FLAGS...): sets `hash`, which is empty if the run did not end, and `reports`.
function(play program)
  execute_process(COMMAND "${program}" --headless --state ${ARGN} WORKING_DIRECTORY "${FOLDER}"
                  OUTPUT_VARIABLE state ERROR_VARIABLE log TIMEOUT 600)
  string(REGEX MATCH "\n  \"hash\": \"[0-9a-f]+\"" hash "${state}")
  string(REPLACE ";" "," log "${log}")
  string(REGEX MATCHALL "\nnot portable: [^\n]*" reports "${log}")
  list(TRANSFORM reports REPLACE "\nnot portable: " "")
  return(PROPAGATE hash reports)
endfunction()

function(compare_builds run)
  play("${CHECKED}" ${ARGN})
  set(checked_hash "${hash}")
  list(APPEND faults ${reports})
  if(faults OR (checked_hash AND NOT suspects))
    return(PROPAGATE faults)
  endif()
  play("${GAME}" ${ARGN})
  if(hash AND NOT checked_hash)
    string(APPEND unchecked "${run} does not finish in the checked build.\n")
  elseif(NOT hash STREQUAL checked_hash)
    string(CONCAT fault "${run} plays differently when long and size_t have 32 bits and long double has 128, "
           "as in wasm.\n Use uint32_t, int64_t or double. The lines that depend on those widths are:${suspects}")
    list(APPEND faults "${fault}")
  endif()
  return(PROPAGATE faults unchecked)
endfunction()

compare_builds("--monkey 1" --monkey 1 --ticks 600)
foreach(replay IN LISTS REPLAYS)
  compare_builds("${replay}" --replay "${replay}")
endforeach()
# A run that fails leaves a replay, but the game's other tests are the ones to report that.
file(GLOB leftovers "${FOLDER}/*.replay")
if(leftovers)
  file(REMOVE ${leftovers})
endif()

if(faults)
  list(REMOVE_DUPLICATES faults)
  list(JOIN faults "\n " faults)
  message(FATAL_ERROR " ${faults}")
elseif(unchecked)
  message("Not fully checked: ${unchecked}")
endif()
