#include "liga/league/class_list.hpp"

#include <gmock/gmock.h>

#include "liga/league/csv.hpp"

namespace liga::league {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(ClassList, IsReadAsSpreadsheetsSaveIt) {
  const std::vector<Pupil> wanted = {{"Łucja Żak", "3b"}, {"Jan O'Neil", "3b"}};
  for (const std::string_view saved : {
           "Lista uczni\xF3w, klasa 3b;;;\r\n;;;\r\nLp.;Nazwisko;Imi\xEA;Klasa\r\n1;\xAF"
           "ak;\xA3ucja;3b\r\n;;;\r\n2;O'Neil;Jan;3b\r\n",
           "\xEF\xBB\xBFsep=,\n\"First name\",\"Last name\",Class,Note\nŁucja,Żak,3b,\"a, \"\"b\"\"\nc\"\n Jan "
           ",O'Neil,3b",
           "Name\tSurname\tGroup\nŁucja\tŻak\t3b\nName\tSurname\tGroup\nJan\tO'Neil\t3b\n",
           "IMIĘ I NAZWISKO UCZNIA:;Oddział\nŁucja  Żak;3b\nKlasa 3b\nJan O'Neil;3b\n-----\nRazem: 2\n",
       }) {
    EXPECT_EQ(read_class_list(saved), wanted) << saved;
  }
  EXPECT_EQ(read_class_list("Nazwisko, imię;Klasa\nKot, Ala;3b\n").at(0), (Pupil{"Kot, Ala", "3b"}));
  EXPECT_EQ(read_class_list("Name\nŻak, Łucja\n").at(0).real_name, "Żak, Łucja");
}

TEST(ClassList, SaysWhatIsWrong) {
  const auto says = [](const char* words) { return ThrowsMessage<Refusal>(HasSubstr(words)); };
  EXPECT_THAT([] { read_class_list("Ala;Kot\n"); }, says("no heading"));
  EXPECT_THAT([] { read_class_list("PK\3\4"); }, says("Save As"));
  EXPECT_THAT([] { read_class_list("Name;Class\n"); }, says("nobody"));
  EXPECT_THAT([] { read_class_list("Name;Class\nAla;1\n\"Ola;1\nUla;1\n"); }, says("row 3"));
}

TEST(Csv, SuitsADecimalComma) {
  EXPECT_EQ(with_semicolons("\"Kot, \"\"Ala\"\";\",v1.5,,12.5\r\n3.5,-7\r\n"),
            "\"Kot, \"\"Ala\"\";\";v1.5;;12,5\r\n3,5;-7\r\n");
}

TEST(ClassList, MayHaveFiveThousandPupils) {
  std::string list = "Name\n";
  for (int number = 0; number < 5000; ++number) list += "Pupil " + std::to_string(number) + '\n';
  EXPECT_EQ(read_class_list(list).size(), 5000);
  EXPECT_THROW(read_class_list(list + "One More\n"), Refusal);
}

}  // namespace
}  // namespace liga::league
