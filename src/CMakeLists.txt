liga_module(core LIBRARIES Boost::headers ${CSV_LIBRARY} PkgConfig::sodium PkgConfig::utf8proc spdlog::spdlog)
target_link_libraries(liga_core PUBLIC fmt::fmt nlohmann_json::nlohmann_json)
liga_module(model USES core)
liga_module(games USES model LIBRARIES ${CMARK_EXTENSIONS_LIBRARY} PkgConfig::cmark-gfm)
liga_module(rating USES model LIBRARIES Boost::headers Eigen3::Eigen)
# Eigen's templates take as long to compile as the rest of the module, and only this file uses them.
set_source_files_properties(rating/strengths.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
liga_module(sandbox USES core LIBRARIES Boost::headers $<TARGET_NAME_IF_EXISTS:Boost::process> PkgConfig::seccomp Threads::Threads)
liga_module(referee USES games sandbox LIBRARIES Boost::headers Threads::Threads)
liga_module(admission USES referee LIBRARIES PkgConfig::archive PkgConfig::magic ${CMAKE_DL_LIBS})
liga_module(similarity USES admission)
liga_module(coach USES referee LIBRARIES Threads::Threads)
target_compile_options(liga_coach PRIVATE -fopenmp-simd)
# Clang takes a precompiled header only if it was made with the same options.
if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  set_target_properties(liga_coach PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
endif()
liga_module(store USES model LIBRARIES SQLite::SQLite3 PkgConfig::zstd)
# The store is a private library of these two, so its headers are not on the include path of `web` or `cli`.
liga_module(daemon USES league LIBRARIES liga_store)
liga_module(league USES coach rating similarity LIBRARIES liga_store Boost::headers date::date-tz)
liga_module(web USES league LIBRARIES Boost::headers Boost::url Threads::Threads)
target_include_directories(liga_web SYSTEM PRIVATE ${MUSTACHE_INCLUDE})
# The site's editor. Its scripts are served joined in this order.
set(editor lib/codemirror.js lib/codemirror.css mode/meta.js mode/clike/clike.js mode/python/python.js mode/shell/shell.js
           addon/mode/simple.js mode/go/go.js mode/javascript/javascript.js mode/pascal/pascal.js mode/rust/rust.js
           addon/edit/matchbrackets.js)
list(TRANSFORM editor PREPEND ${CODEMIRROR}/)
liga_embed(liga_web codemirror_files ${CODEMIRROR} ${editor})
liga_module(cli USES daemon web LIBRARIES CLI11::CLI11)
# These three are half of the code, and leave the heavy work to other modules. g++ compiles them a quarter sooner at -O1.
# Where -O2 implies options for the processor, the precompiled header fits only if they stay on.
include(CheckCXXCompilerFlag)
check_cxx_compiler_flag(-munroll-only-small-loops LIGA_UNROLLS_SMALL_LOOPS)
check_cxx_compiler_flag(-mearly-ra=all LIGA_ALLOCATES_EARLY)
set(quick -O1 "$<$<BOOL:${LIGA_UNROLLS_SMALL_LOOPS}>:-munroll-only-small-loops;-mvzeroupper>"
          "$<$<BOOL:${LIGA_ALLOCATES_EARLY}>:-mearly-ra=all>")
foreach(target liga_cli liga_league liga_web)
  target_compile_options(${target} PRIVATE "$<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU>>:${quick}>")
endforeach()
if(LIGA_CLUSTER)
  liga_module(cluster USES referee LIBRARIES PkgConfig::nats Threads::Threads)
  target_link_libraries(liga_cli PUBLIC liga_cluster)
  target_compile_definitions(liga_cli PRIVATE LIGA_CLUSTER)
endif()
execute_process(COMMAND git rev-parse --short=12 HEAD WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
                OUTPUT_VARIABLE commit OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
if(NOT commit OR NOT EXISTS ${PROJECT_SOURCE_DIR}/.git)
  set(commit unknown)
elseif(EXISTS ${PROJECT_SOURCE_DIR}/.git/logs/HEAD)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/.git/logs/HEAD)
endif()
set_property(SOURCE cli/version.cpp APPEND PROPERTY COMPILE_DEFINITIONS LIGA_VERSION="${PROJECT_VERSION}" LIGA_COMMIT="${commit}")

file(GLOB_RECURSE resources CONFIGURE_DEPENDS
     ${PROJECT_SOURCE_DIR}/bots/* ${PROJECT_SOURCE_DIR}/games/* ${PROJECT_SOURCE_DIR}/config/*.jsonc ${PROJECT_SOURCE_DIR}/config/include/*
     ${PROJECT_SOURCE_DIR}/config/legacy/* ${PROJECT_SOURCE_DIR}/config/projects/* ${PROJECT_SOURCE_DIR}/config/protocols/*
     ${PROJECT_SOURCE_DIR}/src/*.json ${PROJECT_SOURCE_DIR}/src/*.sql ${PROJECT_SOURCE_DIR}/src/*.mustache
     ${PROJECT_SOURCE_DIR}/src/*.css ${PROJECT_SOURCE_DIR}/src/*.js ${PROJECT_SOURCE_DIR}/src/*.svg)
list(FILTER resources EXCLUDE REGEX "__pycache__")
liga_embed(liga_core resources ${PROJECT_SOURCE_DIR} ${resources})

# The helper is forked for every init, so it is static and small. It travels inside liga.
file(GLOB_RECURSE helper_sources CONFIGURE_DEPENDS sandbox/helper/*.cpp)
add_executable(liga-helper ${helper_sources})
liga_compile_by_folder(liga-helper ${helper_sources})
target_include_directories(liga-helper PRIVATE ${PROJECT_BINARY_DIR}/include/core sandbox)
target_link_options(liga-helper PRIVATE -static -s -Wl,--gc-sections)
liga_embed(liga_sandbox helper_image ${CMAKE_CURRENT_BINARY_DIR} ${CMAKE_CURRENT_BINARY_DIR}/liga-helper)
add_dependencies(liga_helper_image liga-helper)

# The unpacker reads archives in the sandbox. It travels inside liga too.
add_executable(liga-unpacker admission/helper/unpacker.cpp)
target_include_directories(liga-unpacker PRIVATE admission)
target_link_libraries(liga-unpacker PRIVATE PkgConfig::archive)
target_link_options(liga-unpacker PRIVATE -s)
liga_embed(liga_admission unpacker_image ${CMAKE_CURRENT_BINARY_DIR} ${CMAKE_CURRENT_BINARY_DIR}/liga-unpacker)
add_dependencies(liga_unpacker_image liga-unpacker)

add_executable(liga cli/main.cpp)
target_link_libraries(liga PRIVATE liga_cli)
target_include_directories(liga PRIVATE cli)
set_target_properties(liga PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# build/liga finds config/ where an installed liga finds share/liga.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/config ${PROJECT_BINARY_DIR}/share/liga SYMBOLIC)
