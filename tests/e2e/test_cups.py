"""Cups at the terminal, in the API and on the site."""
import re
import sqlite3
from contextlib import closing
from pathlib import Path

from browsing import Reader
from daemon import DaemonCase


class Cups(DaemonCase):
    def enter_graded(self, count, **more):
        self.liga("league", "set", "deals=5", "repeat=1", "ladder_repeat=0")
        for level in range(count):
            self.liga("submit", f"<bot{level}>", self.binary(f"bot{level}", f"bid += {level}; more = 0", **more))
        self.liga("round", "start")

    def test_a_cup_that_is_killed_in_every_stage_ends_as_it_would_have(self):
        self.enter_graded(5, start="usleep(20000)")
        self.liga("cup", "show", status=1)
        self.liga("cup", "start", "--double", "--repeat", 2, "--no-wait")
        played = 0
        while self.json("round", "list")[1]["status"] != "finished":
            running = self.start("run", "--jobs", 1)
            self.wait_for(lambda: self.json("round", "list")[1]["played"] > played, "a fixture")
            running.kill()
            running.wait()
            played = self.json("round", "list")[1]["played"]
        self.assertEqual(played, 2 * 8)
        names = [row["name"] for row in self.json("standings", "--round", 2)["rows"]]
        self.assertEqual(names, [f"<bot{level}>" for level in range(4, -1, -1)])
        self.assertRegex(self.liga("cup", "show"), r"Final +<bot4> \(1\) +<bot3> \(2\) +8 : 0 +<bot4>")
        self.liga("verify")
        with closing(sqlite3.connect("liga-data/liga.db")) as database, database:
            database.execute("update cup_decisions set winner = 1 where id = (select max(id) from cup_decisions)")
        self.assertRegex(self.liga("verify", status=1) + self.said, r"stage \d of its bracket does not follow")

    def test_the_api_starts_and_schedules_one_and_the_projector_reveals_it_by_stages(self):
        self.enter_graded(4)
        self.serve()
        boss = self.organiser()
        league = "/leagues/blef"
        for wrong in ({"top": 3}, {"pairing": "swiss"}, {"pairing": "cup", "top": 1}):
            self.call("POST", f"{league}/rounds", wrong, boss, 400)
        self.call("GET", f"{league}/rounds/1/bracket", status=404)
        self.call("POST", f"{league}/rounds", {"pairing": "cup", "top": 3}, boss, 202)
        self.wait_for(lambda: self.call("GET", f"{league}/rounds/2/bracket")["champion"] == "<bot3>", "the champion")
        planned = self.call("POST", f"{league}/schedules", {"at": "in 2h", "pairing": "cup", "top": 3}, boss, 201)
        changed = self.call("POST", f"{league}/schedules/{planned['id']}", {"pairing": "double_cup"}, boss)
        self.assertEqual((changed["pairing"], changed["top"]), ("double_cup", 3))
        self.assertIn("as a double cup of the top 3", self.liga("schedule", "list"))

        visitor = Reader(self.port)
        page = visitor.request(f"{league}/bracket?step=1")
        winners = []
        while following := re.search(r'href="[./]*([^"]*)" rel="next"', page):
            self.assertNotIn("champion", page)
            winners.append(page.count('class="won"'))
            page = visitor.request("/" + following[1].replace("&amp;", "&"))
        self.assertEqual(winners, [0, 1])
        self.assertIn("The champion is <b>&lt;bot3&gt;</b>", page)

    def test_a_schedule_is_corrected_at_the_terminal(self):
        self.liga("cup", "schedule", "--at", "in 2h", "--top", 4)
        for change, wanted in ((["--double"], ("double_cup", 4)), (["--top", 8], ("double_cup", 8)),
                               (["--repeat", 2], ("double_cup", 8)), (["--single"], ("cup", 8)),
                               (["--top", "none"], ("cup", None))):
            changed = self.json("schedule", "edit", 1, *change)
            self.assertEqual((changed["pairing"], changed["top"]), wanted)
        self.liga("round", "schedule", "--at", "in 3h")
        self.liga("schedule", "edit", 2, "--double", status=2)
        self.assertIn("liga cup schedule", self.said)

    def test_the_published_pages_of_a_cup_have_its_bracket(self):
        self.enter_graded(4)
        self.liga("publish", "site")
        self.assertNotIn('class="bracket"', Path("site/index.html").read_text())
        self.liga("cup", "start")
        self.liga("publish", "site")
        page = Path("site/index.html").read_text()
        self.assertEqual(re.findall(r'class="won"><small>(\d)', page), ["1", "2", "1"])
        self.assertNotIn("matches?", page)
        self.assertIn("The champion is <b>&lt;bot3&gt;</b>", page)

    def test_a_cup_that_waits_for_a_round_says_so(self):
        self.enter_graded(3)
        self.liga("pause")
        self.liga("round", "start", "--no-wait")
        self.liga("cup", "start", "--no-wait")
        self.assertIn("when round 2 has ended", self.said)
        self.liga("cup", "show", status=1)
        self.assertIn("round 3 is a cup that has not been drawn", self.said)
        self.assertIn("blef, round 3: the cup is drawn when round 2 has ended", self.liga("queue"))
        self.serve()
        for path in ("/leagues/blef", "/queue"):
            self.assertIn("This cup is drawn when round 2 has ended.", Reader(self.port).request(path))
        self.assertIn("Round 3 is a cup that has not been drawn", Reader(self.port).request("/leagues/blef/bracket"))
