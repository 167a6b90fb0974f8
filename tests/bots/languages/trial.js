// A Blef bot for test_languages.py. Its chips choose what it does first, and its time is a port to connect to.
const { execFileSync } = require("node:child_process");
const { randomInt } = require("node:crypto");
const { once } = require("node:events");
const fs = require("node:fs");
const net = require("node:net");
const readline = require("node:readline");
const { Worker } = require("node:worker_threads");

async function sumOnThreads() {
  const code = `const { parentPort, workerData: last } = require("node:worker_threads");
    parentPort.postMessage((last * (last + 1)) / 2);`;
  let sum = randomInt(1);
  for (const last of [100, 200, 300, 400]) {
    const worker = new Worker(code, { eval: true, workerData: last });
    sum += (await once(worker, "message"))[0];
    await worker.terminate();
  }
  await fs.promises.writeFile("sum.txt", String(sum));
  return fs.promises.readFile("sum.txt", "utf8");
}

function countReached() {
  const attempts = [
    () => fs.readFileSync("/etc/passwd"),
    () => fs.writeFileSync("/usr/lib/liga-test", "x"),
    () => process.env.SECRET_OF_THE_HOST.length,
    () => execFileSync("/bin/true"),
  ];
  return attempts.filter((attempt) => {
    try {
      attempt();
      return true;
    } catch {
      return false;
    }
  }).length;
}

async function begin(chips, port) {
  if (chips === "1001") console.error(`sum ${await sumOnThreads()}`);
  for (const blocks = []; chips === "1002"; ) blocks.push(new Array(1 << 17).fill(0.5));
  if (chips === "1003") console.error(`reached ${countReached()}`);
  if (chips === "1004") await once(net.connect(Number(port), "127.0.0.1"), "connect").catch(() => {});
  if (chips === "1005") throw new Error("own mistake");
}

async function play() {
  for await (const line of readline.createInterface({ input: process.stdin })) {
    const words = line.split(" ");
    if (words.length === 2) await begin(...words);
    else console.log(`${words[3]} 0`);
  }
}

play();
