"""A test that has a daemon on a loopback port. Every answer that it gets is held against openapi.json."""
import http.client
import json
import re
import socket
import urllib.parse
from pathlib import Path

from support import Case

TYPES = {"string": str, "integer": int, "number": (int, float), "boolean": bool, "object": dict, "array": list}
TYPES["null"] = type(None)
PASSWORD = "correct horse"


def fits(value, schema, schemas):
    if "$ref" in schema:
        return fits(value, schemas[schema["$ref"].rsplit("/", 1)[1]], schemas)
    if "anyOf" in schema:
        return any(fits(value, choice, schemas) for choice in schema["anyOf"])
    if "enum" in schema:
        return value in schema["enum"]
    names = schema["type"] if isinstance(schema["type"], list) else [schema["type"]]
    if not any(isinstance(value, TYPES[name]) for name in names):
        return False
    if "properties" in schema:
        known = schema["properties"]
        return set(schema["required"]) <= set(value) <= set(known) and all(
            fits(value[key], known[key], schemas) for key in value
        )
    return "items" not in schema or all(fits(item, schema["items"], schemas) for item in value)


class DaemonCase(Case):
    def serve(self, *flags, **options):
        with open("daemon.log", "w") as log:
            self.daemon = self.start("serve", "--listen", "127.0.0.1:0", *flags, stderr=log, **options)
        self.port = int(self.wait_for(lambda: re.search(r"http://127.0.0.1:(\d+)", self.log()), "the daemon")[1])
        self.description, self.answered = None, set()
        self.description = self.call("GET", "/openapi.json")

    def log(self):
        return Path("daemon.log").read_text()

    def connect(self):
        connection = socket.create_connection(("127.0.0.1", self.port), timeout=30)
        self.addCleanup(connection.close)
        return connection

    def call(self, method, path, body=None, token=None, status=200, headers=(), prefix="/api/v1"):
        """The answer's JSON, or else its text. With no status to expect, its status."""
        headers = dict(headers) | ({"Authorization": f"Bearer {token}"} if token else {})
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        connection.request(method, prefix + path, json.dumps(body) if isinstance(body, dict) else body, headers)
        response = connection.getresponse()
        text, self.headers = response.read().decode(errors="replace"), response.headers
        connection.close()
        answer = json.loads(text) if response.headers.get_content_type() == "application/json" else text
        self.hold_against_description(method.lower(), prefix + path.split("?")[0], response.status, answer)
        if status is None:
            return response.status
        self.assertEqual(response.status, status, f"{method} {path}: {text[:500]}")
        return answer

    def hold_against_description(self, method, path, status, answer):
        for pattern, operations in (self.description or {"paths": {}})["paths"].items():
            if re.fullmatch(re.sub(r"{\w+}", "[^/]+", pattern), path) and method in operations:
                described = operations[method]["responses"][str(status)]
                schema = described.get("content", {}).get("application/json", {}).get("schema")
                if status >= 400 or schema:
                    schemas = self.description["components"]["schemas"]
                    self.assertTrue(fits(answer, schema or schemas["Error"], schemas), f"{pattern}: {answer}")
                if status < 400:
                    self.answered.add((method, pattern))

    def course_routes(self):
        """The described routes that are for running a course."""
        parts = ("settings|pause|resume|schedules|history|class|assistants|teams?|invitations|milestones|marks|similar|"
                 "sources|batch|published")
        paths = self.description["paths"]
        return {("post", "/api/v1/leagues")} | {
            (method, path) for path in paths for method in paths[path]
            if re.match(rf"/api/v1/(rights|people|leagues/{{league}}/({parts})\b)", path)
        }

    def sign_up(self, name, **more):
        return self.call("POST", "/accounts", {"name": name, "password": PASSWORD, **more}, status=201)["token"]

    def organiser(self):
        self.liga("account", "add", "boss", "--organiser", "--password", PASSWORD)
        return self.call("POST", "/tokens", {"name": "boss", "password": PASSWORD}, status=201)["token"]

    def send(self, token, path, query="", status=202):
        address = f"/leagues/blef/submissions?filename={urllib.parse.quote(Path(path).name)}{query}"
        return self.call("POST", address, Path(path).read_bytes(), token, status)

    def verdict(self, token, sent):
        def decided():
            submission = self.call("GET", f"/submissions/{sent['id']}", token=token)
            return submission["status"] in ("admitted", "refused") and submission

        return self.wait_for(decided, "a verdict")

    def wait_until_idle(self):
        def idle():
            queue = self.call("GET", "/queue")
            return queue["submissions_waiting"] == queue["fixtures_waiting"] == 0

        self.wait_for(idle, "the queue to empty")
