"""Judges and bots that are written as they would be for CodinGame's line protocol."""
import json
from pathlib import Path

from tiny_games import JudgedCase, kinds_of_faults

# Each seat is sent a drawn number and a blank line, and names two numbers twice. The highest sum wins.
JUDGE = """import random
words = input().split()
SEEDING
seats = range(int(words[1]))
sums, drawn = [0 for seat in seats], random.randrange(10**9)
for turn in range(2):
    for seat in seats:
        print(f"turn {turn}\\n###Input {seat}\\n{drawn}\\n\\n###Output {seat} 0\\n###Output {seat} 2", flush=True)
        sums[seat] += int(input()) + int(input())
places = ("".join(str(seat) for seat in seats if sums[seat] == each) for each in sorted(set(sums), reverse=True))
print("###End", *places)
"""
SEEDED = JUDGE.replace("SEEDING", 'if words[0] == "###Seed":\n    random.seed(words[1])\n    words = input().split()')
UNSEEDED = JUDGE.replace("SEEDING", "")


class CodinGame(JudgedCase):
    def sums(self, judge=SEEDED, **manifest):
        options = {"seed": judge is SEEDED, **manifest.pop("options", {})}
        return self.game_of_files({"judge.py": judge}, protocol="codingame", options=options, **manifest)

    def naming(self, *numbers):
        return [self.bot(f"names{number}", f"[[ $line ]] || printf '{number}\\n{number}\\n'") for number in numbers]

    def test_places_become_scores_and_legs_share_the_seed(self):
        legs = self.legs(self.sums(seats=[2, 4]), *self.naming(1, 5, 1, 3))
        self.assertEqual([(leg["score"], leg["points"]) for leg in legs], [([0, 3, 0, 2], [1, 6, 1, 4])] * 4)
        self.assertEqual(len({leg["lines"][0]["send"]["0"] for leg in legs}), 1)
        self.assertRegex(legs[0]["lines"][0]["send"]["0"], r"^\d+\n\n$")
        self.assertEqual(legs[0]["lines"][0]["frame"], "turn 0\n")

    def test_the_clock_is_the_sites_unless_the_game_says(self):
        rules = self.legs(self.sums(clock={}), *self.naming(1, 2))[0]["rules"]
        self.assertEqual((rules["time_ms"], rules["first_ms"]), (50, 950))

    def test_a_fault_at_a_larger_table_is_answered_for(self):
        bots = [self.bot("gone", "exit"), *self.naming(1, 2)]
        for options, points in (({"fault_reply": "0"}, [0, 2, 4]), ({}, [0, 3, 3])):
            for leg in self.legs(self.sums(seats=3, options=options), *bots):
                self.assertEqual((kinds_of_faults(leg), leg["points"]), (["exit", None, None], points))

    def test_a_table_says_where_legs_are_not_mirrored(self):
        self.liga("league", "create", "club", "--game", self.sums(UNSEEDED))
        for bot in self.naming(1, 2):
            self.liga("submit", bot, bot, "--league=club")
        self.liga("round", "start", "--league=club")
        for flags in ((), ("--round=1",)):
            self.assertIn("not mirrored", self.liga("standings", "--league=club", *flags))
        self.liga("verify")

    def test_bots_have_what_the_site_gives_them(self):
        script = self.write("bot.js",
                            'while (readline(), readline() === "") { printErr("x"); print(3); console.log(3); }')
        unflushed = self.write("bot.c",
                               '#include <stdio.h>\nint main() { for (int n; scanf("%d", &n) > 0;) puts("1\\n1"); }')
        leg = self.legs(self.sums(), script, unflushed)[0]
        self.assertEqual((leg["faults"], leg["points"]), ([None, None], [2, 0]))

    def test_a_bot_cannot_write_the_next_seats_reply(self):
        judge = r"""class Judge { static void Main() {
            System.Console.WriteLine("###Input 0\ngo\n###Output 0 1\n###Input 1\ngo\n###Output 1 1");
            for (int skipped = 0; skipped < 2; ++skipped) System.Console.ReadLine();
            System.Console.WriteLine("second: " + System.Console.ReadLine() + "\n###End 01"); } }"""
        game = self.game_of_files({"Judge.cs": judge}, protocol="codingame")
        leg = self.legs(game, self.bot("sly", r"printf 'mine\rforged\n'"), self.bot("fair", "echo own"))[0]
        self.assertEqual(leg["lines"][-1]["frame"], "second: own\n")

    def test_a_judge_in_c_sharp_may_be_able_to_draw(self):
        judge = """using System.Drawing;
            class Judge { static void Main() { System.Console.WriteLine("###End " + new Point(1, 0).X + " 0"); } }"""
        game = self.game_of_files({"Judge.cs": judge}, protocol="codingame")
        self.assertEqual(self.legs(game, *self.naming(1, 2))[0]["score"], [0, 1])

    def test_a_broken_judge_is_shown_with_its_own_input(self):
        for line, cause in (("###Output 2 1", "seats from 0 to 1"), ("###End 0 0", "not a command"), ("", "###End")):
            self.liga("match", *self.naming(1, 2), "--game", self.sums(f"print('{line}')"), status=1)
            self.assertIn(cause, self.said)
            self.assertIn("###Start 2", self.said)

    def test_importing_finds_the_seed_and_the_seats(self):
        tolerant = "def int(text, real=int):\n    return real(text) if text.isdigit() else 0\n"
        three = UNSEEDED.replace("int(words[1])", "3")
        for name, judge, expected in (("seeded", SEEDED, ([2, 4], {"seed": True}, True)),
                                      ("three", three, (3, None, False))):
            self.liga("game", "import", self.write(f"{name}Referee.py", tolerant + judge))
            manifest = json.loads(Path(name, "game.jsonc").read_text())
            self.assertEqual((manifest["seats"], manifest.get("options"), manifest["repeatable"]), expected)

    def test_importing_a_judge_that_nonsense_kills_finds_its_seats_and_its_luck(self):
        judge = UNSEEDED.replace("int(words[1])", "3").replace("random.randrange(10**9)", "__import__('time').time()")
        self.liga("game", "import", self.write("frail.py", judge.replace("import random", '"###End 0 12"')))
        manifest = json.loads(Path("frail/game.jsonc").read_text())
        self.assertEqual((manifest["seats"], manifest["repeatable"]), (3, False))
