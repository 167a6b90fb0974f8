"""The forms that a game may come in, and the mistakes in game.jsonc that are explained."""
import json
import shutil
from pathlib import Path

from tiny_games import JudgedCase


class Folders(JudgedCase):
    def version_of(self, game):
        return self.legs(game, *self.saying(1, 2))[0]["version"]

    def test_a_mistake_in_the_manifest_is_named(self):
        for manifest, words in (
            ({"seat": 2}, "seats"),
            ({"name": "two words"}, "cannot be a name"),
            ({"judge": "jduge.sh"}, "judge.sh"),
            ({"judge": "../judge.sh"}, "inside the game's folder"),
            ({"judge": None}, '"judge" is missing'),
            ({"seats": 17}, "from 1 to 16"),
            ({"seats": [4, 2]}, "from 4 to 16"),
            ({"protocol": "uci"}, "protocol"),
            ({"clock": {"increment_ms": 5}}, "increment_ms needs"),
            ({"clock": {"ms": 0.5}}, "clock.ms"),
            ({"settings": {"stones": {"default": 0, "min": 1}}}, "settings.stones"),
            ({"settings": {"size": {"default": "big", "choices": ["small"]}}}, "settings.size"),
            ({"settings": {"repeat": 3}}, "one of Liga's own"),
            ({"settings": {"time_ms": 3}}, "one of Liga's own"),
            ({"house": {"lost": "lost.sh"}}, "lost.sh"),
            ({"rules": "rules.md"}, "rules.md"),
            ({"limits": {"memory": 1}}, "memory_mib"),
        ):
            with self.subTest(manifest):
                self.highest()
                self.write("tiny/game.jsonc", json.dumps({"name": "tiny", "judge": "judge.sh", "seats": 2, **manifest}))
                self.liga("game", "add", "./tiny", status=2)
                self.assertIn(words, self.said)
        self.write("tiny/game.jsonc", '{\n"name": "tiny"\n"seats": 2}')
        self.liga("game", "add", "./tiny", status=2)
        self.assertRegex(self.said, "game.jsonc.*line 3")
        self.assertFalse(Path("liga-data").exists())

    def test_an_archive_is_the_same_version_as_its_folder(self):
        version = self.version_of(self.highest())
        self.write("tiny/.git/config", "hidden")
        shutil.copy("log.jsonl", "tiny")
        archives = shutil.make_archive("flat", "zip", "tiny"), shutil.make_archive("nested", "gztar", ".", "tiny")
        for game in ("tiny", "tiny/game.jsonc", *archives):
            self.assertEqual(self.version_of(game), version, game)

    def test_a_game_may_be_written_on_windows(self):
        game = self.highest()
        manifest = '{\n// Zażółć.\n"name": "tiny", "judge": "src\\\\judge.sh", "seats": 2\n}\n'
        self.write("tiny/src/judge.sh", Path("tiny/judge.sh").read_text().replace("\n", "\r\n"))
        self.write("tiny/game.jsonc", manifest.replace("\n", "\r\n").encode("utf-8-sig"))
        self.assertEqual(self.legs(game, *self.saying(1, 2))[0]["score"], [1, 2])
        self.write("tiny/game.jsonc", manifest.encode("utf-16"))
        self.liga("game", "add", game, status=2)
        self.assertIn("with the encoding UTF-8", self.said)

    def test_a_judge_may_have_helpers_in_any_language(self):
        line = r'"{\"scores\": [3, 4]}"'
        for files in (
            {
                "judge.cpp": '#include <stdio.h>\n#include "parts/line.hpp"\nint main() { puts(line()); }',
                "parts/line.hpp": "const char* line();",
                "parts/line.cpp": f"const char* line() {{ return {line}; }}",
            },
            {
                "Judge.java": "public class Judge { public static void main(String[] a) { Line.print(); } }",
                "Line.java": f"class Line {{ static void print() {{ System.out.println({line}); }} }}",
            },
            {
                "judge.py": "import helper\nprint(helper.LINE)",
                "helper.py": "LINE = open('data/line.txt').read()",
                "data/line.txt": json.loads(line),
            },
            {"judge.sh": "#!/bin/bash\nsource ./helper.sh\nfinish", "helper.sh": f"finish() {{ echo {line}; }}"},
        ):
            with self.subTest(next(iter(files))):
                shutil.rmtree("tiny", ignore_errors=True)
                game = self.game_of_files({**files, "bot.cpp": "int main() {}"}, starters=["bot.cpp"])
                self.assertEqual(self.json("match", *self.saying(1, 2), "--game", game)["matches"][0]["score"], [3, 4])

    def test_a_judge_that_does_not_build_is_refused_with_the_compilers_words(self):
        self.liga("game", "add", self.game_of_files({"judge.c": "int main(void) { return missing; }"}), status=1)
        self.assertRegex(self.said, "judge.c.*missing")
