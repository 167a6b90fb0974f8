// The forms, as a browser that reaches the site directly meets them.
import assert from "node:assert/strict";
import test from "node:test";
import { tryEveryForm } from "./every_form.js";
import { READERS, ROUTES, Site, eventually } from "./support.js";

test("every form acts once and loses nothing, directly", (context) => tryEveryForm(context, ROUTES[0], READERS[0]));

test("a form does only what its sender meant", async (context) => {
  const site = await Site.open(context);
  await site.addPupil("ala", 1);
  await site.liga("submit", "fox", "house:fox");
  const boss = await site.visitor(READERS[0]);
  const { page } = boss;
  await boss.signIn("boss");

  await boss.open("/leagues/blef/rounds");
  await boss.press("manage.start");
  await boss.sees("done.started");
  await page.hover("button[value=start]");
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await boss.follow("organiser.site");
  assert.equal(await site.ask("select count(*) from series where kind = 'round'"), "1", "the second click lands on the next page");

  await page.fill("[name=announcement]", "W piątek");
  await boss.press("organiser.pause");
  await boss.sees("frame.restored");
  assert.equal(await page.inputValue("[name=announcement]"), "W piątek");
  await boss.press("organiser.resume");

  await eventually(async () => (await site.ask("select sum(played) from series where kind = 'ladder'")) !== "0", "the ladder plays");
  await boss.open("/leagues/blef/settings");
  await page.fill("[name=deals]", "30");
  for (let presses = 0; presses < 2; ++presses) {
    await Promise.all([page.waitForEvent("load"), page.press("[name=deals]", "Enter")]);
    await boss.sees("form.go_on");
  }
  await boss.inspect("settings question");
  await boss.press("form.go_on");
  await boss.sees("done.ladder_restarted");
});
