"""The site's lists past their first page, and the tables in their unusual states."""
import re
import sqlite3
from contextlib import closing

from browsing import Reader
from daemon import PASSWORD, DaemonCase
from support import bot_source

LEAGUE = "/leagues/blef"


class Lists(DaemonCase):
    def setUp(self):
        super().setUp()
        self.liga("league", "set", "deals=1", "ladder_repeat=0", "repeat=1")
        self.liga("account", "add", "ala", "--password", PASSWORD)
        self.serve()
        self.organiser()
        self.boss, self.ala = (Reader(self.port).sign_in(name) for name in ("boss", "ala"))

    def add_versions(self, count):
        for number in range(count):
            self.liga("submit", "ala", self.write("bot.c", bot_source() + f"int version = {number};"))

    def sql(self, script):
        with closing(sqlite3.connect("liga-data/liga.db", timeout=30)) as database, database:
            database.executescript(script)

    def copy_rows(self, table, times, where="id = 1"):
        with closing(sqlite3.connect("liga-data/liga.db")) as database:
            columns = ", ".join(row[1] for row in database.execute(f"pragma table_info({table})") if row[1] != "id")
        self.sql(f"insert into {table} ({columns}) select {columns} from {table} where {where};" * times)

    def expect_pages(self, reader, path, item, newest, parameter="before"):
        """Following "Older" shows every item once, newest first, on more than one page."""
        seen, pages = [], 0
        while path:
            page = reader.request(path)
            seen += dict.fromkeys(map(int, re.findall(item, page)))
            older = [link for link in re.findall(r'href="([^"]*)" rel="next"', page)
                     if re.search(rf"[?;]{parameter}=", link) and reader.resolve(link) != path]
            self.assertEqual("Back to the newest" in page, pages > 0)
            cursor = f"{parameter}={seen[-1]}"
            path = next((reader.resolve(link) for link in older if re.search(rf"[?;]{cursor}\b", link)), None)
            pages += 1
        self.assertEqual(seen, list(range(newest, 0, -1)))
        self.assertGreater(pages, 1)

    def test_submissions_versions_and_comparisons_page_newest_first(self):
        self.add_versions(2)
        self.ala.post(f"{LEAGUE}/programs", action="compare", newer=2, older=1)
        self.ala.post("/comparisons/1", action="stop")
        self.copy_rows("submissions", 101)
        self.copy_rows("comparisons", 11)
        self.expect_pages(self.boss, f"{LEAGUE}/submissions", r'submissions/(\d+)"', 103)
        self.expect_pages(self.ala, f"{LEAGUE}/programs", r'submissions/(\d+)"', 103)
        self.expect_pages(self.ala, f"{LEAGUE}/entrants/1", r'submission=(\d+)"', 103)
        self.expect_pages(self.ala, f"{LEAGUE}/programs", r'comparisons/(\d+)"', 12, "comparisons_before")

    def test_rounds_and_matches_page_newest_first(self):
        self.enter(2)
        for _ in range(21):
            self.boss.post(f"{LEAGUE}/rounds", action="start")
        self.wait_until_idle()
        self.expect_pages(self.boss, f"{LEAGUE}/rounds", r'table\?round=(\d+)"', 21)
        self.expect_pages(self.ala, f"{LEAGUE}/matches", r'matches/(\d+)"', 42)

    def test_practice_names_its_version_and_keeps_its_choices(self):
        self.add_versions(3)
        self.liga("submission", "use", 1)
        self.ala.request(f"{LEAGUE}/programs")
        self.assertEqual([self.ala.fields("compare")[side] for side in ("newer", "older")], ["3", "1"])
        for _ in range(5):
            self.ala.submit("practice", action="practise", submission=2, opponent="house:fox")
        self.assertEqual([self.ala.fields("practice")[key] for key in ("submission", "opponent")], ["2", "house:fox"])
        self.wait_until_idle()
        self.expect_pages(self.ala, f"{LEAGUE}/programs", r'matches/(\d+)"', 10, "practice_before")
        self.assertEqual(self.ala.text().count("ala Version 2"), 2)

        self.ala.submit("compare", action="compare")
        self.ala.submit("comparison", action="stop")
        self.assertNotIn("Put it in play", self.ala.page)
        self.sql("update comparisons set status = 'stronger'")
        self.assertIn("Put it in play", self.ala.request("/comparisons/1"))
        self.ala.submit("comparison", action="choose")
        self.assertEqual(self.json("entrant", "list")[0]["submission"], 3)

    def test_a_bye_is_named_and_the_projector_shows_everyone_and_what_counts(self):
        self.enter(33)
        self.liga("league", "set", "pairing=swiss")
        self.liga("round", "start", "--friendly")
        (idle,) = (row["name"] for row in self.json("standings", "--round", 1)["rows"] if row["matches"] == 0)
        for view in ("table", "projector"):
            self.assertIn(f"{idle} has a bye", self.ala.request(f"{LEAGUE}/{view}?round=1"))
            self.assertIn("does not count for the season", self.ala.page)
        self.assertEqual(len(re.findall(r'<li data-key="\d+"><span class="place', self.ala.page)), 33)
        self.liga("round", "annul", 1)
        self.assertIn("annulled, so its results do not count", self.ala.request(f"{LEAGUE}/projector?round=1"))

    def test_one_who_is_out_has_nothing_in_play_and_one_who_is_deleted_cannot_return(self):
        self.add_versions(1)
        pages = (f"{LEAGUE}/programs", f"{LEAGUE}/entrants/1", "/submissions/1")
        in_play = r">in play<|Version 1 is in play"
        for path in pages:
            self.assertRegex(self.ala.request(path), in_play)
        self.liga("entrant", "withdraw", "ala")
        for path in pages:
            self.assertNotRegex(self.ala.request(path), in_play)
            self.assertIn("withdrawn", self.ala.page)
        self.assertIn('value="reinstate"', self.boss.request(f"{LEAGUE}/entrants"))
        self.boss.post("/accounts/1", action="delete")
        self.assertNotIn('value="reinstate"', self.boss.request(f"{LEAGUE}/entrants"))
