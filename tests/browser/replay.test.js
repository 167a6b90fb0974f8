import assert from "node:assert/strict";
import test from "node:test";
import { READERS, Site, starter } from "./support.js";

const CRASHER = starter("blef", "starter.cpp").replace(
  "    // std::endl",
  `    static int deal = 0;
    std::cerr << "rozdanie " << ++deal << ": mam " << low << middle << top << "\\n";
    if (deal == 90) *static_cast<volatile int*>(nullptr) = 1;
    // std::endl`,
);

// Admission's trial is as long as a match, so a bot that fails late is admitted while matches are short.
async function playRound(site, game, bots, deals, ...settings) {
  await site.liga("league", "create", `${game}-cup`, "--game", game, ...["ladder_repeat=0", "repeat=1", "deals=1", ...settings].map((each) => `--set=${each}`));
  for (const [name, bot] of Object.entries(bots)) await site.liga("submit", name, bot, "--league", `${game}-cup`);
  await site.liga("league", "set", `deals=${deals}`, "--league", `${game}-cup`);
  await site.liga("round", "start", "--league", `${game}-cup`, "--seed", "a");
  return `/matches/${JSON.parse(await site.liga("matches", "--league", `${game}-cup`, "--json"))[0].id}`;
}

test("a lost match explains itself", async (context) => {
  const site = await Site.open(context);
  await site.liga("account", "add", "ala", "--password", "correct horse");
  const match = await playRound(site, "blef", { ala: site.write("bot.cpp", CRASHER), ola: "house:counter" }, 200, "chips=10000");
  const pupil = await site.visitor(READERS[1]);
  const { page } = pupil;
  const shows = (deal) => page.locator(`.stage[data-deal="${deal}"]`).waitFor();
  await pupil.signIn("ala");
  await page.goto(match);

  await context.test("the line of the crash arrives by itself, and a costly deal is one click away", async () => {
    await page.click("[data-step=next]");
    await shows(2);
    assert.match(await page.textContent(".crash"), /bot\.cpp:\d+/);
    assert.ok(await page.isVisible("[data-play]"), "the update leaves the replay running");
    const link = page.locator(".losses a").first();
    const deal = /deal=(\d+)/.exec(await link.getAttribute("href"))[1];
    await link.click();
    await shows(deal);
    assert.match(await page.textContent(".transcript .passage"), new RegExp(`^rozdanie ${deal}: mam \\d{3}$`));
    await page.locator(".diagnosis a").first().click();
    await shows(90);
    await pupil.inspect("lost match");
  });

  await context.test("the arrows work after Enter in the box, and the other language keeps the deal", async () => {
    await page.fill("#deal", "7");
    await page.keyboard.press("Enter");
    await shows(7);
    await page.keyboard.press("ArrowRight");
    await shows(8);
    for (const language of ["en", "pl"]) {
      await page.click(`a[hreflang=${language}]`);
      await page.locator(`html.scripted[lang=${language}] .stage[data-deal="8"]`).waitFor();
    }
  });

  await context.test("a step while offline keeps the page", async () => {
    await page.context().setOffline(true);
    await page.keyboard.press("End");
    await page.getByText(pupil.words["replay.unreachable"].replace("#", "90")).waitFor();
    await shows(8);
    assert.equal(await page.inputValue("#deal"), "8");
    await page.context().setOffline(false);
    await page.keyboard.press("End");
    await shows(90);
    assert.equal(await page.textContent("#replay .trouble"), "");
  });

  await context.test("the organiser sees every bot of a larger table, and a pair's seats", async () => {
    const holdem = await playRound(site, "holdem", { ala: "house:caller", ola: "house:rock", ula: "house:caller" }, 6, "seats=3");
    const giveUp = "import builtins\npatience = iter(range(135))\nprint = lambda *a, **k: (next(patience), builtins.print(*a, **k))\n";
    const bridge = await playRound(site, "bridge", { ala: site.write("bot.py", giveUp + starter("bridge", "starter.py")), ola: "house:starter" }, 12);
    for (const reader of READERS) {
      const organiser = await site.visitor(reader);
      await organiser.signIn("boss");
      for (const [address, bots] of [[`${holdem}?deal=2`, 3], [`${bridge}?deal=11`, 2]]) {
        await organiser.page.goto(address);
        assert.equal(await organiser.page.locator(".diagnosis").count(), bots);
        assert.equal(await organiser.page.locator(".transcript").count(), bots);
        await organiser.inspect(`organiser's match of ${bots}`);
      }
    }
  });
});
