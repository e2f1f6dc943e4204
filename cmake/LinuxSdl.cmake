# The options of SDL3's own build, for `cmake -C`: the shared library of Linux exports. It keeps every
# function, as the SDK's programs are linked against a complete one, and drops drivers that no game uses.
set(CMAKE_BUILD_TYPE Release CACHE STRING "")
set(CMAKE_C_FLAGS -w CACHE STRING "")
set(CMAKE_INSTALL_LIBDIR lib CACHE STRING "")
set(SDL_SHARED ON CACHE BOOL "")

foreach(option IN ITEMS STATIC TEST_LIBRARY INSTALL_CPACK RPATH GPU CAMERA VULKAN HIDAPI_LIBUSB)
  set(SDL_${option} OFF CACHE BOOL "")
endforeach()
