// The pages of games with a judge. Most tests play the small game in the folder `whisper`.
/* global document, parent, top */
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { PASSWORD, READERS, Site, eventually } from "./support.js";

const NODDERS = { ala: "house:nod", ola: "house:nod" };

async function openLeague(site, league, game, bots, ...settings) {
  await site.liga("league", "create", league, "--game", game, ...["ladder_repeat=0", ...settings].map((each) => `--set=${each}`));
  for (const [name, bot] of Object.entries(bots)) await site.liga("submit", name, bot, "--league", league);
}

/** Plays a round under these settings, and returns the address of its first match. */
async function playRound(site, league, ...settings) {
  const before = await site.ask("select coalesce(max(id), 0) from matches");
  if (settings.length > 0) await site.liga("league", "set", ...settings, "--league", league);
  await site.liga("round", "start", "--league", league, "--seed", before, "--repeat", "1");
  return `/matches/${await site.ask(`select min(id) from matches where id > ${before}`)}`;
}

const showsTurn = ({ page }, turn) => page.locator(`.stage[data-deal="${turn}"]`).waitFor();
const textsOf = ({ page }, selector) => page.locator(selector).allTextContents();

async function sitDown(visitor, game, sitting) {
  const { page } = visitor;
  await visitor.open(`/play?game=${game}`);
  await page.fill("[name=name]", 'Łucja "Ł"');
  if (sitting) {
    await page.check(`[name=sitting][value=${sitting}]`);
    await page.selectOption("[name=pace]", "100");
  }
  await visitor.press("play.start");
  await visitor.sees("play.your_turn");
}

/** Makes a move, and returns the table's state once the person is asked again or the game is over. */
async function move({ page }, act) {
  const turn = await page.getAttribute("#table", "data-turn");
  await act();
  return page.locator(`#table:not([data-turn="${turn}"], [data-state=waiting])`).getAttribute("data-state");
}

const choose = (visitor) => move(visitor, () => visitor.page.locator(".game-choices button").first().click());

async function upload(boss, file) {
  await boss.open("/organiser/games");
  await boss.page.setInputFiles("[name=file]", file);
  await boss.press("games.add.button");
}

test("games with a judge", async (context) => {
  const site = await Site.open(context);
  const [boss, phone, pupil, guest] = await Promise.all([0, 1, 1, 0].map((reader) => site.visitor(READERS[reader])));
  const plain = await site.visitor(READERS[0], { javaScriptEnabled: false });
  await site.liga("account", "add", "ala", "--password", PASSWORD);
  await Promise.all([boss.signIn("boss"), phone.signIn("boss"), pupil.signIn("ala")]);
  const rules = { en: "rules.en.md", pl: "rules.pl.md" };
  const whisper = site.writeGame("whisper", { seats: [2, 3], rules, starters: ["bot.py"], export: "txt" });

  await context.test("the organiser adds a game, and is told what is wrong with another", async () => {
    await upload(boss, site.zip(whisper));
    await boss.sees("done.game_added");
    await upload(boss, site.write("notes.zip", "not an archive"));
    assert.match(await boss.page.getByRole("alert").textContent(), /archive/);
    await upload(boss, site.zip(site.writeGame("typo", { judge: "judge.c" }, { "judge.c": "int main() { return nought; }" })));
    assert.match(await boss.page.textContent("main"), /judge\.c:1:.*nought/);
    await boss.inspect("game that does not compile");
    await upload(phone, site.zip(site.writeGame("frail", { settings: { broken: true } })));
    await phone.sees("games.offer.anyway");
    assert.match(await phone.page.textContent("[data-form=game-offer]"), /the judge has <lost> count/);
    await phone.inspect("faulty game");
    assert.equal(await site.ask("select name from games"), "whisper");
  });

  await context.test("a game that no league plays is for organisers only", async () => {
    for (const address of ["/play?game=whisper", "/play/rules?game=whisper"]) {
      const statuses = [(await boss.open(address)).status(), (await guest.open(address)).status(), (await pupil.open(address)).status()];
      assert.deepEqual(statuses.map((status) => status === 200), [true, false, false], address);
    }
    await guest.open("/play");
    assert.doesNotMatch(await guest.page.textContent("main"), /whisper/);
    await openLeague(site, "quiet", "whisper", NODDERS, "seats=2", "whispers=4");
    await guest.page.reload();
    assert.match(await guest.page.textContent("main"), /whisper/);
  });

  await context.test("the rules are Markdown in the reader's language, with the league's settings", async () => {
    for (const [reader, sentence, label] of [[guest, "You hear 4 secrets. Print <answer> after", "Kind of picture"], [pupil, "sekretów: 4. Po każdym wypisz <odpowiedź>", "Rodzaj obrazka"]]) {
      const { page } = reader;
      await reader.open("/leagues/quiet/rules");
      assert.ok((await page.textContent("#game")).includes(sentence));
      assert.equal(await page.locator("#game td code").first().textContent(), "yes");
      assert.match(await page.locator("#game pre").last().textContent(), /^<script>/);
      assert.equal(await page.locator("#game img").evaluate((picture) => picture.naturalWidth), 40);
      assert.match(await page.textContent("#starters pre"), /print\("yes"/);
      assert.ok((await page.textContent("#settings")).includes(label));
      await reader.inspect("rules in Markdown");
    }
  });

  await context.test("a replay steps through frames and what each seat was sent, with scripts or without", async () => {
    const match = await playRound(site, "quiet");
    for (const reader of [plain, guest]) {
      await reader.open(match);
      await reader.page.click("[data-step=next]");
      await showsTurn(reader, 2);
      assert.match(await reader.page.textContent(".game-frame pre"), /^turn 2\n {2}<b>[ao]la<\/b> hears/);
      assert.deepEqual((await textsOf(reader, "samp")).sort(), ["secret-0-2", "secret-1-2", "yes", "yes"]);
    }
    await guest.press("replay.play");
    await showsTurn(guest, 5);
    await guest.sees("judged.no_exchanges");
    const [download] = await Promise.all([guest.page.waitForEvent("download"), guest.page.click("a[href$='/export']")]);
    assert.equal(fs.readFileSync(await download.path(), "utf8").trim(), "secret-all");

    await guest.open(await playRound(site, "quiet", "picture=json"));
    assert.deepEqual(JSON.parse(await guest.page.textContent(".game-frame pre")), { turn: 1, of: ["secret-all"] });
    await phone.open(await playRound(site, "quiet", "picture=none", "twice=true", "time_ms=100"));
    await phone.sees("judged.frame.none");
    assert.equal(await phone.page.locator(".stage .fault-card").count(), 2);
    await phone.inspect("replay of a fault");
    await site.liga("league", "set", "picture=string", "twice=false", "time_ms=1000", "--league", "quiet");
  });

  await context.test("a contestant is given nothing of another seat on the ladder", async () => {
    await site.liga("game", "add", site.writeGame("drawn", { viewer: "viewer.html", export: "txt" }));
    // A match against a house bot hides nothing.
    const own = site.write("bot.py", "import sys\nfor line in sys.stdin: print('no', flush=True)\n");
    await openLeague(site, "drawn", "drawn", { ala: "house:nod", ola: own }, "ladder_repeat=1", "ladder_logs=own");
    const matches = await eventually(async () => {
      const played = JSON.parse(await site.liga("matches", "--league", "drawn", "--json"));
      return played.length === 2 && played;
    }, "the ladder plays");
    let given = "";
    for (const { id } of matches) {
      for (const part of ["?deal=2", "?block=1", "/log", "/export"]) given += await (await pupil.page.request.get(`/matches/${id}${part}`)).text();
    }
    const heard = [...new Set(given.match(/secret-(\d|all)/g))];
    assert.match(heard.join(), /^secret-\d$/);
    assert.equal(given.includes("view-0"), heard[0] === "secret-0");
    await pupil.open(`/matches/${Math.min(...matches.map(({ id }) => id))}`);
    await pupil.sees("match.own_seat");
    assert.equal(await pupil.page.locator(".transcript").count(), 1);
  });

  await context.test("a game's own viewer is sent each frame, and cannot touch the site", async () => {
    const { page } = boss;
    const match = await playRound(site, "drawn");
    await plain.open(match);
    assert.ok(await plain.page.isVisible(".game-frame pre"));
    await boss.open(match);
    const shown = page.frameLocator(".game-viewer").locator("#shown");
    await shown.getByText(/turn 1.*<b>[ao]la<\/b>/).waitFor();
    await page.click("[data-step=next]");
    await shown.getByText("turn 2").waitFor();
    await eventually(async () => (await page.locator(".game-viewer").boundingBox()).height < 100, "the viewer sets its height");

    const viewer = await site.visitor(READERS[1]);
    await sitDown(viewer, "drawn", "first");
    const atTable = viewer.page.frameLocator(".game-viewer").locator("#shown");
    await atTable.getByText(/Łucja "Ł" v nod\s"view-0 of turn 1"/).waitFor();
    await choose(viewer);
    await atTable.getByText("view-0 of turn 2").waitFor();
    await viewer.inspect("table with a viewer");
    const outcomes = await atTable.evaluate((_, address) => {
      const tries = [() => parent.document.title, () => document.cookie, () => localStorage.length, () => fetch(address, { mode: "no-cors" }), () => (top.location.href = address)];
      return Promise.all(tries.map((each) => Promise.resolve().then(each).then(() => "done", (error) => error.name)));
    }, `${site.url}/queue`);
    assert.deepEqual(outcomes, ["SecurityError", "SecurityError", "SecurityError", "TypeError", "SecurityError"]);
    await viewer.page.context().close();
  });

  await context.test("boards and hands are drawn, and no page of their leagues speaks of deals", async () => {
    await openLeague(site, "four", "connect4", { ala: "house:random", ola: "house:blocker" });
    const match = await playRound(site, "four");
    await boss.open(`${match}?deal=3`);
    assert.equal(await boss.page.locator(".game-board circle").count(), 6);
    await boss.inspect("replay of a board");
    const pages = ["", "/table", "/cross", "/matches", "/programs", "/rules", "/send"].map((name) => `/leagues/four${name}`);
    for (const [reader, more] of [[boss, "/leagues/four/settings"], [pupil, "/play?game=connect4"]]) {
      for (const address of [match, ...pages, more]) {
        assert.equal((await reader.open(address)).status(), 200, address);
        assert.doesNotMatch(await reader.page.innerText("main"), /\b(deals?|cards?|rozda[nń]\S*|kart\S*)(?!\w)/i, address);
      }
    }
    await sitDown(pupil, "goofspiel", "table5");
    assert.equal(await pupil.page.locator(".game-hand").count(), 6);
    assert.equal(await pupil.page.locator(".pcard.back").count(), 12);
    await choose(pupil);
    assert.equal(await pupil.page.locator(".game-choices button").count(), 12);
    await pupil.inspect("table of five");
  });

  await context.test("a person plays by buttons and by typing, and a foul costs nothing", async () => {
    const { page } = pupil;
    const answers = () => textsOf(pupil, "samp.answer");
    await sitDown(pupil, "connect4", "second");
    assert.equal(await page.locator(".game-board circle").count(), 5);
    await page.fill("#reply", "9");
    await page.keyboard.press("Enter");
    await page.getByRole("alert").getByText("but got '9'").waitFor();
    const box = await page.getByRole("alert").boundingBox();
    assert.ok(box.y >= 0 && box.y + box.height <= 801, "the reason is on the screen");
    await pupil.inspect("foul");
    await page.keyboard.type("4");
    await move(pupil, () => page.keyboard.press("Enter"));
    assert.deepEqual(await answers(), ["4"]);

    await sitDown(pupil, "whisper", "first");
    const older = await pupil.newTab();
    await older.page.addInitScript("window.setTimeout = () => 0");
    await older.open("/play/table");
    await page.bringToFront();
    await move(pupil, () => page.getByRole("button", { name: "yes" }).dblclick({ delay: 100 }));
    await older.page.bringToFront();
    await older.page.getByRole("button", { name: "no", exact: true }).click();
    await older.page.getByRole("alert").waitFor();
    assert.deepEqual(await textsOf(older, "samp.answer"), ["yes"]);
    await older.page.close();
    while ((await choose(pupil)) !== "over");
    await pupil.sees("play.draw");
    await pupil.press("play.again");
    await pupil.sees("play.your_turn");
    assert.deepEqual(await answers(), []);
  });

  await context.test("a game of one seat needs no opponent, and takes replies of several lines", async () => {
    const { page } = boss;
    await site.liga("game", "add", site.writeGame("alone", { seats: 1, house: {}, settings: { twice: true, whispers: 1 } }));
    await boss.open("/play/rules?game=alone");
    await boss.sees("judged.rules.none");
    await sitDown(boss, "alone");
    await page.fill("#reply", "yes");
    await boss.press("judged.play.send");
    assert.match(await page.getByRole("alert").textContent(), /'yes' was not played: .*\b2\b/);
    await boss.inspect("reply of two lines");
    await page.fill("#reply", "yes\nyes\n");
    await boss.press("judged.play.send");
    await boss.sees("play.finished");
    assert.match(await page.textContent(".score"), /Łucja.*\b2$/);
  });

  await context.test("a game needs no house bot or starter, and each kind of its settings can be changed", async () => {
    await site.liga("game", "add", site.writeGame("bare", { house: {}, settings: { motto: "hush" } }));
    await boss.open("/play?game=bare");
    await boss.sees("play.no_opponents");
    await openLeague(site, "bare", "bare", { ala: `${whisper}/bot.py` });
    await pupil.open("/leagues/bare/programs");
    await pupil.sees("empty.opponents");
    for (const [league, links] of [["bare", 0], ["quiet", 1]]) {
      await pupil.open(`/leagues/${league}/send`);
      assert.equal(await pupil.page.locator("a[href$='#starters']").count(), links);
    }

    const { page } = phone;
    const stored = () => site.ask("select settings ->> 'motto', settings ->> 'picture', settings ->> 'whispers' from leagues where name = 'bare'");
    await phone.open("/leagues/bare/settings");
    assert.deepEqual([await page.inputValue("[name=motto]"), await page.inputValue("[name=picture]")], ["hush", "string"]);
    await phone.inspect("a game's own settings");
    await page.fill("[name=motto]", "a=b, c: d");
    await page.selectOption("[name=picture]", "json");
    await page.fill("[name=whispers]", "5");
    await phone.press("settings.save");
    assert.equal(await stored(), "a=b, c: d|json|5");
    await page.fill("[name=motto]", "");
    await phone.press("settings.save");
    assert.equal(await stored(), "|json|5");
  });

  await context.test("a judge's failure is shown, and a new version asks before it changes a league", async () => {
    const { page } = boss;
    await assert.rejects(playRound(site, "quiet", "broken=true"), /judge/);
    await phone.open("/organiser/games");
    assert.match(await phone.page.textContent("[data-form^=judge-retry]"), /the judge has <lost> count.*"broken":true/s);
    await phone.inspect("judge's failure");
    const input = await (await page.request.get("/leagues/quiet/judge-input")).text();
    assert.deepEqual(JSON.parse(input.split("\n")[1]).replies, { 0: ["yes"], 1: ["yes"] });

    const copy = site.write("copy.tar", await (await page.request.get("/organiser/games/whisper")).body());
    await upload(boss, copy);
    await boss.sees("done.game_same");
    fs.appendFileSync(`${whisper}/rules.en.md`, "\nA new rule.\n");
    await upload(boss, site.zip(whisper));
    await boss.sees("games.effect.ladder");
    await boss.inspect("new version");
    await guest.open("/leagues/quiet/rules");
    assert.doesNotMatch(await guest.page.textContent("#game"), /A new rule/);
    await boss.press("games.offer.confirm");
    await boss.sees("done.game_updated");
    await guest.page.reload();
    assert.match(await guest.page.textContent("#game"), /A new rule/);
  });
});
