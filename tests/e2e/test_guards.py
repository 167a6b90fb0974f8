"""What the site refuses or keeps back: unknown names, guessed passwords, and the leagues that are closed."""
import http.client
import json
import re
from concurrent.futures import ThreadPoolExecutor

from browsing import Reader
from daemon import PASSWORD, DaemonCase


class UnknownNames(DaemonCase):
    def test_every_route_refuses_an_unknown_parameter_and_an_unknown_field(self):
        self.serve()
        boss = self.organiser()
        components = self.description["components"]
        for pattern, operations in self.description["paths"].items():
            path = re.sub(r"{\w+}", "1", pattern.replace("{league}", "blef"))
            for method, operation in operations.items():

                def refusal(query="", body=None):
                    return self.call(method.upper(), path + query, body, boss, 400, prefix="")["error"]

                self.assertIn("no query parameter 'zzzzzzzzzz'", refusal("?zzzzzzzzzz=1"))
                for reference in operation["parameters"]:
                    known = components["parameters"][reference["$ref"].rsplit("/", 1)[1]]
                    if known["in"] == "query":
                        name = known["name"]
                        self.assertIn(f"'{name}x'; did you mean '{name}'?", refusal(f"?{name}x=1"))

                takes = operation.get("requestBody", {}).get("content", {"application/json": {}})
                if "application/json" not in takes:
                    continue
                if pattern.endswith("/settings"):
                    self.assertRegex(refusal(body={"zzzzzzzzzz": 1}), "setting.* 'zzzzzzzzzz'")
                    continue
                self.assertIn("no field 'zzzzzzzzzz'", refusal(body={"zzzzzzzzzz": None}))
                if reference := takes["application/json"].get("schema"):
                    schema = components["schemas"][reference["$ref"].rsplit("/", 1)[1]]
                    self.assertIs(schema["additionalProperties"], False)
                    for name in schema["properties"]:
                        self.assertIn(f"'{name}x'; did you mean '{name}'?", refusal(body={f"{name}x": 1}))
        self.assertEqual(self.call("GET", "/leagues/blef/rounds?")["rounds"], [])

    def test_practice_with_a_repeat_is_refused_and_queues_nothing(self):
        self.liga("pause")
        self.serve()
        ala = self.sign_up("ala")
        self.verdict(ala, self.send(ala, self.plain()))
        waiting = self.call("GET", "/queue")["fixtures_waiting"]
        error = self.call("POST", "/leagues/blef/practice", {"opponent": "ala", "repeat": 20}, ala, 400)["error"]
        self.assertEqual(error, "there is no field 'repeat'; choose from 'opponent', 'submission'")
        self.assertEqual(self.call("GET", "/queue")["fixtures_waiting"], waiting)


class Guessing(DaemonCase):
    def status_for(self, password, status=None, **headers):
        return self.call("POST", "/tokens", {"name": "ala", "password": password}, status=status, headers=headers)

    def flood(self):
        """Keeps wrong passwords waiting, and returns once the site refuses to take more."""
        body = json.dumps({"name": "ala", "password": "a wrong guess"})
        clients = [self.connect() for _ in range(40)]
        for client in clients:
            client.sendall(f"POST /api/v1/tokens HTTP/1.1\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode())
        refusals = 'route="POST /api/v1/tokens",status="429"'
        self.wait_for(lambda: refusals in self.call("GET", "/metrics", prefix=""), "a guess to be refused")

    def test_the_right_password_works_after_ten_wrong_ones(self):
        self.serve()
        self.sign_up("ala")
        with ThreadPoolExecutor(11) as pool:
            self.assertEqual(list(pool.map(self.status_for, ["a wrong guess"] * 11)), [401] * 11)
        self.status_for(PASSWORD, 201)

    def test_a_flood_stops_neither_a_known_browser_nor_another_address_nor_a_reset(self):
        self.serve()
        browser = Reader(self.port).sign_up("ala")
        browser.post("/account", action="sign_out")
        self.assertEqual(browser.cookies.pop("liga_session"), "")
        self.flood()
        browser.sign_in("ala")
        self.status_for(PASSWORD, 201, **{"X-Forwarded-For": "127.0.0.1, 192.0.2.7"})
        self.liga("account", "reset", "ala", "--password", "from the organiser")
        self.status_for("from the organiser", 201)


class Closed(DaemonCase):
    def listen(self, **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        self.addCleanup(connection.close)
        connection.request("GET", "/api/v1/events", headers=headers)
        return connection.getresponse()

    def hear(self, stream, last):
        """What comes up to the first line that has `last` in it."""
        heard = ""
        while last not in heard:
            line = stream.readline().decode()
            self.assertTrue(line, f"the stream ended after {heard}")
            heard += line
        return heard

    def test_nothing_of_a_closed_league_reaches_a_visitor(self):
        self.liga("league", "set", "visitors=closed", "deals=5")
        self.serve()
        ala, reader, visitor = self.sign_up("ala"), Reader(self.port).sign_up("ola"), Reader(self.port)

        def seen_by_visitor():
            api = ("queue", "leagues", "leagues/blef", "leagues/none", "matches/1", "matches/1/log", "matches/999")
            paths = ["/", "/queue", "/healthz", "/matches/1", *(f"/api/v1/{path}" for path in api)]
            # Each form has a fresh random key, by which a second sending of it is known.
            return {path: (re.sub(r'(name="once" value=)"\w+"', r"\1", visitor.request(path)), visitor.status)
                    for path in paths}

        before = seen_by_visitor()
        self.assertEqual(before["/api/v1/leagues/blef"], before["/api/v1/leagues/none"])
        outside = self.listen()
        inside = [
            self.listen(Authorization=f"Bearer {ala}"),
            self.listen(Cookie=f"liga_session={reader.cookies['liga_session']}"),
        ]
        self.verdict(ala, self.send(ala, self.plain()))
        self.enter(1)
        self.call("POST", "/leagues/blef/rounds", {"repeat": 10**6}, self.organiser(), 202)
        self.wait_for(lambda: self.call("GET", "/leagues/blef/matches?round=1", token=ala)["matches"], "a match")
        self.assertGreater(self.call("GET", "/queue", token=ala)["fixtures_waiting"], 0)
        self.assertEqual(seen_by_visitor(), before)
        for stream in inside:
            self.hear(stream, '"kind":"round"')
            self.hear(stream, "event: change")

        self.liga("pause")
        heard = self.hear(outside, '"paused":true').replace(":\n\n", "")
        queue = 'event: queue\ndata: {"paused":true,"submissions_waiting":0,"fixtures_waiting":0}\n'
        self.assertEqual(heard, "retry: 2000\nevent: hello\ndata: {}\n\n" + queue)

        self.call("DELETE", "/tokens/current", token=ala)
        self.liga("round", "cancel", 1)
        self.hear(inside[1], "cancelled")
        self.assertNotIn(b"cancelled", inside[0].read())

    def test_a_visitor_still_follows_an_open_league_beside_a_closed_one(self):
        self.liga("league", "set", "visitors=closed")
        self.liga("league", "create", "open", "--game", "blef", "--set", "deals=5")
        self.liga("pause")
        self.serve()
        stream = self.listen()
        for league, repeat in (("blef", 70), ("open", 3)):
            self.liga("league", "set", "--league", league, "ladder_repeat=0")
            for name in ("a", "b"):
                self.liga("submit", name, self.plain(), "--league", league)
            self.liga("round", "start", "--league", league, "--repeat", repeat, "--no-wait")
        self.assertNotIn("blef", self.hear(stream, '"fixtures_waiting":3') + self.hear(stream, "event: change"))
        self.assertEqual(self.call("GET", "/queue")["fixtures_waiting"], 3)
        self.assertEqual(self.call("GET", "/queue", token=self.sign_up("ala"))["fixtures_waiting"], 73)

    def test_metrics_are_for_this_machine_or_an_organiser(self):
        self.write("site.jsonc", json.dumps({"public_url": "https://school.example.org/liga", "sign_up": "open"}))
        self.serve("--config", "site.jsonc")
        boss, ala = self.organiser(), self.sign_up("ala")
        self.assertIn("liga_queue_fixtures", self.call("GET", "/metrics", prefix=""))
        for proxied in ({"X-Forwarded-For": "127.0.0.1"}, {"Host": "school.example.org"}):
            for token, status in ((None, 401), (ala, 403), (boss, 200)):
                self.call("GET", "/metrics", token=token, status=status, headers=proxied, prefix="")
