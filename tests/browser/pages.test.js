import assert from "node:assert/strict";
import test from "node:test";
import { READERS, Site, starter } from "./support.js";

const OF_LEAGUE = ["rules", "table", "charts", "cross", "projector", "matches", "send", "programs", "rounds", "settings", "entrants", "submissions", "class"];
const PAGES = ["/", "/queue", "/account", "/organiser", "/accounts/1", "/no-such-page", ...OF_LEAGUE.map((page) => `/leagues/blef/${page}`)];
const WHEN_FULL = ["/leagues/blef/entrants/1", "/leagues/blef/cross?chances=1", "/matches/1", "/submissions/1"];

async function fill(site) {
  await site.liga("league", "set", "deals=300", "ladder_repeat=1");
  for (const bot of ["fox", "timid", "counter", "bully"]) await site.liga("submit", bot, `house:${bot}`);
  await site.liga("submit", "Grzegorz Brzęczyszczykiewicz", site.write("bot.c", starter()));
  for (const seed of ["a", "b", "c"]) await site.liga("round", "start", "--repeat", "1", "--seed", seed);
  await site.liga("round", "schedule", "--at", "in 2h", "--every", "week");
}

test("every page is sound, empty and full", async (context) => {
  const site = await Site.open(context);
  const readers = await Promise.all(READERS.map((reader) => site.visitor(reader)));
  const lookAt = async (addresses, state) => {
    for (const reader of readers) {
      for (const address of addresses) {
        assert.equal((await reader.page.goto(address)).status(), address === "/no-such-page" ? 404 : 200, address);
        await reader.inspect(`${state} ${address}`);
      }
    }
  };
  await lookAt(["/sign-in"], "empty");
  for (const reader of readers) await reader.signIn("boss");
  await lookAt(PAGES, "empty");
  await fill(site);
  await lookAt([...PAGES, ...WHEN_FULL], "full");
});

test("a table stays live across a restart of the daemon", async (context) => {
  const site = await Site.open(context);
  const { page, words } = await site.visitor(READERS[0]);
  await page.goto("/leagues/blef/table?ladder=1");
  await site.liga("submit", "early", "house:timid");
  await page.getByRole("link", { name: "early" }).waitFor();

  await site.stop();
  await page.getByText(words["frame.offline"]).waitFor();
  await site.liga("submit", "late", "house:timid");
  await site.start(new URL(site.url).port);
  await page.getByRole("link", { name: "late" }).waitFor();
  assert.equal(await page.textContent(".offline"), "");
});
