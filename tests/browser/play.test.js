import assert from "node:assert/strict";
import test from "node:test";
import { READERS, Site } from "./support.js";

const DOUBLE_TAP_MS = 500;
const SITTINGS = [
  { game: "septica", sitting: "solo" },
  { game: "septica", sitting: "teams", by: "keyboard" },
  { game: "bridge", sitting: "both", by: "touch" },
  { game: "blef", deals: "3" },
  { game: "holdem", deals: "2", by: "touch" },
];

async function playToTheEnd(visitor, name, by) {
  const { page } = visitor;
  const choices = page.locator("#table .moves button:enabled");
  for (let moves = 0; ; ++moves) {
    await choices.first().waitFor();
    if ((await choices.first().getAttribute("value")) === "again") return moves;
    const turn = await page.getAttribute("#table", "data-turn");
    if (moves === 2) {
      await page.reload();
      assert.equal(await page.getAttribute("#table", "data-turn"), turn, "reloading resumes the game");
      await choices.first().focus();
    }
    if (moves === 0 || moves === 3) await visitor.inspect(`play ${name} ${moves}`);
    // Two quick taps on one spot are a double tap, whose second half the site ignores.
    if (by === "touch") await page.waitForTimeout(DOUBLE_TAP_MS);
    if (by === "keyboard") {
      if (moves === 0) await choices.first().focus();
      await page.keyboard.press("ArrowRight");
      await page.keyboard.press("Enter");
    } else await (by === "touch" ? choices.first().tap() : choices.first().click());
    await page.locator(`#table:not([data-turn="${turn}"])`).waitFor();
    assert.equal(await page.getByRole("alert").count(), 0, "whatever can be chosen is legal");
  }
}

test("a person plays each game to its end", async (context) => {
  const site = await Site.open(context);
  for (const { game, sitting, deals, by } of SITTINGS) {
    const visitor = await site.visitor(READERS[by === "touch" ? 1 : 0], { hasTouch: by === "touch" });
    const { page } = visitor;
    await page.goto(`/play?game=${game}`);
    await page.fill("[name=name]", "Łucja");
    if (sitting) await page.check(`[name=sitting][value=${sitting}]`);
    if (deals) await page.fill("[name=deals]", deals);
    await page.selectOption("[name=pace]", "100");
    await visitor.inspect(`lobby ${game}`);
    await visitor.press("play.start");

    assert.ok((await playToTheEnd(visitor, `${game} ${sitting ?? ""}`, by)) > 1);
    assert.match(await page.textContent(".score"), /Łucja/);
    await visitor.inspect(`played ${game}`);
    await visitor.press("play.again");
    await visitor.sees("play.your_turn");
  }
});

test("a bid is typed over the suggestion, and a lost move can be made again", async (context) => {
  const site = await Site.open(context);
  const visitor = await site.visitor(READERS[1]);
  const { page } = visitor;
  const deal = (number) => page.getByRole("heading", { name: `Rozdanie ${number} z 20 · Twój ruch` }).waitFor();
  const bid = () => page.getByRole("button", { name: visitor.words["blef.play.button"] }).click();
  await page.goto("/play?game=blef");
  await page.fill("[name=name]", "Łucja");
  await page.selectOption("[name=opponent]", "house:timid");
  await page.selectOption("[name=pace]", "100");
  await visitor.press("play.start");
  await deal(1);
  await bid();
  await deal(2);
  await page.keyboard.type("20");
  assert.equal(await page.inputValue("[name=first]"), "20");
  await page.click("[name=second]");
  await page.keyboard.type("7");
  assert.equal(await page.inputValue("[name=second]"), "7");

  await page.context().setOffline(true);
  await bid();
  await visitor.sees("play.lost_move");
  await page.context().setOffline(false);
  await visitor.inspect("play lost move");
  assert.equal(await page.inputValue("[name=first]"), "20");
  await bid();
  await deal(3);
  assert.equal(await page.locator("#table [role=alert]").count(), 0);

  await site.stop();
  await site.start();
  await visitor.sees("play.restarted");
  await visitor.inspect("play restarted");
  await visitor.follow("play.rules");
  await visitor.inspect("play rules");
});

test("each game has its rules and a replay", async (context) => {
  const site = await Site.open(context);
  const readers = await Promise.all(READERS.map((reader) => site.visitor(reader)));
  for (const [game, bots] of Object.entries({ holdem: ["caller", "rock", "starter"], septica: ["classic", "random"], bridge: ["starter", "count-thumb"] })) {
    await site.liga("league", "create", game, "--game", game, "--set", "deals=6", "--set", "ladder_repeat=0");
    for (const bot of bots) await site.liga("submit", bot, `house:${bot}`, "--league", game);
    await site.liga("round", "start", "--league", game, "--seed", "a");
    const [{ id }] = JSON.parse(await site.liga("matches", "--league", game, "--json"));
    for (const reader of readers) {
      for (const address of [`/leagues/${game}/rules`, `/leagues/${game}/table`, `/leagues/${game}/cross`, `/matches/${id}?deal=2`]) {
        assert.equal((await reader.page.goto(address)).status(), 200, address);
        await reader.inspect(`${game} ${address}`);
      }
      assert.ok((await reader.page.locator(".stage .pcard").count()) >= 4, "the replay shows cards");
    }
  }
});
