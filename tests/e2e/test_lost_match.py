"""What the page of a match tells a bot's owner: its costliest deals, each deal's lines, and the line of a crash."""
import contextlib
import html
import re
import shutil
import sqlite3

from browsing import Reader
from daemon import DaemonCase
from support import LEVEL, ROOT, bot_source, read_log, sets

CLIENT = (ROOT / "tests/bots/client.c").read_text()
ANSWER = 'printf("%ld %ld\\n", bid, more); fflush(stdout)'
# It names the deal before its answer and after it. The pause makes the referee sleep, and so wake up in between.
TALKER = f"""fprintf(stderr, "before %ld\\n", n); if (n % 7 == 0) burn(300);
    {ANSWER}; burn(n % 3 * 60); fprintf(stderr, "after %ld\\n", n); continue"""


def plain(markup):
    return html.unescape(re.sub(r"<[^>]*>", "", markup))


def found(kind, markup):
    """The text of each element of a class."""
    return [plain(text) for _, text in re.findall(rf'<(\w+) class="(?:\w+ )?{kind}"[^>]*>(.*?)</\1>', markup, re.S)]


def losses_on(page):
    """For each list of costliest deals, its (deal, amount) pairs."""
    lists = re.findall(r'class="choices losses">(.*?)</p>', page)
    return [[tuple(map(int, pair)) for pair in re.findall(r'deal=(\d+)#replay"><b>−(\d+)', each)] for each in lists]


def worst(costs):
    return sorted([(deal, cost) for deal, cost in enumerate(costs, 1) if cost > 0], key=lambda pair: -pair[1])[:5]


class LostMatch(DaemonCase):
    def meet(self, game, own, *others, ladder=False, **settings):
        """Plays ala's bot against the others, and signs her in. Gives the first match's log."""
        # Admission's trial is as long as a match, so a bot that fails late is admitted while matches are short.
        rules = sets(ladder_repeat=0, repeat=1, **{**settings, "deals": 1})
        self.liga("league", "create", "cup", "--game", game, *rules)
        self.serve()
        self.ala = Reader(self.port).sign_up("ala")
        for name, bot in zip(("ala", "ola", "ula", "ela"), (own, *others)):
            self.liga("submit", name, bot, "--league=cup")
        self.liga("league", "set", "--league=cup", f"deals={settings['deals']}", f"ladder_repeat={int(ladder)}")
        if not ladder:
            self.liga("round", "start", "--league=cup", "--seed=a")
        self.wait_until_idle()
        self.id = self.json("matches", "--league=cup", *["--ladder"] * ladder)[0]["id"]
        self.path = f"/matches/{self.id}"
        (log,) = read_log(self.liga("log", self.id, "--json"))
        self.place = log["bots"].index("ala")
        return log

    def stages(self, last, reader=None):
        """The markup of each deal, by its number."""
        blocks = [(reader or self.ala).request(f"{self.path}?block=1&deal={n}") for n in range(1, last + 1, 20)]
        return dict(enumerate("".join(blocks).split('<div class="stage')[1:], 1))

    def test_each_deal_has_its_own_lines(self):
        bot = self.source("ala", TALKER, end='fputs("the <end>", stderr)')
        log = self.meet("blef", bot, "house:counter", deals=200, **LEVEL)
        stages = self.stages(200)
        sent = "\n".join(text for stage in stages.values() for text in found("sent", stage))
        self.assertEqual(sent + "\n", self.ala.request(f"{self.path}/input"))
        for line in log["lines"]:
            n = line["n"]
            self.assertEqual(found("answer", stages[n]), ["{} {}".format(*line["replies"][self.place])])
            self.assertEqual(found("passage", stages[n]), [f"before {n}\nafter {n}"] + ["the <end>"] * (n == 200))

        costs = [line["amount"] * (line["winner"] == 1 - self.place) for line in log["lines"]]
        self.assertEqual(losses_on(self.ala.request(self.path)), [worst(costs)])
        biggest = max(log["lines"], key=lambda line: line["amount"])
        self.assertIn(f"{biggest['amount']} {log['bots'][biggest['winner']]} in deal {biggest['n']} ", self.ala.text())
        self.organiser()
        self.assertEqual(len(losses_on(Reader(self.port).sign_in("boss").request(self.path))), 2)
        for stranger in (Reader(self.port), Reader(self.port).sign_up("eve")):
            self.assertNotRegex(stranger.request(self.path) + self.stages(1, stranger)[1], "transcript|before 1|losses")

    def test_a_bot_that_is_silent_for_long_is_heard_in_the_right_deal(self):
        bot = self.source("ala", 'if (n == 150 || n == 151 || n == 190) fprintf(stderr, "deal %ld\\n", n)')
        self.meet("blef", bot, self.plain(), deals=200, **LEVEL)
        written = {n: found("passage", stage) for n, stage in self.stages(200).items() if "passage" in stage}
        self.assertEqual(written, {n: [f"deal {n}"] for n in (150, 151, 190)})

    def test_a_silent_bot_costs_no_system_call_in_a_deal(self):
        if not shutil.which("strace"):
            self.skipTest("strace is not installed")
        tracing = ["strace", "-f", "-y", "-o", "calls", "-e", "trace=read,ioctl,fcntl,openat"]
        counts = []
        for deals in (10, 2010):
            rules = sets(deals=deals, time_ms=10000, **LEVEL)
            self.liga("match", self.plain(), self.plain(), "--sandbox=off", *rules, under=tracing)
            # Only standard error is read in pieces of this size.
            counts.append(len(re.findall(r"pipe:.*, 65536\)|FIONREAD|F_SETOWN", (self.folder / "calls").read_text())))
        self.assertGreater(counts[0], 0)
        self.assertLess(counts[1], counts[0] + 20)

    def test_what_is_cut_says_so(self):
        bot = self.source("ala", 'fprintf(stderr, "start %ld %09000d end %ld\\n", n, 0, n)')
        self.meet("blef", bot, self.plain(), deals=100, **LEVEL)
        (text,) = found("passage", self.ala.request(f"{self.path}?deal=50"))
        start, cut, end = re.fullmatch(r"(start 50 0+?)([1-9]\d*) bytes are cut here(0+ end 50)", text).groups()
        self.assertEqual(len(start) + int(cut) + len(end), len("start 50  end 50") + 9000)
        self.assertIn("What came before it is cut", self.ala.text())
        self.assertIn("says how much is cut", self.ala.text())
        self.assertNotIn("All of standard error", self.ala.text())

    def test_an_old_match_says_that_it_is_not_split(self):
        self.meet("blef", self.source("ala", TALKER), self.plain(), deals=5, **LEVEL)
        with contextlib.closing(sqlite3.connect("liga-data/liga.db", timeout=30)) as database, database:
            database.execute("update standard_errors set by_deal = null")
        stage = self.stages(5)[3]
        self.assertIn("not split by deal", stage)
        self.assertNotIn("wrote nothing", stage)
        self.assertEqual(len(found("sent", stage)), 1)
        self.assertIn("before 3", self.ala.request(self.path))

    def test_a_crash_shows_its_line_and_its_cards(self):
        crash = 'if (n == 120) { fputs("about to", stderr); *(volatile int*)0 = 1; }'
        line = bot_source(crash).splitlines().index(f"    {crash};") + 1
        self.meet("blef", self.source("ala", crash), self.binary("ola"), ladder=True, deals=200, **LEVEL)
        self.assertIn("data-live", self.ala.request(self.path), "the page waits for the line")
        (told,) = self.wait_for(lambda: found("crash", self.ala.request(self.path)), "the line")
        self.assertIn(f"ala.c:{line}:", told)
        self.assertIn(told.splitlines()[0], self.liga("log", self.id))
        self.assertEqual(found("passage", self.ala.page), ["about to"])
        self.assertIn("?deal=120#replay", self.ala.page)

        stage = self.stages(120)[120]
        self.assertEqual(re.findall(r'alt="(\d)"', stage), found("sent", stage)[0].split()[:3], "only its own cards")
        self.organiser()
        self.assertEqual(len(re.findall(r'alt="\d"', self.stages(120, Reader(self.port).sign_in("boss"))[120])), 12)
        self.liga("account", "add", "ola", "--password", "correct horse")
        self.assertNotRegex(Reader(self.port).sign_in("ola").request(self.path), r"ala\.c|about to")

        self.liga("account", "delete", "ala")
        self.assertNotRegex(Reader(self.port).sign_in("boss").request(self.path), r"ala\.c|about to")

    def test_holdem_is_split_by_hand_at_a_table_of_three(self):
        code = 'static int hand; hand += got[0] == 115 && got[1] == 101; fprintf(stderr, "%d ", hand)'
        bot = self.source("ala", code, frame=CLIENT)
        log = self.meet("holdem", bot, "house:caller", "house:rock", ladder=True, deals=20, seats=3)
        stages = self.stages(20)
        lines = log["lines"][: log["survived"][self.place]]
        for line in lines:
            stage = stages[line["n"]]
            sent = "\n".join(found("sent", stage))
            self.assertRegex(sent, r"(?s)^seat/ .*/pot-win $")
            self.assertEqual(sent.count("seat/"), 1)
            self.assertEqual(found("answer", stage), [move[1] for move in line["moves"] if move[0] == self.place])
            self.assertEqual(set(found("passage", stage)[0].split()), {str(line["n"])})
        costs = [line["bets"][self.place] - line["won"][self.place] for line in lines]
        self.assertEqual(losses_on(self.ala.request(self.path)), [worst(costs)])

    def test_septica_ranks_lost_deals_by_card_points(self):
        log = self.meet("septica", "house:random", "house:classic", deals=12)
        costs = [max(line["points"]) - line["points"][self.place] for line in log["lines"]]
        self.assertEqual(losses_on(self.ala.request(self.path)), [worst(costs)])
        self.assertEqual(re.findall(r"<h4>Seat (\d)", self.ala.page), [str(self.place), str(self.place + 2)])

    def test_bridge_shows_each_seat_and_the_hands_of_a_faulted_deal(self):
        other = ROOT / "bots/bridge/starter.py"
        prelude = """import builtins, sys
answers = 0
def print(*words, **more):
    global answers
    answers += 1
    builtins.print("answer", answers, file=sys.stderr)
    builtins.print(*words, **more) if answers < 13 * 9 + 3 else 1 / 0
"""
        log = self.meet("bridge", self.write("ala.py", prelude + other.read_text()), other, ladder=True, deals=12)
        scores = [0] + [line["score"][self.place] for line in log["lines"][:-1]]
        costs = [before - after for before, after in zip(scores, scores[1:])]
        self.assertEqual(losses_on(self.ala.request(self.path)), [worst(costs)])
        self.assertRegex("".join(found("passage", self.ala.page.split('id="replay"')[0])), r"line \d+(?s:.*)ZeroDiv")
        stages = self.stages(10)
        second = "\n".join(f"answer {n}" for n in range(14, 27))
        self.assertEqual(found("passage", stages[2])[:2], [second, second])
        table = stages[10].split('class="transcripts"')[0]
        self.assertEqual(table.count('class="pcard'), 52)
        self.assertGreaterEqual(table.count("pcard back"), 20, "the other pair's hands stay hidden")
