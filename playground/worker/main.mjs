// The worker that builds games, with the `jounce` command's own code. page/compiler.mjs talks to it.
import { createBuilder } from "../../command/build/builder.mjs";
import { fileIn, toText } from "../../command/build/bytes.mjs";
import { parseDiagnostics } from "../../command/build/diagnostics.mjs";
import { singleFile, webExport, zip } from "../../command/build/exports.mjs";
import { openKit } from "../../command/build/kit.mjs";
import { readProject } from "../../command/build/project.mjs";
import { scaffold } from "../../command/build/scaffold.mjs";
import { BuildError, Refusal } from "../../command/errors.mjs";
import { loadLlvm } from "./llvm.mjs";
import { DownloadError, createToolchain } from "./toolchain.mjs";

const { loadFile } = createToolchain((progress) => postMessage({ progress }));
const kitLoaded = loadFile("kit.zip").then(openKit);

/** @type {Promise<ReturnType<typeof createBuilder>> | undefined} */
let builderLoaded;
/** @type {Promise<unknown>} */
let lastTurn = Promise.resolve();

async function loadBuilder() {
  // Browsers withhold the digests that the builder needs from other pages.
  if (!isSecureContext)
    throw new Refusal("The playground can build only at an https:// address, or on localhost.");
  const [kit, llvm] = await Promise.all([kitLoaded, loadLlvm(loadFile)]);
  postMessage({ loaded: true });
  return createBuilder({ kit, loadLlvm: async () => llvm });
}

/**
 * The builder does one thing at a time.
 * @template Result
 * @param {(builder: ReturnType<typeof createBuilder>) => Promise<Result>} use
 */
function withBuilder(use) {
  const turn = lastTurn.then(() => (builderLoaded ??= loadBuilder())).then(use);
  lastTurn = turn.catch(() => {});
  return turn;
}

/**
 * Turns on the compiler's warnings, as a downloaded project does, and drops those about CMake
 * commands for tests, which the playground never runs.
 * @param {FileBytes} files
 */
function readForEditor(files) {
  const game = readProject(files);
  const commands = toText(fileIn(files, "CMakeLists.txt")).split("\n");
  const warnings = game.warnings.replace(/^CMakeLists\.txt:(\d+):.*\n/gm, (warning, line) =>
    commands[line - 1].includes("JOUNCE_TESTS") ? "" : warning,
  );
  return { ...game, warnings, flags: ["-Wall", "-Wextra", ...game.flags] };
}

/** @type {WorkerJobs} */
const jobs = {
  async build({ files }) {
    try {
      const built = await withBuilder((builder) =>
        builder.page(readForEditor(files), "development"),
      );
      const page = new Map(built.files).set("moment.js", fileIn(await kitLoaded, "page/moment.js"));
      return { page, text: built.messages, problems: parseDiagnostics(built.messages) };
    } catch (error) {
      if (!(error instanceof BuildError || error instanceof Refusal)) throw error;
      return { text: error.message, problems: parseDiagnostics(error.message) };
    }
  },

  explainTrap: ({ wasm, stack }) => withBuilder((builder) => builder.explainTrap(wasm, stack)),

  async download({ files, kind }) {
    const game = readProject(files);
    const kit = await kitLoaded;
    if (kind === "project") {
      const project = [...scaffold(kit, files, game.name)];
      const inFolder = new Map(project.map(([path, bytes]) => [`${game.name}/${path}`, bytes]));
      return { name: `${game.name}.zip`, bytes: zip(inFolder) };
    }
    const page = await withBuilder((builder) => builder.page(game, "shipped"));
    if (kind === "web") {
      return { name: `${game.name}-web.zip`, bytes: zip(webExport(page.files, kit)) };
    }
    const html = singleFile(page.files, kit);
    return { name: `${game.name}.html`, bytes: new TextEncoder().encode(html) };
  },
};

self.onmessage = async ({ data: { id, job, input } }) => {
  try {
    postMessage({ id, result: await jobs[/** @type {keyof WorkerJobs} */ (job)](input) });
  } catch (error) {
    const isRefusal = error instanceof BuildError || error instanceof Refusal;
    const kind = isRefusal ? "refusal" : error instanceof DownloadError ? "download" : "crash";
    postMessage({ id, failure: { kind, message: /** @type {Error} */ (error).message } });
  }
};
