// BullMQ, dropping each job as it completes.
import { Queue, Worker } from "bullmq";

export async function open(url, setup) {
  const { hostname, port } = new URL(url);
  const connection = { host: hostname, port: Number(port) };
  const queue = new Queue("jobs", { connection });
  await queue.waitUntilReady();
  let worker;

  // BullMQ adds the delay to the timestamp, so giving both makes the due time exact.
  function options({ runAt }) {
    if (!runAt) return undefined;
    const timestamp = Date.now();
    return { timestamp, delay: Math.max(0, runAt - timestamp) };
  }

  return {
    enqueue: (job) => queue.add(job.type, job.payload, options(job)),
    enqueueAll: (jobs) => queue.addBulk(jobs.map((job) => ({ name: job.type, data: job.payload, opts: options(job) }))),

    async startWorker(handle) {
      worker = new Worker("jobs", async (job) => handle(job.data), {
        connection,
        concurrency: setup.goal === "THROUGHPUT" ? 300 : 30,
        removeOnComplete: { count: 0 },
      });
      await worker.waitUntilReady();
    },

    unfinished: () => queue.getJobCountByTypes("waiting", "delayed", "active"),

    async close() {
      await worker?.close();
      await queue.close();
    },
  };
}
