// Keeps the build up to date with the files: one build at a time, and only the latest one counts.
import { JobFailure, asBytes } from "./compiler.mjs";

/** @import { Files } from "../project/files.mjs" */
/** @import { Compiler } from "./compiler.mjs" */
/** @typedef {Awaited<ReturnType<WorkerJobs["build"]>>} Built */

const TYPING_PAUSE_MS = 300;
/** How long an outdated build may hold up the next. After that the compiler is taken to hang. */
const PATIENCE_MS = 10_000;

/**
 * @param {Compiler} compiler
 * @param {object} client
 * @param {() => Files} client.currentFiles
 * @param {(built: Built) => void} client.onBuilt
 * @param {(failure: JobFailure) => void} client.onFailure The loop is then suspended.
 */
export function createBuildLoop(compiler, { currentFiles, onBuilt, onFailure }) {
  /** Goes up with each change to the files. */
  let version = 0;
  let builtVersion = -1;
  let isBuilding = false;
  let isSuspended = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let typingTimer;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let patienceTimer;

  const isStale = () => builtVersion !== version;

  async function build() {
    clearTimeout(typingTimer);
    typingTimer = undefined;
    if (isBuilding || isSuspended || !isStale()) return;
    const ownVersion = version;
    isBuilding = true;
    try {
      const built = await compiler.run("build", { files: asBytes(currentFiles()) });
      builtVersion = ownVersion;
      if (!isStale()) onBuilt(built);
    } catch (error) {
      if (!(error instanceof JobFailure)) throw error;
      if (error.kind !== "stopped") {
        isSuspended = true;
        onFailure(error);
      }
    } finally {
      isBuilding = false;
      clearTimeout(patienceTimer);
      patienceTimer = undefined;
    }
    if (typingTimer === undefined) build();
  }

  function markStale() {
    version++;
    if (isBuilding && compiler.isLoaded)
      patienceTimer ??= setTimeout(() => compiler.stop(), PATIENCE_MS);
  }

  return {
    /** Whether the files have changed since the last `onBuilt`. */
    isStale,
    isSuspended: () => isSuspended,
    markStale,

    /** A lone edit is built at once. If more follow, they wait for a pause in the typing. */
    buildSoon() {
      if (typingTimer === undefined) build();
      clearTimeout(typingTimer);
      typingTimer = setTimeout(build, TYPING_PAUSE_MS);
    },

    buildNow() {
      isSuspended = false;
      build();
    },

    /** Ends the build under way, and starts none until `buildNow`. */
    suspend() {
      isSuspended = true;
      version++;
      compiler.stop();
    },
  };
}
