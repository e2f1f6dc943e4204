# The options of SDL3's own build, for `cmake -C`: a static library with only what the engine uses,
# which is a window with OpenGL, the keyboard, the mouse, touch, gamepads and sound.
set(CMAKE_BUILD_TYPE MinSizeRel CACHE STRING "")
set(CMAKE_DISABLE_PRECOMPILE_HEADERS ON CACHE BOOL "") # zig cannot make them.
set(CMAKE_C_FLAGS "-g0 -DSDL_LEAN_AND_MEAN" CACHE STRING "")
set(SDL_STATIC ON CACHE BOOL "")

foreach(option IN ITEMS SHARED TEST_LIBRARY INSTALL_CPACK GPU RENDER CAMERA HAPTIC POWER SENSOR DIALOG TRAY
                        VULKAN OPENGLES OFFSCREEN DUMMYVIDEO VIRTUAL_JOYSTICK HIDAPI_LIBUSB
                        MMX AVX AVX2 AVX512F)
  set(SDL_${option} OFF CACHE BOOL "")
endforeach()
# GameInput would need the C++ library. XInput, DirectInput and HID find the same gamepads.
set(HAVE_GAMEINPUT_H OFF CACHE BOOL "")
