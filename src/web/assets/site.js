// Every page works without this. It keeps them live, animates the replay, and eases forms.
import { easeForms } from "./forms.js";
import { follow, keepCounting } from "./live.js";
import { sitAt } from "./play.js";
import { Replay } from "./replay.js";

document.documentElement.classList.add("scripted");
easeForms();
keepCounting();

const events = document.body.dataset.events;
if (events) follow(events);

const replay = document.getElementById("replay");
if (replay) new Replay(replay).start();

const table = document.getElementById("table");
if (table) sitAt(table);

// What a page has said once, it should not say again on reloading or in a copied link.
const address = new URL(location.href);
for (const name of ["done", "lang"]) address.searchParams.delete(name);
history.replaceState(null, "", address);
