// Edited projects, in IndexedDB. Each is two records, so that typing never rewrites its assets.
//
// Every write names the revision that it replaces, and is turned down if the stored one differs:
// that is how one tab finds that another has been editing.
import { createStore, getMany, promisifyRequest } from "idb-keyval";

/** @import { Files } from "./files.mjs" */
/**
 * @typedef {object} Draft
 * @property {string} id
 * @property {string} title
 * @property {string} origin The fragment that opens the project as it was before any edit.
 * @property {string | undefined} example The name of the example that it began as.
 * @property {string | undefined} revision
 * @property {number} modified In milliseconds since 1970.
 * @property {Files} files
 */

const store = createStore("jounce-playground", "drafts");

/** @param {string} id */
const keysOf = (id) => [`text/${id}`, `binary/${id}`];

/**
 * @param {string} id
 * @returns {Promise<Draft | undefined>}
 */
export async function readDraft(id) {
  const [draft, binaries] = await getMany(keysOf(id), store);
  return draft && { ...draft, files: new Map([...draft.files, ...binaries]) };
}

/** @returns {Promise<Draft[]>} Without their binary files. */
export async function listDrafts() {
  const textRecords = IDBKeyRange.bound("text/", "text/\uffff");
  return store("readonly", (records) => promisifyRequest(records.getAll(textRecords)));
}

/**
 * Runs `change` in the transaction that checks the revision.
 * @param {string} id
 * @param {string | undefined} revision
 * @param {(records: IDBObjectStore, exists: boolean) => void} change
 * @returns {Promise<boolean>} False if another revision is stored.
 */
async function changeIfCurrent(id, revision, change) {
  return store("readwrite", async (records) => {
    const committed = promisifyRequest(records.transaction);
    const [textKey] = keysOf(id);
    const stored = await promisifyRequest(records.get(textKey));
    const isCurrent = stored === undefined || stored.revision === revision;
    if (isCurrent) change(records, stored !== undefined);
    await committed;
    return isCurrent;
  });
}

/**
 * @param {Draft} draft
 * @param {{replaces: string | undefined, binariesChanged: boolean}} change
 */
export function writeDraft(draft, { replaces, binariesChanged }) {
  const [textKey, binaryKey] = keysOf(draft.id);
  const texts = [...draft.files].filter(([, content]) => typeof content === "string");
  const binaries = [...draft.files].filter(([, content]) => typeof content !== "string");
  return changeIfCurrent(draft.id, replaces, (records, exists) => {
    records.put({ ...draft, files: new Map(texts) }, textKey);
    if (binariesChanged || !exists) records.put(new Map(binaries), binaryKey);
  });
}

/**
 * @param {string} id
 * @param {string | undefined} revision
 */
export function removeDraft(id, revision) {
  return changeIfCurrent(id, revision, (records) => {
    for (const key of keysOf(id)) records.delete(key);
  });
}
