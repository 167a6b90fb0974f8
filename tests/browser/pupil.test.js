import assert from "node:assert/strict";
import test from "node:test";
import { PASSWORD, READERS, Site, starter } from "./support.js";

async function signUp(pupil, name) {
  await pupil.page.goto("/");
  await pupil.follow("nav.sign_up");
  await pupil.inspect("sign-up");
  await pupil.page.fill("[name=name]", name);
  await pupil.page.fill("[name=password]", PASSWORD);
  await pupil.press("nav.sign_up");
  assert.equal(await pupil.page.textContent("a.me"), name);
}

async function sendBrokenThenMended(pupil) {
  const { page } = pupil;
  const broken = starter().replace("int main(void) {", "int main(void) {\n  no_such_name = 1;");
  await pupil.follow("nav.send");
  await pupil.type(broken);
  await pupil.inspect("send");
  await pupil.press("send.button");

  // The page follows the submission by itself.
  await pupil.sees("submission.refused");
  assert.match(await page.textContent(".listing .marked"), /no_such_name = 1;.*no_such_name/s);
  assert.equal(await page.inputValue("[name=code]"), broken);
  assert.match(await page.textContent(".CodeMirror-code > div:has(.has-error)"), /no_such_name = 1;.*no_such_name/s);
  await pupil.inspect("refused");

  await pupil.type(starter());
  await pupil.press("send.button");
  await pupil.sees("submission.current");
  await page.locator(".matches a").first().waitFor();
  await pupil.inspect("admitted");
}

async function watchReplay(pupil, site) {
  const { page } = pupil;
  const shows = (deal) => page.locator(`.stage[data-deal="${deal}"]`).waitFor();
  await page.locator(".matches a").first().click();
  await shows(1);

  // A practice against a house bot is whole for its owner, and closed to everyone else.
  const stranger = await site.visitor(pupil.reader);
  await stranger.page.goto(page.url());
  await stranger.sees("match.kept_back");
  await stranger.inspect("match kept back");

  await page.keyboard.press("ArrowRight");
  await shows(2);
  await page.click("[data-step=next]");
  await shows(3);
  assert.match(page.url(), /deal=3/);

  const cards = (side) => page.locator(`${side} img.card`).evaluateAll((all) => all.map((card) => card.alt).join(""));
  const [own, mirrored] = [await cards(".felt:not(.mirror)"), await cards(".mirror")];
  assert.match(own, /^\d{6}$/);
  assert.equal(mirrored, own.slice(3) + own.slice(0, 3));
  await pupil.inspect("replay");

  const jump = page.locator(".replay .choices a").first();
  const target = /deal=(\d+)/.exec(await jump.getAttribute("href"))[1];
  await jump.click();
  await shows(target);
}

async function askCoachAndCompare(pupil, site) {
  const { page } = pupil;
  await pupil.follow("nav.send");
  const timid = starter("blef", "timid.cpp");
  await page.setInputFiles("[name=file]", site.write("żółw.cpp", timid));
  await pupil.press("send.button");
  await pupil.sees("submission.current");
  await pupil.press("coach.ask");
  await page.locator(".leaks li").first().waitFor();
  await pupil.inspect("coach");

  await pupil.follow("nav.programs");
  await pupil.inspect("programs");
  await pupil.press("comparison.start");
  await page.getByRole("heading", { name: pupil.words["comparison.weaker"], exact: true }).waitFor();
  await pupil.inspect("comparison");
}

for (const reader of READERS) {
  test(`a pupil goes from sign-up to a replay and the coach (${reader.language}, ${reader.width} px)`, async (context) => {
    const site = await Site.open(context);
    await site.liga("league", "set", "deals=200");
    const pupil = await site.visitor(reader);
    await signUp(pupil, "Żaneta <b>&");
    await sendBrokenThenMended(pupil);
    await watchReplay(pupil, site);
    await askCoachAndCompare(pupil, site);
  });
}
