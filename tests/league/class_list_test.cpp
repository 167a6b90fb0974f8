#include <gmock/gmock.h>

#include "liga/core/text.hpp"
#include "liga/league/accounts/list_reading.hpp"
#include "liga/league/exports/csv.hpp"

namespace liga::league {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

ClassList list_in(std::string_view bytes, const ListOptions& options = {}) {
  return read_pupils(lay_out_list(bytes, options), options);
}

// "Ala Kot/3b/1024/Sowa; ...", with a question mark after a row that may be a remark.
std::string pupils_in(std::string_view bytes, const ListOptions& options = {}) {
  std::vector<std::string> all;
  for (const auto& [row, person, may_be_remark, team] : list_in(bytes, options).pupils) {
    std::string text = join({person.real_name, person.school_class, person.student_id, person.nickname}, "/");
    all.push_back(text.erase(text.find_last_not_of('/') + 1) + (may_be_remark ? "?" : ""));
  }
  return join(all, "; ");
}

TEST(ClassList, IsReadAsSpreadsheetsSaveIt) {
  for (const std::string_view saved : {
           "Lista uczniów, klasa "
           "3b;;;\r\n;;;\r\nLp.;Nazwisko;Imię;Klasa\r\n1;Żak;Łucja;3b\r\n;;;\r\n2;O'Neil;Jan;3b\r\n",
           "\xEF\xBB\xBFsep=,\n\"First name\",\"Last name\",Class,Note\nŁucja,Żak,3b,\"a, \"\"b\"\"\nc\"\n Jan "
           ",O'Neil,3b",
           "Name\tSurname\tGroup\nŁucja\tŻak\t3b\nName\tSurname\tGroup\nJan\tO'Neil\t3b\n",
           "IMIĘ I NAZWISKO UCZNIA:;Oddział\nŁucja  Żak;3b\nKlasa 3b\nJan O'Neil;3b\n-----\nRazem: 2\n",
           "Nazwisko;Imię/imiona;Grupa;Klasa\nŻak;Łucja;1;3b\nO'Neil;Jan;2;3b\nWychowawca;Anna Nowak\n",
           "Name\tNote\tClass\nŁucja Żak\t\t3b\nJan O'Neil\tthe \"captain\"\t3b\nmgr Anna Nowak\n",
       }) {
    EXPECT_EQ(pupils_in(saved), "Łucja Żak/3b; Jan O'Neil/3b") << saved;
  }
  EXPECT_EQ(pupils_in("Nazwisko, imię;Klasa\nKot, Ala;3b\n"), "Kot, Ala/3b");
  EXPECT_EQ(pupils_in("Name\nŻak, Łucja\nSuma Klasa\n"), "Żak, Łucja; Suma Klasa");
  EXPECT_EQ(pupils_in("Name,\nAla Kot,\n"), "Ala Kot");
  EXPECT_EQ(pupils_in("Name,Email\nAla Kot,ala@example.org\n"), "Ala Kot");
}

TEST(ClassList, ItsEncodingIsNeverGuessed) {
  for (const auto& [encoding, bytes, name] : std::vector<std::array<std::string, 3>>{
           {"iso-8859-2", "Wi\xB6niewski", "Wiśniewski"},
           {"cp852", "Wi\x98niewski", "Wiśniewski"},
           {"windows-1250", "\xAF\xF3\xB3\xE6", "Żółć"},
           {"windows-1251", "\xC8\xE2\xE0\xED", "Иван"},
           {"windows-1252", "S\xF8ren", "Søren"},
       }) {
    const std::string saved = "Name\nAla\n" + bytes + "\n";
    EXPECT_THAT([&] { list_in(saved); }, ThrowsMessage<DecodingError>(HasSubstr("line 3")));
    EXPECT_EQ(pupils_in(saved, {.encoding = encoding}), "Ala; " + name);
  }
}

TEST(ClassList, ASectionsTitleGivesItsClass) {
  EXPECT_EQ(pupils_in("Class list\nKlasa 2a;\nNazwisko;Imię\nKot;Ala\n\nKlasa: II B\nNazwisko;Imię\nLis;Ola\n"),
            "Ala Kot/2a; Ola Lis/II B");
  EXPECT_EQ(pupils_in("Class list\nName\nAla Kot\n", {.usual_class = "3b"}), "Ala Kot/3b");
}

TEST(ClassList, ASignatureIsNotTakenForAPupil) {
  const std::string saved = "Name;Class\nAla Kot;3b\nOla Lis\n\nAnna Nowak\nPrinted: Monday\n";
  EXPECT_EQ(pupils_in(saved), "Ala Kot/3b; Ola Lis; Anna Nowak?");
  EXPECT_EQ(list_in(saved).unread.at(0).row, 6);
  EXPECT_EQ(pupils_in(saved, {.skipped_rows = row_numbers("3-5"), .taken_rows = row_numbers("6")}),
            "Ala Kot/3b; Printed: Monday");
  EXPECT_THROW(row_numbers("7-3"), UsageError);
}

TEST(ClassList, OnlyANicknameColumnIsPublic) {
  const std::string saved = "Student ID,Name,Login,Email\n007,Marta Zając,marta.zajac,mz@example.org\n";
  EXPECT_EQ(pupils_in(saved), "Marta Zając//007");
  EXPECT_EQ(lay_out_list(saved).columns.at(2).use, ColumnUse::unread);
  EXPECT_EQ(pupils_in(saved, {.columns = {{"email", ColumnUse::student_id}, {"3", ColumnUse::nickname}}}),
            "Marta Zając//mz@example.org/marta.zajac");
}

TEST(ClassList, NeedsNoHeadingsIfItsColumnsAreNamed) {
  EXPECT_EQ(pupils_in("Kot\tAla\n", {.columns = {{"1", ColumnUse::surname}, {"2", ColumnUse::first_name}}}), "Ala Kot");
  EXPECT_EQ(pupils_in("Alumno;Curso\nAna;1\n", {.columns = {{"Alumno", ColumnUse::name}}}), "Ana");
  EXPECT_EQ(pupils_in("Alumno;Curso\nAna;1\n", {.header_row = 1, .columns = {{"1", ColumnUse::name}}}), "Ana");
}

TEST(ClassList, SaysWhatIsWrong) {
  const auto says = [](const char* words) { return ThrowsMessage<Refusal>(HasSubstr(words)); };
  EXPECT_THAT([] { list_in("Ala;Kot\n"); }, says("no heading"));
  EXPECT_THAT([] { list_in("PK\3\4"); }, says("Save As"));
  EXPECT_THAT([] { list_in("Name;Class\n"); }, says("nobody"));
  EXPECT_THAT([] { list_in("Name;Class\nAla;1\n\"Ola;1\nUla;1\n"); }, says("row 3"));
  EXPECT_THAT([] { list_in("Name;Class\nAla;1\n\"Ola;1\n\"Ula\";1\n"); }, says("row 3"));
  EXPECT_THAT([] { list_in("Name;Class;Nick\nAla;1\n;1;owl\n"); }, says("row 3"));
  EXPECT_THROW(list_in("Name\nAla\n", {.columns = {{"2", ColumnUse::nickname}}}), UsageError);
}

TEST(Csv, SuitsADecimalComma) {
  EXPECT_EQ(with_semicolons("\"Kot, \"\"Ala\"\";\",v1.5,,12.5\r\n3.5,-7,\r\n"),
            "\"Kot, \"\"Ala\"\";\";v1.5;;12,5\r\n3,5;-7;\r\n");
}

TEST(ClassList, MayHaveFiveThousandPupils) {
  std::string list = "Name\n";
  for (int number = 0; number < 5000; ++number) list += "Pupil " + std::to_string(number) + '\n';
  EXPECT_EQ(list_in(list).pupils.size(), 5000);
  EXPECT_THROW(list_in(list + "One More\n"), Refusal);
}

}  // namespace
}  // namespace liga::league
