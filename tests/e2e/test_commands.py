"""The commands, as an organiser and an author use them."""
import csv
import hashlib
import io
import json
import os
import pty
import re
import shutil
import signal
import sqlite3
import subprocess
import unicodedata
import unittest
from contextlib import closing, suppress
from pathlib import Path

from support import BUILD, LEVEL, ROOT, Case, descendants, read_log, sets


def sql(statement):
    with closing(sqlite3.connect("liga-data/liga.db")) as database, database:
        return database.execute(statement).fetchall()


class Matches(Case):
    def test_the_python_in_the_docs_deals_the_same_cards(self):
        recipe = {}
        exec(re.search(r"```python\n(.*?)```", (ROOT / "docs/deals.md").read_text(), re.S)[1], recipe)
        for match in self.play(self.plain(), None, "--seed", "łoś", "--repeat", 2, deals=300):
            key = recipe["fixture_key"](hashlib.blake2b("łoś".encode(), digest_size=32).digest(), match["fixture"])
            self.assertEqual(match["key"], key.hex())
            for deal in match["lines"]:
                self.assertEqual(deal["cards"][:: 1 if match["leg"] == 1 else -1], recipe["hands"](key, deal["n"]))

    def test_results_do_not_depend_on_jobs_and_a_bot_nets_nothing_against_itself(self):
        def scores(*flags):
            result = self.json("match", "house:fox", "house:fox", "--repeat", 12, *flags)
            self.assertEqual((result["bots"], result["points"]), (["house:fox", "house:fox#2"], [24, 24]))
            return [(match["fixture"], match["leg"], match["deals"], match["score"]) for match in result["matches"]]

        one = scores("--seed", "a", "--jobs", 1)
        self.assertEqual(one, scores("--seed", "a", "--jobs", 9))
        self.assertEqual(one, sorted(one))
        self.assertNotEqual(scores(), scores())

    def test_a_report_names_the_hands_and_gives_the_reasons(self):
        self.liga("match", "house:starter", "house:bully", "--seed", "a", "--log", "log.jsonl")
        report = self.liga("log", "log.jsonl", "--deals", "3-40")
        self.assertEqual(re.findall(r"^ *(\d+) +5 +\d{3} ", report, re.M), [str(n) for n in range(3, 41)])
        for words in (
            "house:starter against house:bully",
            "The chips of house:starter",
            "█",
            "pair of",
            "blind: bid 20 is over",
            "at showdown with",
            "Processor",
            "Idle",
            "Slowest",
        ):
            self.assertIn(words, report)
        last = read_log(Path("log.jsonl").read_text())[0]["deals"]
        for deals, count in ((f"{last - 4}-", 5), ("-3", 3), ("7", 1)):
            self.assertEqual(
                len(read_log(self.liga("log", "log.jsonl", "--json", f"--deals={deals}"))[0]["lines"]), count
            )

    def test_verify_names_the_first_deal_that_differs(self):
        self.play(self.plain(), deals=30)
        lines = Path("log.jsonl").read_text().splitlines()
        for field, value in (
            ("cards", [[8, 8, 8], [1, 1, 1]]),
            ("amount", 77),
            ("replies", [[0, 0], [1, 1]]),
            ("n", 9),
            ("chips", [1, 2]),
            ("stake", 2),
            ("time_left_ms", [1001, 1000]),
            ("outcome", "blind"),
            ("cards", [[9, 9, 9], []]),
        ):
            forged = [
                json.dumps({**json.loads(line), field: value}) if i in (39, 50) else line
                for i, line in enumerate(lines)
            ]
            self.assertIn(
                "match 2 (fixture 1, leg 2), deal 7:",
                self.liga("verify", self.write("forged", "\n".join(forged)), status=1),
            )
        self.assertIn("deal 30", self.liga("verify", self.write("short", "\n".join(lines[:30] + lines[31:])), status=1))
        for damaged in (
            "",
            "[]",
            "\n".join(lines[:-1]),
            "\n".join(lines[1:]),
            lines[0].replace('"format":1', '"format":2'),
        ):
            self.liga("verify", self.write("damaged", damaged), status=1)
        self.liga("verify", self.write("resaved", "\r\n".join(lines).encode("utf-8-sig")))
        self.liga("verify", self.write("resaved", "\r\n".join(lines).encode("utf-16")), status=1)
        self.assertRegex(self.said, "line 1 is not UTF-8 text.*save it again")

    def test_a_log_never_replaces_a_bot_or_is_lost_to_a_failed_build(self):
        bot = self.source("bot")
        self.liga("match", bot, bot, "--log", "./bot.c", status=2)
        self.liga("match", bot, self.write("broken.c", "int main( {"), "--log", self.write("old", "kept"), status=1)
        self.assertEqual(Path("old").read_text(), "kept")
        self.liga("pause")
        self.liga("match", bot, bot, "--log", "liga-data/liga.db", status=2)


class Leagues(Case):
    def test_the_fingerprint(self):
        """One seeded league of the house bots. A change to this number must say why in its commit."""
        for name in ("starter", "timid", "caller", "bully", "counter", "fox"):  # master's tables may be solved afresh
            self.liga("submit", name, f"house:{name}")
        self.liga("round", "start", "--seed", "fingerprint", "--repeat", 1)
        facts, deals = [self.json("standings")["rows"]], 0
        for listed in sorted(self.json("matches"), key=lambda match: (match["fixture"], match["leg"])):
            match = read_log(self.liga("log", listed["id"], "--json"))[0]
            deals += match["deals"]
            facts += [match["bots"], match["key"], [{**deal, "time_left_ms": None} for deal in match["lines"]]]
        facts[0] = [(row["rank"], row["name"], row["points"], row["difference"]) for row in facts[0]]
        self.assertEqual(hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:16], "478d9b200ac9a166")
        self.assertLessEqual(sql("select sum(length(deals)) from logs")[0][0] / deals, 12)

    def test_the_sql_view_agrees_with_the_table(self):
        self.enter(5)
        self.liga("submit", "twin", "./bot0")
        self.liga("league", "set", "deals=1", "season=best:2")
        for seed in range(6):
            self.liga("round", "start", "--repeat", 1, "--seed", seed)
            rows = [("blef", row["rank"], row["name"], row["points"]) for row in self.json("standings")["rows"]]
            self.assertEqual(sql("select league, rank, entrant, points from standings"), rows)
        self.assertIn(
            "blef|1|", subprocess.check_output(["sqlite3", "liga-data/liga.db", "select * from standings"], text=True)
        )

    def test_names_stay_text_and_columns_line_up(self):
        names = ["Żółć Gęślą", "李雷和韩梅梅", "=1+1", "a\"b,c'; drop table entrants; --"]
        for name in names:
            self.liga("submit", name, self.plain())
        self.liga("submit", "red\x1b[31m", self.plain(), status=2)
        self.liga("round", "start", "--repeat", 1)
        widths = {
            sum(2 if unicodedata.east_asian_width(letter) == "W" else 1 for letter in line.split("±")[0])
            for line in self.liga("standings").split("\n\n")[-2].splitlines()[1:]
        }
        self.assertEqual(len(widths), 1)
        for command in ("standings", "matches"):
            text = self.liga(command, "--format", "csv")
            self.assertEqual(text[0], "\ufeff")
            self.assertEqual(
                {row["name"] for row in csv.DictReader(io.StringIO(text[1:]))}, {*names} - {"=1+1"} | {"'=1+1"}
            )

    def test_slips_of_the_hand_are_pointed_out(self):
        self.liga("submit", self.write("ala.cpp", ""), "ala", status=2)
        self.assertIn("liga submit NAME ala.cpp", self.said)
        self.liga("round", "schedule", "--at", "2037-01-01 12:00")
        self.assertIn(f"new data directory at {os.getcwd()}/liga-data", self.said)
        self.liga("round", "schedule", "--at", "2037-01-01 12:00", status=1)
        self.assertIn("schedule 1 already starts a round of the same kind", self.said)
        self.assertNotIn("new data directory", self.said)

    def test_a_fault_is_found_without_opening_every_match(self):
        self.enter(2)
        self.liga("submit", "frail", self.binary("frail", 'if (chips == 777) { fputs("oh no", stderr); abort(); }'))
        self.liga("round", "start")
        self.liga("league", "set", "chips=777")
        self.liga("round", "start", "--repeat", 1)
        faulty = self.json("matches", "--faults", "--entrant", "FRAIL")
        self.assertEqual([match["round"] for match in faulty], [2] * 4)
        self.assertEqual(self.liga("log", faulty[0]["id"], "--stderr", "frail"), "oh no")
        self.assertNotIn("oh no", self.liga("log", faulty[0]["id"], "--json"))

    def test_a_lost_cache_is_filled_again_and_a_lost_program_is_never_a_draw(self):
        self.enter(2)
        shutil.rmtree(self.home / ".cache/liga/programs")
        self.liga("round", "start", "--repeat", 1)
        shutil.rmtree(self.home / ".cache/liga/programs")
        sql("delete from blobs where hash = (select program from submissions where id = 1)")
        self.liga("round", "start", "--repeat", 1, status=1)
        self.assertRegex(self.said, "1 fixture set aside.*missing from the database")
        self.assertEqual(self.json("matches", "--round", 2), [])
        self.liga("submit", "bot0", "./bot0")
        self.assertEqual(self.json("round", "retry", 2)["played"], 1)

    def test_verify_catches_changes_to_what_is_stored(self):
        self.enter(2)
        self.liga("round", "start", "--repeat", 1)
        shutil.copytree("liga-data", "sound")
        for change, words in (
            ("update results set score = score + 1 where match_id = 2", "match 2, the result"),
            ("update fixtures set key = zeroblob(32)", "deal 1"),
            ("update series set secret = zeroblob(32) where kind = 'round'", "hash that it published"),
            ("delete from stages", "round 1"),
            ("update logs set deals = x'00'", "damaged"),
            ("update totals set points = 99", "liga rebuild"),
        ):
            shutil.copy("sound/liga.db", "liga-data")
            sql(change)
            self.assertIn(words, self.liga("verify", status=1))
        self.assertTrue(self.json("rebuild")["changed"])
        self.liga("verify")

    def test_an_interrupted_round_stores_whole_fixtures_and_goes_on(self):
        self.enter(3)
        self.liga("league", "set", *sets(**LEVEL))
        process = self.start("round", "start", "--repeat", 30)
        self.wait_for(lambda: sql("select * from matches"), "a first fixture")
        process.send_signal(signal.SIGINT)
        self.assertEqual((process.wait(), descendants()), (-signal.SIGINT, {}))
        self.assertEqual(sql("select distinct count(*) from matches group by fixture_id"), [(2,)])
        self.liga("run")
        self.assertEqual(len(self.json("matches", "--round", 1)), 180)

    def test_commands_at_the_same_moment_all_finish(self):
        processes = [self.start("submit", f"bot{i}", bot) for i, bot in enumerate([self.plain()] * 12)]
        news = re.compile(rb"liga: (starting a new data directory at|waiting for another liga command) .*\n")
        self.assertEqual([news.sub(b"", process.communicate()[1]) for process in processes], [b""] * 12)
        self.assertEqual(len(self.json("standings")["rows"]), 12)


class Usage(Case):
    def test_every_command_has_help_with_an_example_and_a_place_in_the_docs(self):
        commands = re.findall(r"^  (\w+(?: \w+)?)  +[A-Z]", self.liga("--help"), re.M)
        self.assertGreater(len(commands), 20)
        manual = (ROOT / "docs/commands.md").read_text()
        for command in commands:
            self.assertIn(f"Example:\n  liga {command}", self.liga(*command.split(), "--help"))
            self.assertIn(f"`liga {command}", manual)

    def test_a_group_lists_its_commands(self):
        listed = self.liga("round", "--help")
        self.assertIn("\n  round start ", listed)
        self.assertNotIn("league create", listed)
        self.assertEqual(self.liga("help", "round"), listed)
        self.assertEqual((self.liga("round", status=2), self.said), ("", listed))

    def test_a_value_may_look_like_a_command_or_an_option(self):
        for name in ("list", "round", "++", "-x"):
            self.liga("--data", "league", "account", "--json", "add", "--", name)
        self.assertEqual(len(self.json("account", "list", "--data", "league")), 4)

    def test_a_mistake_gets_the_nearest_name_or_the_range(self):
        two = ["match", "house:timid", "house:timid"]
        for words, clue in (
            (["standing"], "'standings'"),
            (["round", "strat"], "'start'"),
            (["rond", "start", "--help"], "'round'"),
            (["--repeat", 2, *two], "name must come before --repeat"),
            ([*two, "--repat", 2], "'--repeat'"),
            ([*two, "--set", "chps=100"], "'chips'"),
            ([*two, "--set", "chips=5"], "100 to 10000"),
            ([*two, "--repeat", "abc"], "1 to 1000000000"),
            ([*two, "--jobs", 0], "1 to 1024"),
            ([*two, "--game", "bluff"], "'blef'"),
            ([*two, "--game", "poker"], "choose from 'blef', 'holdem'"),
            (["league", "set", "--set", "time_zone=Warszawa"], "'Europe/Warsaw'"),
            (["match", "house:fix", "house:fox"], "'fox'"),
            (["match", "house:fox", "house:rock"], "another game, holdem"),
            (["coach", "house:fox", "--game", "septica"], "no option --game. Measure how far a Blef bot"),
            (["match", "house:fox"], "2 bots"),
            (["check", "absent.cpp"], "No such file"),
            (["standings", "--league", "blaf"], "'blef'"),
            (["standings", "--round", 1], "no round 1"),
            (["standings", "--format", "cvs"], "'csv'"),
            (["league", "create", "a", "--set", "deals=0"], "1 to 100000"),
            (["log", 1], "no match 1"),
            (["submit", "ala", "absent.cpp"], "No such file"),
            (["submit", "ala"], "BOT is required"),
        ):
            self.assertEqual(self.liga(*words, status=2), "")
            self.assertIn(clue, self.said)
        self.liga("round", "start", status=1)
        self.assertEqual(os.listdir(), [])

    def test_options_come_anywhere_and_several_leagues_need_a_name(self):
        self.liga("--data", "here", "league", "create", "Klasa 3b", "--game", "blef")
        self.environment["LIGA_DATA"] = "here"
        self.assertEqual([league["name"] for league in self.json("league", "list")], ["blef", "Klasa 3b"])
        self.liga("standings", status=2)
        self.assertEqual(self.json("--league", "klasa 3B", "standings"), {"rows": []})
        self.liga("league", "create", "KLASA 3B", status=1)

    def test_a_terminal_gets_a_progress_bar_and_a_pipe_does_not(self):
        words = [
            "match",
            self.binary("slow", "usleep(1000)"),
            self.plain(),
            "--repeat",
            6,
            "--jobs",
            1,
            *sets(deals=100),
        ]
        self.assertNotIn("\x1b", self.liga(*words))
        self.assertEqual(self.said, "")
        ours, theirs = pty.openpty()
        self.start(*words, stdout=theirs, stderr=theirs)
        os.close(theirs)
        shown = b""
        with open(ours, "rb", buffering=0) as terminal, suppress(OSError):
            while chunk := terminal.read(4096):
                shown += chunk
        self.assertRegex(shown.decode(), r"\[#+\.+\] \d/6 fixtures, \d+ s left")

    @unittest.skipIf(os.environ.get("LIGA_SANITIZE"), "GCC's sanitizers keep the full paths of the sources")
    def test_the_program_holds_no_path_of_the_checkout(self):
        self.assertEqual((BUILD / "liga").read_bytes().count(bytes(ROOT)), 0)

    def test_an_installed_copy_runs_the_demo_on_its_own(self):
        subprocess.run(["cmake", "--install", BUILD, "--prefix", "first"], check=True, capture_output=True)
        self.program = Path("first").rename("moved").resolve() / "bin/liga"
        self.assertRegex(self.liga("demo"), r"\n +1 +(master|fox) +60 ")
        self.write("moved/share/liga/languages.jsonc", '{"cpp": {"tools": ["/nowhere/g++"]}}')
        self.assertIn("/nowhere/g++", self.liga("check", "house:fox", status=1))
