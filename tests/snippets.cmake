# Fails unless each piece of C or CMake, each replay and each level in the docs stands word for word
# in a file that the build compiles or the tests run. Run from the project's root.
cmake_minimum_required(VERSION 3.25)

file(GLOB sources examples/*.c examples/CMakeLists.txt examples/replays/* games/*/CMakeLists.txt
     games/*/tests/*.level games/*/*.c games/*/rules/* games/*/tests/*.c games/*/replays/*
     sdk/new/*.cmake tests/npm/tutorial/* tests/unit/built_in_test.c)
set(known)
foreach(source IN LISTS sources)
  file(READ "${source}" text)
  string(APPEND known "${text}")
endforeach()

set(count 0)
file(GLOB pages README.md docs/*.md)
list(FILTER pages EXCLUDE REGEX "/docs/api\\.md$") # It is generated, and has a test of its own.
foreach(page IN LISTS pages)
  file(READ "${page}" rest)
  while(rest MATCHES "```([a-z]*)\n([^`]*)```(.*)")
    set(language "${CMAKE_MATCH_1}")
    set(snippet "${CMAKE_MATCH_2}")
    set(rest "${CMAKE_MATCH_3}")
    if(NOT language MATCHES "^(c|cmake)$" AND NOT snippet MATCHES "^(jounce-replay|jelly-level)")
      continue()
    endif()
    string(FIND "${known}" "${snippet}" position)
    if(position EQUAL -1)
      message(FATAL_ERROR "${page} has a snippet that is in no example:\n${snippet}")
    endif()
    math(EXPR count "${count} + 1")
  endwhile()
endforeach()
if(count EQUAL 0)
  message(FATAL_ERROR "No snippets were found")
endif()
message("${count} snippets match their sources")
