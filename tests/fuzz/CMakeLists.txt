# The parsers outside `games` are taken file by file, which spares the fuzzer's build most of Liga.
set(src ${PROJECT_SOURCE_DIR}/src)
add_library(liga_fuzz_targets STATIC game_targets.cpp text_targets.cpp ${src}/web/http/form.cpp ${src}/web/http/target.cpp
            ${src}/league/rounds/calendar.cpp ${src}/league/accounts/class_list_reading.cpp ${src}/referee/elf.cpp ${src}/referee/line_buffer.cpp
            ${src}/admission/tokens.cpp ${src}/cluster/messages.cpp ${src}/cluster/scrutiny.cpp)
target_include_directories(liga_fuzz_targets PRIVATE ${src} ${src}/web ${src}/league ${PROJECT_SOURCE_DIR}/include ..)
target_link_libraries(liga_fuzz_targets PUBLIC liga_games PRIVATE Boost::headers Boost::url date::date-tz)

if(LIGA_FUZZ)
  add_executable(liga-fuzz main.cpp)
  target_link_libraries(liga-fuzz PRIVATE liga_fuzz_targets)
  target_link_options(liga-fuzz PRIVATE -fsanitize=fuzzer)
else()
  target_compile_options(liga_fuzz_targets PRIVATE -O0)
  # Only so that it is compiled and linted with the rest.
  add_library(liga_fuzz_main OBJECT main.cpp)
  target_link_libraries(liga_fuzz_main PRIVATE liga_fuzz_targets)
endif()
