import assert from "node:assert/strict";
import test from "node:test";
import { PASSWORD, READERS, Site, eventually, starter } from "./support.js";

const code = (pupil) => pupil.page.inputValue("[name=code]");

async function signInHere(pupil, name) {
  await pupil.page.fill("[name=name]", name);
  await pupil.page.fill("[name=password]", PASSWORD);
  await pupil.press("nav.sign_in");
}

test("a draft outlives Back, another language and a lost session, and is its author's alone", async (context) => {
  const site = await Site.open(context);
  for (const name of ["ala", "ola"]) await site.addPupil(name, 0);
  const pupil = await site.visitor(READERS[0]);
  const { page } = pupil;
  await pupil.signIn("ala");
  await pupil.follow("nav.send");
  await pupil.type("// marzipan 1");
  await pupil.follow("nav.rules");
  await page.goBack();
  assert.equal(await code(pupil), "// marzipan 1");

  await pupil.type("// marzipan 2");
  for (const language of ["pl", "en"]) {
    await page.click("[data-language]");
    await page.locator(`html[lang=${language}] .CodeMirror`).waitFor();
    assert.equal(await code(pupil), "// marzipan 2");
  }

  await page.context().setOffline(true);
  await pupil.type("// marzipan 3");
  await pupil.sees("send.unsaved");
  await site.liga("account", "reset", "ala", "--password", PASSWORD);
  await page.context().setOffline(false);
  await page.locator("[data-status=signed-out] a").click();
  await signInHere(pupil, "ala");
  await page.locator(".CodeMirror").waitFor();
  assert.equal(await code(pupil), "// marzipan 3");

  await page.context().setOffline(true);
  await pupil.type("// marzipan renamed");
  await site.liga("league", "rename", "blef", "karty");
  await page.context().setOffline(false);
  await page.locator("[data-status=gone] a").click();
  await pupil.follow("nav.send");
  assert.equal(await code(pupil), "// marzipan renamed");

  await pupil.type("// marzipan 4");
  await page.getByRole("button", { name: pupil.words["nav.sign_out"] }).click();
  await pupil.sees("done.signed_out");
  assert.doesNotMatch(await page.evaluate("JSON.stringify([sessionStorage, localStorage])"), /marzipan/);
  await page.goBack();
  await signInHere(pupil, "ola");
  await page.locator(".CodeMirror").waitFor();
  assert.doesNotMatch(await page.content(), /marzipan/);

  const elsewhere = await site.visitor(READERS[1], { javaScriptEnabled: false });
  await elsewhere.signIn("ala");
  await elsewhere.follow("nav.send");
  assert.equal(await code(elsewhere), "// marzipan 4");
  await elsewhere.follow("send.afresh");
  assert.equal(await code(elsewhere), "");
  assert.deepEqual(pupil.complaints, []);
});

test("an older editor never replaces a newer draft unasked", async (context) => {
  const site = await Site.open(context);
  await site.addPupil("ala", 1);
  const older = await site.visitor(READERS[0]);
  await older.signIn("ala");
  await older.open("/submissions/1");
  await older.page.check("[name=try_only]");
  await older.page.setInputFiles("[name=file]", site.write("other.c", starter()));
  const newer = await older.newTab();
  await newer.open("/leagues/blef/send");
  assert.equal(await code(newer), "", "a tick and a file make no draft");

  await newer.open("/submissions/1");
  await newer.type("// newer");
  await newer.sees("send.saved");
  const saved = () => site.ask("select code from drafts");
  for (const [choice, text, outcome] of [["other", "// older", "// newer"], ["mine", "// older again", "// older again"]]) {
    const before = await saved();
    await older.page.bringToFront();
    await older.type(text);
    await older.sees("send.conflict");
    assert.equal(await saved(), before);
    await older.press(`send.conflict.${choice}`);
    await eventually(async () => (await code(older).catch(() => null)) === outcome && (await saved()) === outcome, outcome);
    await newer.page.bringToFront();
    await newer.type("// newest");
    await newer.sees(choice === "other" ? "send.saved" : "send.conflict");
  }

  newer.page.once("dialog", (question) => question.dismiss());
  await Promise.all([newer.page.waitForEvent("dialog"), newer.page.getByRole("button", { name: newer.words["nav.sign_out"] }).click()]);
  assert.equal(await code(newer), "// newest");
});

test("the editor colours and indents, and a refused experiment stays an experiment", async (context) => {
  const site = await Site.open(context);
  await site.addPupil("ala", 1);
  const pupil = await site.visitor(READERS[1]);
  const { page } = pupil;
  await pupil.signIn("ala");
  await pupil.open("/leagues/blef/send?starter=starter.py");
  await page.locator(".cm-keyword").first().waitFor();
  await pupil.type("def main(:");
  await page.keyboard.press("Backspace");
  await page.keyboard.type("):\nif x:\ny = = 1");
  assert.equal(await code(pupil), "def main():\n    if x:\n        y = = 1");
  for (const key of ["Escape", "Tab", "Tab"]) await page.keyboard.press(key);
  assert.equal(await page.evaluate("document.activeElement.name"), "filename");
  await page.check("[name=try_only]");
  await pupil.press("send.button");

  await pupil.sees("submission.still_playing");
  assert.equal(await page.textContent("h1"), "starter.py");
  assert.match(await page.textContent(".CodeMirror-code > div:has(.has-error)"), /y = = 1.*SyntaxError/s);
  await pupil.inspect("editor with an error");
  await pupil.type(starter("blef", "starter.py"));
  await pupil.press("send.button");
  await pupil.sees("submission.spare");
  await pupil.follow("nav.send");
  assert.equal(await code(pupil), "", "what was sent is no longer a draft");
});
