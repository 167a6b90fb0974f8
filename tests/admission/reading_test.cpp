#include <gtest/gtest.h>

#include "liga/core/resources.hpp"
#include "liga/core/text.hpp"
#include "reading/read_sources.hpp"
#include "reading/refused.hpp"
#include "reading/source_scan.hpp"
#include "refuse_after_trial.hpp"
#include "support/chance.hpp"

namespace liga::admission {
namespace {

using namespace std::string_literals;

Sources sources_of(const Upload& upload) {
  sandbox::Sandbox sandbox(sandbox::Protection::off);
  return read_sources(sandbox, upload);
}

// The language, or the code of the refusal.
std::string verdict_on(const std::string& name, const std::string& content) {
  try {
    return sources_of({name, content}).language->name;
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
      EXPECT_EQ(verdict_on(name, source), language) << file << " as " << name;
    }
  }
  EXPECT_EQ(verdict_on("bot.C", std::string(resource("bots/blef/starter.cpp"))), "cpp");
  EXPECT_EQ(verdict_on("bot.cpp", std::string(resource("bots/blef/starter.py"))), "python");
  EXPECT_EQ(verdict_on("bot.cpp", std::string(resource("bots/blef/starter.c"))), "cpp");
}

TEST(Reading, NamesWhatIsSentByMistake) {
  EXPECT_EQ(verdict_on("a.cpp", ""), "file.empty");
  EXPECT_EQ(verdict_on("a.cpp", "\xEF\xBB\xBF \r\n"), "file.empty");
  EXPECT_EQ(verdict_on("a.cpp", "MZ" + std::string(58, '\0') + "\x40\0\0\0PE\0\0\x64\x86"s + std::string(400, '\0')),
            "file.windows");
  EXPECT_EQ(verdict_on("a", "\xCF\xFA\xED\xFE\7\0\0\1\3\0\0\0\2\0\0\0"s), "file.macos");
  EXPECT_EQ(verdict_on("a.class", "\xCA\xFE\xBA\xBE\0\0\0\x3D"s), "file.compiled");
  EXPECT_EQ(verdict_on("a.cpp", "%PDF-1.4"), "file.document");
  EXPECT_EQ(verdict_on("a.zip", "Rar!\x1A\7\1\0 and the rest"s), "file.other_archive");
  EXPECT_EQ(verdict_on("a.zip",
                       "PK\3\4\x14\0\0\0\x08\0"s + std::string(16, '\7') + "\5\0\0\0bot.c and then the rest is lost"s),
            "archive.damaged");
  EXPECT_EQ(verdict_on("a.cpp", "\n<!DOCTYPE html>\n<html>int main() {}</html>\n"), "file.document");
  EXPECT_EQ(verdict_on("a.cpp", "// <html> %PDF-1.4\nint main() {}\n"), "cpp");
  EXPECT_EQ(verdict_on("a.py", "MZ = 3\nprint(MZ)\n" + std::string(99, '#')), "python");
  EXPECT_EQ(verdict_on("a.cbp", "<CodeBlocks_project_file>"), "file.project");
  EXPECT_EQ(verdict_on("notes.txt", "Dear teacher, my dog ate it."), "file.language");
  EXPECT_EQ(verdict_on("a", "\177ELF"), "file.damaged_program");
}

TEST(Reading, AnyTextIsReadOrRefused) {
  test::Chance chance(1);
  const std::array<std::string, 20> pieces = {"#include", "<",          ">",       "\"",     "'",   "/*",     "\n",
                                              " ",        "void main(", "a.h",     "\\",     "../", "public", "class",
                                              "{",        "}",          "package", "coding", "#",   "\xFF"};
  for (int round = 0; round < 2000; ++round) {
    std::string text;
    for (std::int64_t count = chance.below(14); count > 0; --count) text += pieces[chance.below(pieces.size())];
    for (const char* name : {"a.cpp", "a.java", "a.py"}) EXPECT_FALSE(verdict_on(name, text).empty());
  }
}

TEST(Reading, CKeepsItsBytes) {
  for (const std::string source : {"// \xBF\xF3\xB3w\r\nint main() { puts(\"\xBF\xF3\xB3w\"); }\r\n",
                                   "int main() { puts(\"a\u00A0b\u200B\"); puts(R\"(\nvoid main(\u00A0\n)\"); }\n"}) {
    EXPECT_EQ(sources_of({"a.cpp", source}).code[0].content, source);
  }
}

TEST(Reading, OtherSourcesAreUtf8UnlessTheySayOtherwise) {
  EXPECT_EQ(verdict_on("a.py", "print(1)\n# \xB3\xB9ka\n"), "file.encoding");
  EXPECT_EQ(verdict_on("a.py", "# coding: cp1250\n# \xB3\xB9ka\n"), "python");
  EXPECT_EQ(sources_of({"a.py", "\xFF\xFEi\0n\0\x7C\x01\r\0\n\0"s}).code[0].content, "inż\n");
  EXPECT_EQ(verdict_on("a.c", "i\0n\0t\0"s), "file.encoding");
}

TEST(Habits, UnseenCharactersAndFalseBackslashesAreMendedOutsideLiterals) {
  EXPECT_EQ(sources_of({"a.c", "int\u00A0x\u200B;\x1A"}).code[0].content, "int x;");
  EXPECT_EQ(sources_of({"a.c", "// \xD5\\\r\nint x; // a\\\nb"}).code[0].content, "// \xD5 \r\nint x; // a\\\nb");
}

TEST(Habits, AreMendedWithoutMovingALine) {
  const Sources sources = sources_of({"a.cpp", "#include <Bits\\StdC++.h>\n// void main()\nvoid main() {}\n"});
  EXPECT_EQ(sources.code[0].content, "#include <bits/stdc++.h>\n// void main()\nint  main() {}\n");
}

TEST(Habits, AJavaFileTakesItsClassesName) {
  const Sources sources = sources_of(
      {"Bot (1).java", "package pl.liga; class A {} public class Bot { public static void main(String[] a) {} }"});
  EXPECT_EQ(sources.units, std::vector{"Bot.java"s});
  EXPECT_EQ(sources.entry, "pl.liga.Bot");
}

std::string warnings_for(const std::string& name, const std::string& source) {
  std::string codes;
  for (const Message& message : scan_content(sources_of({name, source}))) codes += message.code + " ";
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
  const auto likeness = [](const char* source) { return likeness_of(sources_of({"a.cpp", source})); };
  const auto original = likeness("int main() { int bid = 5, top = 1; return bid + top; }");
  EXPECT_EQ(likeness("// mine\r\nint main()\r\n{\r\n\tint stawka=5,x=1; /* ! */ return stawka+x;\r\n}"), original);
  EXPECT_NE(likeness("int main() { int bid = 6, top = 1; return bid + top; }"), original);
  EXPECT_NE(likeness("int main() { int bid = 5, top = 1; return bid + bid; }"), original);
}

TEST(CrashReport, PointsAtThePupilsOwnFrame) {
  const Sources sources = sources_of({"vector.cpp", "#include <vector>\nint main() {\n  v[9] = 1;\n}\n"});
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
