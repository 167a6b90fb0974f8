find_package(benchmark REQUIRED)
find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
find_program(LIGA_PYTHON python3 HINTS /usr/bin REQUIRED)
include(GoogleTest)

# In-process tests. Those of a module may see its private headers.
add_executable(liga-tests)
target_link_libraries(liga-tests PRIVATE GTest::gtest_main)
foreach(module core games rating referee admission coach store league)
  file(GLOB sources CONFIGURE_DEPENDS ${module}/*.cpp)
  add_library(liga_${module}_tests OBJECT ${sources})
  target_include_directories(liga_${module}_tests PRIVATE ${PROJECT_SOURCE_DIR}/src/${module} ${CMAKE_CURRENT_SOURCE_DIR})
  # Optimising a test takes longer than running it.
  target_compile_options(liga_${module}_tests PRIVATE -O0)
  target_link_libraries(liga_${module}_tests PUBLIC liga_${module} GTest::gmock rapidcheck)
  target_link_libraries(liga-tests PRIVATE liga_${module}_tests)
endforeach()
# The rest of the site is tested from outside. Taking only its parsers spares the sanitized build the server.
file(GLOB sources CONFIGURE_DEPENDS web/*.cpp)
target_sources(liga-tests PRIVATE ${sources} ../src/web/form.cpp ../src/web/target.cpp)
target_include_directories(liga-tests PRIVATE ../src/web .)
target_compile_options(liga-tests PRIVATE -O0)
target_link_libraries(liga-tests PRIVATE Boost::url)
gtest_discover_tests(liga-tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 120 ENVIRONMENT RC_PARAMS=seed=1)

# The program as its users meet it, with real bots.
file(GLOB suites CONFIGURE_DEPENDS e2e/test_*.py)
foreach(suite IN LISTS suites)
  get_filename_component(name ${suite} NAME_WE)
  string(REPLACE test_ e2e. title ${name})
  add_test(NAME ${title} COMMAND ${LIGA_PYTHON} -B -m unittest -v ${name} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/e2e)
  set_tests_properties(${title} PROPERTIES TIMEOUT 900 ENVIRONMENT LIGA_BUILD=${PROJECT_BINARY_DIR})
endforeach()
# The site in Chromium. `./run test` installs the npm packages that drive it.
file(GLOB suites CONFIGURE_DEPENDS browser/*.test.js)
foreach(suite IN LISTS suites)
  get_filename_component(name ${suite} NAME_WE)
  add_test(NAME browser.${name} COMMAND node ${suite})
  set_tests_properties(browser.${name} PROPERTIES TIMEOUT 900 ENVIRONMENT LIGA_BUILD=${PROJECT_BINARY_DIR})
endforeach()
# Sleep is charged exactly only on a quiet host, and these tests make their own load.
set_tests_properties(e2e.clock PROPERTIES RUN_SERIAL ON)

add_executable(liga-floor bench/floor.cpp)
add_executable(liga-micro bench/micro.cpp)
target_include_directories(liga-micro PRIVATE ${PROJECT_SOURCE_DIR}/src/games)
target_link_libraries(liga-micro PRIVATE liga_games benchmark::benchmark_main)
add_custom_target(benchmarks DEPENDS liga liga-floor liga-micro)
