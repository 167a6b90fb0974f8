// A daemon in a folder of its own, and Chromium to look at it. With LIGA_SCREENSHOTS=FOLDER each page is also saved.
import assert from "node:assert/strict";
import { execFile, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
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

const PROGRAM = path.resolve(process.env.LIGA_BUILD ?? path.join(ROOT, "build"), "liga");

export function starter(game = "blef", file = "starter.c") {
  return fs.readFileSync(path.join(ROOT, "bots", game, file), "utf8");
}

function catalogue(language) {
  const read = (folder) =>
    fs.readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
      const file = path.join(folder, entry.name);
      if (entry.isDirectory()) return read(file);
      return entry.name === `messages.${language}.json` ? [JSON.parse(fs.readFileSync(file, "utf8"))] : [];
    });
  return Object.assign({}, ...read(path.join(ROOT, "src")));
}

export class Site {
  /** Everything is gone again when the test ends. */
  static async open(test) {
    const site = new Site();
    site.folder = fs.mkdtempSync(path.join(os.tmpdir(), "liga-browser-"));
    site.options = { cwd: site.folder, env: { PATH: "/usr/bin:/bin", HOME: site.folder, TZ: "UTC" } };
    test.after(async () => {
      await site.browser?.close();
      await site.stop();
      fs.rmSync(site.folder, { recursive: true });
    });
    await site.liga("account", "add", "boss", "--organiser", "--password", PASSWORD);
    await site.start(0);
    site.browser = await chromium.launch({
      executablePath: process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium || command -v chromium-browser"], { encoding: "utf8" }).trim(),
      args: ["--disable-gpu", "--disable-quic"],
    });
    return site;
  }

  async start(port) {
    this.daemon = spawn(PROGRAM, ["serve", "--listen", `127.0.0.1:${port}`], { ...this.options, stdio: ["ignore", "ignore", "pipe"] });
    this.url = await new Promise((resolve, reject) => {
      let log = "";
      this.daemon.on("exit", () => reject(new Error(log)));
      this.daemon.stderr.on("data", (text) => {
        const address = /http:\/\/127\.0\.0\.1:\d+/.exec((log += text));
        if (address) resolve(address[0]);
      });
    });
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
      ...options,
    });
    context.setDefaultTimeout(90_000);
    return new Visitor(await context.newPage(), { language, width, scheme }, this.url);
  }
}

class Visitor {
  constructor(page, reader, origin) {
    this.page = page;
    this.reader = reader;
    this.words = catalogue(reader.language);
    this.complaints = [];
    page.on("pageerror", (error) => this.complaints.push(error.message));
    page.on("console", (line) => /Content Security Policy/.test(line.text()) && this.complaints.push(line.text()));
    page.on("request", (request) => request.url().startsWith(origin) || this.complaints.push(request.url()));
    page.on("response", (answer) => answer.url().includes("/assets") && answer.status() >= 400 && this.complaints.push(answer.url()));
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
    await this.page.goto("/sign-in");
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
