find_package(benchmark REQUIRED)
find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
find_program(LIGA_PYTHON python3 HINTS /usr/bin REQUIRED)
include(GoogleTest)

liga_precompile(liga_tests_precompiled <gmock/gmock.h> <gtest/gtest.h> <rapidcheck.h>)
target_compile_options(liga_tests_precompiled PRIVATE -O0)
target_link_libraries(liga_tests_precompiled PRIVATE GTest::gmock rapidcheck)

# In-process tests. Those of a module may see its private headers.
add_executable(liga-tests)
target_link_libraries(liga-tests PRIVATE GTest::gtest_main)
set(modules core games rating referee admission similarity coach store league)
if(LIGA_CLUSTER)
  list(APPEND modules cluster)
endif()
foreach(module IN LISTS modules)
  file(GLOB sources CONFIGURE_DEPENDS ${module}/*.cpp)
  add_library(liga_${module}_tests OBJECT ${sources})
  target_include_directories(liga_${module}_tests PRIVATE ${PROJECT_SOURCE_DIR}/src/${module} ${CMAKE_CURRENT_SOURCE_DIR})
  # Optimising a test takes longer than running it.
  target_compile_options(liga_${module}_tests PRIVATE -O0)
  liga_compile_by_folder(liga_${module}_tests ${sources})
  target_precompile_headers(liga_${module}_tests REUSE_FROM liga_tests_precompiled)
  target_link_libraries(liga_${module}_tests PUBLIC liga_${module} GTest::gmock rapidcheck)
  target_link_libraries(liga-tests PRIVATE liga_${module}_tests)
endforeach()
target_link_libraries(liga_league_tests PUBLIC liga_daemon liga_store)
# The rest of the site is tested from outside. Its parsers come with the fuzz targets.
file(GLOB sources CONFIGURE_DEPENDS web/*.cpp)
target_sources(liga-tests PRIVATE ${sources} fuzz/targets_test.cpp)
target_include_directories(liga-tests PRIVATE ../src/web .)
target_compile_options(liga-tests PRIVATE -O0)
target_link_libraries(liga-tests PRIVATE liga_fuzz_targets)
gtest_discover_tests(liga-tests DISCOVERY_MODE PRE_TEST PROPERTIES LABELS sanitized TIMEOUT 120 ENVIRONMENT RC_PARAMS=seed=1)

# The program as its users meet it, with real bots.
file(GLOB suites CONFIGURE_DEPENDS e2e/test_*.py)
if(NOT LIGA_CLUSTER)
  list(FILTER suites EXCLUDE REGEX test_cluster)
endif()
foreach(suite IN LISTS suites)
  get_filename_component(name ${suite} NAME_WE)
  string(REPLACE test_ e2e. title ${name})
  add_test(NAME ${title} COMMAND ${LIGA_PYTHON} -B -m unittest -v ${name} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/e2e)
  # A test with a cost starts before those without, so that no long suite is left to run alone at the end.
  set_tests_properties(${title} PROPERTIES TIMEOUT 900 COST 1
                       ENVIRONMENT "LIGA_BUILD=${PROJECT_BINARY_DIR};LIGA_SANITIZE=${LIGA_SANITIZE}")
endforeach()
# The site in Chromium. `./run test` installs the npm packages that drive it.
file(GLOB suites CONFIGURE_DEPENDS browser/*.test.js)
foreach(suite IN LISTS suites)
  get_filename_component(name ${suite} NAME_WE)
  add_test(NAME browser.${name} COMMAND node ${suite})
  # A browser keeps a core busy, so one runs at a time, beside the suites that mostly wait.
  set_tests_properties(browser.${name} PROPERTIES TIMEOUT 900 COST 2 RESOURCE_LOCK browser
                       ENVIRONMENT LIGA_BUILD=${PROJECT_BINARY_DIR})
endforeach()
# CI runs the tests with this label again under the sanitizers. These suites cover the HTTP server and the commands.
set_tests_properties(e2e.api e2e.bodies e2e.commands e2e.guards e2e.people e2e.site PROPERTIES LABELS sanitized)
# Sleep is charged exactly only on a quiet host, and these tests make their own load.
set_tests_properties(e2e.clock PROPERTIES RUN_SERIAL ON)

add_executable(liga-floor bench/floor.cpp)
add_executable(liga-micro bench/micro.cpp bench/evaluator.cpp)
target_include_directories(liga-micro PRIVATE ${PROJECT_SOURCE_DIR}/src/games)
target_link_libraries(liga-micro PRIVATE liga_games benchmark::benchmark_main)
add_executable(liga-loopback bench/loopback.cpp)
target_include_directories(liga-loopback PRIVATE .)
target_link_libraries(liga-loopback PRIVATE liga_games)
add_executable(liga-relay bench/relay.cpp)
target_link_libraries(liga-relay PRIVATE nlohmann_json::nlohmann_json)
add_executable(liga-choosing bench/choosing.cpp)
target_include_directories(liga-choosing PRIVATE .)
target_link_libraries(liga-choosing PRIVATE liga_rating nlohmann_json::nlohmann_json)
add_custom_target(benchmarks DEPENDS liga liga-choosing liga-floor liga-loopback liga-micro liga-relay)
