// Takes every form of site_map.js through a cut connection, a refusal, a double click and an older tab.
import assert from "node:assert/strict";
import { FORMS } from "./site_map.js";
import { Site, eventually } from "./support.js";

const isPost = (request) => request.method() === "POST" && !request.url().endsWith("/draft");

/** One form in one tab. */
class OpenForm {
  static async open(visitor, row) {
    const earlier = FORMS.find((each) => each.form === row.after);
    if (earlier) await (await (await OpenForm.open(visitor, { ...earlier, file: row.file })).fill(earlier.fields)).send();
    else await visitor.open(row.at);
    return new OpenForm(visitor, row);
  }

  constructor(visitor, row) {
    Object.assign(this, { visitor, row, page: visitor.page });
    this.form = this.page.locator(`form[data-form="${row.form}"], form[data-form^="${row.form}/"]`).first();
    this.button = this.form.locator(row.button ? `button[value=${row.button}]` : "button:enabled:not([type=button])").first();
  }

  async unfold() {
    // Chromium draws few frames for a tab at the back, and a click waits for two.
    await this.page.bringToFront();
    await this.form.waitFor({ state: "attached" });
    await this.button.evaluate((button) => button.closest("details")?.setAttribute("open", ""));
  }

  async fill(fields = {}) {
    await this.unfold();
    if (this.row.file && !this.row.after) await this.form.locator("[type=file]").setInputFiles(this.row.file);
    for (const [name, value] of Object.entries(fields)) {
      const control = this.form.locator(`[name="${name}"]`);
      if (name === "code") await this.visitor.type(value);
      else if (typeof value === "boolean") await control.setChecked(value);
      else if (await control.evaluate((element) => element.matches("select"))) await control.selectOption(value);
      else await control.fill(value);
    }
    return this;
  }

  /** A page never shows a password again, and shows all else. */
  async expect(fields = {}, when) {
    await this.page.waitForLoadState();
    for (const [name, value] of Object.entries(fields)) {
      const control = this.form.locator(`[name="${name}"]`);
      const shown = typeof value === "boolean" ? await control.isChecked() : await control.inputValue();
      assert.equal(shown, name.includes("password") ? "" : value, `${name} ${when}`);
    }
  }

  /** Returns the status of the answer, once the page that follows it has loaded. */
  async send() {
    await this.unfold();
    const answer = this.page.waitForResponse((response) => isPost(response.request()));
    await Promise.all([this.page.waitForEvent("load"), this.button.click()]);
    return (await answer).status();
  }
}

async function cutConnection(open, fields) {
  const { page } = open;
  // An offline browser knows better than to try. One whose connection breaks on the way shows its own error page.
  await page.context().setOffline(true);
  if (!open.row.plain) {
    await open.button.click();
    await open.visitor.sees("frame.unsent");
    await page.evaluate("Object.defineProperty(navigator, 'onLine', { value: true })");
  }
  await Promise.all([page.waitForEvent("load"), open.button.click()]);
  await page.context().setOffline(false);
  // A page that only a form leads to is lost with the connection, and its reader goes through that form again.
  await OpenForm.open(open.visitor, open.row);
  if (open.row.after || open.row.plain) return;
  await open.expect(fields, "after a cut connection");
}

// Any form is refused if its key is out of date.
async function refuse(open, fields) {
  const { wrong } = open.row;
  const typed = { ...fields, ...wrong };
  const others = Object.keys(wrong ?? {}).filter((name) => !(name in fields));
  const initial = await Promise.all(others.map(async (name) => [name, await open.form.locator(`[name=${name}]`).inputValue()]));
  await open.fill(typed);
  if (!wrong && open.row.plain) await open.form.locator("[name=form_key]").evaluate((field) => (field.value = "old"));
  else if (!wrong) await open.form.evaluate((form) => form.addEventListener("formdata", (event) => event.formData.set("form_key", "old")));
  const status = await open.send();
  assert.ok(status >= 400 && status < 500, `a refusal has the status ${status}`);
  assert.match(await open.page.getByRole("alert").first().textContent(), /\w+ \w+/);
  await open.expect(typed, "after a refusal");
  // A refusal comes back on the page that its form posts to, which may be another.
  if ((await open.form.count()) === 0) await OpenForm.open(open.visitor, open.row);
  await open.fill({ ...Object.fromEntries(initial), ...fields });
}

// Playwright leaves the bytes of a file out of a request that it holds, so the page encodes such a form once more.
async function requestWithFile({ button }) {
  const { type, bytes } = await button.evaluate(async (submitter) => {
    const encoded = new Response(new FormData(submitter.form, submitter));
    return { type: encoded.headers.get("content-type"), bytes: [...new Uint8Array(await encoded.arrayBuffer())] };
  });
  return (request) => ({ headers: { ...request.headers(), "content-type": type }, postData: Buffer.from(bytes) });
}

// The first click reaches the site, and its answer is held back until the second has been answered too.
async function doubleClick(open) {
  const { page, row } = open;
  const answers = [];
  const withFile = row.file && !row.after ? await requestWithFile(open) : undefined;
  await page.route("**", async (route) => {
    if (!isPost(route.request())) return route.fallback();
    const index = answers.push(route.fetch({ maxRedirects: 0, ...withFile?.(route.request()) })) - 1;
    if (index > 0) await route.fulfill({ response: await answers[index] });
  });
  await open.button.scrollIntoViewIfNeeded();
  const box = await open.button.boundingBox();
  const ended = page.waitForEvent(row.downloads ? "download" : "load");
  for (const clicks of [1, 2]) {
    await page.mouse.click(box.x + box.width / 2, box.y + box.height / 2);
    await eventually(() => answers.length === clicks, `click ${clicks} sends the form`);
  }
  const [first, second] = await Promise.all(answers);
  await ended;
  await page.unroute("**");
  assert.ok(first.status() < 400, `the first click gets the status ${first.status()}`);
  assert.deepEqual([second.status(), second.headers().location], [first.status(), first.headers().location]);
  if (first.status() === 200 && row.state) assert.equal(await second.text(), await first.text());
  if (row.shows) await open.visitor.sees(row.shows);
}

async function openOlderTab(visitor, row) {
  const tab = await visitor.newTab();
  // A tab in the background does not follow the site, so its form grows old.
  await tab.page.addInitScript("Object.defineProperty(document, 'hidden', { value: true })");
  return OpenForm.open(tab, row);
}

async function useOlderTab(site, older, fields) {
  const { row, page } = older;
  if (row.downloads) return Promise.all([page.waitForEvent("download"), older.button.click()]);
  if (!row.clash) {
    const status = await (await older.fill(fields)).send();
    assert.ok(status < 500, `the older tab gets the status ${status}`);
    if (status >= 400) assert.match(await page.locator("[role=alert], .failure .lead").first().textContent(), /\w+ \w+/);
    return;
  }
  const saved = await site.ask(row.state);
  assert.equal(await (await older.fill({ ...row.clash, ...row.other })).send(), 409);
  await older.expect({ ...fields, ...row.clash, ...row.other }, "after a conflict");
  assert.equal(await older.form.locator(".conflict").count(), 1);
  assert.equal(await site.ask(row.state), saved);
  assert.equal(await older.send(), 303);
  await older.expect({ ...fields, ...row.clash, ...row.other }, "after saving again");
}

async function changeOnlyOtherField(older, fields) {
  assert.equal(await (await older.fill(older.row.other)).send(), 303);
  await older.expect({ ...fields, ...older.row.other }, "after an older tab saved another field");
}

async function tryForm(site, visitor, row) {
  await row.before?.(site);
  const older = await openOlderTab(visitor, row);
  const oldest = row.other && (await openOlderTab(visitor, row));
  const open = await OpenForm.open(visitor, row);
  assert.equal(await open.button.evaluate((button) => button.closest("details.confirm") !== null), row.asks ?? false, "it asks first");
  const fields = { ...row.fields };
  if (await open.form.locator("[name=join_code]").count()) fields.join_code = await site.ask("select value from site where key = 'join_code'");
  const before = row.state && (await site.ask(row.state));

  await cutConnection(await open.fill(fields), fields);
  await refuse(open, fields);
  if (row.state) assert.equal(await site.ask(row.state), before, "nothing has changed yet");
  await doubleClick(open);
  if (row.state) {
    const after = await site.ask(row.state);
    assert.notEqual(after, before);
    assert.equal(after, row.adds ? String(Number(before) + row.adds) : (row.becomes ?? after));
  }
  if (oldest) await changeOnlyOtherField(oldest, fields);
  await useOlderTab(site, older, fields);
  for (const tab of [older, oldest]) await tab?.page.close();
}

export async function tryEveryForm(context, route, reader) {
  const site = await Site.open(context, route);
  await site.addPupil("ala", 2);
  await site.liga("account", "code");
  const visitors = new Map();
  for (const row of FORMS) {
    const name = row.as ?? "boss";
    const key = `${name}${row.plain ? " without scripts" : ""}`;
    const visitor = visitors.get(key) ?? (await site.visitor(reader, { javaScriptEnabled: !row.plain }));
    if (name && !visitors.has(key)) await visitor.signIn(name);
    if (["boss", "ala"].includes(name)) visitors.set(key, visitor);
    await tryForm(site, visitor, { ...row, file: row.file?.(site) }).catch((cause) => {
      throw new Error(`the form ${row.form} failed`, { cause });
    });
    assert.deepEqual(visitor.complaints, []);
    if (!visitors.has(key)) await visitor.page.context().close();
  }
}
