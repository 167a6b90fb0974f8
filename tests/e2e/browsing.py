"""A reader of the site with no browser: cookies, forms and the text of pages."""
import html
import html.parser
import http.client
import re
import urllib.parse

from daemon import PASSWORD


class FormFields(html.parser.HTMLParser):
    """Collects what a browser would send for one form of a page."""

    def __init__(self, form):
        super().__init__()
        self.form, self.is_inside, self.fields, self.control = form, False, {}, None

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        if tag == "form":
            self.is_inside = given.get("data-form") == self.form
        elif not self.is_inside:
            return
        elif tag in ("select", "textarea"):
            self.control = given["name"]
        elif tag == "option" and self.control and ("selected" in given or self.control not in self.fields):
            self.fields[self.control] = given["value"]
        elif tag == "input" and given.get("type") not in ("checkbox", "radio"):
            self.fields[given["name"]] = given.get("value", "")
        elif tag == "input" and "checked" in given:
            self.fields[given["name"]] = given.get("value", "on")

    def handle_data(self, data):
        if self.control and self.lasttag == "textarea":
            self.fields[self.control] = data.removeprefix("\n")

    def handle_endtag(self, tag):
        if tag in ("select", "textarea"):
            self.control = None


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

    def fields(self, form):
        """The fields of a form on the last page."""
        parser = FormFields(form)
        parser.feed(self.page)
        assert parser.fields, f"{self.path} has no form {form}"
        return parser.fields

    def submit(self, form, **changes):
        """Sends a form of the last page as a browser does."""
        return self.request(self.path, urllib.parse.urlencode({**self.fields(form), **changes}))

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
