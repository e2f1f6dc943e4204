# jounce_libraries: stb and jsmn, which are headers and serve every target. They are copied into the
# build, since a cross compiler must not see the rest of the system's headers.
#
# The pins are Debian 12's files. The checks in src/assets cover exactly what these versions of
# stb_truetype and stb_vorbis read, so review those checks and run `make soak` before moving a pin.

set(library_folder "${CMAKE_BINARY_DIR}/header-libraries")

# pin_header(NAME SHA256 [VERSION]): any other VERSION is refused. Other bytes, such as another
# distribution's patches, stop only CI.
function(pin_header name digest)
  find_file(JOUNCE_${name} ${name} PATHS /usr/include PATH_SUFFIXES stb NO_CMAKE_FIND_ROOT_PATH)
  set(file "${JOUNCE_${name}}")
  if(NOT file)
    message(FATAL_ERROR "${name} was not found. Install jsmn and stb, or run `make setup`.")
  endif()
  set(way_on "Run `make setup`, or name the right file with -DJOUNCE_${name}=PATH.")
  file(STRINGS "${file}" title LIMIT_COUNT 1)
  if(ARGN AND NOT title MATCHES " ${ARGN} ")
    message(FATAL_ERROR "${file} is not ${ARGN}, the version that Jounce checks files for. ${way_on}")
  endif()
  file(SHA256 "${file}" found)
  if(NOT found STREQUAL digest)
    set(severity WARNING)
    if("$ENV{CI}")
      set(severity FATAL_ERROR)
    endif()
    message(${severity} "${file} is not the pinned file. ${way_on}")
  endif()
  configure_file("${file}" "${library_folder}/${name}" COPYONLY)
endfunction()

pin_header(jsmn.h 1ed6154dedf009212a08a397e9c4ed50a0ce31d5a8301bb294e137ae3188c13b)
pin_header(stb_image.h 91f435e0fc6a620018b878b9859c74dff60d28046f87e649191ad6f35a98c722)
pin_header(stb_image_write.h cbd5f0ad7a9cf4468affb36354a1d2338034f2c12473cf1a8e32053cb6914a05)
pin_header(stb_truetype.h a34d8d536ce7c11b9163ab2d524721c1f4df1452cce6595c4f11d3048384f925 v1.26)
pin_header(stb_vorbis.h 4c7cb2ff1f7011e9d67950446b7eb9ca044f2e464d76bfbb0b84dd2e23e65636 v1.22)

add_library(jounce_libraries INTERFACE)
target_include_directories(jounce_libraries SYSTEM INTERFACE "$<BUILD_INTERFACE:${library_folder}>")
