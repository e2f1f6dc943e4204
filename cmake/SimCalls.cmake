# Fails if the simulation uses anything of the engine that is defined outside it. The public headers
# declare presentation's functions too, so checking includes is not enough.
#
#   cmake -DNM=nm -DOBJECTS=a.o;b.o -P SimCalls.cmake
cmake_minimum_required(VERSION 3.25)

# Kinds of effect and presenters. The simulation takes their addresses, and cannot look inside.
set(opaque "jn_[a-z_]+_(effect|presenter)")

execute_process(COMMAND "${NM}" -A -g ${OBJECTS} OUTPUT_VARIABLE table COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL " [A-TV-Z] _?jn_[a-z0-9_]+" defined "${table}")
if(NOT defined)
  message(FATAL_ERROR "No symbols were read from \"${OBJECTS}\"")
endif()
list(TRANSFORM defined REPLACE "^ . _?" "")

set(faults)
string(REGEX MATCHALL "[^/\n]+: +U _?jn_[a-z0-9_]+" uses "${table}")
foreach(use IN LISTS uses)
  string(REGEX MATCH "^(.*)\\.o(bj)?: +U _?(.*)$" _ "${use}")
  set(file "${CMAKE_MATCH_1}")
  set(symbol "${CMAKE_MATCH_3}")
  if(NOT symbol IN_LIST defined AND NOT symbol MATCHES "^(${opaque})$")
    list(APPEND faults "${file} uses ${symbol}, which is outside the simulation. Log an effect instead")
  endif()
endforeach()
if(faults)
  list(JOIN faults "\n " faults)
  message(FATAL_ERROR " ${faults}")
endif()
