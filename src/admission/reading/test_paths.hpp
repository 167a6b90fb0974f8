#pragma once

#include <string>
#include <vector>

#include "reading/project_file.hpp"

// Knows the places and names that the usual test frameworks give to tests.
namespace liga::admission {

inline bool is_in_test_folder(const std::string& path) {
  static const std::vector<std::string> folders = {"*/[Tt]est", "*/[Tt]ests", "*/*.Tests", "*/__tests__", "*/spec"};
  return matches_any(folders, '/' + path);
}

inline bool is_test_path(const std::string& path) {
  static const std::vector<std::string> names = {"test",   "tests", "test_*", "*_test",     "*_tests",  "*.test",
                                                 "*.spec", "*Test", "*Tests", "Test[A-Z]*", "conftest", "setup"};
  return is_in_test_folder(path) || matches_any(names, fs::path(path).stem());
}

}  // namespace liga::admission
