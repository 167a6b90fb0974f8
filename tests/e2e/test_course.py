"""A course at the terminal: teams from a class list, marks, collected files, likely copies and published pages."""
import csv
import io
import re
import shutil
from pathlib import Path

from support import ROOT, STARTERS, Case

LIST = """Student ID,Name,Class,Nickname,Team
101,Ala Kot,A,ala,Owls
102,Łukasz Żak,A,luk,Owls
103,Ola Lis,A,ola,=Hawks
104,Jan Wilk,B,jan,Owls
105,Ewa Sowa,B,ewa,
"""


def sheet(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))


class CourseCase(Case):
    def bold(self, level):
        """A bot that beats those of a lower level in every deal."""
        return self.binary(f"bold{level}", f"bid += {level}; more = 0")

    def import_list(self, text=LIST, *flags):
        self.liga("account", "import", self.write("list.csv", text), *flags)

    def teams(self, league="blef"):
        return {team["name"]: team["members"] for team in self.json("team", "list", "--league", league)}


class TeamsAndMarks(CourseCase):
    def test_a_class_list_makes_each_groups_teams_and_a_corrected_one_moves_them(self):
        self.liga("league", "set", "members=A")
        self.liga("league", "create", "evening", "--set", "members=b")
        self.import_list()
        self.assertEqual(self.teams(), {"Owls": ["ala", "luk"], "=Hawks": ["ola"]})
        self.assertEqual(self.teams("evening"), {"Owls": ["jan"]})
        plan = self.json("account", "import", "list.csv", "--dry-run")
        self.assertEqual({row["outcome"] for row in plan["rows"]}, {"same"})

        self.liga("submit", "Ola Lis", self.plain(), "--league", "blef")
        self.liga("submit", "ewa", self.plain(), "--league", "blef", status=1)
        self.assertIn("only for pupils of A", self.said)
        self.import_list(LIST.replace("=Hawks", "Hawks"))
        self.import_list(LIST.replace("=Hawks", "Hawks").replace("luk,Owls", "luk,Hawks"))
        self.assertEqual(self.teams(), {"Owls": ["ala"], "Hawks": ["ola", "luk"]})
        sent = self.json("submission", "list", "--league", "blef")
        self.assertEqual([(each["entrant"], each["sender"]) for each in sent], [("Hawks", "ola")])

        swapped = LIST.replace("ala,Owls", "ala,Hawks").replace("=Hawks", "Owls")
        plan = self.liga("account", "import", self.write("list.csv", swapped), "--dry-run")
        self.assertIn("the team Hawks is renamed Owls", plan)
        self.import_list(swapped)
        self.assertEqual(self.teams(), {"Hawks": ["ala"], "Owls": ["ola", "luk"]})
        self.assertEqual(self.json("submission", "list", "--league", "blef")[0]["entrant"], "Owls")

        self.liga("account", "import", self.write("clash.csv", LIST.replace("=Hawks", "ewa")), status=1)
        self.assertRegex(self.said, "row 4.*nickname of an account")
        history = self.liga("history", "--league", "blef")
        self.assertRegex(history, r"(?s)members from all to A.*Renamed the team =Hawks")

    def test_the_gradebook_lists_every_member_with_the_day_of_each_milestone(self):
        self.liga("league", "set", "deals=5", "repeat=1", "ladder_repeat=0")
        self.import_list()
        self.liga("milestone", "add", "=first", self.bold(1), "--need", "60%")
        self.liga("milestone", "add", "second", self.write("broken.c", "int main( {"), status=1)
        self.liga("milestone", "add", "second", self.bold(3))
        self.liga("submit", "luk", self.bold(2))
        self.liga("submit", "ola", self.bold(0))
        self.liga("marks")
        self.assertIn("not final", self.said)
        self.liga("round", "start")
        self.liga("run")
        rows = sheet(self.liga("marks", "--format", "csv"))
        self.assertEqual(self.said, "")
        self.assertEqual(
            [(row["student_id"], row["team"], bool(row["'=first"]), row["second"], row["place"]) for row in rows],
            [("101", "Owls", True, "", "1"), ("102", "Owls", True, "", "1"), ("103", "'=Hawks", False, "", "2"),
             ("104", "Owls", True, "", "1"), ("105", "", False, "", "")],
        )
        self.assertRegex(rows[0]["'=first"], r"^\d{4}-\d\d-\d\d$")
        self.assertEqual([row["name"] for row in self.json("standings")["rows"]], ["Owls", "=Hawks"])
        self.assertEqual(len(self.json("matches")), 2)


class CollectedFiles(CourseCase):
    def test_each_file_gets_a_verdict_or_the_reason_why_it_was_not_sent(self):
        self.import_list(LIST.replace("jan,Owls", "jan,"))
        python = (STARTERS / "starter.py").read_text()
        for name in ("Lukasz_Zak.py", "101.py", "Ola Lis/main.py", "Ola Lis/notes.txt", "Nobody.py", ".DS_Store"):
            self.write(f"inbox/{name}", python)
        self.write("inbox/ewa.py", "print(")
        Path("inbox/jan").mkdir()
        rows = {row["file"]: row for row in sheet(self.liga("submit", "--each", "inbox"))}
        self.assertEqual(
            {name: row["verdict"] for name, row in rows.items()},
            {"101.py": "not_sent", "Lukasz_Zak.py": "not_sent", "Nobody.py": "not_sent", "Ola Lis": "admitted",
             "ewa.py": "refused", "jan": "not_sent"},
        )
        self.assertIn("several files are for Owls", rows["101.py"]["message"])
        self.assertIn("SyntaxError", rows["ewa.py"]["message"])

        Path("inbox/101.py").unlink()
        self.write("inbox/ewa.py", python)
        again = {row["file"]: row for row in self.json("submit", "--each", "inbox", "--new")["rows"]}
        self.assertEqual([name for name, row in again.items() if row["status"] != "admitted"], ["jan"])
        self.assertEqual(len(self.json("submission", "list", "--entrant", "=Hawks")), 1)

        self.liga("submission", "export", "out")
        self.assertEqual(
            sorted(str(path.relative_to("out")) for path in Path("out").rglob("*.*")),
            ["=Hawks/main.py", "=Hawks/notes.txt", "Nobody/Nobody.py", "Owls/Lukasz_Zak.py", "ewa/ewa.py"],
        )
        self.liga("submission", "export", "out", status=1)

        self.liga("submit", "ewa", self.plain())
        self.liga("team", "add", "Late", "ewa")
        last = {row["file"]: row for row in self.json("submit", "--each", "inbox")["rows"]}["ewa.py"]
        self.assertEqual(last["submission"], again["ewa.py"]["submission"])
        self.assertIn("not sent again", last["message"])

    def test_nobody_gets_anothers_file_by_taking_their_name(self):
        self.import_list(LIST.replace("=Hawks", "105").replace("jan,Owls", "Ala_Kot,"))
        for name in ("105.py", "Ala_Kot.py"):
            self.write(f"inbox/{name}", (STARTERS / "starter.py").read_text())
        rows = self.json("submit", "--each", "inbox")["rows"]
        self.assertEqual([row["status"] for row in rows], ["not_sent", "not_sent"])
        self.assertIn("student id of ewa", rows[0]["message"])
        self.liga("submit", "105", "inbox/105.py", status=2)


class Copies(CourseCase):
    FOX = (STARTERS / "fox.cpp").read_text()

    def test_a_folder_needs_no_league(self):
        self.write("in/fox.cpp", self.FOX)
        self.write("in/split/src/main.cpp", self.FOX.replace("stake", "stawka").encode("utf-16"))
        self.write("in/split/README.md", "mine")
        shutil.make_archive("in/zipped", "zip", "in/split")
        shutil.copy(ROOT / "bots/bridge/house.cpp", "in")
        shutil.copy(self.plain(), "in/binary")
        for name in ("one.py", "two.py"):
            shutil.copy(STARTERS / "starter.py", f"in/{name}")
        found = self.json("similar", "in")
        self.assertEqual(found["without_code"], ["binary"])
        self.assertEqual({(pair["a"], pair["b"]) for pair in found["pairs"] if pair["similarity"] > 0.3},
                         {("fox.cpp", "split"), ("fox.cpp", "zipped.zip"), ("split", "zipped.zip")})
        self.assertEqual(self.json("similar", "in", "--starter", "in/fox.cpp")["pairs"], [])
        self.assertRegex(self.liga("similar", "in", "--show", 1), r"# .*stake.* \| +\d+ # .*stawka")
        self.assertFalse(Path("liga-data").exists())

    def test_where_a_copy_could_go_unseen_the_entry_is_named(self):
        self.write("in/fox.cpp", self.FOX)
        self.write("in/padded/a.h", "//" + "x" * (2**21 - 10))
        self.write("in/padded/main.cpp", self.FOX)
        found = self.json("similar", "in")
        self.assertEqual((found["pairs"][0]["similarity"], found["read_in_part"]), (1, ["padded"]))
        for number in range(4):
            self.write(f"in/{number}.cpp", self.FOX)
        self.assertEqual(len(self.json("similar", "in")["mostly_common"]), 6)
        self.assertIn("many have it", self.said)

    def test_a_copy_that_earned_a_mark_is_found_after_it_is_replaced(self):
        self.liga("league", "set", "deals=5", "ladder_repeat=0")
        self.liga("milestone", "add", "first", "house:timid", "--need", "10")
        for name in ("ann", "bob"):
            self.liga("submit", name, self.write("fox.cpp", self.FOX))
        self.liga("run")
        self.liga("submit", "bob", STARTERS / "starter.py")
        self.assertRegex(self.liga("similar"), r"100% +ann +bob #3")

    def test_last_years_work_is_found_but_not_ones_own(self):
        self.liga("league", "set", "ladder_repeat=0")
        self.liga("submit", "old", self.write("old.cpp", self.FOX))
        self.liga("league", "create", "now", "--set", "ladder_repeat=0")
        self.liga("league", "archive", "blef")
        self.liga("submit", "old", "old.cpp")
        self.assertEqual(self.json("similar")["pairs"], [])
        self.liga("submit", "new", self.write("new.cpp", self.FOX.replace("stake", "stawka")))
        self.assertEqual({(pair["a"], pair["b"], pair["b_league"]) for pair in self.json("similar")["pairs"]},
                         {("old", "new", "now"), ("new", "old", "blef")})


class Publishing(CourseCase):
    def expect_whole(self, folder):
        """Every link of every page leads to a file and an anchor of the folder. Gives all of the pages' text."""
        pages = {path.name: path.read_text() for path in Path(folder).glob("*.html")}
        for name, page in pages.items():
            self.assertNotIn("<script", page)
            for path, anchor in re.findall(r'(?:href|src)="([^"#]*)#?([^"]*)"', page):
                self.assertTrue(Path(folder, path or name).is_file(), f"{name}: {path}")
                self.assertTrue(path or f'id="{anchor}"' in page, f"{name}: {anchor}")
        return "".join(pages.values())

    def test_the_pages_are_whole_have_nothing_private_and_replace_only_their_own(self):
        self.liga("league", "set", "deals=30", "repeat=1", "visitors=closed")
        self.import_list(LIST.replace("=Hawks", "<b>Hawks"))
        self.liga("submit", "ala", self.binary("talker", 'fputs("secret words", stderr); bid += 1'))
        self.liga("submit", "ola", self.bold(0))
        self.liga("submit", "ewa", self.plain())
        self.liga("publish", "site", status=1)
        self.assertFalse(Path("site").exists())
        self.liga("round", "start")
        self.write("site/CNAME", "school.example")
        self.liga("publish", "site")
        text = self.expect_whole("site")
        self.assertEqual(len(list(Path("site").glob("match-*.html"))), 6)
        self.assertIn("&lt;b&gt;Hawks", text)
        self.assertNotRegex(text, "Ala Kot|secret words|talker|<b>Hawks")

        self.liga("entrant", "disqualify", "ewa")
        self.liga("round", "start")
        self.liga("publish", "site", "--deals", 2)
        self.assertNotIn("ewa", re.findall(r"\w+", self.expect_whole("site")))
        self.assertEqual(len(list(Path("site").glob("match-*.html"))), 2)
        self.assertTrue(Path("site/CNAME").exists())
        self.liga("publish", "first", "--round", 1)
        self.expect_whole("first")
        self.liga("publish", Path(self.write("school/index.html", "ours")).parent, status=1)
        self.assertEqual(Path("school/index.html").read_text(), "ours")

    def test_larger_tables_and_games_with_a_judge(self):
        for game, bots, rules in (("holdem", ("caller", "rock"), ("deals=5", "fill=house")),
                                  ("connect4", ("blocker", "random"), ())):
            self.liga("league", "create", game, "--game", game, *(f"--set={each}" for each in rules))
            for number, bot in enumerate(bots):
                self.liga("submit", f"bot{number}", f"house:{bot}", "--league", game)
            self.liga("round", "start", "--league", game)
            self.liga("publish", game, "--league", game)
            self.assertIn('id="deal-5"', self.expect_whole(game))
