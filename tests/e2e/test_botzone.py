"""Judges and bots that are written as they would be for Botzone."""
import json
import re
import textwrap
from pathlib import Path

from browsing import Reader
from daemon import DaemonCase
from tiny_games import JudgedCase, kinds_of_faults

KEEP = ">>>BOTZONE_REQUEST_KEEP_RUNNING<<<"
# Each seat is asked three times for a cell, and scores the sum of its x. The first request is drawn from the system.
JUDGE = """import json, os, sys
given = json.loads(sys.stdin.read())
log, seats = given["log"], [str(seat) for seat in range(SEATS)]
if not log:
    x = int.from_bytes(os.urandom(3), "big")
    said = {"command": "request", "content": {seat: {"y": -1, "x": x} for seat in seats}, "initdata": {"x": x},
            "display": given["initdata"]}
elif len(log) < 6:
    said = {"command": "request", "content": {seat: {"x": given["initdata"]["x"], "y": len(log)} for seat in seats}}
else:
    said = {"command": "finish", "display": {seat: log[-1][seat]["verdict"] for seat in seats},
            "content": {seat: sum(entry[seat]["response"]["x"] for entry in log[1::2] if entry[seat]["verdict"] == "OK")
                        for seat in seats}}
print(json.dumps(said, indent=1 if len(log) == 2 else None))
"""
KEPT_JUDGE = f"""import json, random, sys
given = json.loads(input())
x = (given["initdata"] or {{}}).get("x", random.randrange(10**9))
for turn in range(2):
    print(json.dumps({{"command": "request", "content": {{"0": {{"x": x, "y": turn}}}}, "initdata": {{"x": x}}}}))
    print("{KEEP}", flush=True)
    answer = json.loads(input())["0"]["response"]
print(json.dumps({{"command": "finish", "content": {{"0": answer["x"], "1": 0}}}}))
"""


def answering(x):
    return f"""echo '{{"response":{{"x":{x},"y":0}}}}'"""


class BotzoneCase(JudgedCase):
    def cells(self, seats=2, judge=JUDGE, **manifest):
        files = {"judge.py": judge.replace("SEATS", str(seats))}
        return self.game_of_files(files, seats=seats, protocol="botzone", **{"clock": {"ms": 1000}, **manifest})

    def script(self, name, text):
        return self.write(f"{name}.sh", f"#!/bin/bash\n{text}\n")

    def python(self, name, text):
        return self.write(f"{name}.py", "import json, sys, time\n" + textwrap.dedent(text))

    def one(self):
        return self.script("one", answering(1))

    def replies(self, leg):
        """What the first bot responded in each turn."""
        return [json.loads(line["replies"][str(line["seats"].index(0))][0]) for line in leg["lines"][:-1]]


class Modes(BotzoneCase):
    def test_a_json_bot_gets_its_history_and_its_data(self):
        bot = self.python("bot", """
            given = json.load(sys.stdin)
            assert len(given["requests"]) == len(given["responses"]) + 1
            seen = [given.get("data"), given.get("globaldata")]
            turn = len(given["requests"])
            said = {"response": {"x": 2, "seen": seen}, "data": [turn], "debug": f"thought {turn}"}
            print(json.dumps({**said, "globaldata": "kept"} if turn == 1 else said))""")
        for leg in self.legs(self.cells(), bot, self.one(), "--stderr", "errors"):
            self.assertEqual((leg["score"], leg["points"]), ([6, 3], [2, 0]))
            self.assertEqual([reply["seen"] for reply in self.replies(leg)],
                             [[None, None], [[1], "kept"], [[2], "kept"]])
        self.assertIn("thought 1\nthought 2\nthought 3", "".join(path.read_text() for path in Path("errors").iterdir()))
        self.assertNotIn("thought", json.dumps(leg["lines"]))
        self.assertRegex(self.json("check", bot, "--game", "./tiny")["message"], "speaks JSON.\nIt is started afresh")

    def test_a_simple_bot_is_found_out_and_reads_words(self):
        bot = self.python("bot", """
            turn = int(input())
            lines = [input() for _ in range(2 * turn - 1)]
            assert lines[0].endswith(" -1") and lines[1::2] == ["5 0"] * (turn - 1)
            assert input() == ("" if turn == 1 else f"data {turn - 1}")
            print(f"5 0\\nthought\\ndata {turn}")""")
        for leg in self.legs(self.cells(), bot, self.one()):
            self.assertEqual(self.replies(leg), [{"x": 5, "y": 0}] * 3)
        self.assertIn("simple interaction", self.json("check", bot, "--game", "./tiny")["message"])

    def test_a_game_may_say_how_its_simple_interaction_goes(self):
        simple = {"request": ["y"], "responses": [["x"], ["x", {"path": ["a", "b"]}]]}
        bot = self.script("bot", 'read turn; read y; [[ $y == -1 ]] && echo "7 2 1 2 3 4"')
        leg = self.legs(self.cells(options={"simple": simple}), bot, self.one())[0]
        self.assertEqual(self.replies(leg)[0], {"x": 7, "path": [{"a": 1, "b": 2}, {"a": 3, "b": 4}]})

    def test_a_bot_that_keeps_running_gets_only_the_newest_request_and_no_time_between(self):
        bot = self.python("bot", f"""
            assert "requests" in json.loads(input())
            for x in range(1, 4):
                print(json.dumps({{"response": {{"x": x, "y": 0}}}}) + "\\n{KEEP}", flush=True)
                assert set(json.loads(input())) == {{"x", "y"}}""")
        for leg in self.legs(self.cells(), bot, self.one()):
            self.assertEqual((leg["score"], leg["faults"]), ([6, 3], [None, None]))
        self.assertIn("keeps running", self.json("check", bot, "--game", "./tiny")["message"])

    def test_a_bot_that_asks_to_keep_running_and_cannot_is_started_afresh(self):
        for reading in ("read line", "line=$(cat)"):
            bot = self.script("bot", f"{reading}; [[ $line == *requests* ]] && {answering(2)}; echo '{KEEP}'")
            self.assertEqual(self.legs(self.cells(clock={"ms": 200}), bot, self.one())[0]["score"], [6, 3])

    def test_a_mode_is_found_under_the_clock_that_is_set(self):
        slow = self.script("slow", "sleep 0.2; echo 4 4")
        self.assertEqual(self.legs(self.cells(clock={"ms": 20}), slow, self.one(), "--set=time_ms=2000")[0]["score"],
                         [12, 3])

    def test_a_bot_that_replies_in_no_mode_is_shown_its_own_mistake(self):
        for text, shown in (("turn = int(input())\nprint(mistake)", "(?s)input:\n  1\n  \\d+ -1.*NameError"),
                            ("json.load(sys.stdin)['requests']\nprint('{\"responce\": 1}')",
                             '(?s)responce.*{"requests"')):
            verdict = self.json("check", self.python("bot", text), "--game", self.cells(), status=1)
            self.assertRegex(verdict["message"], shown)

    def test_a_logs_input_repeats_the_last_turn(self):
        self.legs(self.cells(), self.script("two", answering(2)), self.one())
        given = json.loads(self.liga("log", "log.jsonl", "--input", "two"))
        self.assertEqual((len(given["requests"]), given["responses"]), (3, [{"x": 2, "y": 0}] * 2))

    def test_a_command_may_speak_simple_interaction(self):
        self.assertEqual(self.legs(self.cells(), "cmd:echo 4 4", self.one())[0]["score"], [12, 3])


class Verdicts(BotzoneCase):
    def test_the_judge_is_given_each_verdict_and_the_bot_its_fault(self):
        game = self.cells(clock={"ms": 100}, limits={"memory_mib": 32})
        after_first = "read line; [[ $line == *'\"responses\":[]'* ]] && " + answering(9) + " && exit; "
        for text, verdict, kind in (("sleep 9", "TLE", "timeout"), ("kill -SEGV $$", "RE", "crash"),
                                    ("exit 3", "RE", "exit"), ("echo hello", "NJ", "bad_reply"),
                                    (":", "NJ", "bad_reply"),
                                    ("yes", "OLE", "bad_reply"),
                                    ("head -c 99000000 /dev/zero | tail", "MLE", "memory")):
            with self.subTest(text):
                time = ["--set=time_ms=2000"] * (verdict in ("MLE", "OLE"))
                leg = self.legs(game, self.script("bad", after_first + text), self.one(), *time)[0]
                self.assertEqual((leg["lines"][-1]["frame"]["0"], kinds_of_faults(leg), leg["points"]),
                                 (verdict, [kind, None], [0, 2]))

    def test_a_judge_that_a_fault_kills_lets_no_bot_escape(self):
        judge = JUDGE.replace('"y": len(log)', '"y": log[-1][seat]["response"]["y"]')
        leg = self.legs(self.cells(3, judge), self.script("bad", "exit 1"), self.one(), self.one())[0]
        self.assertEqual((kinds_of_faults(leg), leg["points"]), (["exit", None, None], [0, 3, 3]))

    def test_a_judge_that_fails_long_after_a_fault_has_failed_by_itself(self):
        judge = JUDGE.replace(' if entry[seat]["verdict"] == "OK"', "")
        self.liga("match", self.script("bad", "exit 1"), self.one(), "--game", self.cells(2, judge), status=1)
        self.assertIn("TypeError", self.said)

    def test_only_the_first_turn_has_twice_the_time(self):
        leg = self.legs(self.cells(clock={"ms": 600}), self.script("slow", "sleep 0.8; " + answering(2)), self.one())[0]
        self.assertEqual((leg["faults"][0]["kind"], leg["faults"][0]["deal"]), ("timeout", 2))

    def test_a_response_too_deep_to_be_echoed_is_the_bots_fault(self):
        deep = self.script("deep", "echo '{\"response\":" + "[" * 30 + "]" * 30 + "}'")
        self.assertEqual(kinds_of_faults(self.legs(self.cells(), deep, self.one())[0]), ["bad_reply", None])

    def test_a_language_has_its_multiple_of_the_time_and_exiting_is_free(self):
        slow = self.python("slow", 'input(); time.sleep(0.25); print(\'{"response": {"x": 2}}\')')
        lingering = self.script("lingering", answering(1) + "; sleep 9")
        leg = self.legs(self.cells(clock={"ms": 150}), slow, lingering)[0]
        self.assertEqual((leg["faults"], leg["score"]), ([None, None], [6, 3]))

    def test_a_broken_judge_is_shown_with_its_own_input(self):
        for judge, cause in (("import sys\nprint(sys.argv[5])", "IndexError"), ("print('hello')", "not a JSON object"),
                             ("print('{}')", "command"), (JUDGE.replace("SEATS", "3"), "request of the seat 2")):
            self.liga("match", self.one(), self.one(), "--game", self.cells(judge=judge), status=1)
            self.assertIn(cause, self.said)
            self.assertIn('{"log":[],"initdata":""}', self.said)


class Luck(BotzoneCase):
    def first_requests(self, legs):
        return [leg["lines"][0]["send"]["0"] for leg in legs]

    def test_legs_share_luck_that_no_seed_decides(self):
        first = self.first_requests(self.legs(self.cells(3), *[self.one()] * 3, "--repeat=2"))
        self.assertEqual([len(set(part)) for part in (first[:3], first[3:], first)], [1, 1, 2])

    def test_entrants_of_a_solo_game_share_it_too(self):
        (leg,) = self.legs(self.cells(1), self.one(), self.one())
        self.assertEqual(leg["lines"][0]["send"], leg["lines"][4]["send"])

    def test_a_judge_that_keeps_running_is_given_its_initdata_back(self):
        legs = self.legs(self.cells(judge=KEPT_JUDGE), self.script("two", answering(2)), self.one())
        self.assertEqual(len(set(self.first_requests(legs))), 1)
        self.assertEqual([leg["score"] for leg in legs], [[2, 0], [0, 1]])

    def test_the_seed_and_the_settings_go_into_initdata(self):
        game = self.cells(options={"seed": "srand"}, settings={"width": 9})
        shown = [self.legs(game, self.one(), self.one(), f"--seed={seed}")[0]["lines"][0]["frame"] for seed in "aab"]
        self.assertEqual([set(shown[0]), shown[0] == shown[1], shown[0] == shown[2]], [{"srand", "width"}, True, False])

    def test_a_league_plays_and_verifies(self):
        self.liga("league", "create", "club", "--game", self.cells())
        for name, text in (("one", answering(1)), ("two", "echo 2 2")):
            self.liga("submit", name, self.script(name, text), "--league=club")
        self.liga("round", "start", "--league=club")
        self.assertEqual(self.table(), {"two": 4, "one": 0})
        self.assertNotIn("not mirrored", self.liga("standings", "--league=club"))
        self.liga("verify")


class Site(BotzoneCase, DaemonCase):
    def test_a_person_plays_and_a_replay_shows_requests_and_responses(self):
        self.write("tiny/one.sh", f"#!/bin/bash\n{answering(1)}\n")
        self.liga("league", "create", "club", "--game", self.cells(house={"one": "one.sh"}))
        for name in ("ala", "ola"):
            self.liga("submit", name, self.one(), "--league=club")
        self.liga("round", "start", "--league=club")
        self.serve()
        person = Reader(self.port)
        self.assertIn("as you would for Botzone", person.request("/leagues/club/rules"))
        self.assertRegex(person.request("/matches/1"), "(?s)y&quot;:-1.*x&quot;:1,")

        person.post("/play", game="tiny", sitting="first", name="Ela", opponent="house:one", pace=0)
        for reply, status in (("no JSON", 400), *[('{"x": 5}', 200)] * 3):
            self.wait_for(lambda: 'data-state="asking"' in person.request("/play/table"), "the bot")
            game, turn = (re.search(f'data-{key}="(\\w+)"', person.page)[1] for key in ("game", "turn"))
            person.post("/play/table", action="move", game_id=game, turn=turn, reply=reply)
            self.assertEqual(person.status // 100, status // 100, reply)
        self.wait_for(lambda: 'data-state="over"' in person.request("/play/table"), "the end")
        self.assertRegex(person.page, r"\b15\b")


class Builds(BotzoneCase):
    def test_each_language_has_the_sites_library_and_habits(self):
        sources = {
            "bot.cpp": """#include "jsoncpp/json.h"
                int kept;
                int note(int x) { kept = x; }
                int main() {
                  Json::Value given, said;
                  std::cin >> given;
                  for (size_t i = 0; i < given["requests"].size(); ++i) note(given["requests"][i].size());
                  #ifdef _BOTZONE_ONLINE
                  said["response"]["x"] = kept;
                  #endif
                  std::cout << Json::FastWriter().write(said);
                }""",
            "Main.java": """import org.json.simple.JSONValue;
                public class Main { public static void main(String[] words) {
                  System.out.println(JSONValue.parse("{\\"response\\": {\\"x\\": 2}}")); } }""",
            "bot.cs": """using Newtonsoft.Json;
                class Bot { static void Main() {
                  System.Console.WriteLine(JsonConvert.SerializeObject(new { response = new { x = 2 } })); } }""",
            "bot.py": """import numpy\nprint('{"response": {"x": %d}}' % numpy.ones(2, numpy.int).sum())""",
            "bot.js": """process.stdin.resume().on("end", () => console.log('{"response": {"x": 2}}'));""",
        }
        for name, source in sources.items():
            with self.subTest(name):
                if name == "bot.cs" and not any(Path("/usr/lib/cli").glob("Newtonsoft.Json-*")):
                    self.skipTest("this system has no Newtonsoft.Json, as Debian 13 has no package of it")
                leg = self.legs(self.cells(), self.write(name, source), self.one())[0]
                self.assertEqual((leg["faults"], leg["score"]), ([None, None], [6, 3]))

    def test_memory_that_is_not_touched_does_not_count(self):
        bot = self.write("bot.c", """#include <stdio.h>
            #include <stdlib.h>
            char* volatile node;
            int main() { for (int i = 0; i < 2000; ++i) *(node = malloc(1 << 20)) = 1; puts("2 2"); }""")
        self.assertEqual(self.legs(self.cells(), bot, self.one())[0]["faults"], [None, None])

    def test_a_mistake_in_the_options_is_named(self):
        for manifest, cause in (({"options": {"sed": "a"}}, "seed"), ({"options": {"seed": 1}}, "a string"),
                                ({"options": {"simple": {"responses": ["x"]}}}, "a list of forms"),
                                ({"options": []}, "an object"), ({"clock": {"per": "match"}}, "each move")):
            self.liga("game", "check", self.cells(**manifest), status=2)
            self.assertRegex(self.said, f"game.jsonc.*{cause}")


class Importing(BotzoneCase):
    def test_the_seats_are_found_and_the_findings_are_warnings(self):
        self.write("Three Cells.py3", JUDGE.replace("SEATS", "3"))
        result = self.json("game", "import", "Three Cells.py3", "--house", self.one())
        self.assertEqual((result["status"], result["path"]), ("passed", "three-cells"))
        self.assertEqual({each["check"]: each["status"] for each in result["findings"]}["wrong_replies"], "warning")
        self.assertIn("--seed will not repeat", " ".join(result["doubts"]))
        manifest = json.loads(Path("three-cells/game.jsonc").read_text())
        self.assertEqual((manifest["seats"], manifest["protocol"], manifest["repeatable"]), (3, "botzone", True))
        self.liga("game", "import", "Three Cells.py3", status=1)
        self.assertIn("exists already", self.said)

    def test_a_judge_in_its_own_folder_gets_its_manifest_there(self):
        seeded = JUDGE.replace('int.from_bytes(os.urandom(3), "big")', '(given["initdata"] or {}).get("seed", 0)')
        self.liga("game", "import", self.write("cells/judge.py", seeded.replace("SEATS", "2")))
        self.assertEqual(sorted(path.name for path in Path("cells").iterdir()), ["game.jsonc", "judge.py"])
        self.assertEqual(json.loads(Path("cells/game.jsonc").read_text())["options"], {"seed": "seed"})

    def test_the_seats_of_a_judge_that_a_timeout_kills_are_those_that_it_asks(self):
        frail = JUDGE.replace("SEATS", "3").replace('"y": len(log)', '"y": log[-1][seat]["response"]["y"]')
        self.assertIn("first turn", self.liga("game", "import", self.write("frail.py", frail)))
        self.assertEqual(json.loads(Path("frail/game.jsonc").read_text())["seats"], 3)

    def test_what_is_no_judge_leaves_nothing_behind(self):
        self.liga("game", "import", self.write("notes.py", "print(1)"), status=2)
        self.assertIn("--protocol", self.said)
        self.liga("game", "import", "notes.py", "--protocol=botzone", status=1)
        self.assertIn("not a JSON object", self.said)
        self.assertFalse(Path("notes").exists())
