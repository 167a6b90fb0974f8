import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { READERS, Site, starter } from "./support.js";

// In Windows-1250, as Polish Excel saves it.
const CLASS = Buffer.from("Imi\xea;Nazwisko;Klasa\r\n\xa3ucja;\xafak;2a\r\nJan;Nowak;2a\r\nOla;Lis;2b\r\n", "latin1");

async function importClass(boss, site) {
  await boss.follow("nav.organiser");
  await boss.follow("class.title");
  await boss.page.setInputFiles("[name=file]", site.write("klasa.csv", CLASS));
  await boss.press("import.preview");
  await boss.page.selectOption("[name=encoding]", "windows-1250");
  await boss.press("import.again");
  await boss.page.getByRole("rowheader", { name: "Łucja Żak" }).waitFor();
  await boss.page.dblclick("[value=apply]");
  await boss.page.waitForURL(/slips/);
  await boss.page.reload();
  await boss.inspect("slips");
  const slips = await boss.page.locator(".slips li").all();
  assert.equal(slips.length, 3);
  return Promise.all(slips.map((slip) => slip.locator("code").allTextContents()));
}

async function moveClassUp(boss, site) {
  await boss.page.goto("/leagues/blef/class");
  await boss.page.fill("[name=list]", "Imię\tNazwisko\tKlasa\nŁucja\tŻak\t3a\nJan\tNowak\t3a\n\nRazem: 2\n");
  await boss.press("import.preview");
  await boss.inspect("import");
  await boss.page.getByLabel(boss.words["import.choice.moved"]).check();
  await boss.press("class.import.button");
  await boss.sees("done.imported");
  const accounts = JSON.parse(await site.liga("account", "list", "--json"));
  assert.deepEqual(accounts.map((account) => account.class), ["", "3a", "3a", "2b"]);
  await boss.page.getByRole("link", { name: "Jan Nowak" }).click();
  await boss.sees("person.merge.hint");
  await boss.inspect("person");
}

// Without JavaScript, as every form must work.
async function send(site, reader, [name, password], source) {
  const pupil = await site.visitor(reader, { javaScriptEnabled: false });
  await pupil.signIn(name, password);
  await pupil.follow("nav.send");
  await pupil.page.fill("[name=code]", source);
  await pupil.press("send.button");
  assert.match(pupil.page.url(), /submissions\/\d+$/);
}

for (const reader of READERS) {
  test(`an organiser goes from a class list to a finished round (${reader.language}, ${reader.width} px)`, async (context) => {
    const site = await Site.open(context);
    const boss = await site.visitor(reader);
    const { page } = boss;
    await boss.signIn("boss");
    const [first, second] = await importClass(boss, site);
    await moveClassUp(boss, site);

    await page.goto("/leagues/blef/settings");
    await page.fill("[name=deals]", "50");
    await boss.press("settings.save");
    await send(site, reader, first, starter());
    await send(site, reader, second, starter("blef", "timid.cpp"));

    await page.goto("/leagues/blef/class");
    await page.locator(".roll .admitted").nth(1).waitFor();
    await boss.inspect("class");

    await page.goto("/leagues/blef/rounds");
    await page.fill("[name=repeat]", "2");
    await boss.press("manage.start");
    await page.locator(".tag.finished").waitFor();
    await page.locator(".lines a[href*='round=']").first().click();
    const { rows } = JSON.parse(await site.liga("standings", "--json"));
    assert.deepEqual(rows.map((row) => row.matches), [4, 4]);
    assert.deepEqual(await page.locator(".standings .points").allTextContents(), rows.map((row) => String(row.points)));
    assert.equal(JSON.parse(await site.liga("matches", "--round", "1", "--json"))[0].deals <= 50, true);

    await boss.follow("nav.organiser");
    const [download] = await Promise.all([page.waitForEvent("download"), boss.press("organiser.download")]);
    fs.copyFileSync(await download.path(), site.write("backup", ""));
    await site.liga("restore", "backup", "--data", "restored");
    assert.deepEqual(JSON.parse(await site.liga("standings", "--json", "--data", "restored")).rows, rows);
  });
}
