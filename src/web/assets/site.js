// Every page works without this script. It keeps pages live, animates the replay and makes forms easier to use.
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

// These parameters apply once, and should not apply again after a reload or in a copied link.
const address = new URL(location.href);
for (const name of ["done", "lang"]) address.searchParams.delete(name);
history.replaceState(null, "", address);
