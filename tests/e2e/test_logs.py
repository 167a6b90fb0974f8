"""Log files that must hold whole fixtures, and what a contestant may see of a classmate's play."""
import json
import re
from pathlib import Path

from browsing import Reader
from daemon import DaemonCase
from support import ROOT, Case, sets


class LogFiles(Case):
    def test_a_lone_leg_verifies_only_as_an_export_or_an_excerpt(self):
        self.play(self.plain(), None, "--repeat=2", deals=3)
        lines = Path("log.jsonl").read_text().splitlines(keepends=True)
        self.assertIn("fixture 2: leg 2 of 2", self.liga("verify", self.write("cut", "".join(lines[:15])), status=1))
        self.assertIn("by itself", self.liga("verify", "cut", "--partial"))
        self.assertNotIn("by itself", self.liga("verify", "log.jsonl"))
        exported = self.write("one", self.liga("log", "log.jsonl", "--match=4", "--json"))
        self.assertIn("by itself", self.liga("verify", exported))


class OwnSeat(DaemonCase):
    def open_league(self, game, *rules):
        self.liga("league", "create", "club", f"--game={game}", *sets(ladder_logs="own", ladder_repeat=1), *rules)
        self.serve()
        self.tokens = {name: self.sign_up(name) for name in ("ala", "ola", "nosy")}
        self.readers = {name: Reader(self.port).sign_in(name) for name in self.tokens}

    def ladder(self, ala, ola):
        """The ids of the legs of their fixture."""
        for name, bot in (("ala", ala), ("ola", ola)):
            self.liga("submit", name, bot, "--league=club")
        self.wait_until_idle()
        return [match["id"] for match in self.json("matches", "--ladder", "--league=club")]

    def everything(self, name, match):
        """All that every route tells this contestant of a match."""
        reader = self.readers[name]
        ends = ("", "?block=1", "/log", "/input", "/stderr", "/input?bot=0", "/input?bot=1", "/stderr?bot=1")
        text = "".join(reader.request(f"/matches/{match}{end}") for end in ends)
        for path in (f"/matches/{match}", f"/matches/{match}/log", "/leagues/club/matches"):
            text += reader.request("/api/v1" + path, headers={"Authorization": f"Bearer {self.tokens[name]}"})
        return text

    def key_of(self, match):
        return json.loads(self.liga("log", match, "--json").splitlines()[0])["key"]

    def test_blef_shows_ones_own_cards_in_one_leg_and_nothing_of_the_others_replies(self):
        self.open_league("blef", *sets(deals=5))
        talker = self.binary("ala", 'fputs("my-own-" "note", stderr)')
        first, second = self.ladder(talker, self.binary("ola", "bid = 7; more = 770"))
        page = self.readers["ala"].request(f"/matches/{first}")
        self.assertEqual((page.count('<img class="card"'), page.count("pcard back")), (3, 3))
        self.assertIn("my-own-note", page)
        self.assertIn("<dd>777</dd>", self.readers["ola"].request(f"/matches/{first}"))
        self.liga("round", "start", "--league=club", "--repeat=1")
        for name in ("ala", "nosy"):
            told = self.everything(name, first) + self.everything(name, second)
            for secret in ("<dd>777</dd>", "7 770", "7,770", "showdown with", "blind:", "Bluff", self.key_of(first)):
                self.assertNotIn(secret, told, name)

        self.assertNotRegex(self.everything("ala", second), r'class="card"|my-own-note|"input"')
        self.assertIn(f"matches/{first}#replay", self.readers["ala"].request(f"/matches/{second}"))
        self.call("GET", f"/matches/{second}/input", token=self.tokens["ala"], status=403)
        self.call("GET", f"/matches/{first}/log", status=403)
        self.liga("league", "set", "--league=club", "ladder_logs=open")
        self.assertIn("<dd>777</dd>", Reader(self.port).request(f"/matches/{second}"))

    def test_the_words_of_a_fault_are_for_its_owner(self):
        self.open_league("blef", *sets(deals=5))
        picky = self.binary("ola", 'if (chips == 777) puts("my secret plan")')
        self.ladder(self.plain(), picky)
        self.liga("league", "set", "--league=club", "chips=777")
        self.wait_until_idle()
        first = self.json("matches", "--faults", "--league=club")[0]["id"]
        self.assertIn("my secret plan", self.readers["ola"].request(f"/matches/{first}"))
        self.assertIn("my secret plan", json.dumps(self.call("GET", f"/matches/{first}", token=self.tokens["ola"])))
        for name in ("ala", "nosy"):
            told = self.everything(name, first)
            self.assertIn("bad_reply", told)
            self.assertNotIn("my secret plan", told)

    def test_each_other_game_has_a_replay_of_ones_own_seat(self):
        for game, drawn, replays in (("holdem", "holdem-table", 1), ("septica", "tricks", 2), ("bridge", "tricks", 2)):
            with self.subTest(game):
                self.environment["LIGA_DATA"] = game
                self.open_league(game, *sets(deals=2))
                legs = self.ladder(*[ROOT / "bots" / game / "starter.cpp"] * 2)
                pages = [self.readers["ala"].request(f"/matches/{leg}") for leg in legs]
                self.assertEqual(sum(f'class="{drawn}"' in page for page in pages), replays)
                self.assertNotIn(f'class="{drawn}"', self.everything("nosy", legs[0]))
                self.assertNotIn(self.key_of(legs[0]), self.everything("ala", legs[0]))
                self.daemon.terminate()
                self.daemon.wait()

    def test_games_of_house_bots_stay_open(self):
        self.open_league("blef", *sets(deals=5))
        for name in ("fox", "timid"):
            self.liga("submit", name, f"house:{name}", "--league=club")
        self.liga("submit", "ala", self.plain(), "--league=club")
        self.call("POST", "/leagues/club/practice", {"opponent": "house:fox"}, self.tokens["ala"], 202)
        self.wait_until_idle()
        matches = self.json("matches", "--league=club")
        self.assertEqual(len(matches), 8)
        for match in matches:
            path = f"/matches/{match['id']}/log"
            self.assertIn('"key"', self.call("GET", path, token=self.tokens["ala"]))
            self.call("GET", path, status=403 if "ala" in match["bots"] else 200)


class Comparing(DaemonCase):
    def test_a_comparison_says_that_a_version_is_weaker(self):
        self.liga("league", "set", "deals=5")
        self.serve()
        token = self.sign_up("ala")
        older, newer = (
            self.verdict(token, self.send(token, self.binary(name, habit)))["id"]
            for name, habit in (("bold", "bid++"), ("timid", "more = 0"))
        )
        reader = Reader(self.port).sign_in("ala")
        reader.post("/leagues/blef/programs", action="compare", newer=newer, older=older)
        path = reader.path
        verdict = self.wait_for(lambda: re.search(r"<h2>(?!Playing)(.*)</h2>", reader.request(path)), "its end", 200)
        self.assertEqual(verdict[1], "Weaker")
