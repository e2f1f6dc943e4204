# Fetches a file for the scripts, which then need no curl.
#
#   cmake -DURL=... -DSHA256=... -DFILE=... -P Download.cmake
cmake_minimum_required(VERSION 3.25)

file(DOWNLOAD "${URL}" "${FILE}" EXPECTED_HASH SHA256=${SHA256} TLS_VERIFY ON INACTIVITY_TIMEOUT 120)
