# The options of libdatachannel's own build, for `cmake -C`: one shared library, which needs only the
# system's C library and OpenSSL 3.
set(CMAKE_BUILD_TYPE None CACHE STRING "")
set(CMAKE_C_FLAGS "-O1 -DNDEBUG -w -ffunction-sections" CACHE STRING "")
set(CMAKE_CXX_FLAGS "-O1 -DNDEBUG -w -ffunction-sections" CACHE STRING "")
set(CMAKE_SHARED_LINKER_FLAGS "-static-libstdc++ -static-libgcc -Wl,--exclude-libs,ALL,--gc-sections" CACHE STRING "")
set(CMAKE_POLICY_VERSION_MINIMUM 3.5 CACHE STRING "")
foreach(option IN ITEMS NO_MEDIA NO_EXAMPLES NO_TESTS)
  set(${option} ON CACHE BOOL "")
endforeach()

# Most of the time would go on compiling the same C++ headers for each file. Four files have private
# names that others have too.
file(WRITE "${CMAKE_BINARY_DIR}/unity.cmake" [[
cmake_language(DEFER CALL set_target_properties datachannel PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
set_source_files_properties(src/candidate.cpp src/impl/verifiedtlstransport.cpp src/impl/websocket.cpp
                            src/impl/websocketserver.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
]])
set(CMAKE_PROJECT_libdatachannel_INCLUDE "${CMAKE_BINARY_DIR}/unity.cmake" CACHE FILEPATH "")
