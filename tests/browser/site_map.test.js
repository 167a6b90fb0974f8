import assert from "node:assert/strict";
import test from "node:test";
import { FORMS, PAGES } from "./site_map.js";
import { sources } from "./support.js";

const sorted = (names) => [...new Set(names)].sort();

test("the table has every form of the templates", () => {
  const tags = sources("src", ".mustache").flatMap((text) => text.match(/<form [^>]*method="post"[^>]*>/g) ?? []);
  const kindOf = (tag) => /data-form="([\w-]+)/.exec(tag)?.[1] ?? tag;
  const kindsOf = (rows) => sorted(rows.map((row) => row.form.split("/")[0]));
  assert.deepEqual(kindsOf(FORMS), sorted(tags.map(kindOf)));
  // Renaming a league moves its page, so an older tab has nowhere to post to.
  const edits = tags.filter((tag) => tag.includes("data-edits")).map(kindOf);
  assert.deepEqual(sorted([...kindsOf(FORMS.filter((row) => row.clash)), "league-name"]), sorted(edits));
});

test("the table has every page of the router", () => {
  const paths = sources("src/web/pages", ".cpp").flatMap((text) => [...text.matchAll(/[{(]"(\/[^" ]*)",\s+(?:league::Right::)?(?:look|use_account|take_part|read_work|reset_passwords|manage_\w+)\b/g)]);
  assert.deepEqual(sorted(PAGES.map((page) => page.path)), sorted(paths.map((found) => found[1])));
});
