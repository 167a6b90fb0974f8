"""What each release stored must open, whole, in this one. tests/releases/keep.py makes the samples."""
import json
import shutil
import sqlite3
import tarfile
from contextlib import closing
from pathlib import Path

from daemon import PASSWORD, DaemonCase
from support import ROOT


def narrowed(new, old):
    """`new` without the fields that have been added since."""
    if isinstance(new, dict) and isinstance(old, dict):
        return {key: narrowed(new[key], old[key]) for key in old if key in new}
    if isinstance(new, list) and isinstance(old, list) and len(new) == len(old):
        return list(map(narrowed, new, old))
    return new


class Releases(DaemonCase):
    def unpack(self, sample):
        shutil.rmtree("liga-data", ignore_errors=True)
        with tarfile.open(sample) as archive:
            archive.extractall()
        return json.loads(Path("answers.json").read_text())

    def expect(self, answers, *flags):
        for words, answer in answers:
            self.assertEqual(narrowed(self.json(*words, *flags), answer), answer, words)
        self.assertEqual(self.json("verify", *flags)["matches"], 16)

    def test_each_release_opens_whole_and_goes_on(self):
        samples = sorted((ROOT / "tests/releases").glob("*.tar.xz"))
        self.assertIn(self.liga("--version").split()[1] + ".tar.xz", [sample.name for sample in samples])
        for sample in samples:
            answers = self.unpack(sample)
            self.expect(answers)
            self.liga("restore", "league.backup", f"--data={sample.name}")
            self.expect(answers, f"--data={sample.name}")
            self.assertEqual([self.json("verify", log)["matches"] for log in Path().glob("*.jsonl")], [2] * 4)

            self.serve()
            self.call("POST", "/tokens", {"name": "Łucja", "password": PASSWORD}, status=201)
            self.wait_until_idle()
            played = self.json("matches", "--league=blef", "--round=2")
            self.assertEqual([match["faults"] for match in played], [[None, None]] * 2, "its open round is played")
            self.daemon.terminate()
            self.daemon.wait()

    def test_each_releases_knock_outs_and_swiss_rounds_open_whole_and_go_on(self):
        for sample in sorted((ROOT / "tests/releases/formats").glob("*.tar.xz")):
            answers = self.unpack(sample)
            self.liga("restore", "league.backup", f"--data={sample.name}")
            for data in ("--data=liga-data", f"--data={sample.name}"):
                for words, answer in answers:
                    self.assertEqual(narrowed(self.json(*words, data), answer), answer, words)
                self.liga("verify", data)
                final = self.json("matches", "--league=disqualified", data)[-1]["bots"]
                rows = self.json("standings", "--league=disqualified", "--round=1", data)["rows"]
                self.assertLess({row["name"] for row in rows[:len(final) - 1]}, set(final), "the other finalists lead")
                self.liga("run", data)
                (killed,) = self.json("round", "list", "--league=killed", data)
                (whole,) = self.json("round", "list", "--league=whole", data)
                self.assertEqual((killed["status"], killed["played"]), ("finished", whole["played"]))
                self.liga("round", "start", "--league=blef", data)
                self.liga("verify", data)

    def test_each_releases_course_and_cups_open_whole_and_go_on(self):
        samples = sorted((ROOT / "tests/releases/course").glob("*.tar.xz"))
        self.assertTrue(samples)
        for sample in samples:
            answers = self.unpack(sample)
            self.liga("restore", "league.backup", f"--data={sample.name}")
            for data in ("--data=liga-data", f"--data={sample.name}"):
                for words, answer in answers:
                    self.assertEqual(narrowed(self.json(*words, data), answer), answer, words)
                self.liga("run", data)
                self.assertIsNotNone(self.json("cup", "show", 3, data)["champion"])
                self.liga("verify", data)

    def test_the_migrations_keep_every_row(self):
        """The first release's rows, in the tables of the schemas before it. Those knew only Blef."""
        answers = [each for each in self.unpack(ROOT / "tests/releases/0.1.0.tar.xz") if "--league=blef" in each[0]]
        for version in (3, 4):
            Path(f"v{version}").mkdir()
            with closing(sqlite3.connect(f"v{version}/liga.db", isolation_level=None)) as old:
                for script in sorted((ROOT / "src/store/migrations").iterdir())[:version]:
                    old.executescript(script.read_text())
                old.execute("attach 'liga-data/liga.db' as new")
                for (table,) in old.execute("select name from main.sqlite_schema where type = 'table'").fetchall():
                    columns = ", ".join(f'"{row[1]}"' for row in old.execute(f"pragma main.table_info({table})"))
                    old.execute(f"insert or replace into main.{table} ({columns}) select {columns} from new.{table}")
                identity = old.execute("pragma new.application_id").fetchone()[0]
                old.executescript(f"pragma user_version = {version}; pragma application_id = {identity}")
            for words, answer in answers:
                self.assertEqual(narrowed(self.json(*words, f"--data=v{version}"), answer), answer, words)
