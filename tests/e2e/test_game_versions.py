"""A game is stored by its content, and whatever has been played keeps the version that it was played under."""
import json
import shutil
from pathlib import Path

from tiny_games import JudgedCase

LOWEST_WINS = "score=-$score"


class Versions(JudgedCase):
    def add(self, *twist, **manifest):
        return self.json("game", "add", self.highest(*twist, **manifest))

    def league(self):
        return self.json("league", "set", "--league=club")

    def forget_the_files(self):
        shutil.rmtree("tiny")
        self.environment["XDG_CACHE_HOME"] = str(self.folder / "empty cache")

    def test_a_new_version_restarts_the_ladder_and_leaves_rounds_as_they_were(self):
        first = self.add()
        self.assertEqual((first["outcome"], first["warnings"]), ("added", []))
        self.open_league("tiny", (1, 2))
        self.liga("round", "start", "--league=club")
        self.liga("run")
        self.assertEqual(self.add(), {**first, "outcome": "unchanged"})
        self.assertEqual(self.table("--ladder"), {"says2": 4, "says1": 0})

        self.liga("round", "start", "--league=club", "--no-wait")
        second = self.add(LOWEST_WINS)
        self.assertEqual((second["outcome"], second["leagues"]), ("updated", ["club"]))
        self.assertEqual(sum(self.table("--ladder").values()), 0)
        self.liga("run")
        self.liga("round", "start", "--league=club")
        self.assertEqual(self.table("--ladder"), {"says1": 4, "says2": 0})
        self.assertEqual([self.table(f"--round={number}")["says2"] for number in (1, 2, 3)], [4, 4, 0])

        self.assertEqual(self.add(), {**second, "version": first["version"]})
        self.assertEqual(self.league()["game_version"], first["version"])
        listed = {game["name"]: game for game in self.json("game", "list")}["tiny"]
        self.assertEqual((listed["version"], listed["leagues"]), (first["version"], ["club"]))
        self.forget_the_files()
        self.liga("verify")

    def test_a_restored_league_takes_the_version_that_came_while_it_was_archived(self):
        self.open_league(self.highest(), (1, 2))
        self.liga("league", "archive", "club")
        newer = self.add(LOWEST_WINS)
        self.assertEqual(newer["leagues"], [])
        self.liga("league", "restore", "club")
        self.assertEqual(self.league()["game_version"], newer["version"])
        self.liga("run")
        self.assertEqual(self.table("--ladder"), {"says1": 4, "says2": 0})

    def test_settings_are_carried_over_where_they_were_chosen_and_still_fit(self):
        game = self.highest(settings={"usual": 1, "chosen": 1, "narrowed": 1, "retyped": 1, "dropped": 1}, seats=[2, 4])
        self.open_league(game, (1, 2), "chosen=7", "narrowed=7", "retyped=7", "dropped=7", "time_ms=777", "seats=3")
        self.liga("round", "start", "--league=club")
        self.add(settings={"usual": 2, "chosen": 2, "narrowed": {"default": 2, "max": 5}, "retyped": True, "new": "x"})
        settings = self.league()["settings"]
        expected = {"usual": 2, "chosen": 7, "narrowed": 2, "retyped": "true", "new": "x", "time_ms": 777}
        self.assertEqual({key: settings.get(key) for key in (*expected, "dropped", "seats")},
                         {**expected, "dropped": None, "seats": None})
        self.liga("round", "start", "--league=club")
        self.liga("rebuild")
        self.assertEqual(self.table(), {"says2": 8, "says1": 0})
        self.liga("verify")

    def test_a_version_may_change_the_size_of_the_table(self):
        self.open_league(self.highest(), (1, 2, 3))
        for seats in (3, 1):
            self.liga("round", "start", "--league=club")
            self.add(seats=seats)
            self.liga("run")
        self.liga("round", "start", "--league=club")
        season = self.table()
        self.assertEqual(season, {"says3": 8 + 12 + 4, "says2": 4 + 6 + 2, "says1": 0})
        self.liga("rebuild")
        self.assertEqual(self.table(), season)
        self.liga("verify")

    def test_a_backup_holds_every_version(self):
        self.open_league(self.highest(), (1, 2))
        self.liga("round", "start", "--league=club")
        self.add(LOWEST_WINS)
        self.liga("backup", "backup.db")
        files = {path.name: path.read_bytes() for path in Path("tiny").iterdir()}
        shutil.rmtree("liga-data")
        self.forget_the_files()
        self.liga("restore", "backup.db")
        self.liga("verify")
        self.liga("round", "start", "--league=club")
        self.liga("rebuild")
        self.assertEqual(self.table(), {"says1": 4, "says2": 4})
        self.liga("game", "export", "tiny", "copy")
        self.assertEqual({path.name: path.read_bytes() for path in Path("copy").iterdir()}, files)
        self.liga("game", "export", "tiny", "copy", status=1)

    def test_a_league_from_a_path_never_replaces_the_game_that_was_added(self):
        self.open_league(self.highest(), ())
        self.liga("league", "create", "second", "--game", self.highest(LOWEST_WINS), status=1)
        self.assertIn("liga game add", self.said)
        self.assertEqual(self.json("league", "create", "second", "--game=tiny")["game_version"],
                         self.league()["game_version"])

    def test_only_a_game_that_no_league_plays_is_removed(self):
        self.open_league(self.highest(), (1, 2))
        self.liga("league", "archive", "club")
        self.liga("game", "remove", "tiny", status=1)
        self.assertIn("club", self.said)
        self.liga("league", "delete", "club")
        self.liga("game", "remove", "tiny")
        self.assertNotIn("tiny", json.dumps(self.json("game", "list")))
        self.liga("game", "remove", "blef", status=1)
        self.liga("game", "add", self.highest(name="blef"), status=1)
        self.liga("verify")
