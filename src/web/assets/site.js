// Every page works without this script. It keeps pages live, keeps what was typed, and runs the editor and the replay.
import { runButtons } from "./buttons.js";
import { keepCounting } from "./countdown.js";
import { openEditor } from "./editor.js";
import { takeFiles } from "./files.js";
import { follow } from "./live.js";
import { sitAt } from "./play.js";
import { turnScreens } from "./projector.js";
import { Replay } from "./replay.js";
import { guardSending } from "./sending.js";
import { keepTyped } from "./typed.js";
import { feedViewer } from "./viewer.js";

document.documentElement.classList.add("scripted");
document.querySelector(".main-nav [aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });

// These parameters apply once, and should not apply again after a reload or in a copied link.
const address = new URL(location.href);
for (const name of ["done", "lang", "fresh"]) address.searchParams.delete(name);
history.replaceState(null, "", address);

guardSending();
runButtons();
keepCounting();
keepTyped();
void follow();

const upload = document.querySelector("form[data-takes-file]");
if (upload instanceof HTMLFormElement) takeFiles(upload);

const editor = document.querySelector("form.editor");
if (editor instanceof HTMLFormElement) void openEditor(editor);

const replay = document.getElementById("replay");
if (replay) new Replay(replay).start();

const viewer = document.querySelector("iframe.game-viewer");
if (viewer instanceof HTMLIFrameElement) feedViewer(viewer);

const table = document.getElementById("table");
if (table) sitAt(table);

if (document.querySelector(".projector")) turnScreens();
