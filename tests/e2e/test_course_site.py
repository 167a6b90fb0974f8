"""A course through the API and the site: every route against every role, and a whole term."""
import io
import re
import urllib.request
import zipfile
from pathlib import Path

from browsing import Reader
from daemon import PASSWORD, DaemonCase
from support import STARTERS

LEAGUE = "/leagues/blef"
ROLES = ("visitor", "contestant", "assistant", "organiser")
# What is not listed here is the organiser's alone. This is written apart from the product's table, to check it.
FOR_ASSISTANTS = re.compile(
    r"GET (/api/v1)?/leagues/{league}/(class|marks|similar|sources|submissions|teams)(\.csv|\.zip|/{id}/{other})?$"
    r"|(GET|POST) /accounts/{id}$|GET /slips/|POST /api/v1/people/{name}/password"
)


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


class CourseCase(DaemonCase):
    def account(self, name, *flags):
        self.liga("account", "add", name, "--password", PASSWORD, *flags)
        return self.call("POST", "/tokens", {"name": name, "password": PASSWORD}, status=201)["token"]

    def bold(self, level):
        """A bot that beats those of a lower level in every deal."""
        return Path(self.binary(f"bold{level}", f"bid += {level}; more = 0"))

    def archive(self, path, token):
        request = urllib.request.Request(f"http://127.0.0.1:{self.port}/api/v1{path}")
        request.add_header("Authorization", f"Bearer {token}")
        with urllib.request.urlopen(request) as answer:
            return zipfile.ZipFile(io.BytesIO(answer.read()))

    def settled_marks(self, token, league=LEAGUE):
        def settled():
            marks = self.call("GET", f"{league}/marks", token=token)
            return marks["attempts_open"] == 0 and marks["rows"]

        return {row["name"]: row for row in self.wait_for(settled, "the marks", 180)}


class Rights(CourseCase):
    def is_refused(self, role, route):
        """Whether the role is turned away before the route's handler, which gets nothing that it could act on."""
        path = re.sub(r"{\w+}", "999", route["path"].replace("{league}", "blef"))
        if path.startswith("/api/"):
            body = {"unknown field": 1} if route["method"] != "GET" else None
            return self.call(route["method"], path, body, self.tokens[role], None, prefix="") in (401, 403)
        reader = self.readers[role]
        reader.post(path, action="nothing") if route["method"] == "POST" else reader.request(path)
        return (reader.path.startswith("/sign-in?next") and role == "visitor") or "is not allowed to" in reader.page

    def test_every_route_against_every_role(self):
        self.liga("league", "create", "other")
        self.serve()
        self.tokens = {
            "visitor": None,
            "contestant": self.account("contestant"),
            "assistant": self.account("assistant", "--assistant", "--league", "blef"),
            "elsewhere": self.account("elsewhere", "--assistant", "--league", "other"),
            "organiser": self.account("organiser", "--organiser"),
        }
        self.readers = {role: Reader(self.port).sign_in(role) if token else Reader(self.port)
                        for role, token in self.tokens.items()}
        table = self.call("GET", "/rights")
        grants = {grant["name"]: grant for grant in table["rights"]}
        self.assertGreater(len(table["routes"]), 130)
        for route in table["routes"]:
            line = f"{route['method']} {route['path']}"
            grant = grants[route["right"]]
            if grant["contestant"] == "no":
                self.assertEqual(grant["assistant"] != "no", bool(FOR_ASSISTANTS.match(line)), line)
            # The first never ends, the second is open to this machine, and the third would end the token.
            if re.search("/events|/metrics|/tokens/current", line):
                continue
            for role in ROLES:
                with self.subTest(line=line, role=role):
                    # This page checks each of its actions, and the next test tries them.
                    if (line, role) != ("POST /accounts/{id}", "assistant"):
                        self.assertEqual(self.is_refused(role, route), grant[role] == "no")
            if grant["assistant"] == "assisted" and "{league}" in line:
                self.assertTrue(self.is_refused("elsewhere", route), line)

    def test_an_assistant_reads_and_resets_only_within_its_league(self):
        self.liga("league", "set", "members=A", "deals=5")
        self.liga("league", "create", "other", "--set", "members=B", "--set", "visitors=closed")
        self.serve()
        boss, ala, jan = self.organiser(), self.account("ala", "--class", "A"), self.account("jan", "--class", "B")
        helper = self.account("helper", "--assistant", "--league", "blef")
        self.account("colleague", "--assistant", "--league", "blef")
        own = self.verdict(ala, self.send(ala, self.plain()))["id"]
        foreign = self.call("POST", "/leagues/other/submissions", self.plain().read_bytes(), jan, 202)["id"]
        hidden = self.call("POST", f"{LEAGUE}/milestones/secret", self.plain().read_bytes(), boss, 202)["submission"]
        self.call("GET", f"/submissions/{own}/file", token=helper)
        for token, submission in ((helper, foreign), (helper, hidden), (ala, hidden)):
            self.call("GET", f"/submissions/{submission}/file", token=token, status=404)
        pupils = self.call("GET", f"{LEAGUE}/class", token=helper)["pupils"]
        self.assertEqual([each["name"] for each in pupils], ["ala"])
        for name in ("jan", "boss", "colleague"):
            self.call("POST", f"/people/{name}/password", token=helper, status=404)

        reader = Reader(self.port).sign_in("helper")
        self.assertEqual(reader.path, f"{LEAGUE}/class")
        for path in {link for link in reader.links() if link.startswith((LEAGUE, "/accounts/", "/organiser"))}:
            reader.request(path)
            self.assertEqual(reader.status, 200, path)
            self.assertNotRegex(reader.text(), r"\bjan\b")
        for action in ("delete", "disable", "rename", "edit", "merge"):
            reader.post("/accounts/2", action=action, nickname="x")
            self.assertEqual(reader.status, 403, action)
        for number, status in ((1, 404), (3, 404), (5, 404), (2, 200)):
            reader.post(f"/accounts/{number}", action="reset")
            self.assertEqual(reader.status, status)
        newest = self.call("GET", f"{LEAGUE}/history?limit=1", token=boss)["entries"][0]
        self.assertEqual((newest["who"], newest["what"]), ("helper", "Reset the password of ala"))

    def test_a_closed_league_is_hidden_from_other_classes(self):
        self.liga("league", "create", "hidden", "--set", "members=B", "--set", "visitors=closed", "--set", "deals=5")
        self.serve()
        ala, jan = self.account("ala", "--class", "A"), self.account("jan", "--class", "b")
        streams = {}
        for token in (ala, jan):
            streams[token] = self.connect()
            streams[token].sendall(
                f"GET /api/v1/events HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {token}\r\n\r\n".encode())
        self.verdict(jan, self.call("POST", "/leagues/hidden/submissions", self.plain().read_bytes(), jan, 202))
        heard = {ala: b"", jan: b""}
        self.wait_for(lambda: self.call("GET", "/leagues/hidden/matches", token=jan)["matches"], "practice")
        self.verdict(ala, self.send(ala, self.plain()))
        for token, stream in streams.items():
            while not re.search(rb'"league":"blef","kind":"practice"[^}]*"played":[1-9]', heard[token]):
                heard[token] += stream.recv(65536)
        self.assertEqual([b"hidden" in heard[token] for token in (ala, jan)], [False, True])

        self.assertEqual([each["name"] for each in self.call("GET", "/leagues", token=ala)["leagues"]], ["blef"])
        for path in ("/leagues/hidden", "/leagues/hidden/standings", "/matches/1"):
            self.call("GET", path, token=ala, status=404)
            self.call("GET", path, token=jan)
        reader = Reader(self.port).sign_in("ala")
        for path in ("/", "/queue", "/play?game=blef"):
            self.assertNotRegex(reader.request(path), r"leagues/hidden|\bjan\b")
        self.liga("league", "set", "visitors=welcome", "--league", "hidden")
        self.call("GET", "/leagues/hidden/standings", token=ala)
        self.call("POST", "/leagues/hidden/submissions", b"x", ala, 403)


class Api(CourseCase):
    def set_up_people(self, boss):
        self.call("POST", "/leagues", {"name": "other", "game": "septica", "settings": {"repeat": 2}}, boss, 201)
        self.call("POST", f"{LEAGUE}/settings", {"team_sise": 3}, boss, 400)
        changes = {"team_size": 3, "deals": 5, "repeat": 1, "daily_versions": 2}
        self.assertTrue(self.call("POST", f"{LEAGUE}/settings", changes, boss)["ladder_restarted"])
        listed = "Name;Nickname;Team\nAla Żak;ala;Owls\nOla Lis;ola;\nEwa Kot;ewa;\n".encode("cp1250")
        self.assertEqual(self.call("POST", f"{LEAGUE}/class?encoding=cp1250&dry_run=1", listed, boss)["added"], [])
        added = self.call("POST", f"{LEAGUE}/class?encoding=cp1250&class=A", listed, boss)["added"]
        added[2] = self.call("POST", "/people/ewa/password", token=boss)
        self.assertEqual(self.call("POST", "/people/ola", {"student_id": "7"}, boss)["student_id"], "7")
        self.assertEqual(self.call("GET", f"{LEAGUE}/class?class=a", token=boss)["pupils"][0]["real_name"], "Ala Żak")
        self.call("POST", "/people", {"name": "helper", "role": "assistant"}, boss, 201)
        self.call("POST", f"{LEAGUE}/assistants/ala", token=boss, status=409)
        self.call("POST", f"{LEAGUE}/assistants/helper", token=boss)
        self.assertEqual(self.call("GET", f"{LEAGUE}/assistants", token=boss), {"assistants": ["helper"]})
        self.assertEqual(self.call("DELETE", f"{LEAGUE}/assistants/helper", token=boss), {"assistants": []})
        return [self.call("POST", "/tokens", {key: each[key] for key in ("name", "password")}, status=201)["token"]
                for each in added]

    def change_teams(self, boss, ala, ola, ewa):
        for name in ("ola", "ewa"):
            self.call("POST", f"{LEAGUE}/team/invited/{name}", token=ala)
        self.call("DELETE", f"{LEAGUE}/invitations/Owls", token=ewa)
        self.call("DELETE", f"{LEAGUE}/team/invited/ewa", token=ala)
        self.assertEqual(self.call("GET", f"{LEAGUE}/team", token=ola)["invitations"][0]["members"], ["ala"])
        self.call("POST", f"{LEAGUE}/invitations/Owls", token=ola)
        self.call("POST", f"{LEAGUE}/team", {"name": "Hawks"}, ewa, 201)
        self.assertIsNone(self.call("DELETE", f"{LEAGUE}/team", token=ewa)["team"])
        self.call("POST", f"{LEAGUE}/teams", {"name": "Owls", "members": ["Ewa Kot"]}, boss)
        self.call("DELETE", f"{LEAGUE}/teams/Owls/members/ewa", token=boss)
        self.call("POST", f"{LEAGUE}/teams/Owls", {"name": "Sowy"}, boss)
        self.assertEqual(self.call("GET", f"{LEAGUE}/teams", token=boss)["teams"],
                         [{"name": "Sowy", "status": "active", "members": ["ala", "ola"], "invited": []}])

    def change_schedules(self, boss):
        made = self.call("POST", f"{LEAGUE}/schedules", {"at": "2036-01-04 18:00", "every": "week"}, boss, 201)
        changed = self.call("POST", f"{LEAGUE}/schedules/{made['id']}", {"skip": ["2036-01-04"], "repeat": 2}, boss)
        self.assertEqual((changed["at"][:10], changed["every"]), ("2036-01-11", "week"))
        self.assertEqual(self.call("GET", f"{LEAGUE}/schedules", token=boss)["schedules"], [changed])
        self.call("DELETE", f"{LEAGUE}/schedules/{made['id']}", token=boss)
        self.assertTrue(self.call("POST", f"{LEAGUE}/pause", token=boss)["paused"])
        self.assertFalse(self.call("POST", f"{LEAGUE}/resume", token=boss)["paused"])

    def test_every_route_of_a_course(self):
        self.serve()
        boss = self.organiser()
        ala, ola, ewa = self.set_up_people(boss)
        self.change_teams(boss, ala, ola, ewa)
        self.change_schedules(boss)

        self.call("POST", f"{LEAGUE}/milestones/first?need=60", self.bold(1).read_bytes(), boss, 202)
        self.call("POST", f"{LEAGUE}/milestones/second?house_bot=timid", token=boss, status=202)
        self.call("POST", f"{LEAGUE}/milestones/first/change", {"name": "one"}, boss)
        self.call("DELETE", f"{LEAGUE}/milestones/second", token=boss)
        fox = (STARTERS / "fox.cpp").read_text()
        self.assertEqual(self.verdict(ola, self.send(ala, self.bold(2)))["sender"], "ala")
        self.assertEqual(self.settled_marks(boss)["ola"]["milestones"], {"one": True})
        self.assertEqual(self.call("GET", f"{LEAGUE}/milestones", token=ola)["milestones"][0]["share"], 100)
        self.verdict(ola, self.send(ola, self.write("fox.cpp", fox)))
        self.send(ala, self.plain(), status=429)

        self.call("POST", f"{LEAGUE}/batch", b"no archive", boss, 400)
        batch = zipped({"in/Ewa_Kot/żak.cpp": fox.replace("stake", "stawka"), "in/nobody.c": ""})
        rows = self.call("POST", f"{LEAGUE}/batch", batch, boss, 202)["rows"]
        self.assertEqual([row["name"] for row in rows], ["ewa", None])
        self.verdict(ewa, {"id": rows[0]["submission"]})
        pair = self.call("GET", f"{LEAGUE}/similar", token=boss)["pairs"][0]
        both = self.call("GET", f"{LEAGUE}/similar/{pair['a_submission']}/{pair['b_submission']}", token=boss)
        self.assertGreater(len(both["b_files"][0]["marked"]), 20)
        self.assertEqual(self.archive(f"{LEAGUE}/sources", boss).namelist(), ["Sowy/fox.cpp", "ewa/żak.cpp"])

        self.call("GET", f"{LEAGUE}/published", token=boss, status=409)
        self.liga("round", "start", "--league", "blef")
        self.assertIn("Sowy", self.archive(f"{LEAGUE}/published", boss).read("index.html").decode())
        for path in (f"{LEAGUE}/sources", f"{LEAGUE}/published", "/rights", f"{LEAGUE}/history"):
            self.call("GET", path, token=boss)
        self.assertEqual(self.course_routes() - self.answered, set())


class Term(CourseCase):
    """Sixty students in teams of three, in two groups with a league each, and an assistant for the first."""

    def submit_with_file(self, reader, form, path, **fields):
        part = '--cut\r\nContent-Disposition: form-data; name="{}"{}\r\n\r\n'.format
        body = "".join(f"{part(name, '')}{value}\r\n" for name, value in {**reader.fields(form), **fields}.items())
        body = (body + part("file", f'; filename="{path.name}"')).encode() + path.read_bytes() + b"\r\n--cut--\r\n"
        reader.request(reader.path, body, {"Content-Type": "multipart/form-data; boundary=cut"})
        self.assertEqual(reader.status, 200, reader.text())

    def passwords_on(self, reader):
        return dict(re.findall(r"<code>(\w+)</code></dd><dt>\w+</dt><dd><code>([\w-]+)</code>", reader.page))

    def signed_in(self, name, password):
        reader = Reader(self.port)
        reader.post("/sign-in", name=name, password=password)
        return reader

    def test_a_term(self):
        self.serve()
        token, bots = self.organiser(), [self.bold(level) for level in range(5)]
        lecturer = Reader(self.port).sign_in("boss")
        for group in "AB":
            lecturer.request("/organiser")
            lecturer.submit("league", action="create", name=group, game="blef")
            lecturer.submit("settings", members=group, visitors="closed", deals=3, repeat=1, ladder_repeat=0)
            for name, level in (("pass", 1), ("merit", 3)):
                lecturer.request(f"/leagues/{group}/milestones")
                self.submit_with_file(lecturer, "add-milestone", bots[level], action="add", name=name)
        listed = "Student ID,Name,Class,Nickname,Team\n" + "".join(
            f"{1000 + n},Student {chr(65 + n // 26)}{chr(97 + n % 26) * 6},{'AB'[n // 30]},s{n},Team {n % 30 // 3}\n"
            for n in range(60)
        )
        lecturer.post("/leagues/A/class/import", action="preview", list=listed)
        lecturer.submit("import-plan", action="apply")
        passwords = self.passwords_on(lecturer)
        self.assertEqual(len(passwords), 60)
        lecturer.request("/leagues/A/assistants")
        lecturer.submit("add-assistant", action="add", name="helper")
        helper = self.signed_in("helper", self.passwords_on(lecturer)["helper"])

        helper.request(next(link for link in helper.links() if link.startswith("/accounts/")))
        helper.submit("reset", action="reset")
        passwords |= self.passwords_on(helper)
        students = {n: self.signed_in(f"s{n}", passwords[f"s{n}"]) for n in range(0, 60, 3)}
        for n, student in students.items():
            student.upload(f"/leagues/{'AB'[n // 30]}/send", "bot", bots[n // 3 % 3 * 2].read_bytes())
            self.assertIn(f"sent by s{n}", student.text())
            student.request(f"/leagues/{'BA'[n // 30]}/table")
            self.assertEqual(student.status, 404)
        for group in "AB":
            lecturer.request(f"/leagues/{group}/rounds")
            lecturer.submit("start", action="start")
        self.wait_for(lambda: self.call("GET", "/queue", token=token)["fixtures_waiting"] == 0 and all(
            self.call("GET", f"/leagues/{group}/rounds", token=token)["rounds"][0]["status"] == "finished"
            for group in "AB"), "the rounds", 180)

        marks = self.settled_marks(token, "/leagues/A") | self.settled_marks(token, "/leagues/B")
        self.assertEqual([sum(marks[f"s{n}"]["milestones"].values()) for n in range(60)],
                         [n // 3 % 3 for n in range(60)])
        self.assertEqual({row["place"] for row in marks.values() if row["milestones"]["merit"]}, {1})
        mate = self.signed_in("s4", passwords["s4"])
        mate.request("/leagues/A/programs")
        self.assertRegex(mate.text(), r"pass passed on .* merit next to beat .* 0% won .* sent by s3")
        self.assertEqual(helper.request("/leagues/A/marks.csv").count("\r\n"), 31)
        helper.request("/leagues/B/marks")
        self.assertEqual(helper.status, 404)

        seen = lecturer.request("/leagues/A/history")
        self.assertIn("Reset the password of s0", seen)
        self.assertIn("Imported a class list, which added 60", seen)
        self.assertNotIn("s59", seen)
