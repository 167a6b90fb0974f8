// A daemon in a folder of its own, and Chromium to look at it. With LIGA_SCREENSHOTS=FOLDER each page is also saved.
import assert from "node:assert/strict";
import { execFile, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import axe from "axe-core";
import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const PASSWORD = "correct horse";
export const READERS = [
  { language: "en", width: 1280, scheme: "light" },
  { language: "pl", width: 360, scheme: "dark" },
];

export const NGINX = "/usr/sbin/nginx";
/** The two ways in which a test reaches the site. */
export const ROUTES = [
  { name: "directly", proxy: false },
  { name: "behind nginx", proxy: true, skip: !fs.existsSync(NGINX) && "nginx is not installed" },
];

const PROGRAM = path.resolve(process.env.LIGA_BUILD ?? path.join(ROOT, "build"), "liga");

export function starter(game = "blef", file = "starter.c") {
  return fs.readFileSync(path.join(ROOT, "bots", game, file), "utf8");
}

/** Returns the text of every file below a folder of the repository whose name ends like this. */
export function sources(folder, ending) {
  const names = fs.readdirSync(path.join(ROOT, folder), { recursive: true }).filter((name) => name.endsWith(ending));
  return names.map((name) => fs.readFileSync(path.join(ROOT, folder, name), "utf8"));
}

/** Returns the first value of `look` that is true, and fails with `what` if none comes. */
export async function eventually(look, what) {
  for (const end = Date.now() + Number(process.env.LIGA_PATIENCE_MS ?? 90_000); Date.now() < end; await new Promise((resolve) => setTimeout(resolve, 100))) {
    const found = await look();
    if (found) return found;
  }
  assert.fail(typeof what === "function" ? what() : what);
}

async function freePort() {
  const server = net.createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await promisify(server.close.bind(server))();
  return port;
}

/** The headless shell is the same engine without the browser's own interface, and the suites take a third less time in it. */
function findChromium() {
  const lookups = ["chromium-headless-shell", "chromium", "chromium-browser"].map((name) => `command -v ${name}`);
  return execFileSync("sh", ["-c", lookups.join(" || ")], { encoding: "utf8" }).trim();
}

function catalogue(language) {
  return Object.assign({}, ...sources("src", `messages.${language}.json`).map((text) => JSON.parse(text)));
}

export class Site {
  /** Everything is gone again when the test ends. */
  static async open(test, { proxy = false } = {}) {
    const site = new Site();
    site.folder = fs.mkdtempSync(path.join(os.tmpdir(), "liga-browser-"));
    site.options = { cwd: site.folder, env: { PATH: "/usr/bin:/bin", HOME: site.folder, TZ: "UTC" } };
    test.after(async () => {
      await site.browser?.close();
      await site.stop();
      if (site.proxy?.kill()) await once(site.proxy, "exit");
      fs.rmSync(site.folder, { recursive: true });
    });
    await site.liga("account", "add", "boss", "--organiser", "--password", PASSWORD);
    const proxyPort = proxy && (await freePort());
    site.write("site.jsonc", JSON.stringify(proxy ? { public_url: `https://127.0.0.1:${proxyPort}/liga` } : {}));
    await site.start(0);
    site.url = proxy ? await site.startProxy(proxyPort) : `http://127.0.0.1:${site.port}`;
    site.browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? findChromium(), args: ["--disable-gpu", "--disable-quic"] });
    return site;
  }

  async start(port = this.port) {
    const words = ["serve", "--listen", `127.0.0.1:${port}`, "--config", "site.jsonc"];
    this.daemon = spawn(PROGRAM, words, { ...this.options, stdio: ["ignore", "ignore", "pipe"] });
    this.port = await new Promise((resolve, reject) => {
      let log = "";
      this.daemon.on("exit", () => reject(new Error(log)));
      this.daemon.stderr.on("data", (text) => {
        const address = /http:\/\/127\.0\.0\.1:(\d+)/.exec((log += text));
        if (address) resolve(address[1]);
      });
    });
  }

  /** Runs the shipped nginx file as it stands, but for its ports and paths, and returns the site's address behind it. */
  async startProxy(port) {
    execFileSync("openssl", "req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out chain.pem -subj /CN=liga".split(" "), { ...this.options, stdio: "ignore" });
    const server = fs
      .readFileSync(path.join(ROOT, "config/nginx.conf"), "utf8")
      .replace("listen 443", `listen 127.0.0.1:${port}`)
      .replace("127.0.0.1:8080", `127.0.0.1:${this.port}`)
      .replaceAll("/etc/ssl/liga", this.folder);
    const folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path ${kind};`).join("");
    this.write("nginx.conf", `daemon off; master_process off; pid pid; events {} http { access_log off; ${folders} ${server} }`);
    this.proxy = spawn(NGINX, ["-p", this.folder, "-c", "nginx.conf", "-e", "nginx.log"], { stdio: "ignore" });
    await eventually(() => fs.existsSync(path.join(this.folder, "pid")), "nginx starts");
    return `https://127.0.0.1:${port}/liga`;
  }

  /** Returns the one value that a query of the database gives, as text. */
  async ask(sql) {
    return (await promisify(execFile)("sqlite3", ["-readonly", "-cmd", ".timeout 10000", "liga-data/liga.db", sql], this.options)).stdout.trim();
  }

  /** Stores what only another visitor could have done. */
  async store(sql) {
    await promisify(execFile)("sqlite3", ["-cmd", ".timeout 10000", "liga-data/liga.db", sql], this.options);
  }

  /** Makes an account with this many admitted versions, of which the last is in play. */
  async addPupil(name, versions) {
    await this.liga("league", "set", "deals=20", "ladder_repeat=1");
    await this.liga("account", "add", name, "--password", PASSWORD);
    for (const file of ["starter.c", "timid.cpp"].slice(0, versions)) await this.liga("submit", name, this.write(file, starter("blef", file)));
  }

  /** Leaves the ladder's waiting fixtures as a failing host would. */
  async setLadderAside() {
    const series = await this.ask("select max(id) from series where kind = 'ladder' and planned > 0");
    const sql = `update fixtures set status = 'set aside', reason = 'the disk failed' where series_id = ${series} and status = 'waiting';
                 update series set set_aside = set_aside + changes() where id = ${series}`;
    await promisify(execFile)("sqlite3", ["-cmd", ".timeout 10000", "liga-data/liga.db", sql], this.options);
  }

  /** Writes a copy of the game in `whisper`, with these keys in its manifest and these files replaced, and returns its folder. */
  writeGame(name, keys = {}, files = {}) {
    const folder = fs.mkdtempSync(path.join(this.folder, "game-"));
    fs.cpSync(path.join(ROOT, "tests/browser/whisper"), folder, { recursive: true });
    const picture = { default: "string", choices: ["string", "json", "none"], label: { en: "Kind of picture", pl: "Rodzaj obrazka" } };
    const settings = { picture, whispers: 3, twice: false, broken: false, ...keys.settings };
    const manifest = { name, judge: "judge.py", seats: 2, house: { nod: "bot.py" }, ...keys, settings };
    for (const [file, text] of Object.entries({ "game.jsonc": JSON.stringify(manifest), ...files })) fs.writeFileSync(path.join(folder, file), text);
    return folder;
  }

  /** Returns a zip archive of a folder. */
  zip(folder) {
    execFileSync("python3", ["-m", "zipfile", "-c", `${folder}.zip`, folder]);
    return `${folder}.zip`;
  }

  async stop() {
    if (this.daemon?.kill()) await once(this.daemon, "exit");
  }

  async liga(...words) {
    return (await promisify(execFile)(PROGRAM, words, this.options)).stdout;
  }

  write(name, text) {
    fs.writeFileSync(path.join(this.folder, name), text);
    return path.join(this.folder, name);
  }

  async visitor({ language, width, scheme }, options = {}) {
    const context = await this.browser.newContext({
      locale: language,
      viewport: { width, height: 800 },
      colorScheme: scheme,
      reducedMotion: "reduce",
      baseURL: this.url,
      ignoreHTTPSErrors: true,
      ...options,
    });
    context.setDefaultTimeout(Number(process.env.LIGA_PATIENCE_MS ?? 90_000));
    return new Visitor(await context.newPage(), { language, width, scheme }, this.url);
  }
}

class Visitor {
  constructor(page, reader, origin) {
    this.page = page;
    this.origin = origin;
    this.reader = reader;
    this.words = catalogue(reader.language);
    this.complaints = [];
    page.on("pageerror", (error) => this.complaints.push(error.message));
    page.on("console", (line) => /Content Security Policy/.test(line.text()) && this.complaints.push(line.text()));
    page.on("request", (request) => request.url().startsWith(origin) || request.url().startsWith("data:") || this.complaints.push(request.url()));
    page.on("response", (answer) => answer.url().includes("/assets") && answer.status() >= 400 && this.complaints.push(answer.url()));
  }

  /** Opens a path of the site, under whatever prefix the site has. */
  open(path) {
    return this.page.goto(this.origin + path);
  }

  async newTab() {
    return new Visitor(await this.page.context().newPage(), this.reader, this.origin);
  }

  /** Replaces the code in the editor, as pasting does. */
  async type(code) {
    await this.page.locator(".CodeMirror").click();
    await this.page.keyboard.press("Control+a");
    await this.page.keyboard.insertText(code);
  }

  async follow(code) {
    await this.page.getByRole("link", { name: this.words[code], exact: true }).first().click();
    await this.page.waitForLoadState();
  }

  async press(code) {
    await this.page.locator("main").getByRole("button", { name: this.words[code], exact: true }).first().click();
    await this.page.waitForLoadState();
  }

  sees(code) {
    const pattern = this.words[code].replace(/[.?()]/g, "\\$&").replace(/\{.*?\}/g, ".+");
    return this.page.getByText(new RegExp(pattern)).first().waitFor();
  }

  async signIn(name, password = PASSWORD) {
    await this.open("/sign-in");
    await this.page.fill("[name=name]", name);
    await this.page.fill("[name=password]", password);
    await this.press("nav.sign_in");
    await this.page.locator("a.me").waitFor();
  }

  /** The page is in the reader's language, fits the screen, has nothing that axe objects to, and has raised no error. */
  async inspect(name) {
    const { page, reader } = this;
    if (process.env.LIGA_SCREENSHOTS) {
      const file = `${name.replace(/\W+/g, "-")}.${reader.language}-${reader.width}-${reader.scheme}.png`;
      await page.screenshot({ path: path.join(process.env.LIGA_SCREENSHOTS, file), fullPage: true });
    }
    await page.evaluate(axe.source);
    const { violations } = await page.evaluate("axe.run({ resultTypes: ['violations'] })");
    const found = violations.map((each) => `${each.id}: ${each.nodes[0].html.slice(0, 150)} ${each.nodes[0].failureSummary}`);
    if ((await page.evaluate("document.documentElement.scrollWidth")) > reader.width) found.push("wider than the screen");
    if ((await page.getAttribute("html", "lang")) !== reader.language) found.push("in another language");
    assert.deepEqual([...found, ...this.complaints], [], name);
  }
}
