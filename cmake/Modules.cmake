add_compile_options(-Wall -Wextra -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers
                    $<$<BOOL:${LIGA_WERROR}>:-Werror> -fno-plt -ffile-prefix-map=${PROJECT_SOURCE_DIR}/=)
# g++ 12 reports overlaps that do not exist in std::string's operator+ (GCC bug 105329).
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
# g++ 13 and later take any reference that is returned from a call with a temporary argument for a dangling one.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-dangling-reference>)
# It also takes every file of a unit for a header, in which a class may not hold a type of an unnamed namespace.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
# g++ spends a tenth of its time collecting garbage, to save little memory. This puts that off until it holds 768 MiB.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=786432>)
add_compile_definitions(BOOST_PROCESS_USE_STD_FS _GLIBCXX_ASSERTIONS)
# In an unoptimised build, fmt's own pragmas would leave a precompiled header with other options than its users.
add_compile_options("-DFMT_GCC_PRAGMA(x)=")

# What all code is built with, apart from the sandbox's static helper.
add_library(liga_options INTERFACE)
if(LIGA_SANITIZE)
  target_compile_options(liga_options INTERFACE -fsanitize=${LIGA_SANITIZE} -fno-sanitize-recover=all -g1
                                                $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
  target_link_options(liga_options INTERFACE -fsanitize=${LIGA_SANITIZE})
endif()

if(MOLD)
  target_link_options(liga_options INTERFACE -fuse-ld=mold)
endif()

# liga_precompile(TARGET HEADER...) makes a target whose precompiled header others reuse. It holds the libraries' headers
# that most files include, and any that are named. None of Liga's own is in it, so that no edit makes it stale.
function(liga_precompile target)
  file(CONFIGURE OUTPUT ${target}.cpp CONTENT "")
  add_library(${target} OBJECT ${CMAKE_CURRENT_BINARY_DIR}/${target}.cpp)
  target_link_libraries(${target} PRIVATE liga_options fmt::fmt nlohmann_json::nlohmann_json)
  target_precompile_headers(${target} PRIVATE <algorithm> <chrono> <cmath> <condition_variable> <deque> <filesystem>
                            <functional> <future> <map> <ranges> <set> <span> <thread> <variant> <fmt/format.h>
                            <nlohmann/json.hpp> ${ARGN})
endfunction()
liga_precompile(liga_precompiled)

# liga_compile_by_folder(TARGET SOURCE...) compiles the sources of each folder as one unit. Most of a small file's time
# goes on the templates that its neighbours instantiate too. So a name in an unnamed namespace is unique in its folder.
function(liga_compile_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${LIGA_UNITY} UNITY_BUILD_MODE GROUP)
  foreach(source IN LISTS ARGN)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# liga_module(NAME [USES module...] [LIBRARIES target...]) makes the library liga_NAME from src/NAME.
# A module's public headers are on the include path only of those that use it, directly or not, so a dependency that is
# not declared here does not compile.
function(liga_module name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;LIBRARIES")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/${name}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/src/${name}/(helper/.*|main\\.cpp)$")
  add_library(liga_${name} STATIC ${sources})
  liga_compile_by_folder(liga_${name} ${sources})
  target_precompile_headers(liga_${name} REUSE_FROM liga_precompiled)

  set(view ${PROJECT_BINARY_DIR}/include/${name})
  if(EXISTS ${PROJECT_SOURCE_DIR}/include/liga/${name})
    file(MAKE_DIRECTORY ${view}/liga)
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/include/liga/${name} ${view}/liga/${name} SYMBOLIC)
  endif()
  target_include_directories(liga_${name} PUBLIC ${view} PRIVATE ${PROJECT_SOURCE_DIR}/src/${name})

  list(TRANSFORM arg_USES PREPEND liga_)
  target_link_libraries(liga_${name} PUBLIC liga_options ${arg_USES} PRIVATE ${arg_LIBRARIES})
endfunction()

# liga_embed(TARGET FUNCTION BASE FILE...) compiles the files into TARGET and defines
# `std::span<const liga::Resource> liga::FUNCTION()`, which lists them by their paths below BASE.
function(liga_embed target function base)
  set(assembly "")
  set(declarations "")
  set(entries "")
  set(index 0)
  foreach(file IN LISTS ARGN)
    file(RELATIVE_PATH path ${base} ${file})
    set(symbol liga_${function}_${index})
    # On arm64 the linker gives all local symbols of a section one entry in its table of addresses, so these are global.
    string(APPEND assembly ".global ${symbol}, ${symbol}_end\n${symbol}: .incbin \"${file}\"\n${symbol}_end:\n")
    string(APPEND declarations "extern \"C\" const char ${symbol}[], ${symbol}_end[];\n")
    string(APPEND entries "      {\"${path}\", {${symbol}, ${symbol}_end}},\n")
    math(EXPR index "${index} + 1")
  endforeach()
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
  configure_file(${PROJECT_SOURCE_DIR}/cmake/embedded.cpp.in ${source} @ONLY)
  set_source_files_properties(${source} PROPERTIES OBJECT_DEPENDS "${ARGN}")
  # ccache does not see the files that .incbin reads, and would return an object with their old contents.
  add_library(liga_${function} OBJECT ${source})
  set_target_properties(liga_${function} PROPERTIES CXX_COMPILER_LAUNCHER "")
  target_include_directories(liga_${function} PRIVATE ${PROJECT_BINARY_DIR}/include/core)
  target_sources(${target} PRIVATE $<TARGET_OBJECTS:liga_${function}>)
endfunction()
