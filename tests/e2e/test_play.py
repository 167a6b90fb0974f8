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
        self.wait_for(lambda: re.search('data-state="(asking|over)"', reader.request("/play/table")), "the bots")
        self.game_id = re.search(r'data-game="(\w+)"', reader.page)[1]
        return re.search(r'data-turn="(\d+)"', reader.page)[1]

    def move(self, reader, turn, move):
        reader.post("/play/table", action="move", game_id=self.game_id, turn=turn, move=move)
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
        self.assertIn("no move was made for too long", first.text())
        self.assertEqual(self.sit().status, 200)

    def test_an_older_tab_never_reaches_a_newer_game(self):
        self.serve()
        person = self.sit(game="blef", sitting="duel", opponent="house:timid")
        turn, older, address = self.await_turn(person), self.game_id, person.path
        self.sit(person, game="blef", sitting="duel", opponent="house:timid")
        self.assertEqual(self.await_turn(person), turn, "both games wait at the same turn")
        newer = self.game_id

        person.post(address, action="move", game_id=older, turn=turn, first=5, second=0)
        self.assertEqual(person.status, 409)
        self.assertIn("you have started another", person.text())
        person.post(address, action="again", game_id=older)
        self.assertIn(f"/play/table?game=blef&id={newer}", person.links())
        self.assertEqual((self.await_turn(person), self.game_id), (turn, newer))

    def test_a_game_survives_signing_in_and_stays_with_the_account(self):
        self.serve()
        self.sign_up("ola")
        for enter in (lambda reader: reader.sign_up("ala"), lambda reader: reader.sign_in("ola")):
            person = self.sit()
            turn, address, hand = self.await_turn(person), person.path, re.findall(CARD, person.page)
            self.assertEqual(re.findall(CARD, enter(person).request(address)), hand)
            self.assertEqual(self.move(person, turn, hand[0]), 200)

            person.post("/account", action="sign_out")
            self.assertNotIn("Back to your game", person.request("/play"))
            self.assertNotIn("pcard", person.request(address))
            self.assertIn("someone else's", person.text())
            self.assertNotIn("pcard", person.sign_up(f"next{self.game_id}").request(address))
        self.assertIn("pcard", person.sign_in("ola").request(address))

    def test_the_next_pupil_does_not_get_a_game_that_was_never_reopened(self):
        self.serve()
        person = self.sit()
        self.await_turn(person)
        person.sign_up("ala").post("/account", action="sign_out")
        person.request("/play/table")
        self.assertEqual(person.path, "/play")

    def test_a_game_that_a_restart_ended_says_so(self):
        self.serve()
        person = self.sit()
        turn, address = self.await_turn(person), person.path
        self.daemon.terminate()
        self.daemon.wait()
        self.serve()
        person.connect = Reader(self.port).connect
        person.request(address)
        self.assertIn("was restarted", person.text())
        self.assertIn("/play?game=septica", person.links())
        person.post(address, action="move", game_id=self.game_id, turn=turn, move="7h")
        self.assertIn("was restarted", person.text())

    def test_seats_and_scores_are_labelled(self):
        self.serve()
        for game, sitting, opponent, seats, scores in (
            (
                "septica", "teams", "classic",
                "Ala <b> South you classic 1 East opponent classic 2 North your partner classic 3 West opponent",
                r"Deals won Ala <b> and partner: \d Opponents \(classic\): \d",
            ),
            (
                "bridge", "cards", "starter",
                "Ala <b> North you starter 1 East opponent sim-monte 1 South your partner starter 2 West opponent",
                r"Score Ala <b> and partner: -?\d+ Opponents \(starter\): -?\d+",
            ),
        ):
            person = self.sit(game=game, sitting=sitting, opponent=f"house:{opponent}")
            while (turn := self.await_turn(person)) and 'value="again"' not in person.page:
                self.assertIn(seats, person.text())
                self.move(person, turn, re.findall(r'name="move" value="(\w+)">', person.page)[0])
            self.assertRegex(person.text(), scores)

    def test_each_game_links_to_its_rules_with_no_league_of_it(self):
        self.serve()
        for game in ("blef", "holdem", "septica", "bridge"):
            visitor = Reader(self.port)
            visitor.request(f"/play?game={game}")
            self.assertIn(f"/play/rules?game={game}", visitor.links())
            self.assertIn('id="protocol"', visitor.request(f"/play/rules?game={game}"))
        explained = []
        for sitting in ("solo", "teams"):
            person = self.sit(sitting=sitting)
            table = person.path
            person.request(next(link for link in person.links() if link.startswith("/play/rules")))
            self.assertIn(table, person.links())
            explained.append(person.text())
        self.assertNotEqual(*explained, "the rules are those of the mode in play")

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
            self.assertEqual(self.sit().path.split("?")[0], stranger)
            self.assertEqual(self.sit(Reader(self.port).sign_up(who)).status, member)
            self.daemon.terminate()
            self.daemon.wait()
