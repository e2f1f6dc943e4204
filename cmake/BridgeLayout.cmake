# Writes a C file that compiles only if the Rapier bridge's #[repr(C)] types have the layout of those
# in src/ports/physics.h. Rust lays such a type out as C would, so each is restated in C, from the
# Rust source, and held against the port's own.
#
#   cmake -DSOURCES=port.rs;lib.rs -DOUTPUT=layout.c -P BridgeLayout.cmake
cmake_minimum_required(VERSION 3.25)

set(c_name_of_f32 float)
set(c_name_of_u32 uint32_t)
set(c_name_of_u64 uint64_t)
set(c_name_of_bool bool)
set(c_name_of_Vec3 jn_vec3)
set(c_name_of_Owner jn_object)
foreach(name IN ITEMS PoseDef ShapeKind ShapeDef ColliderDef Motion Settings JointKind JointDef
                      Velocity Move Touch Step Query Hit Port)
  string(REGEX REPLACE "Def$" "" words "${name}")
  string(REGEX REPLACE "([A-Z])" "_\\1" words "${words}")
  string(TOLOWER "jn_physics${words}" c_name_of_${name})
endforeach()
set(c_name_of_JointDef jn_physics_joint_def)

# Sets `c_name`.
function(find_c_name rust)
  if(NOT DEFINED c_name_of_${rust})
    message(FATAL_ERROR "The Rust type ${rust} has no C name in ${CMAKE_CURRENT_FUNCTION_LIST_FILE}")
  endif()
  set(c_name ${c_name_of_${rust}} PARENT_SCOPE)
endfunction()

# Sets `declaration`, and `c_type` where the C field must be of just that type.
function(declare field rust)
  set(c_type "")
  if(rust MATCHES "^\\*|extern \"C\" fn")
    set(declaration "const void *${field}")
  elseif(rust MATCHES "^\\[([A-Za-z0-9]+): ([0-9]+)\\]$")
    find_c_name(${CMAKE_MATCH_1})
    set(declaration "${c_name} ${field}[${CMAKE_MATCH_2}]")
  else()
    find_c_name(${rust})
    set(declaration "${c_name} ${field}")
    set(c_type ${c_name})
  endif()
  return(PROPAGATE declaration c_type)
endfunction()

function(check_struct name body)
  find_c_name(${name})
  set(ours ${c_name})
  set(members)
  set(checks)
  string(REGEX MATCHALL "\n    (pub )?[a-z_]+: [^\n]+," fields "${body}")
  foreach(line IN LISTS fields)
    string(REGEX MATCH "([a-z_]+): (.+),$" _ "${line}")
    set(field ${CMAKE_MATCH_1})
    declare(${field} "${CMAKE_MATCH_2}")
    string(APPEND members "    ${declaration};\n")
    string(APPEND checks "SAME_FIELD(${ours}, ${name}, ${field});\n")
    if(c_type)
      string(APPEND checks "HAS_TYPE(${ours}, ${field}, ${c_type});\n")
    endif()
  endforeach()
  string(APPEND code "typedef struct {\n${members}} ${name};\n${checks}SAME_SIZE(${ours}, ${name});\n\n")
  return(PROPAGATE code)
endfunction()

function(check_enum name body)
  find_c_name(${name})
  string(REGEX MATCHALL "\n    [A-Z][a-z]+" values "${body}")
  set(number 0)
  foreach(value IN LISTS values)
    string(STRIP "${value}" value)
    string(TOUPPER "JN_PHYSICS_${value}" value)
    string(APPEND code "_Static_assert(${value} == ${number}, \"${value} differs in Rust\");\n")
    math(EXPR number "${number} + 1")
  endforeach()
  string(APPEND code "SAME_SIZE(${c_name}, int);\n\n")
  return(PROPAGATE code)
endfunction()

set(code [[
#include "ports/physics.h"

#define SIZE_OF(Type, field) sizeof(((Type *)0)->field)
#define SAME_SIZE(C, Rust) _Static_assert(sizeof(C) == sizeof(Rust), #C " differs in Rust")
#define SAME_FIELD(C, Rust, field)                                                        \
    _Static_assert(offsetof(C, field) == offsetof(Rust, field) &&                         \
                   SIZE_OF(C, field) == SIZE_OF(Rust, field), #C "." #field " differs in Rust")
#define HAS_TYPE(C, field, Type) \
    _Static_assert(_Generic(((C *)0)->field, Type: 1, default: 0), #C "." #field " differs in Rust")

]])

set(text)
foreach(source IN LISTS SOURCES)
  file(READ "${source}" part)
  string(APPEND text "${part}")
endforeach()
# A semicolon would split a CMake list.
string(REPLACE ";" ":" text "${text}")
string(REGEX MATCHALL "#\\[repr\\(C\\)\\]\n(#[^\n]*\n)*pub (struct|enum) [A-Za-z0-9]+( {[^}]*}|\\([^)]*\\))" types "${text}")
string(REGEX MATCHALL "#\\[repr\\(C\\)\\]" marks "${text}")
list(LENGTH types type_count)
list(LENGTH marks mark_count)
if(type_count EQUAL 0 OR NOT type_count EQUAL mark_count)
  message(FATAL_ERROR "Only ${type_count} of the bridge's ${mark_count} #[repr(C)] types could be read")
endif()
foreach(type IN LISTS types)
  if(type MATCHES "pub struct ([A-Za-z0-9]+)\\((.*)\\)$")
    set(name ${CMAKE_MATCH_1})
    declare(${name} "${CMAKE_MATCH_2}")
    find_c_name(${name})
    string(APPEND code "typedef ${declaration};\nSAME_SIZE(${c_name}, ${name});\n\n")
  elseif(type MATCHES "pub (struct|enum) ([A-Za-z0-9]+) {(.*)}$")
    cmake_language(CALL check_${CMAKE_MATCH_1} ${CMAKE_MATCH_2} "${CMAKE_MATCH_3}")
  endif()
endforeach()
file(WRITE "${OUTPUT}" "${code}")
