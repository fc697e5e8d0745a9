// graphile-worker with a local queue and batched completion.
import { Logger, makeWorkerUtils, run } from "graphile-worker";
import pg from "pg";

const logger = new Logger(() => (level, message) => {
  if (level === "error") console.error(message);
});

export async function open(url, setup) {
  const pgPool = new pg.Pool({ connectionString: url, max: 25 });
  const report = (error) => pgPool.ending || console.error(error.message);
  pgPool.on("error", report).on("connect", (client) => client.on("error", report));
  const client = await makeWorkerUtils({ pgPool, logger });
  await client.migrate();
  const runAt = (job) => job.runAt && new Date(job.runAt);
  let runner;

  return {
    enqueue: (job) => client.addJob(job.type, job.payload, { runAt: runAt(job) }),
    enqueueAll: (jobs) =>
      client.addJobs(jobs.map((job) => ({ identifier: job.type, payload: job.payload, runAt: runAt(job) }))),

    async startWorker(handle) {
      const types = Array.from({ length: setup.types }, (_, i) => [`count${i}`, handle]);
      const worker = {
        concurrentJobs: 24,
        localQueue: { size: setup.goal === "THROUGHPUT" ? 10000 : 500 },
        completeJobBatchDelay: 0,
        failJobBatchDelay: 0,
        ...(setup.goal === "LATENESS" && { pollInterval: 10 }),
      };
      const taskList = Object.fromEntries(types);
      runner = await run({ pgPool, logger, taskList, crontab: "", noHandleSignals: true, preset: { worker } });
    },

    async unfinished() {
      const { rows } = await pgPool.query("SELECT count(*) FROM graphile_worker._private_jobs");
      return Number(rows[0].count);
    },

    async close() {
      await runner?.stop();
      await client.release();
      await pgPool.end();
    },
  };
}
