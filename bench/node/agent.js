// The measured process for the systems that run on Node. It answers the same calls as AgentMain,
// and knows only the loads and setups that the peers are asked to run.
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";

const { open } = await import(`./${process.argv[2]}.js`);

const micros = () => Math.round((performance.timeOrigin + performance.now()) * 1000);

let opening, adapter, handler;

function draft(load, n) {
  const job = { type: `count${n % opening.setup.types}`, payload: { n, due: micros(), pad: opening.pad } };
  if (load.shape === "SPREAD") {
    job.runAt = Math.floor((load.firstDue + n * load.gapMicros) / 1000);
    job.payload.due = job.runAt * 1000;
  }
  return job;
}

async function enqueue(load) {
  let next = 0;
  async function caller() {
    while (next < load.count) {
      const first = next;
      next += load.perCall;
      if (load.shape === "PACED") await sleep((load.gapMicros / 1000) * (0.5 + Math.random()));
      if (load.perCall === 1) {
        await adapter.enqueue(draft(load, first));
      } else {
        const length = Math.min(load.perCall, load.count - first);
        await adapter.enqueueAll(Array.from({ length }, (_, i) => draft(load, first + i)));
      }
    }
  }
  const start = micros();
  await Promise.all(Array.from({ length: load.callers }, caller));
  return micros() - start;
}

function countingHandler(expected) {
  const ran = Buffer.alloc((expected >> 3) + 1);
  const seen = { firstStart: 0, successes: 0, early: 0, delays: [] };
  const timed = opening.setup.goal !== "THROUGHPUT";
  const allRan = Promise.withResolvers();
  return {
    handle({ n, due }) {
      const now = micros();
      seen.firstStart ||= now;
      if (now < due) seen.early++;
      if (timed) seen.delays.push(now - due);
      ran[n >> 3] |= 1 << (n & 7);
      if (++seen.successes === expected) allRan.resolve();
    },
    async await(millis) {
      await Promise.race([allRan.promise, sleep(millis)]);
      return seen.successes;
    },
    sightings: () => ({ ...seen, ran: ran.toString("base64") }),
  };
}

const calls = {
  async open(argument) {
    opening = argument;
    adapter = await open(opening.database.url, opening.setup);
  },
  enqueue,
  async work(expected) {
    handler = countingHandler(expected);
    await adapter.startWorker(handler.handle);
  },
  await: (millis) => handler.await(millis),
  sightings: () => handler.sightings(),
  settled: async () => (await adapter.unfinished()) === 0,
  unfinished: () => adapter.unfinished(),
  close: () => adapter.close(),
};

for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  const answer = await calls[request.call](request.with);
  console.log(`answer ${JSON.stringify(answer ?? true)}`);
}
process.exit(0);
