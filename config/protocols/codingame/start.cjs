// Gives a bot the global functions that it has on CodinGame, and then starts it.
const fs = require("node:fs");
const path = require("node:path");

const chunk = Buffer.alloc(1 << 16);
let unread = Buffer.alloc(0);

/** @returns {string} The next line of input. The bot is ended when there are no more. */
function readline() {
  while (!unread.includes("\n")) {
    const size = fs.readSync(0, chunk);
    if (size === 0) process.exit();
    unread = Buffer.concat([unread, chunk.subarray(0, size)]);
  }
  const end = unread.indexOf("\n");
  const line = unread.toString("utf8", 0, end);
  unread = unread.subarray(end + 1);
  return line;
}

/** @type {(descriptor: number) => (...values: unknown[]) => void} */
const printTo =
  (descriptor) =>
  (...values) =>
    fs.writeFileSync(descriptor, `${values.map(String).join(" ")}\n`);

Object.assign(globalThis, { readline, print: printTo(1), printErr: printTo(2) });
process.argv[1] = path.join(__dirname, "{entry}");
require("node:module").runMain();
