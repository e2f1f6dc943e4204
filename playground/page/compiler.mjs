// The page's end of the worker. Stopping ends the worker, and the next job starts another.
/* global SITE */
import { toBytes } from "../project/files.mjs";

/** @import { Files } from "../project/files.mjs" */

export class JobFailure extends Error {
  /** @param {{kind: "refusal" | "download" | "crash" | "stopped", message: string}} failure */
  constructor({ kind, message }) {
    super(message);
    this.kind = kind;
  }
}

/** @param {Files} files */
export function asBytes(files) {
  return new Map([...files].map(([path, content]) => [path, toBytes(content)]));
}

/** It fires "progress" when `progress` or `isLoaded` has changed. */
export class Compiler extends EventTarget {
  /** Absent until something has had to be downloaded. @type {Progress | undefined} */
  progress;
  isLoaded = false;
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Map<number, {resolve: (result: any) => void, reject: (failure: JobFailure) => void}>} */
  #pending = new Map();
  #lastId = 0;

  /**
   * Rejects with a `JobFailure`.
   * @template {keyof WorkerJobs} Job
   * @param {Job} job
   * @param {Parameters<WorkerJobs[Job]>[0]} input
   * @returns {Promise<Awaited<ReturnType<WorkerJobs[Job]>>>}
   */
  run(job, input) {
    const id = ++this.#lastId;
    this.#worker ??= this.#start();
    this.#worker.postMessage({ id, job, input });
    return new Promise((resolve, reject) => this.#pending.set(id, { resolve, reject }));
  }

  /** Ends all jobs. An idle worker is kept, since it takes a while to load. */
  stop() {
    if (this.#pending.size > 0) this.#end(new JobFailure({ kind: "stopped", message: "Stopped." }));
  }

  #start() {
    const worker = new Worker(SITE.worker, { type: "module" });
    worker.onmessage = ({ data }) => this.#receive(data);
    worker.onerror = ({ message }) => {
      const unloaded = `${SITE.worker}: it could not be loaded. If this goes on, reload this page.`;
      this.#end(
        new JobFailure({ kind: message ? "crash" : "download", message: message || unloaded }),
      );
    };
    return worker;
  }

  /** @param {{id: number, result?: unknown, failure?: JobFailure, progress?: Progress, loaded?: true}} message */
  #receive({ id, result, failure, progress, loaded }) {
    if (progress || loaded) {
      this.progress = progress;
      this.isLoaded = Boolean(loaded);
      this.dispatchEvent(new Event("progress"));
      return;
    }
    if (failure && failure.kind !== "refusal") {
      this.#end(new JobFailure(failure));
      return;
    }
    if (failure) this.#pending.get(id)?.reject(new JobFailure(failure));
    else this.#pending.get(id)?.resolve(result);
    this.#pending.delete(id);
  }

  /** @param {JobFailure} failure */
  #end(failure) {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.progress = undefined;
    this.isLoaded = false;
    for (const { reject } of this.#pending.values()) reject(failure);
    this.#pending.clear();
  }
}
