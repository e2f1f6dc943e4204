# The desktop's network, as jounce_network. Every game is offered it, and the linker takes it only for
# one of several players. A program with the property JOUNCE_ONE_PLAYER does not even wait for it.
set(adapter app/native/network.c adapters/net/${system}/net.c)
if(WIN32)
  jounce_add_layer(jounce_network SOURCES ${adapter} LINK jounce_core winhttp)
  return()
elseif(NOT LINUX)
  jounce_add_layer(jounce_network SOURCES app/no_network.c LINK jounce_core)
  return()
endif()

set(prefix "${PROJECT_SOURCE_DIR}/.toolchain/datachannel")
set(JOUNCE_DATACHANNEL_DIR "${prefix}" CACHE INTERNAL "")
set(library "${prefix}/lib/libdatachannel.so.0.23")
add_custom_command(OUTPUT "${library}" "${prefix}/include/rtc/rtc.h"
  COMMAND "${PROJECT_SOURCE_DIR}/scripts/datachannel"
  DEPENDS ../scripts/datachannel ../cmake/Datachannel.cmake
  COMMENT "Building libdatachannel (about a minute the first time)" VERBATIM)
add_library(Jounce::datachannel SHARED IMPORTED GLOBAL)
set_target_properties(Jounce::datachannel PROPERTIES
                      IMPORTED_LOCATION "${library}" IMPORTED_SONAME libdatachannel.so.0.23)

jounce_add_layer(jounce_network POSIX SOURCES ${adapter} "${prefix}/include/rtc/rtc.h"
                 LINK jounce_core Jounce::datachannel)
target_include_directories(jounce_network SYSTEM PRIVATE "${prefix}/include")
target_link_options(jounce_network INTERFACE -Wl,--as-needed)
