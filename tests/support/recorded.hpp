#pragma once

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include <cstdio>
#include <cstdlib>
#include <memory>

#include "liga/core/files.hpp"
#include "liga/core/text.hpp"
#include "liga/model/json.hpp"

namespace liga::test {

// A test of games that were recorded elsewhere. It is skipped unless LIGA_TEST_DATA names their folder.
class Recorded : public testing::Test {
 protected:
  void SetUp() override {
    if (std::getenv("LIGA_TEST_DATA") == nullptr) GTEST_SKIP() << "LIGA_TEST_DATA is not set";
  }

  // Of a file of JSON Lines, which may be compressed.
  static std::vector<Json> lines_of(const std::string& name) {
    const std::string command = "gzip -dcf \"$LIGA_TEST_DATA\"/" + name;
    const std::unique_ptr<FILE, int (*)(FILE*)> pipe(::popen(command.c_str(), "r"), ::pclose);  // NOLINT(cert-env33-c)
    const std::string text = read_file("/proc/self/fd/" + std::to_string(::fileno(pipe.get())));
    std::vector<Json> lines;
    for (const std::string_view line : split(text, '\n')) lines.push_back(Json::parse(line));
    return lines;
  }
};

}  // namespace liga::test
