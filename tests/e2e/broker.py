"""A real nats-server on a loopback port, and just enough of a client to meddle with it."""
import json
import os
import shutil
import socket
import uuid

SERVER = shutil.which("nats-server", path=os.environ["PATH"] + ":/usr/sbin")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Client:
    def __init__(self, port):
        self.socket = socket.create_connection(("127.0.0.1", port), timeout=10)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.lines = self.socket.makefile("rb")
        self.inbox = "_INBOX." + uuid.uuid4().hex
        self.socket.sendall(b'CONNECT {"verbose":false,"headers":true,"no_responders":true}\r\n')
        self.socket.sendall(f"SUB {self.inbox} 1\r\n".encode())

    def close(self):
        self.lines.close()
        self.socket.close()

    def publish(self, subject, body=b"", reply_to=""):
        body = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.socket.sendall(f"PUB {subject} {reply_to} {len(body)}\r\n".encode() + body + b"\r\n")

    def listen(self, subject):
        """Subscribes, and returns once the server has taken that in."""
        self.socket.sendall(f"SUB {subject} 2\r\nPING\r\n".encode())
        while not self.lines.readline().startswith(b"PONG"):
            continue

    def next_message(self):
        """The next message's body, which is empty if it has only a status. Leaves its reply subject."""
        while (words := self.lines.readline().split())[0] not in (b"MSG", b"HMSG"):
            if words[0] == b"PING":
                self.socket.sendall(b"PONG\r\n")
        body = self.lines.read(int(words[-1]) + 2)
        self.reply_to = words[3].decode()
        return b"" if words[0] == b"HMSG" else body

    def request(self, subject, body=b""):
        """The first line of the answer as JSON, or None if there is only a status."""
        self.publish(subject, body, self.inbox)
        answer = self.next_message()
        return json.loads(answer.split(b"\n")[0]) if answer else None


class Pretender(Client):
    """Says that it is a worker, with no runtimes."""

    def __init__(self, port, name, **traits):
        super().__init__(port)
        self.hello = {"protocol": 2, "id": name, "name": name, "architecture": os.uname().machine, "sandbox": True}
        self.hello.update(runtimes={}, speed_test_us=0, slots=1, daemon="", in_hand=[])
        self.hello.update(traits)

    def greet(self):
        return self.request("liga.hello", self.hello)

    def take(self, consumer):
        return self.request(f"$JS.API.CONSUMER.MSG.NEXT.LIGA.{consumer}", {"batch": 1, "expires": 200_000_000})

    def give_back(self, assignment, outcome):
        receipt, name = self.reply_to, f"{assignment['daemon']}/{assignment['ticket']}"
        head = {"worker": self.hello["id"], "name": name, "offset": 0, "total": len(outcome)}
        self.request("liga.outcome", json.dumps(head).encode() + b"\n" + outcome)
        self.publish(receipt, b"+ACK")
