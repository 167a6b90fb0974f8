// Every live page of site_map.js is open at once in one browser, while the league, the daemon and the session change.
import assert from "node:assert/strict";
import test from "node:test";
import { PAGES } from "./site_map.js";
import { PASSWORD, READERS, ROUTES, Site, eventually } from "./support.js";

/** Returns whether the page has the same title, words and links as one that is loaded now, or else both. */
function differenceFromFresh(tab) {
  /* global document, location, DOMParser */
  return tab.page.evaluate(async () => {
    const outline = (page) => {
      const body = page.body.cloneNode(true);
      for (const part of body.querySelectorAll("[data-scripted], [data-seconds]")) part.remove();
      const links = [...body.querySelectorAll("a")].map((link) => link.getAttribute("href"));
      return [page.title, body.textContent.replace(/\s+/g, " "), ...links].join("\n");
    };
    const fresh = outline(new DOMParser().parseFromString(await (await fetch(location.href)).text(), "text/html"));
    return outline(document) === fresh ? null : `${outline(document)}\n--- and fresh:\n${fresh}`;
  });
}

async function expectAllRight(tabs) {
  for (const tab of tabs) {
    let difference;
    await eventually(async () => !(difference = await differenceFromFresh(tab)), () => `${tab.page.url()}\n${difference}`);
  }
}

async function expectStatus(tabs, status) {
  for (const { page } of tabs) {
    const shown = () => page.locator("[data-status]:visible").evaluateAll((lines) => lines.map((line) => line.dataset.status).join());
    await eventually(async () => (await shown()) === status, `${page.url()} says "${status}"`);
  }
}

for (const [index, route] of ROUTES.entries()) {
  test(`every live page is right as a whole, or says that it is not, ${route.name}`, { skip: route.skip }, async (context) => {
    const site = await Site.open(context, route);
    await site.liga("league", "set", "deals=20", "ladder_repeat=1");
    for (const bot of ["timid", "bully"]) await site.liga("submit", "boss", `house:${bot}`);
    for (const bot of ["fox", "caller"]) await site.liga("submit", bot, `house:${bot}`);
    const boss = await site.visitor(READERS[index]);
    await boss.signIn("boss");
    await boss.open("/leagues/blef/programs");
    await boss.press("comparison.start");

    const tabs = [];
    for (const row of PAGES.filter((each) => each.open)) {
      const tab = Object.assign(await boss.newTab(), { row });
      await tab.open(row.open);
      assert.equal(await tab.page.locator("body[data-live]").count(), row.live ? 1 : 0, row.open);
      tabs.push(tab);
    }
    const live = tabs.filter((tab) => tab.row.live);
    const tabAt = (name) => tabs.find((tab) => tab.row.open.endsWith(name));
    await tabAt("/rounds").page.fill("[data-form=start] [name=repeat]", "3");
    await tabAt("/rounds").page.selectOption("[data-form=schedule] [name=every]", "week");

    await site.liga("submit", "boss", "house:counter");
    await site.liga("round", "start", "--repeat", "1");
    await site.liga("round", "schedule", "--at", "in 2h");
    await site.liga("account", "rename", "boss", "szef");
    await site.liga("league", "set", "daily_versions=9");
    await expectAllRight(live);
    for (const name of ["/table", "/projector"]) assert.match(await tabAt(name).page.textContent("h1"), new RegExp(boss.words["series.season"]));
    await eventually(async () => (await tabAt("/settings").page.inputValue("[name=daily_versions]")) === "9", "an untouched field follows the site");
    assert.equal(await tabAt("/rounds").page.inputValue("[data-form=start] [name=repeat]"), "3");
    assert.equal(await tabAt("/rounds").page.inputValue("[data-form=schedule] [name=every]"), "week");

    await site.stop();
    await expectStatus(tabs, "offline");
    await site.liga("entrant", "withdraw", "fox");
    await site.start();
    await expectStatus(tabs, "");
    await expectAllRight(live);

    await site.liga("account", "reset", "szef", "--password", PASSWORD);
    await expectStatus(tabs, "signed-out");
    for (const tab of tabs) assert.equal(await tab.page.isVisible("main"), tab.row.isPublic ?? false, tab.row.open);
    await boss.signIn("szef");
    await expectStatus(tabs, "");
    await expectAllRight(live);
    await tabAt("/rounds").press("manage.start");
    await tabAt("/rounds").sees("done.started");
    assert.deepEqual(tabs.flatMap((tab) => tab.complaints), []);
  });
}

test("a visitor's page says that its league has closed or gone", async (context) => {
  const site = await Site.open(context);
  const visitor = await site.visitor(READERS[1]);
  await visitor.open("/");
  await site.liga("league", "create", "other", "--game", "septica");
  await (await visitor.newTab()).open("/leagues/other");
  await site.liga("submit", "fox", "house:fox", "--league", "blef");
  await visitor.page.getByRole("link", { name: "fox" }).waitFor();
  assert.equal(await visitor.page.textContent("h1"), "blef", "another tab does not change this one's league");

  await visitor.open("/leagues/blef/projector");
  await site.liga("league", "set", "visitors=closed", "--league", "blef");
  await expectStatus([visitor], "closed");
  assert.equal(await visitor.page.isVisible("main"), false);
  await site.liga("league", "set", "visitors=welcome", "--league", "blef");
  await expectStatus([visitor], "");
  assert.equal(await visitor.page.isVisible("main"), true);
  await site.liga("league", "rename", "blef", "karty");
  await expectStatus([visitor], "gone");

  await visitor.open("/leagues/blef/table");
  for (let polls = 0; polls < 2; ++polls) await visitor.page.waitForResponse((answer) => answer.status() === 404);
  assert.equal(await visitor.page.isVisible(".failure"), true, "a page that explains a failure stays");
});
