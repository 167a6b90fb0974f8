#include "http/url.hpp"

#include <gtest/gtest.h>

namespace liga::web {
namespace {

TEST(Url, GivesItsHostAndItsPath) {
  EXPECT_EQ(host_in("https://School.example:8443/liga/"), "school.example:8443");
  EXPECT_EQ(path_in("https://School.example:8443/liga//"), "/liga");
  EXPECT_EQ(host_in("http://[::1]:8080"), "[::1]:8080");
  EXPECT_EQ(path_in("http://[::1]:8080/"), "");
  EXPECT_EQ(host_in("null") + host_in("") + path_in(""), "");
}

// Without the public host, a request through the proxy would pass for one from the server itself.
TEST(Url, KeepsItsHostWhenItsPathIsNotEncoded) {
  EXPECT_EQ(host_in("https://school.example/koło gier"), "school.example");
  EXPECT_EQ(path_in("https://school.example/koło gier"), "/ko%C5%82o%20gier");
  EXPECT_EQ(path_in("https://school.example/ko%C5%82o"), "/ko%C5%82o");
}

}  // namespace
}  // namespace liga::web
