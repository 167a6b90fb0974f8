"""The command line, the exports and the starters, for someone whose locale is Polish."""
import csv
import json
import re
import tarfile
from pathlib import Path

from browsing import Reader
from daemon import DaemonCase
from support import ROOT, sets

# Words that are English, are not Polish, and are no option's value.
ENGLISH = re.compile(
    r"\b(the|an|is|are|was|be|of|and|or|not|with|for|from|this|that|it|its|has|have|cannot|must|there|such|than|each|"
    r"default|usage|options|required|missing|example|round|league|entrant|points|wins|fixtures?|deals?|bots)\b",
    re.I,
)
# Commands to type, options, settings, quoted words and paths are the same in every language.
VERBATIM = re.compile(r"`[^`]*`|„[^”]*”|'[^' ]*'|\bliga [a-z].*|--[\w-]+|\w+=\S*|\S*/\S+|\b[A-Z]{2,}\b")
CODE = re.compile(r"\b(cli|host|mismatch|log_file)\.[a-z_]+|\{\w+[:|}]")
GAMES = ("blef", "holdem", "bridge", "septica")


def code_and_comments(name, source):
    """A starter without its comments, and those of their lines that have words and not only types."""
    pattern = r'""".*?"""|#[^\n]*' if name.endswith(".py") else r"/\*.*?\*/|//[^\n]*"
    lines = [line for comment in re.findall(pattern, source, re.S) for line in comment.splitlines()]
    worded = [line for line in lines if re.search("[a-z]", line) and "@param" not in line]
    return re.sub(pattern, "", source, flags=re.S), worded


class Polish(DaemonCase):
    def setUp(self):
        super().setUp()
        self.environment["LANG"] = "pl_PL.UTF-8"

    def expect_polish(self, text, about):
        self.assertTrue(text.strip(), about)
        self.assertFalse(CODE.search(text), f"{about}:\n{text}")
        self.assertEqual(ENGLISH.findall(VERBATIM.sub("", text)), [], f"{about}:\n{text}")

    def polish(self, *words, **options):
        text = self.liga(*words, **options) + self.said
        self.expect_polish(text, words)
        return text

    def english(self, *words, **options):
        self.environment["LC_ALL"] = "C"
        try:
            return self.liga(*words, **options)
        finally:
            del self.environment["LC_ALL"]

    def play_a_round(self):
        self.liga("league", "set", "deals=20", "repeat=1", "ladder_repeat=0")
        self.enter(2)
        return self.polish("round", "start", "--seed", "x")

    def test_the_deals_of_a_log(self):
        for game, *bots in (("blef", "fox", "timid"), ("holdem", "caller", "rock"), ("septica", "classic", "random")):
            self.liga("match", *(f"house:{bot}" for bot in bots), "--game", game, "--log", game, *sets(deals=2))
            self.assertRegex(self.polish("log", game), "Rozdanie .*Wynik")

    def test_the_first_variable_that_is_set_chooses(self):
        del self.environment["LANG"]
        plain = self.environment
        for variables, is_polish in (
            ({}, False),
            ({"LANG": "pl"}, True),
            ({"LANG": "pl_PL.ISO-8859-2"}, True),
            ({"LANG": "plt_MG"}, False),
            ({"LANG": "de_DE.UTF-8"}, False),
            ({"LANG": "en_GB", "LC_MESSAGES": "pl_PL"}, True),
            ({"LANG": "pl_PL", "LC_MESSAGES": "POSIX"}, False),
            ({"LC_MESSAGES": "pl_PL", "LC_ALL": "C.UTF-8"}, False),
            ({"LANG": "pl_PL", "LC_MESSAGES": "", "LC_ALL": ""}, True),
        ):
            self.environment = {**plain, **variables}
            self.liga("bots", "--game", "blf", status=2)
            self.assertIn("nie ma gry „blf”" if is_polish else "there is no game 'blf'", self.said, variables)

    def test_every_help_page(self):
        commands = re.findall(r"^  (\w+(?: \w+)?)  +[A-Z]", self.english("--help"), re.M)
        self.assertGreater(len(commands), 50)
        for command in {"", *commands, *(command.split()[0] for command in commands)}:
            polish, english = (run(*command.split(), "--help") for run in (self.liga, self.english))
            self.expect_polish(re.sub(r"^  \w+( \w+)?  ", "", polish, flags=re.M), command)
            shared = set(polish.splitlines()) & set(english.splitlines())
            self.assertEqual([line for line in shared if line and not line.startswith("  liga ")], [], command)

    def test_every_code_of_the_command_line_has_a_sentence(self):
        known = set()
        for catalogue in (ROOT / "src").rglob("messages.pl.json"):
            known |= json.loads(catalogue.read_text()).keys()
        used = set()
        for source in (ROOT / "src/cli").rglob("*pp"):
            used |= set(re.findall(r'"(cli\.[\w.]+)"', source.read_text()))
            for columns in re.findall(r"headings\(\s*\{([^}]*)\}", source.read_text()):
                used |= {f"cli.column.{name}" for name in re.findall(r'"(\w+)"', columns)}
        self.assertGreater(len(used), 300)
        self.assertEqual(used - known, set())

    def test_refusals(self):
        self.write("text", "text\n")
        self.write("cut.jsonl", '{"type":"deal"}\n')
        self.write("latin.csv", b"Name\nZ\xf3\xb3w\n")
        self.write("wrong.jsonc", '{"jobs": []}')
        self.write("other/liga.db", "no database" * 100)
        Path("empty").mkdir()
        for line, status in (
            ("mecz", 2),
            ("round zacznij", 2),
            ("--repeat 2 match", 2),
            ("match", 2),
            ("match a --repeat", 2),
            ("match a --json=3", 2),
            ("match a --repaet 2", 2),
            ("match a --ladder", 2),
            ("match a b --jobs 0", 2),
            ("match a b --sandbox of", 2),
            ("match a b --sprt 5,1", 2),
            ("match a b --set chips", 2),
            ("match a b --elo-model logistic", 2),
            ("match house:fox", 2),
            ("match fox house:timid", 2),
            ("match house:fax house:timid", 2),
            ("check empty", 2),
            ("check house:fox chips=5", 2),
            ("queue extra", 2),
            ("standings --round 1 --ladder", 2),
            ("standings --round 1", 2),
            ("standings --data text", 2),
            ("standings --data other", 1),
            ("league set pairing=x", 2),
            ("league set stake=0", 2),
            ("submit text nobody", 2),
            ("submission show 7", 2),
            ("entrant withdraw Ala", 2),
            ("log 7", 2),
            ("log empty", 2),
            ("log text --deals x --seat 1", 2),
            ("verify nowhere", 2),
            ("verify text", 1),
            ("verify cut.jsonl", 1),
            ("verify --partial", 2),
            ("backup copy", 1),
            ("restore nowhere", 2),
            ("restore text", 1),
            ("init", 2),
            ("init --organiser Ala --listen 80000", 2),
            ("init --organiser Ala --time-zone Warszawa", 2),
            ("serve --config nowhere", 2),
            ("serve --config wrong.jsonc", 2),
            ("serve --public-url x", 2),
            ("account edit Ala", 2),
            ("account import nowhere", 2),
            ("account import latin.csv", 1),
            ("account import text --column x", 2),
            ("round schedule --at 2001-01-01T10:00", 2),
            ("round schedule --at 23:59 --every day --skip ferie", 2),
            ("round start", 1),
        ):
            self.polish(*line.split(), status=status)
        self.liga("league", "set", "chps=1", status=2)
        self.assertIn("nie ma ustawienia „chps”; czy chodziło o „chips”? Dostępne ustawienia: chips, ", self.said)
        self.liga("check", "nowhere.c", status=2)
        self.assertEqual(self.said, "liga: nie można odczytać nowhere.c: nie ma takiego pliku ani folderu\n")

    def test_a_leagues_output(self):
        self.assertIn("Kod dostępu:", self.polish("init", "--organiser", "Nowak", "--time-zone", "Europe/Warsaw"))
        self.assertIn("Runda 1 ligi blef jest zakończona: 1 spotkanie, karty rozdane z ziarna.", self.play_a_round())
        self.assertRegex(self.polish("submission", "show", "1"), r"Czas: start \d+,\d ms")
        self.assertRegex(self.polish("round", "list"), r"zakończona +(pon|wt|śr|czw|pt|sob|niedz)\. ")
        for line in (
            "standings --round 1 --chances",
            "matches",
            "verify",
            "entrant list",
            "entrant withdraw bot0",
            "submission list",
            "league list",
            "round annul 1",
            "account add Sowa",
            "account disable Sowa",
            "account list",
            "queue",
            "pause",
            "resume",
            "run",
            "workers",
            "rebuild",
            "backup copy",
            "doctor",
        ):
            self.polish(*line.split())

    def test_each_games_bots_and_settings(self):
        for game in GAMES:
            self.polish("bots", "--game", game)
            table = self.liga("league", "create", game, "--game", game)
            self.expect_polish(re.sub(r"^\w+  +\S+", "", table, flags=re.M), game)
            meanings = {line.split("  ")[-1].strip() for line in self.english("league", "set", game).splitlines()[3:]}
            self.assertEqual([meaning for meaning in meanings if meaning in table], [])

    def test_a_match_has_decimal_commas(self):
        crashes = self.binary("crashes", "abort()")
        text = self.polish("match", self.plain(), crashes, "--repeat", "2", "--log", "log.jsonl", *sets(deals=5))
        self.assertIn("awaria w rozdaniu 1", text)
        self.assertRegex(text, r"\d,\d")
        self.assertNotRegex(text, r"\d\.\d")
        self.assertTrue(Path("log.jsonl").read_text().isascii())
        self.write("cut.jsonl", "".join(Path("log.jsonl").read_text().splitlines(True)[:2]))
        self.assertIn("spotkanie 1: brakuje meczu 2 z 2", self.polish("verify", "cut.jsonl", status=1))
        self.assertEqual(self.json("verify", "cut.jsonl", status=1)["mismatches"], ["fixture 1: leg 2 of 2 is missing"])

    def test_what_programs_read_is_the_same_in_every_locale(self):
        self.play_a_round()
        self.liga("round", "schedule", "--at", "2036-01-18 18:00")
        for line in ("bots", "standings", "matches", "schedule list", "submission list", "log 1", "doctor"):
            self.assertEqual(self.liga(*line.split(), "--json"), self.english(*line.split(), "--json"), line)
        for line in ("manual", "completion", "--version"):
            self.assertEqual(self.liga(line), self.english(line), line)

    def test_exports_keep_their_columns(self):
        self.play_a_round()
        for command, first in (("standings", "Miejsce"), ("matches", "Numer")):
            polish, english = (
                list(csv.reader(run(command, "--format", "csv").splitlines())) for run in (self.liga, self.english)
            )
            self.assertEqual(polish[0][0], "\ufeff" + first)
            self.assertEqual(set(polish[0]) & set(english[0]), set())
            for one, other in zip(polish[1:], english[1:], strict=True):
                for cell, original in zip(one, other, strict=True):
                    self.assertEqual(cell == original, not original.isalpha(), (cell, original))

    def test_passwords_and_marks_import_back(self):
        self.write("3b.csv", "Name,Class,Id\nAla Kot,3b,17\nŁucja Żuk,3b,18\n")
        self.polish("account", "import", "3b.csv", "--output", "passwords.csv")
        self.assertTrue(Path("passwords.csv").read_text().startswith("\ufeffImię i nazwisko,Klasa,Pseudonim,Hasło\n"))
        self.write("marks.csv", self.liga("account", "export", "--semicolons"))
        for name, uses in (("passwords.csv", []), ("marks.csv", ["id"])):
            plan = self.json("account", "import", name, "--dry-run")
            read = [column["use"] for column in plan["columns"] if column["use"] != "unread"]
            self.assertEqual(read, ["name", "class", "nickname", *uses])
            self.assertEqual([row["outcome"] for row in plan["rows"]], ["same", "same"])

    def test_a_holiday_as_poles_write_it(self):
        text = self.polish("round", "schedule", "--at", "18.01.2036 18:00", "--every", "week", "--skip", "1-3.01.2037")
        self.assertIn("piątek 18.01.2036, 18:00 UTC", text)
        schedule = self.json("schedule", "skip", "1", "1.02.2036-14.02.2036")
        self.assertEqual(schedule["skip"], ["2037-01-01..2037-01-03", "2036-02-01..2036-02-14"])
        self.assertIn("1.02.2027-14.02.2027", self.polish("schedule", "skip", "1", "1.02-14.02", status=2))

    def test_a_stored_refusal_keeps_its_remedy_in_both_languages(self):
        self.write("config/liga/languages.jsonc", '{"python": {"tools": ["/nowhere/python3"]}}')
        self.liga("submit", "Ola", self.plain())
        self.assertIn("brakuje programu", self.polish("submit", "Ola", ROOT / "bots/blef/starter.py", status=1))
        last = self.json("submission", "list")[-1]["id"]
        self.assertIn("/nowhere/python3 is missing: install it", self.english("submission", "show", last))

    def test_a_verdict_that_an_earlier_release_stored(self):
        with tarfile.open(ROOT / "tests/releases/0.1.0.tar.xz") as archive:
            archive.extractall()
        self.assertRegex(self.english("submission", "show", "1"), r"start-up \d+\.\d ms")
        self.assertRegex(self.liga("submission", "show", "1"), r"start \d+,\d ms")
        self.polish("verify")

    def test_each_starter_is_the_same_program_with_polish_comments(self):
        for game in GAMES:
            self.liga("league", "create", game, "--game", game, "--set", "ladder_repeat=0")
        self.serve()
        reader = Reader(self.port, "pl")
        for game in GAMES:
            for path in sorted((ROOT / "bots" / game).glob("[sS]tarter.*")):
                source = reader.request(f"/leagues/{game}/starters/{path.name}")
                code, comments = code_and_comments(path.name, source)
                english_code, english_comments = code_and_comments(path.name, path.read_text())
                self.assertEqual(code, english_code, path)
                self.assertEqual(set(comments) & set(english_comments), set(), path)
                self.expect_polish("\n".join(comments), path)
                self.assertLessEqual(max(map(len, source.splitlines())), 120, path)
                if path.suffix == ".cpp":
                    self.assertEqual(self.liga("bots", "--game", game, "--source", "starter"), source)
                verdict = self.json("check", self.write(f"{game}/{path.name}", source), "--game", game)
                self.assertEqual(verdict["warnings"], [], path)
        # Python's docstrings are part of a source's likeness, yet two copies of the starter are no plagiarism.
        for name in ("Ala", "Ola"):
            self.assertNotIn("Ostrzeżenie", self.liga("submit", name, "blef/starter.py", "--league", "blef"))
