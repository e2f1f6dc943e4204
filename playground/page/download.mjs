// The Download dialog, and replays that the game offers.
import { describeSize } from "../project/files.mjs";
import { asBytes } from "./compiler.mjs";
import { byId, create, messageOf, onClick } from "./dom.mjs";
import { dismissNotice, showNotice } from "./notices.mjs";

/** @import { Project } from "../project/project.mjs" */
/** @import { Compiler } from "./compiler.mjs" */

let lastAddress = "";

/**
 * Only the latest such link works, so that the page holds one file at most.
 * @param {string} name
 * @param {BlobPart} content
 */
function createLink(name, content) {
  URL.revokeObjectURL(lastAddress);
  dismissNotice("replay");
  lastAddress = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  return create("a", { href: lastAddress, download: name }, name);
}

/**
 * A shared game could send anything at any time, so this takes a click, and has a fixed name.
 * @param {string} text
 */
export function offerReplay(text) {
  showNotice("replay", "The run so far is ready to download: ", createLink("run.replay", text));
}

/**
 * @param {() => Project} currentProject
 * @param {Compiler} compiler
 */
export function connectDownload(currentProject, compiler) {
  const dialog = byId("download-dialog", "dialog");
  const status = byId("download-status");
  /** @type {Set<DownloadKind>} */
  const underWay = new Set();

  /** @param {DownloadKind} kind */
  async function download(kind) {
    if (underWay.has(kind)) return;
    underWay.add(kind);
    status.className = "";
    status.textContent = kind === "project" ? "Packing…" : "Building with optimisation…";
    try {
      const files = asBytes(currentProject().files);
      const { name, bytes } = await compiler.run("download", { files, kind });
      const link = createLink(name, /** @type {Uint8Array<ArrayBuffer>} */ (bytes));
      status.replaceChildren(link, ` is ready (${describeSize(bytes.length)}).`);
      link.click();
    } catch (error) {
      status.className = "error";
      status.textContent = `Nothing was downloaded.\n${messageOf(error)}`;
      dialog.showModal();
    }
    underWay.delete(kind);
  }

  onClick("download", () => {
    if (underWay.size === 0) status.replaceChildren();
    dialog.showModal();
  });
  for (const button of dialog.querySelectorAll("button")) {
    if (!button.value) continue;
    button.addEventListener("click", (event) => {
      const isSecondOfDoubleClick = event.detail > 1;
      if (!isSecondOfDoubleClick) download(/** @type {DownloadKind} */ (button.value));
    });
  }
}
