"""A worker fetches a game with a judge as it fetches bots."""
import test_botzone
import test_cluster
from tiny_games import DIES_OF_13, JudgedCase


class Workers(JudgedCase, test_cluster.Cluster):
    def test_a_worker_plays_each_version_and_passes_on_a_failure_of_the_judge(self):
        self.open_league(self.highest(seats=3), (1, 2.5, 13), "ladder_repeat=0")
        self.start_nats()
        self.begin()
        self.worker("far")
        self.liga("round", "start", "--league=club", "--repeat=2")
        self.assertEqual(self.table(), {"says13": 24, "says2.5": 12, "says1": 0})
        self.assertEqual({match["worker"] for match in self.json("matches", "--league=club")}, {"far"})
        self.assertEqual(self.logged("far", "fetched"), 5, "three bots, the game's folder and its judge")

        self.liga("game", "add", self.highest(DIES_OF_13, seats=3))
        self.liga("round", "start", "--league=club", "--repeat=5", status=1)
        failure = self.json("game", "failure", "--league=club")
        self.assertEqual(failure["stderr"], "unlucky number\n")
        self.assertIn('["13"]', failure["input"])

        self.liga("game", "add", self.highest("score=-$score", seats=3))
        self.liga("round", "start", "--league=club")
        self.assertEqual(self.table("--round=3"), {"says1": 12, "says2.5": 6, "says13": 0})
        self.liga("verify")


class OtherSites(test_botzone.BotzoneCase, test_cluster.Cluster):
    def test_a_worker_starts_each_bot_in_its_mode(self):
        self.liga("league", "create", "club", "--game", self.cells(), "--set=ladder_repeat=0")
        for name, text in (("one", test_botzone.answering(1)), ("two", "echo 2 2")):
            self.liga("submit", name, self.script(name, text), "--league=club")
        self.start_nats()
        self.begin()
        self.worker("far")
        self.liga("round", "start", "--league=club")
        self.assertEqual([(match["worker"], match["score"]) for match in self.json("matches", "--league=club")],
                         [("far", [3, 6])] * 2)
