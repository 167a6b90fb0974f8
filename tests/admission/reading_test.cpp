#include <gtest/gtest.h>

#include "content.hpp"
#include "crash_report.hpp"
#include "liga/core/resources.hpp"
#include "liga/core/text.hpp"
#include "refused.hpp"
#include "sources.hpp"
#include "support/chance.hpp"

namespace liga::admission {
namespace {

using namespace std::string_literals;

// The language, or the code of the refusal.
std::string fate_of(const std::string& name, const std::string& content) {
  try {
    return read_sources({name, content}).language->name;
  } catch (const Refused& refused) {
    EXPECT_FALSE(refused.reasons.front().text().starts_with(refused.reasons.front().code)) << "it has no sentence";
    return refused.reasons.front().code;
  }
}

TEST(Reading, EachStarterIsKnownUnderAnyName) {
  for (const auto& [file, language] :
       {std::pair("starter.c", "c"), {"starter.cpp", "cpp"}, {"starter.py", "python"}, {"Starter.java", "java"}}) {
    const std::string source(resource("bots/blef/"s + file));
    for (const std::string& name : {std::string(file), file + ".txt"s, "Mój bot"s, "bot.TXT"s, "bot.exe"s, "../.."s}) {
      EXPECT_EQ(fate_of(name, source), language) << file << " as " << name;
    }
  }
  EXPECT_EQ(fate_of("bot.C", std::string(resource("bots/blef/starter.cpp"))), "cpp");
  EXPECT_EQ(fate_of("bot.cpp", std::string(resource("bots/blef/starter.py"))), "python");
  EXPECT_EQ(fate_of("bot.cpp", std::string(resource("bots/blef/starter.c"))), "cpp");
}

TEST(Reading, NamesWhatIsSentByMistake) {
  EXPECT_EQ(fate_of("a.cpp", ""), "file.empty");
  EXPECT_EQ(fate_of("a.cpp", "\xEF\xBB\xBF \r\n"), "file.empty");
  EXPECT_EQ(fate_of("a.cpp", "MZ\x90\0\3"s), "file.windows");
  EXPECT_EQ(fate_of("a", "\xCF\xFA\xED\xFE\7"), "file.macos");
  EXPECT_EQ(fate_of("a.class", "\xCA\xFE\xBA\xBE\0\0\0\x3D"s), "file.compiled");
  EXPECT_EQ(fate_of("a.cpp", "%PDF-1.4"), "file.document");
  EXPECT_EQ(fate_of("a.zip", "Rar!\x1A\7"), "file.other_archive");
  EXPECT_EQ(fate_of("a.zip", "PK\3\4 and no more"), "archive.damaged");
  EXPECT_EQ(fate_of("a.cbp", "<CodeBlocks_project_file>"), "file.project");
  EXPECT_EQ(fate_of("notes.txt", "Dear teacher, my dog ate it."), "file.language");
  EXPECT_EQ(fate_of("a", "\177ELF"), "file.damaged_program");
}

TEST(Reading, AnyTextIsReadOrRefused) {
  test::Chance chance(1);
  const std::array<std::string, 20> pieces = {"#include", "<",          ">",       "\"",     "'",   "/*",     "\n",
                                              " ",        "void main(", "a.h",     "\\",     "../", "public", "class",
                                              "{",        "}",          "package", "coding", "#",   "\xFF"};
  for (int round = 0; round < 2000; ++round) {
    std::string text;
    for (std::int64_t count = chance.below(14); count > 0; --count) text += pieces[chance.below(pieces.size())];
    for (const char* name : {"a.cpp", "a.java", "a.py"}) EXPECT_FALSE(fate_of(name, text).empty());
  }
}

TEST(Habits, AreMendedWithoutMovingALine) {
  const Sources sources = read_sources({"a.cpp", "#include <Bits\\StdC++.h>\n// void main()\nvoid main() {}\n"});
  EXPECT_EQ(sources.code[0].content, "#include <bits/stdc++.h>\n// void main()\nint  main() {}\n");
}

TEST(Habits, AJavaFileTakesItsClassesName) {
  const Sources sources = read_sources(
      {"Bot (1).java", "package pl.liga; class A {} public class Bot { public static void main(String[] a) {} }"});
  EXPECT_EQ(sources.units, std::vector{"Bot.java"s});
  EXPECT_EQ(sources.entry, "pl.liga.Bot");
}

std::string warnings_for(const std::string& name, const std::string& source) {
  std::string codes;
  for (const Message& message : scan_content(read_sources({name, source}))) codes += message.code + " ";
  return codes;
}

TEST(Content, FindsUsesAndNotMentions) {
  EXPECT_EQ(warnings_for("a.cpp", "int main() { asm(\"nop\"); std::ofstream f; socket (1); system(\"cls\"); }"),
            "content.assembly content.files content.programs content.sockets ");
  EXPECT_EQ(warnings_for("a.cpp",
                         "#include <fstream>\nint system; // fopen(\nint main() { puts(\"socket(\"); deal.open(); }"),
            "");
  EXPECT_EQ(warnings_for("a.py", "import os\n# open(x)\nos.system('cls')\n"), "content.programs ");
}

TEST(Likeness, IgnoresCommentsSpacingAndNamesButNotLogic) {
  const auto likeness = [](const char* source) { return likeness_of(read_sources({"a.cpp", source})); };
  const auto original = likeness("int main() { int bid = 5, top = 1; return bid + top; }");
  EXPECT_EQ(likeness("// mine\r\nint main()\r\n{\r\n\tint stawka=5,x=1; /* ! */ return stawka+x;\r\n}"), original);
  EXPECT_NE(likeness("int main() { int bid = 6, top = 1; return bid + top; }"), original);
  EXPECT_NE(likeness("int main() { int bid = 5, top = 1; return bid + bid; }"), original);
}

TEST(CrashReport, PointsAtThePupilsOwnFrame) {
  const Sources sources = read_sources({"vector.cpp", "#include <vector>\nint main() {\n  v[9] = 1;\n}\n"});
  const std::string text =
      text_of(read_crash_report("==2==ERROR: AddressSanitizer: heap-buffer-overflow\n    #0 0x1 in f "
                                "/usr/include/vector.cpp:1\n    #1 0x2 in main /bot/vector.cpp:3\n",
                                sources));
  EXPECT_TRUE(contains(text, "vector.cpp:3") && contains(text, "v[9] = 1;") && contains(text, "outside an array"))
      << text;
  EXPECT_EQ(read_crash_report("my own debugging\n", sources).front().code, "crash.not_again");
}

}  // namespace
}  // namespace liga::admission
