// Takes in files that are dropped on the page or chosen with Add asset.
import { Refusal } from "../../command/errors.mjs";
import { checkRoom, fromBytes, isBinary, isCode } from "../project/files.mjs";
import { byId, messageOf, onClick } from "./dom.mjs";
import { dismissNotice, showNotice } from "./notices.mjs";
import { ask } from "./question.mjs";

/** @import { Project } from "../project/project.mjs" */

const TEXT_ASSET_ENDING = /\.(glsl|txt|json|csv|level)$/;
const ACCEPTED =
  "Use a model (.glb, .gltf), an image (.png, .jpg, .hdr), a sound (.wav, .ogg), a font (.ttf, .otf), " +
  "a .c, .h or .glsl file, or data (.txt, .json, .csv).";
const MAX_REFUSALS_SHOWN = 3;

/**
 * Where a file goes, under a name that is safe in a C string and on every system.
 * @param {string} fileName
 */
function pathFor(fileName) {
  const name = fileName
    .normalize()
    .replace(/[^\p{L}\p{N}_.-]+/gu, "-")
    .replace(/^[_.-]+/, "")
    .replace(/-*(\.\w+)$/, (_, ending) => ending.toLowerCase());
  if (isCode(name)) return name;
  if (isBinary(name) || TEXT_ASSET_ENDING.test(name)) return `assets/${name}`;
  throw new Refusal(`${fileName} is not a kind of file that a game can use. ${ACCEPTED}`);
}

/**
 * @param {Project} project
 * @param {File} file
 * @returns {Promise<string | undefined>} Its path, unless the user chose to keep an older file.
 */
async function addFile(project, file) {
  const path = pathFor(file.name);
  checkRoom(project.files, path, file.size);
  const buffer = await file.arrayBuffer().catch((error) => {
    throw new Refusal(`${file.name} could not be read: ${messageOf(error)}`);
  });
  const content = fromBytes(path, new Uint8Array(buffer));
  if (project.files.has(path)) {
    const text = "The project already has a file of that name.";
    if (!(await ask({ title: `Replace ${path}?`, text, verb: "Replace" }))) return undefined;
  }
  project.put(path, content);
  return path;
}

/**
 * @param {() => Project} currentProject
 * @param {(path: string) => void} onAdded
 */
export function acceptFiles(currentProject, onAdded) {
  /** @param {File[]} files */
  async function addAll(files) {
    const project = currentProject();
    const refusals = [];
    dismissNotice("files");
    for (const file of files) {
      try {
        const path = await addFile(project, file);
        if (path && project === currentProject()) onAdded(path);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        refusals.push(error.message);
      }
    }
    const unlisted = refusals.splice(MAX_REFUSALS_SHOWN).length;
    if (unlisted > 0) refusals.push(`${unlisted} more could not be added.`);
    if (refusals.length > 0) showNotice("files", refusals.join(" "));
  }

  const input = byId("asset-input", "input");
  onClick("add-asset", () => input.click());
  input.addEventListener("change", () => {
    addAll([...(input.files ?? [])]);
    input.value = "";
  });

  // The target covers the editor and the game, which would each take a drop for themselves.
  const target = byId("drop-target");
  /** @param {DragEvent} event */
  const holdsFiles = (event) => event.dataTransfer?.types.includes("Files");
  /** @param {DragEvent} event */
  function onDrag(event) {
    if (!holdsFiles(event)) return;
    event.preventDefault();
    target.hidden = Boolean(document.querySelector("dialog[open]"));
  }
  /** @param {DragEvent} event */
  function onDrop(event) {
    if (!holdsFiles(event)) return;
    event.preventDefault();
    event.stopPropagation();
    target.hidden = true;
    addAll([...(event.dataTransfer?.files ?? [])]);
  }
  window.addEventListener("dragenter", onDrag, true);
  window.addEventListener("dragover", onDrag, true);
  window.addEventListener("drop", onDrop, true);
  target.addEventListener("dragleave", () => (target.hidden = true));
  target.addEventListener("pointermove", () => (target.hidden = true));
}
