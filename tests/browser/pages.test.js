import assert from "node:assert/strict";
import test from "node:test";
import { PAGES } from "./site_map.js";
import { READERS, Site, starter } from "./support.js";

const shown = PAGES.filter((page) => page.open);
const WHEN_EMPTY = [...shown.filter((page) => !page.needsPlay).map((page) => page.open), "/no-such-page"];
const WHEN_FULL = [...shown.filter((page) => page.needsPlay && !page.needsPupil).map((page) => page.open), "/leagues/blef/cross?chances=1"];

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
  await lookAt(["/sign-in", "/sign-up"], "visitor");
  for (const reader of readers) await reader.signIn("boss");
  await lookAt(WHEN_EMPTY, "empty");
  await fill(site);
  await lookAt([...WHEN_EMPTY, ...WHEN_FULL], "full");
});
