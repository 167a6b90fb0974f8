import assert from "node:assert/strict";
import test from "node:test";
import { READERS, Site } from "./support.js";

const ENTRANTS = { "Grzegorz Brzęczyszczykiewicz": "fox", Ala: "timid", Ola: "counter", Jan: "bully", Ewa: "starter" };

test("a cup with byes and a losers' half fits each screen, and is revealed by Enter", async (context) => {
  const site = await Site.open(context);
  await site.liga("league", "set", "deals=20", "ladder_repeat=0", "repeat=1");
  for (const [name, bot] of Object.entries(ENTRANTS)) await site.liga("submit", name, `house:${bot}`);
  await site.liga("cup", "start", "--double", "--seed", "a");
  const { champion } = JSON.parse(await site.liga("cup", "show", "--json"));

  for (const reader of READERS) {
    const visitor = await site.visitor(reader);
    const { page } = visitor;
    await visitor.open("/leagues/blef/bracket");
    assert.equal(await page.textContent(".champion b"), champion);
    assert.equal(await page.locator(".bracket").count(), 2);
    const hidden = await page.locator(".scroll").evaluate((region) => region.scrollWidth - region.clientWidth);
    assert.equal(hidden, 0, `pixels to scroll sideways at a width of ${reader.width}`);
    await visitor.inspect("bracket");

    await visitor.follow("cup.reveal");
    await visitor.inspect("bracket's draw");
    for (let step = 2; await page.locator("[rel=next]").count(); ++step) {
      assert.equal(await page.locator(".champion").count(), 0);
      await page.locator("[rel=next]:focus").waitFor();
      await page.keyboard.press("Enter");
      await page.waitForURL(new RegExp(`step=${step}`));
    }
    assert.equal(await page.textContent(".champion b"), champion);
    await visitor.inspect("bracket's last stage");
  }
});
