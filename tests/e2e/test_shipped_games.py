"""The games in games/: their judges alone, fed line by line, and then real matches."""
import functools
import json
import os
import random
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from support import ROOT, Case, read_log, sets

GAMES = ROOT / "games"
DEBIAN = Path("/usr/games")
TEMPLATES = ("templates/python", "templates/cpp")
SENSELESS = ("", " ", "x" * 65536, "9" * 65536, "\u0663", "\u00b2", "\0", "1\0", "-1", "0", "1 2", "1.0", "1e9",
             "\ufffd" * 50, "a" + "\U0001f600" * 50, '"\\', "{seat0}")
programs = tempfile.TemporaryDirectory(prefix="liga-test-")
unittest.addModuleCleanup(programs.cleanup)


@functools.cache
def compiled(source, level="-O0"):
    program = Path(tempfile.mkdtemp(dir=programs.name)) / "program"
    warnings = ["-Wall", "-Wextra", "-Werror"]
    subprocess.run(["g++", "-std=gnu++17", level, "-D_GLIBCXX_ASSERTIONS", *warnings, source, "-o", program],
                   check=True)
    return program


def manifest_of(game):
    return json.loads(re.sub(r"^\s*//.*", "", (GAMES / game / "game.jsonc").read_text(), flags=re.M))


def read_pgn(text):
    """Gives the moves as another program understands them, which must have nothing to complain of."""
    done = subprocess.run([DEBIAN / "pgn-extract", "-s", "-C", "--notags", "-w", "99999"],
                          input=text, capture_output=True, text=True, check=True)
    assert not done.stderr, done.stderr
    return done.stdout.split()


def moves_in(pgn):
    return re.sub(r"^\[.*|\{[^}]*\}", "", pgn, flags=re.M).split()


class Judge:
    """Plays Liga's part. The judge's last line is in self.said."""

    def __init__(self, game, seats=2, seed=0, first=(), hash_seed=0, **settings):
        manifest = manifest_of(game)
        source = GAMES / game / manifest["judge"]
        source = source / "main.cpp" if source.is_dir() else source
        command = ["/usr/bin/python3", "-S", "-B", source] if source.suffix == ".py" else [compiled(source)]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE,
                                        env={**os.environ, "PYTHONHASHSEED": str(hash_seed)}, encoding="utf-8")
        self.seats, self.lines = seats, []
        settings = {name: setting["default"] for name, setting in manifest["settings"].items()} | settings
        self.start = {"seats": seats, "seed": f"{seed:064x}", "settings": settings, "clock": manifest["clock"],
                      **dict(first)}

    def tell(self, message):
        print(json.dumps(message, ensure_ascii=False), file=self.process.stdin, flush=True)
        self.lines.append(self.process.stdout.readline())
        assert self.lines[-1], self.process.stderr.read()
        self.said = json.loads(self.lines[-1])
        return self.said

    def asked(self):
        return [question["seat"] for question in self.said.get("ask", [])]

    def answer(self, *replies, faults=()):
        """Takes a line or a list of lines for each seat that was asked and has no fault."""
        faults = dict(faults)
        seats = [seat for seat in self.asked() if seat not in faults]
        replies = {seat: [reply] if isinstance(reply, str) else reply
                   for seat, reply in zip(seats, replies, strict=True)}
        return self.tell({"replies": replies, "faults": faults, "time_left_ms": [9000, 8000, 0, 0, 0][:self.seats]})

    def play_at_random(self, chance):
        while "scores" not in self.said:
            choices = [question["choices"] for question in self.said["ask"]]
            self.answer(*(chance.choice(list(each.values()) if isinstance(each, dict) else each) for each in choices))
        return self.said

    def stop(self):
        self.process.kill()
        self.process.communicate()


class JudgeCase(unittest.TestCase):
    def judge(self, *words, **more):
        judge = Judge(*words, **more)
        self.addCleanup(judge.stop)
        judge.tell(judge.start)
        return judge


class EveryJudge(JudgeCase):
    def test_a_senseless_reply_is_a_foul(self):
        for game in ("connect4", "goofspiel", "chess", *TEMPLATES):
            for reply in SENSELESS:
                with self.subTest(game=game, reply=reply[:10]):
                    judge = self.judge(game)
                    if game == "chess":
                        judge.answer([reply, "readyok"], "readyok" + reply)
                        reply = [reply, "bestmove " + reply]
                    seats = judge.asked()
                    said = judge.answer(*[reply] * len(seats))
                    self.assertEqual(list(said["foul"]), list(map(str, seats)))
                    self.assertLess(max(map(len, said["foul"].values())), 250)
                    self.assertEqual(len(said["scores"]), 2)

    def test_the_same_input_gives_the_same_output_and_another_seed_does_not(self):
        for game in ("connect4", "goofspiel", "chess", *TEMPLATES):
            with self.subTest(game):
                judges = [self.judge(game, seed=seed, hash_seed=number, first={"person": True})
                          for number, seed in enumerate((1, 1, 2))]
                for judge in judges:
                    judge.play_at_random(random.Random(1))
                    self.assertEqual(judge.process.wait(), 0)
                self.assertEqual(judges[0].lines, judges[1].lines)
                self.assertNotEqual(judges[0].lines[0], judges[2].lines[0])

    def test_the_rules_name_only_real_settings_in_both_languages(self):
        for game in ("connect4", "goofspiel", "chess", *TEMPLATES):
            manifest = manifest_of(game)
            english, polish = (set(re.findall(r"\{\{(\w+)\}\}",
                                              (GAMES / game / manifest["rules"][language]).read_text()))
                               for language in ("en", "pl"))
            self.assertEqual(english, polish)
            self.assertLessEqual(english, set(manifest["settings"]))


class ConnectFour(JudgeCase):
    def after(self, moves):
        judge = self.judge("connect4", opening=0)
        for move in moves:
            judge.answer(move)
        return judge.said

    def test_the_judge_is_short_enough_for_a_tutorial(self):
        self.assertLess(len((GAMES / "connect4/judge.py").read_text().splitlines()), 80)

    def test_a_line_in_any_direction_wins_and_is_marked(self):
        for moves, scores, marks in (
            ("1122334", [1, 0], [[5, 0], [5, 1], [5, 2], [5, 3]]),
            ("17172737", [0, 1], [[2, 6], [3, 6], [4, 6], [5, 6]]),
            ("12233434464", [1, 0], [[2, 3], [3, 2], [4, 1], [5, 0]]),
            ("76655454424", [1, 0], [[2, 3], [3, 4], [4, 5], [5, 6]]),
            ("112244553", [1, 0], [[5, 0], [5, 1], [5, 2], [5, 3], [5, 4]]),
        ):
            said = self.after(moves)
            self.assertEqual((said["scores"], sorted(said["frame"]["marks"])), (scores, marks), moves)

    def test_a_line_does_not_wrap_round_the_edge(self):
        self.assertNotIn("scores", self.after("6677221"))

    def test_a_full_board_is_a_draw(self):
        self.assertEqual(self.after("121212343434565656212121434343656565777777")["scores"], [0.5, 0.5])

    def test_a_full_column_is_no_choice_but_a_foul(self):
        self.assertEqual(self.after("111111")["ask"], [{"seat": 0, "choices": list("234567")}])
        self.assertEqual(list(self.after("1111111")["foul"]), ["0"])

    def test_a_bot_sees_its_own_discs_as_x_and_may_pad_its_reply(self):
        self.assertEqual(self.after([" 1 "])["send"], {"1": "....... " * 5 + "o......\n"})

    def test_the_opening_has_as_many_moves_as_the_setting_says(self):
        judge = self.judge("connect4", opening=5)
        cells = "".join(judge.said["frame"]["board"])
        self.assertEqual((cells.count("x"), cells.count("o"), judge.asked()), (3, 2, [1]))


class Goofspiel(JudgeCase):
    def table(self, seats, cards=4):
        judge = self.judge("goofspiel", seats, cards=cards)
        return judge, list(map(int, judge.said["frame"]["hands"][0]["cards"]))

    def test_only_a_single_highest_bid_wins(self):
        judge, prizes = self.table(3, cards=3)
        self.assertEqual(judge.said["send"]["2"], f"3 3\n{prizes[0]} 0 0 0\n")
        self.assertEqual(judge.answer("3", "2", "1")["send"]["1"], f"{prizes[1]} 2 1 3\n")
        judge.answer("1", "3", "3")
        self.assertEqual(judge.answer("2", "1", "2")["scores"], [prizes[0], 0, 0])

    def test_a_view_hides_the_later_prizes(self):
        judge, prizes = self.table(3)
        for seat in range(3):
            hands = judge.said["views"][str(seat)]["hands"]
            self.assertEqual((hands[0]["cards"], hands[1]["seat"]), ([str(prizes[0]), "?", "?", "?"], seat))

    def test_the_others_play_on_after_a_fault_and_after_a_card_bid_twice(self):
        judge, prizes = self.table(4)
        said = judge.answer("1", "4", "2", faults={1: "timeout"})
        self.assertEqual((judge.asked(), list(said["send"])), ([0, 2, 3], ["0", "2", "3"]))
        self.assertEqual(said["send"]["0"], f"{prizes[1]} 1 0 4 2\n")
        self.assertEqual(list(judge.answer("2", "4", "1")["foul"]), ["2"])
        self.assertNotIn("foul", judge.answer("3", "4"))
        self.assertEqual(judge.answer("4", "3")["scores"], [prizes[1] + prizes[3], 0, prizes[0], prizes[2]])

    def test_it_ends_when_fewer_than_two_are_left(self):
        judge, prizes = self.table(3)
        self.assertEqual(judge.answer("1", faults={0: "crash", 1: "crash"})["scores"], [0, 0, prizes[0]])
        judge, _ = self.table(3)
        self.assertEqual(judge.answer(faults=dict.fromkeys(range(3), "crash"))["scores"], [0, 0, 0])


class Chess(JudgeCase):
    HINTS = ["option name LigaHints type check default true", "uciok", "readyok"]

    def after(self, moves="", greeting="readyok", **settings):
        judge = self.judge("chess", **{"book": False, "random_plies": 0, **settings})
        judge.answer(greeting, greeting)
        for move in moves.split():
            judge.answer(f"bestmove {move}")
        return judge

    def expect_end(self, words, scores, moves, **settings):
        said = self.after(moves, **settings).said
        self.assertEqual((said.get("scores"), said.get("foul")), (scores, None), moves)
        self.assertIn(words, said["frame"]["text"]["en"])
        self.assertEqual(said["send"], {"0": "quit\n", "1": "quit\n"})
        self.assertEqual(read_pgn(said["export"]), moves_in(said["export"]))

    def expect_more(self, moves, **settings):
        self.assertNotIn("scores", self.after(moves, **settings).said, moves)

    def test_the_move_generator_matches_the_published_perft_counts(self):
        perft = compiled(ROOT / "tests/e2e/perft.cpp", "-O2")
        for fen, depth, count in (
            ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", 5, 4865609),
            ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -", 4, 4085603),
            ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", 6, 11030083),
            ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1", 4, 422333),
            ("r2q1rk1/pP1p2pp/Q4n2/bbp1p3/Np6/1B3NBn/pPPP1PPP/R3K2R b KQ - 0 1", 4, 422333),
            ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8", 4, 2103487),
            ("r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10", 4, 3894594),
        ):
            self.assertEqual(int(subprocess.check_output([perft, str(depth), fen])), count, fen)

    def test_mate_and_stalemate(self):
        self.expect_end("2... Qh4#. Black wins by mate", [0, 1], "f2f3 e7e5 g2g4 d8h4")
        self.expect_end("stalemate", [0.5, 0.5], "f1f7", fen="7k/8/6K1/8/8/8/8/5Q2 w - -")

    def test_the_third_occurrence_of_a_position_is_a_draw(self):
        knights = "g1f3 g8f6 f3g1 f6g8 "
        self.expect_end("repetition", [0.5, 0.5], 2 * knights)
        # A right to castle, or to capture en passant, sets a position apart, but a capture that is illegal does not.
        self.expect_more("h1h2 e8e7 h2h1 e7e8 " * 2, fen="4k3/8/8/8/8/8/8/4K2R w K -")
        kings = "e2e4 " + "h8g8 h1g1 g8h8 g1h1 " * 2
        self.expect_more(kings, fen="7k/8/8/8/3p4/8/4P3/7K w - -")
        self.expect_end("repetition", [0.5, 0.5], kings, fen="7k/8/8/8/3p4/8/1B2P3/7K w - -")

    def test_fifty_moves_are_a_draw_unless_the_last_mates_captures_or_moves_a_pawn(self):
        fen = "7k/8/6K1/8/8/8/7P/Rn6 w - - 99 80"
        self.expect_end("fifty", [0.5, 0.5], "a1a2", fen=fen)
        self.expect_end("mate", [1, 0], "a1a8", fen=fen)
        self.expect_more("a1b1", fen=fen)
        self.expect_more("h2h3", fen=fen)

    def test_material_that_cannot_mate_is_a_draw(self):
        for rank in ("8", "N7", "b7", "1B1b1B2"):
            self.expect_end("material", [0.5, 0.5], "h1h2", fen=f"7k/8/8/{rank}/8/8/7r/7K w - -")
        for rank in ("P7", "NN6", "Nn6", "Bb6", "Bn6"):
            self.expect_more("h1h2", fen=f"7k/8/8/{rank}/8/8/7r/7K w - -")

    def test_a_game_that_is_too_long_is_a_draw(self):
        self.expect_end("limit", [0.5, 0.5], "e2e4 e7e5 g1f3", most_plies=3)

    def test_a_fault_has_its_pgn(self):
        said = self.after("e2e4").answer(faults={1: "timeout"})
        self.assertEqual(said["scores"], [1, 0])
        self.assertIn('[Termination "time forfeit"]\n\n1. e4 {White wins on time} 1-0\n', said["export"])
        self.assertIn('"0-1"', self.judge("chess").answer("readyok", faults={0: "crash"})["export"])
        self.assertIn("both", self.judge("chess").answer(faults={0: "crash", 1: "crash"})["export"])

    def test_what_an_engine_is_sent(self):
        judge = self.judge("chess", options="Hash = 8, Clear Hash,")
        greeting = "uci\nsetoption name Hash value 8\nsetoption name Clear Hash\nucinewgame\nisready\n"
        self.assertEqual(judge.said["send"], {"0": greeting, "1": greeting})
        go = "go wtime 9000 btime 8000 winc 100 binc 100"
        self.assertEqual(self.after().said["send"], {"0": f"position startpos\n{go}\n"})
        said = self.after("e2e4", nodes=5, depth=2).said
        self.assertEqual(said["send"], {"1": f"position startpos moves e2e4\n{go} nodes 5 depth 2\n"})
        self.assertEqual(said["ask"], [{"seat": 1, "until": "bestmove"}])

    def test_the_example_in_the_rules_is_what_a_bot_with_hints_reads(self):
        *lines, _ = self.after("e2e4 f7f5 d1h5", self.HINTS).said["send"]["1"].splitlines()
        for language in ("en", "pl"):
            self.assertIn("\n".join(lines) + "\ngo ", (GAMES / f"chess/rules.{language}.md").read_text())

    def test_a_best_move_may_be_printed_oddly_but_must_be_legal(self):
        fen = "7k/P7/8/8/8/8/8/K7 w - -"
        for line in ("bestmove a7a8q ponder h8h7", "bestmove\t a7a8Q \r"):
            self.assertEqual(self.after(fen=fen).answer(["info depth 1", "", line])["frame"]["text"], "1. a8=Q+")
        for line in ("bestmove", "bestmovea7a8q", "bestmove a7a8", "bestmove a7a8k", "bestmove a1a2q", "bestmove 0000",
                     "bestmove (none)", "bestmove h8h7"):
            said = self.after(fen=fen).answer(line)
            self.assertEqual((list(said["foul"]), said["scores"]), (["0"], [0, 1]), line)

    def test_a_person_chooses_among_moves_in_san(self):
        fen = "8/1k6/8/2pP4/Q2Q4/8/Q7/1N2KN1R w K c6 0 9"
        choices = self.after(fen=fen, first={"person": True}).said["ask"][0]["choices"]
        for san, move in {"dxc6+": "d5c6", "Nbd2": "b1d2", "Q2a3": "a2a3", "Qa4c4": "a4c4"}.items():
            self.assertEqual(choices.get(san), f"bestmove {move}", choices)

    def test_another_program_writes_the_same_san_for_random_games(self):
        for seed in range(8):
            pgn = self.judge("chess", seed=seed, first={"person": True}).play_at_random(random.Random(seed))["export"]
            self.assertEqual(read_pgn(pgn), moves_in(pgn))
            self.assertLess(max(map(len, pgn.splitlines())), 80)

    def test_every_line_of_the_book_can_be_played(self):
        unseen = set(re.findall(r'\{"(.*?)", "', (GAMES / "chess/judge/book.hpp").read_text()))
        self.assertGreater(len(unseen), 50)
        for seed in range(1000):
            judge = Judge("chess", seed=seed, random_plies=0)
            unseen.discard(judge.tell(judge.start)["frame"]["text"])
            judge.stop()
            if not unseen:
                return
        self.fail(unseen)

    def test_a_position_that_cannot_be_played_is_refused_with_a_reason(self):
        for fen in ("x", "8/8/8/8/8/8/8/8 w - -", "k7/8/8/8/8/8/8/K8 w - -", "k6/9/8/8/8/8/8/K7 w - -",
                    "k6P/8/8/8/8/8/8/K7 w - -", "k7/8/8/8/8/8/8/K7 w K -", "k7/8/8/8/8/8/8/K7 w - e6",
                    "kK6/8/8/8/8/8/8/8 w - -", "k7/8/8/8/8/8/8/K7 w - - 0 99999999999"):
            with self.subTest(fen), self.assertRaisesRegex(AssertionError, "the FEN is not valid"):
                self.judge("chess", fen=fen)


class Matches(Case):
    def matches(self, game, *bots, **settings):
        """Plays and verifies a fixture, and gives the matches of its log."""
        self.liga("match", *bots, "--game", game, "--repeat=1", "--seed=test", "--log=log.jsonl", *sets(**settings))
        self.liga("verify", "log.jsonl", "--game", game)
        return read_log(Path("log.jsonl").read_text())

    def expect_all_to_play(self, game, folder, **settings):
        manifest = manifest_of(game)
        for starter in manifest["starters"]:
            self.liga("check", folder / starter, "--game", folder)
        for name in manifest["house"]:
            for match in self.matches(folder, folder / manifest["starters"][0], f"house:{name}", **settings):
                self.assertEqual(match["faults"], [None, None], name)

    def test_the_starters_are_admitted_and_play_every_house_bot(self):
        for game, settings in (("connect4", {}), ("goofspiel", {}), ("chess", {"most_plies": 100})):
            with self.subTest(game):
                self.expect_all_to_play(game, GAMES / game, **settings)

    def test_a_copy_of_each_template_works_at_once(self):
        for template in TEMPLATES:
            with self.subTest(template):
                folder = Path(shutil.copytree(GAMES / template, self.folder / template))
                for file in filter(Path.is_file, folder.rglob("*")):
                    file.write_text(file.read_text().replace("{{name}}", "ends"))
                self.expect_all_to_play(template, folder)

    def test_goofspiel_for_five_goes_on_after_an_exit_and_a_foul(self):
        quitter = self.write("quitter.py", "input(); input(); print(1, flush=True); input(); raise SystemExit(3)")
        repeater = self.write("repeater.py", "input()\nwhile True: input(); print(13, flush=True)")
        bots = (quitter, repeater, "house:random", "house:climber", "house:reader")
        matches = self.matches(GAMES / "goofspiel", *bots, seats=5)
        self.assertEqual(len(matches), 5)
        for match in matches:
            self.assertEqual([fault and fault["kind"] for fault in match["faults"]],
                             ["exit", "illegal_move", None, None, None])
            self.assertEqual([len(line.get("ask", ())) for line in match["lines"]], [5, 5, *[3] * 11, 0])

    def test_debians_engines_play_unchanged(self):
        # Debian 13's Stockfish is over the limit for an upload, so it can play only as a command.
        engines = [f"cmd:{path}" if path.stat().st_size > 64 * 2**20 else path
                   for path in (DEBIAN / "stockfish", DEBIAN / "ethereal-chess")]
        self.liga("match", *engines, "--game", GAMES / "chess", "--repeat=1", "--log=log.jsonl", "--export=games.pgn",
                  *sets(depth=3, time_ms=60000, first_ms=60000))
        self.assertEqual([match["faults"] for match in read_log(Path("log.jsonl").read_text())], [[None, None]] * 2)
        pgn = Path("games.pgn").read_text()
        self.assertEqual(re.findall(r'\[White "(.*)"', pgn), ["stockfish", "ethereal-chess"])
        self.assertEqual(read_pgn(pgn), moves_in(pgn))

    def test_a_loss_on_time_is_exported(self):
        sleeper = self.write("sleeper.py", "import time\nprint('uciok\\nreadyok', flush=True)\ntime.sleep(60)")
        self.liga("match", sleeper, "house:random", "--game", GAMES / "chess", "--repeat=1", "--export=games.pgn",
                  *sets(time_ms=300))
        endings = re.findall(r"\{(.*?)\}", Path("games.pgn").read_text())
        self.assertEqual(endings, ["Black wins on time", "White wins on time"])
