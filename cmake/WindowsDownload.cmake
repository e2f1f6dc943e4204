# Fetches a file for scripts/setup-windows, which then needs no curl.
#
#   cmake -DURL=... -DSHA256=... -DFILE=... -P WindowsDownload.cmake
cmake_minimum_required(VERSION 3.25)

file(DOWNLOAD "${URL}" "${FILE}" EXPECTED_HASH SHA256=${SHA256} TLS_VERIFY ON INACTIVITY_TIMEOUT 120)
