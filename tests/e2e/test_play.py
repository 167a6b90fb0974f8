"""A person at the table, with no browser."""
import json
import re

from browsing import Reader
from daemon import DaemonCase
from support import ROOT

CARD = r'value="([2-9TJQKA][cdhs])"'


class Play(DaemonCase):
    def configure(self, **keys):
        self.write("liga-data/liga.jsonc", json.dumps(keys))

    def sit(self, reader=None, game="septica", sitting="solo", opponent="house:classic"):
        reader = reader or Reader(self.port)
        reader.post("/play", game=game, sitting=sitting, name="Ala <b>", opponent=opponent, pace=0)
        return reader

    def await_turn(self, reader):
        self.wait_for(lambda: 'data-waiting=""' in reader.request("/play/table"), "the bots")
        return re.search(r'data-turn="(\d+)"', reader.page)[1]

    def move(self, reader, turn, move):
        reader.post("/play/table", action="move", turn=turn, move=move)
        return reader.status

    def test_only_a_legal_move_in_its_turn_is_taken(self):
        self.serve()
        person = self.sit()
        turn = self.await_turn(person)
        hand = re.findall(CARD, person.page)
        self.assertEqual(len(hand), 4, "the person leads")
        self.assertEqual(len(re.findall(r'class="pcard(?! back)', person.page)), 4, "and sees no other card")
        self.assertNotIn("Ala <b>", person.page)

        for wrong in ("2c", "stop", "", hand[0] + " " + hand[1]):
            self.assertGreaterEqual(self.move(person, turn, wrong), 400, wrong)
        self.assertGreaterEqual(self.move(person, int(turn) - 1, hand[0]), 400)
        self.move(Reader(self.port), turn, hand[0])
        self.assertEqual((self.await_turn(person), re.findall(CARD, person.page)), (turn, hand), "it resumes")

        self.assertEqual(self.move(person, turn, hand[0]), 200)
        self.await_turn(person)
        self.assertNotIn(hand[0], re.findall(CARD, person.page))

    def test_a_game_holds_no_slot_and_counts_nowhere(self):
        self.serve("--jobs=1")
        person = self.sit()
        self.await_turn(person)
        self.liga("league", "set", "ladder_repeat=0", "deals=5")
        self.enter(2)
        self.liga("round", "start", "--repeat=1")
        while (turn := self.await_turn(person)) and 'value="again"' not in person.page:
            self.move(person, turn, re.findall(r'name="move" value="(\w+)">', person.page)[0])
        self.assertEqual([match["bots"] for match in self.json("matches")], [["bot0", "bot1"]] * 2)

    def test_games_are_limited_in_number_and_idle_time(self):
        self.configure(play_games=1, play_idle_seconds=5)
        self.serve()
        first = self.sit()
        self.await_turn(first)
        self.assertEqual(self.sit().status, 429)
        self.assertEqual(self.sit(first).status, 200, "a person's next game takes the place of the last")
        self.wait_for(lambda: 'value="again"' in first.request("/play/table"), "the game to be given up")
        self.assertEqual(self.sit().status, 200)

    def test_only_a_contestant_meets_a_submission(self):
        self.liga("league", "create", "sevens", "--game=septica")
        self.liga("submit", "ola", ROOT / "bots/septica/starter.py", "--league=sevens")
        self.serve()
        self.assertEqual(self.sit(opponent="sevens/ola").status, 403)
        contestant = self.sit(Reader(self.port).sign_up("ala"), sitting="teams", opponent="sevens/ola")
        self.await_turn(contestant)
        self.assertRegex(contestant.text(), "ola.*classic.*ola")

    def test_the_organiser_says_who_may_play(self):
        for who, stranger, member in (("accounts", "/sign-in", 200), ("nobody", "/play", 403)):
            self.configure(play=who)
            self.serve()
            self.assertNotEqual(self.sit().path, "/play/table", stranger)
            self.assertEqual(self.sit(Reader(self.port).sign_up(who)).status, member)
            self.daemon.terminate()
            self.daemon.wait()
