# Keeps the layers apart. The build fails on an include that breaks the floor plan, and the audits read
# what the compiled code calls.

# jounce_check_includes(TARGET PLAN ROOT [FILES...]): before TARGET is built, holds the includes of
# the files, or of all sources under ROOT, against one of the plans in Includes.cmake.
function(jounce_check_includes target plan root)
  set(files ${ARGN})
  if(NOT files)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS "${root}/*.c" "${root}/*.h")
    jounce_drop_strays(files "${root}")
  endif()
  set(script "${JOUNCE_ROOT}/cmake/Includes.cmake")
  set(stamp "${CMAKE_CURRENT_BINARY_DIR}/${target}.includes")
  add_custom_command(OUTPUT "${stamp}"
    COMMAND ${CMAKE_COMMAND} -DPLAN=${plan} "-DROOT=${root}" "-DFILES=${ARGN}" -P "${script}"
    COMMAND ${CMAKE_COMMAND} -E touch "${stamp}"
    DEPENDS ${files} "${script}" COMMENT "Checking the includes of ${target}" VERBATIM)
  add_custom_target(${target}_includes DEPENDS "${stamp}")
  add_dependencies(${target} ${target}_includes)
endfunction()

# Sanitizers add symbols and globals of their own, so only a plain native build is audited.
set(JOUNCE_AUDITS OFF)
if(NOT CMAKE_CROSSCOMPILING AND NOT CMAKE_C_FLAGS MATCHES "sanitize")
  set(JOUNCE_AUDITS ON)
endif()

# jounce_audit(NAME LAYER OBJECT_TARGET): a test that reads the target's includes and symbols.
# cmake/Audit.cmake says what each LAYER may do.
function(jounce_audit name layer target)
  if(NOT JOUNCE_AUDITS)
    return()
  endif()
  add_test(NAME audit.${name}
    COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} -DLAYER=${layer}
            "-DOBJECTS=$<TARGET_OBJECTS:${target}>"
            "-DSOURCES=$<TARGET_PROPERTY:${target},SOURCES>"
            -P "${JOUNCE_ROOT}/cmake/Audit.cmake"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  set_tests_properties(audit.${name} PROPERTIES LABELS audit)
endfunction()
