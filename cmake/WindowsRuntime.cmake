# Copies zig's C runtime, and its import libraries for Windows's own DLLs, into FOLDER. zig takes
# minutes to build these, which an author is thus spared. Each name starts with its place in the link.
#
#   cmake "-DCC=zig;cc;..." "-DLIBRARIES=-luser32;..." -DAR=llvm-ar -DFOLDER=DIR -P WindowsRuntime.cmake
cmake_minimum_required(VERSION 3.25)

# zig says where they are only by printing a link's command, in which a path may have spaces.
set(ENV{ZIG_VERBOSE_LINK} 1)
file(WRITE empty.c "int main(void) { return 0; }\n")
execute_process(COMMAND ${CC} -c empty.c -o empty.obj COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${CC} empty.obj ${LIBRARIES} -o empty.exe ERROR_VARIABLE log RESULT_VARIABLE status)
string(REGEX MATCH "lld-link [^\n]*" link "${log}")
string(REGEX MATCHALL "/o/[0-9a-f]+/[^ /]+" files "${link}")
if(NOT status EQUAL 0 OR NOT link MATCHES "=__ImageBase (.+)/o/[0-9a-f]+/crt2\\.obj")
  message(FATAL_ERROR "zig did not link an empty program with MinGW's runtime:\n${log}")
endif()
set(cache "${CMAKE_MATCH_1}")

file(MAKE_DIRECTORY "${FOLDER}")
set(place 10)
foreach(file IN LISTS files)
  get_filename_component(name "${file}" NAME)
  file(COPY_FILE "${cache}${file}" "${FOLDER}/${place}-${name}")
  math(EXPR place "${place} + 1")
endforeach()

# kernel32 has the few functions of ntdll that are called.
file(GLOB ntdll "${FOLDER}/*-ntdll.lib")
file(REMOVE ${ntdll})

# Half of MinGW's library is the identifiers and messages of interfaces that no game uses.
file(GLOB mingw "${FOLDER}/*libmingw32.lib")
execute_process(COMMAND "${AR}" t "${mingw}" OUTPUT_VARIABLE members COMMAND_ERROR_IS_FATAL ANY)
string(REPLACE "\n" ";" members "${members}")
set(unused "dxerr[^/]*|[^/]+uuid|strmiids|amstrmid|dmoguids|ksuser|sensorsapi|windowscodecs|sapi|devguid|strsafe|msxml[26]")
list(FILTER members INCLUDE REGEX "/(${unused})\\.obj$")
execute_process(COMMAND "${AR}" dP "${mingw}" ${members} COMMAND_ERROR_IS_FATAL ANY)
