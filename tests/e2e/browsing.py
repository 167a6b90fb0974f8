"""A reader of the site with no browser: cookies, forms and the text of pages."""
import html
import http.client
import re
import urllib.parse

from daemon import PASSWORD


class Reader:
    def __init__(self, port, language="en", connect=None, prefix=""):
        self.connect = connect or (lambda: http.client.HTTPConnection("127.0.0.1", port, timeout=60))
        self.language, self.prefix, self.cookies = language, prefix, {}

    def request(self, path, body=None, headers=()):
        """The page. Its status, address and headers are left on the reader. A redirection is followed."""
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        connection = self.connect()
        connection.request(
            "GET" if body is None else "POST",
            self.prefix + path,
            body,
            {"Cookie": cookies, "Accept-Language": self.language, **dict(headers)},
        )
        response = connection.getresponse()
        self.status, self.headers, self.path = response.status, response.headers, path
        self.page = response.read().decode(errors="replace")
        connection.close()
        for cookie in response.headers.get_all("Set-Cookie", []):
            name, value = cookie.split(";")[0].split("=")
            self.cookies[name], self.last_cookie = value, cookie
        return self.request(self.resolve(self.headers["Location"])) if self.status == 303 else self.page

    def resolve(self, link):
        return (
            urllib.parse.urljoin(self.prefix + self.path, html.unescape(link)).removeprefix(self.prefix).split("#")[0]
        )

    def key(self):
        return re.search(r'name="form_key" value="(\w+)"', self.request("/sign-in") + self.request("/account"))[1]

    def post(self, path, headers=(), **fields):
        return self.request(path, urllib.parse.urlencode({"form_key": self.key(), **fields}), headers)

    def upload(self, path, filename, content):
        part = '--cut\r\nContent-Disposition: form-data; name="{}"{}\r\n\r\n'.format
        body = part("form_key", "") + self.key() + "\r\n" + part("file", f'; filename="{filename}"')
        kind = {"Content-Type": "multipart/form-data; boundary=cut"}
        return self.request(path, body.encode() + content + b"\r\n--cut--\r\n", kind)

    def sign_up(self, name, **more):
        self.post("/sign-up", name=name, password=PASSWORD, **more)
        assert "liga_session" in self.cookies, self.text()
        return self

    def sign_in(self, name):
        self.post("/sign-in", name=name, password=PASSWORD)
        assert "liga_session" in self.cookies, self.text()
        return self

    def text(self):
        return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", self.page)).split())

    def links(self):
        found = re.findall(r'(?:href|src)="([^"]*)"', self.page)
        return [self.resolve(link) for link in found if not link.startswith(("mailto:", "data:"))]
