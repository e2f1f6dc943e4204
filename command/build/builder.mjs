// Compiles a game with the packaged Clang, and links it with the prebuilt engine.
import { BuildError } from "../errors.mjs";
import { makeBundle } from "./bundle.mjs";
import { digestAll, escapeHtml, fileIn, filesBelow, toBytes } from "./bytes.mjs";
import { languageFlags, linkFlags, optimisationFlags } from "./flags.mjs";
import { reachableFiles } from "./includes.mjs";
import { kitText, readManifest } from "./kit.mjs";
import { explainLinkErrors } from "./link-errors.mjs";
import { runLlvm } from "./llvm.mjs";
import { locateFrames } from "./traps.mjs";

/**
 * @typedef {import("./bytes.mjs").Files} Files
 * @typedef {import("./kit.mjs").Host} Host
 * @typedef {import("./llvm.mjs").Folders} Folders
 * @typedef {import("./llvm.mjs").Result} Result
 * @typedef {import("./project.mjs").Game} Game
 * @typedef {{objects: Files, messages: string}} Compiled Each object is under the path of its source.
 *
 * @typedef {object} Cache Keeps the latest result of each step, with a key made from all its inputs.
 * @property {(step: string) => (Result & {key: string}) | undefined} get
 * @property {(step: string, entry: Result & {key: string}) => unknown} set
 */

/** The package's file system skips ".." in a path, so Clang is given one of its own that resolves it. */
const OVERLAY = JSON.stringify({
  version: 0,
  "use-external-names": false,
  roots: [{ type: "directory-remap", name: "/game", "external-contents": "/sources" }],
});
const IN_MEMORY = ["-ivfsoverlay", "/settings/overlay.json", "-ffile-prefix-map=/game/=", "-fno-color-diagnostics"];

/** @param {Uint8Array} wasm */
async function importsOf(wasm) {
  const module = await WebAssembly.compile(/** @type {Uint8Array<ArrayBuffer>} */ (wasm));
  return WebAssembly.Module.imports(module).map((entry) => entry.name);
}

class Builder {
  /**
   * @param {Files} kit
   * @param {() => Promise<import("./llvm.mjs").Package>} loadLlvm
   * @param {Cache} cache
   */
  constructor(kit, loadLlvm, cache) {
    this.kit = kit;
    this.manifest = readManifest(kit);
    this.loadLlvm = loadLlvm;
    this.cache = cache;
  }

  /**
   * Runs one of LLVM's programs, with the kit in /kit.
   * @param {string[]} command
   * @param {Folders} folders
   */
  async run(command, folders) {
    return runLlvm(await this.loadLlvm(), command, { ...folders, kit: this.kit });
  }

  /**
   * As `run`, unless this step last had the same inputs. A build that finds all in the cache never loads LLVM.
   * @param {string} step
   * @param {string[]} command
   * @param {Folders} folders
   * @returns {Promise<Result>}
   */
  async runOnce(step, command, folders) {
    const inputs = Object.values(folders).flatMap((files) => [...files].flat());
    const key = await digestAll([this.manifest.id, JSON.stringify(command), ...inputs]);
    const kept = this.cache.get(step);
    if (kept?.key === key) return kept;
    const result = await this.run(command, folders);
    this.cache.set(step, { ...result, key });
    return result;
  }

  /**
   * Goes on after a file with errors, so that those of all files are shown together.
   * @param {Game} game
   * @param {Host} host
   * @param {string[]} sources Headers are skipped.
   * @returns {Promise<Compiled>}
   */
  async compile(game, host, sources) {
    const language = languageFlags(game, this.manifest, { game: "/game", kit: "/kit" });
    const command = ["clang", ...optimisationFlags(host, game.audited), ...language, ...IN_MEMORY, "-c", "-o", "-"];
    const settings = new Map([["overlay.json", toBytes(OVERLAY)]]);
    const objects = new Map();
    const messages = new Set(); // A header's faults are the same in each file that includes it.
    let failed = false;
    for (const source of sources.filter((path) => path.endsWith(".c"))) {
      try {
        const files = reachableFiles(game.files, source);
        const folders = { game: files, sources: files, settings };
        const result = await this.runOnce(`${host} ${source}`, [...command, `/game/${source}`], folders);
        objects.set(source, result.output);
        messages.add(result.messages);
      } catch (error) {
        if (!(error instanceof BuildError)) throw error;
        messages.add(error.message);
        failed = true;
      }
    }
    const text = [...messages].join("");
    if (failed) throw new BuildError(text);
    return { objects, messages: text };
  }

  /**
   * The game's own objects and its bundle of assets.
   * @param {Game} game
   * @param {Host} host
   */
  async compileGame(game, host) {
    const { objects, messages } = await this.compile(game, host, game.sources);
    const { sources, beside } = await makeBundle(game, this.kit, host !== "headless");
    const flags = ["--target=wasm32-unknown-emscripten", "-nostdinc", "-isystem/kit/sys", "-I/kit/include", "-I/kit/src", "-w"];
    const bundle = await this.runOnce(`${host} bundle`, ["clang", ...flags, "-c", "/bundle/bundle.c", "-o", "-"], { bundle: sources });
    return { objects: objects.set("bundle of assets", bundle.output), beside, messages: game.warnings + messages };
  }

  /**
   * @param {Game} game
   * @param {Host} host
   * @param {{name: string, objects: Files, libraries: string[]}} program The libraries are keys of the manifest's.
   */
  async link(game, host, { name, objects, libraries }) {
    const { imports, exports } = this.manifest.hosts[host === "shipped" ? "online" : host];
    const archives = new Set([...libraries, "engine"].flatMap((library) => this.manifest.libraries[library]));
    const command = [
      ...["wasm-ld", "-o", "-", ...linkFlags(host), "--allow-undefined-file=/settings/imports"],
      ...Array.from(objects.keys(), (path) => `/objects/${path}`),
      ...Array.from(archives, (archive) => `/kit/lib/${archive}`),
      ...[...exports, "main"].map((symbol) => `--export-if-defined=${symbol}`),
    ];
    const settings = new Map([["imports", toBytes(imports.join("\n"))]]);
    const { output, messages } = await this.runOnce(`${host} link ${name}`, command, { objects, settings }).catch((error) => {
      throw error instanceof BuildError ? new BuildError(explainLinkErrors(error.message, game)) : error;
    });
    // The linker only warns of a function that is called with other types than it has; the call would trap.
    if (messages.includes("signature mismatch")) throw new BuildError(explainLinkErrors(messages, game));
    const foreign = (await importsOf(output)).find((wanted) => !imports.includes(wanted));
    if (foreign) throw new BuildError(`error: ${foreign} is JavaScript of the game's own, which only the SDK can link\n`);
    return output;
  }

  /**
   * The game's wasm, and the files that lie beside it.
   * @param {Game} game
   * @param {Host} host
   * @param {string[]} [extras] Further libraries of the kit's.
   */
  async program(game, host, extras = []) {
    const { objects, beside, messages } = await this.compileGame(game, host);
    const libraries = [...extras, host, game.physics ? "with_physics" : "without_physics"];
    const name = ["game", ...extras].join(" ");
    return { wasm: await this.link(game, host, { name, objects, libraries }), beside, messages };
  }

  /**
   * @param {Game} game
   * @param {"development" | "shipped"} host
   * @param {string[]} [extras] As for `program`.
   * @returns {Promise<{files: Files, messages: string}>}
   */
  async page(game, host, extras) {
    const { wasm, beside, messages } = await this.program(game, host, extras);
    const isOnline = host === "shipped" && (await importsOf(wasm)).includes("jn_web_connect");
    const files = new Map([...filesBelow(this.kit, `hosts/${isOnline ? "online" : host}`), ["game.wasm", wasm], ...beside]);
    files.set("page.js", fileIn(this.kit, "page/page.js"));
    if (host === "development") files.set("hook.js", fileIn(this.kit, "page/hook.js"));
    const build = (await digestAll([...files.values()])).slice(0, 10);
    /** @type {Record<string, string>} */
    const blanks = {
      TITLE: escapeHtml(game.title),
      BUILD: build,
      HOOK_SCRIPT: host === "development" ? `<script src="hook.js?v=${build}"></script>` : "",
    };
    const html = kitText(this.kit, "page/index.html").replace(/@JOUNCE_(\w+)@/g, (_, name) => blanks[name]);
    return { files: files.set("index.html", toBytes(html)), messages };
  }

  /**
   * @param {Uint8Array} wasm
   * @param {string} stack
   */
  explainTrap(wasm, stack) {
    return locateFrames((command, folders) => this.run(command, folders), wasm, stack);
  }
}

/** @param {{kit: Files, loadLlvm: () => Promise<import("./llvm.mjs").Package>, cache?: Cache}} parts */
export const createBuilder = ({ kit, loadLlvm, cache = new Map() }) => new Builder(kit, loadLlvm, cache);
