"""Leagues of games with a judge, at tables of any size."""
import csv
import io
import re
from pathlib import Path

from browsing import Reader
from daemon import DaemonCase
from tiny_games import DIES_OF_13, JudgedCase


class Rounds(JudgedCase):
    leagues = 0

    def play_round(self, game, numbers, *settings):
        """Plays a round and the ladder in a new league, and gives the round's names from the top."""
        self.leagues += 1
        self.name = f"club{self.leagues}"
        self.open_league(game, numbers, *settings, name=self.name)
        self.liga("round", "start", "--league", self.name)
        self.liga("run")
        self.assertEqual(self.json("queue")["troubles"], [])
        return list(self.table("--round=1", name=self.name))

    def tables(self, number=1):
        matches = self.json("matches", "--round", number, "--league", self.name)
        return [match["bots"] for match in matches if match["leg"] == 1]

    def test_the_best_bot_wins_at_any_table_and_in_a_knock_out(self):
        for name, seats, settings in (
            ("solo", 1, ()),
            ("solo", 1, ("entrants=3", "pairing=groups")),
            ("trio", 3, ("pairing=groups",)),
            ("some", [2, 4], ()),
            ("some", [2, 4], ("pairing=groups",)),
        ):
            with self.subTest(name, settings=settings):
                names = self.play_round(self.highest(name=name, seats=seats), (6, 7, 8, 9, 10), *settings)
                self.assertEqual((len(names), names[0]), (5, "says10"))
        self.liga("verify")

    def test_swiss_rounds_pair_the_winners(self):
        for name, seats, settings in (("solo", 1, ()), ("some", [2, 4], ("seats=2",))):
            names = self.play_round(self.highest(name=name, seats=seats), (6, 7, 8, 9), "pairing=swiss", *settings)
            self.liga("round", "start", "--league", self.name)
            self.assertCountEqual(map(set, self.tables(2)), (set(names[:2]), set(names[2:])))
        self.liga("verify")

    def test_a_short_table_is_played_short_or_filled_by_the_house(self):
        self.play_round(self.highest(name="some", seats=[2, 4]), (6, 7))
        self.assertEqual(list(map(sorted, self.tables())), [["says6", "says7"]])
        self.assertEqual(self.play_round(self.highest(name="four", seats=4), (6, 7)), ["says7", "says6"])
        self.assertEqual([sum("house:five" in name for name in table) for table in self.tables()], [2])
        self.assertEqual(list(self.table("--ladder", name=self.name)), ["says7", "says6"])
        self.liga("verify")

    def test_with_no_house_bot_a_round_waits_for_a_full_table(self):
        self.open_league(self.highest(seats=3, has_house=False), (1, 2))
        self.liga("round", "start", "--league=club", status=1)
        self.assertIn("needs 3 entrants", self.said)
        self.liga("run")
        self.liga("submit", "says3", *self.saying(3), "--league=club")
        self.liga("run")
        self.assertEqual(self.table("--ladder"), {"says3": 12, "says2": 6, "says1": 0})

    def test_settings_that_make_no_league_are_refused(self):
        for seats, setting in ((1, "entrants=1"), (3, "pairing=swiss"), (2, "pairing=groups"), ([3, 4], "seats=2")):
            self.liga("league", "create", "club", "--game", self.highest(seats=seats), "--set", setting, status=2)

    def test_the_commands_that_a_demo_suggests_work(self):
        for game in (self.highest(name="trio", seats=3), self.highest(starters=["five.sh"])):
            suggested = "\n".join(self.liga("demo", "--game", game).splitlines()[-2:])
            self.assertIn("mybot.sh", suggested)
            shell = self.spawn(["bash", "-ec", f"PATH={self.home}:$PATH\n{suggested}"])
            self.assertEqual(shell.wait(60), 0, shell.stderr.read())

    def test_tables_keep_fractions_of_a_score(self):
        self.open_league(self.highest(), (0.1, 1.225))
        self.liga("round", "start", "--league=club", "--repeat=5")
        self.assertEqual(self.table(column="difference"), {"says1.225": 11.25, "says0.1": -11.25})
        self.assertIn("+11.25", self.liga("standings", "--league=club"))
        cells = (("standings", "difference", "11.25 -11.25"), ("matches", "score", "0.1 1.225"))
        for flags, delimiter, point in (((), ",", "."), (("--semicolons",), ";", ",")):
            for command, column, values in cells:
                text = self.liga(command, "--league=club", "--format=csv", *flags)
                found = {row[column] for row in csv.DictReader(io.StringIO(text), delimiter=delimiter)}
                self.assertEqual(found, set(values.replace(".", point).split()))


class Contestants(JudgedCase, DaemonCase):
    def open_site(self, game):
        self.open_league(game, (1,), "ladder_repeat=0")
        self.serve()
        self.token = self.sign_up("ala")

    def upload(self, bot):
        sent = self.call("POST", f"/leagues/club/submissions?filename={bot}", Path(bot).read_bytes(), self.token, 202)
        self.assertEqual(self.verdict(self.token, sent)["status"], "admitted")
        return sent["id"]

    def practise(self, opponent):
        fixture = self.call("POST", "/leagues/club/practice", {"opponent": opponent}, self.token, 202)["fixture"]
        self.wait_until_idle()
        return [match for match in self.json("matches", "--league=club") if match["fixture"] == fixture]

    def compare(self, newer, older):
        reader = Reader(self.port).sign_in("ala")
        reader.post("/leagues/club/programs", action="compare", newer=newer, older=older)
        path = reader.path
        self.assertIn("/comparisons/", path, reader.text())
        return self.wait_for(lambda: re.search(r"<h2>(?!Playing)(.*)</h2>", reader.request(path)), "its end")[1]

    def test_practice_fills_the_table_with_the_opponent_where_there_is_no_house_bot(self):
        self.open_site(self.highest(seats=3, has_house=False))
        self.upload(*self.saying(7))
        self.assertEqual([match["points"] for match in self.practise("says1")], [[4, 1, 1]] * 3)
        self.liga("verify")

    def test_practice_and_a_comparison_in_a_game_of_one_seat(self):
        self.open_site(self.highest(seats=1))
        older, newer = map(self.upload, self.saying(3, 7))
        self.assertEqual([match["score"] for match in self.practise("house:five")], [[7, 5]])
        self.assertEqual(self.compare(newer, older), "Stronger")

    def test_a_comparison_at_a_table_of_three(self):
        self.open_site(self.highest(seats=[2, 3]))
        older, newer = map(self.upload, self.saying(7, 3))
        self.assertEqual(self.compare(newer, older), "Weaker")

    def test_a_comparison_and_practice_end_when_the_judge_fails(self):
        self.open_site(self.highest(f"((sum += score, score = sum)); {DIES_OF_13}"))
        older, newer = map(self.upload, self.saying(1, 12))
        self.assertNotIn(self.compare(newer, older), ("Stronger", "Weaker"))
        self.assertEqual(self.practise("says1"), [])
        self.assertIn("unlucky number", self.liga("game", "failure", "--league=club"))
        self.assertEqual(len(self.practise("house:five")), 2)
