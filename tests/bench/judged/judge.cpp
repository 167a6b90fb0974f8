// A judge with no rules. It asks two seats in turn for a line, and draws a small board each time.
#include <nlohmann/json.hpp>

#include <iostream>
#include <string>

namespace {

nlohmann::json hear_liga() {
  std::string line;
  std::getline(std::cin, line);
  return nlohmann::json::parse(line);
}

}  // namespace

int main() {
  std::ios::sync_with_stdio(false);
  const int turns = hear_liga().at("settings").at("turns");
  std::string reply = "0";
  for (int turn = 0; turn < turns; ++turn) {
    const std::string seat = std::to_string(turn % 2);
    std::cout << R"({"send":{")" << seat << R"(":")" << turn << R"(\n"},"ask":[{"seat":)" << seat
              << R"(}],"frame":{"board":["x.o",".x.","o.."],"text":")" << reply << R"("}})" << std::endl;
    reply = hear_liga().at("replies").at(seat).at(0);
  }
  std::cout << R"({"scores":[0,0]})" << std::endl;
}
