// A bot for Blef. Copy this file, and change choose().
// Try it with: liga match mybot.js house:timid
const readline = require("readline");

// Random numbers start from the seed in the match's log, so that a match can be repeated.
let seed = Number(process.env.LIGA_SEED ?? 1);

/** Returns a random number that is at least 0 and below 1. Use it in place of Math.random(), which takes no seed. */
function chance() {
  seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
  return seed / 2 ** 32;
}

/**
 * Returns the bid (at least the stake), and how much more you would add if your opponent bid more.
 * The cards come in rising order, each from 1 to 8.
 * @param {number} low @param {number} middle @param {number} top @param {number} stake
 */
function choose(low, middle, top, stake) {
  const three = low === top;
  const straight = middle === low + 1 && top === middle + 1;
  const pair = low === middle || middle === top;

  if (three || straight) return [3 * stake, 20 * stake];
  if (pair) return [2 * stake, 2 * stake];
  return [stake, 0];
}

async function main() {
  for await (const line of readline.createInterface({ input: process.stdin })) {
    const numbers = line.split(" ").map(Number);
    // Once: the chips that each bot starts with, and its milliseconds for the whole match.
    if (numbers.length === 2) continue;

    // Then seven numbers for each deal. The last three are your chips, your opponent's, and your time left.
    const [low, middle, top, stake] = numbers;
    // console.log sends the line at once. Print anything else with console.error.
    console.log(choose(low, middle, top, stake).join(" "));
  }
}

main();
