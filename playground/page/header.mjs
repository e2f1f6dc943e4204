// Says which project is open and whether its edits are safe: in the header, the title and the address.
import { byId, messageOf } from "./dom.mjs";
import { dismissNotice, showNotice } from "./notices.mjs";

/** @import { Project } from "../project/project.mjs" */

/** So that a notice that was dismissed does not return with every key. */
let hasSaidStorageFails = false;

/** @param {unknown} error */
export function reportStorageError(error) {
  if (hasSaidStorageFails) return;
  hasSaidStorageFails = true;
  const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
  const cause = isFull
    ? "This browser's storage is full"
    : `This browser blocks storage (${messageOf(error)})`;
  showNotice(
    "storage",
    `${cause}, so edits last only until you leave. Use Share or Download to keep them.`,
  );
}

/** @param {Project} project */
function describeStorage({ edited, unsaved, storageError }) {
  if (!edited) return "";
  if (storageError) return "Not saved";
  return unsaved ? "Saving…" : "Saved in this browser";
}

/** @param {Project} project */
export function showProject(project) {
  document.title = `${project.title} · Jounce playground`;
  byId("project-title").textContent = project.title;
  byId("saved").textContent = describeStorage(project);
  byId("saved").classList.toggle("warning", Boolean(project.storageError));
  byId("reset").hidden = !project.edited;

  if (project.storageError) {
    reportStorageError(project.storageError);
  } else if (project.edited && !project.unsaved) {
    hasSaidStorageFails = false;
    dismissNotice("storage");
  }
}
