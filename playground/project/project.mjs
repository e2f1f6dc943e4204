// An open project. It stores each edit at once, and never over another tab's.
import { Refusal } from "../../command/errors.mjs";
import { removeDraft, writeDraft } from "./drafts.mjs";
import { checkPath, checkRoom, isBinary } from "./files.mjs";

/** @import { Draft } from "./drafts.mjs" */
/** @import { Bytes, Files } from "./files.mjs" */

export const DRAFT_PREFIX = "draft=";

export function randomId() {
  return crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
}

/**
 * The fragment that opens a draft. An example's first draft has the example's name as its id.
 * @param {Pick<Draft, "id" | "origin">} draft
 */
export function fragmentOf({ id, origin }) {
  return id === origin ? id : DRAFT_PREFIX + id;
}

/**
 * Its events are "edit", after any change to its files; "storage", when `unsaved` or
 * `storageError` may have changed; and "fork", when it has become a copy.
 */
export class Project extends EventTarget {
  /** Whether closing the page now would lose something. */
  unsaved = false;
  /** Why the last write failed. @type {unknown} */
  storageError;
  #binariesChanged = false;
  #writeAgain = false;
  #writing = false;

  /** @param {Draft} draft It has no revision if it is not stored. */
  constructor(draft) {
    super();
    this.id = draft.id;
    this.title = draft.title;
    this.origin = draft.origin;
    this.example = draft.example;
    this.revision = draft.revision;
    this.modified = draft.modified;
    this.files = new Map(draft.files);
    this.edited = draft.revision !== undefined;
  }

  get fragment() {
    return this.edited ? fragmentOf(this) : this.origin;
  }

  /**
   * @param {string} path Of a file that exists.
   * @param {string} text
   */
  edit(path, text) {
    this.files.set(path, text);
    this.#changed(false);
  }

  /**
   * Adds a file, or replaces the one of that path.
   * @param {string} path
   * @param {string | Bytes} content
   */
  put(path, content) {
    checkPath(path, this.#pathsBesides(path));
    checkRoom(this.files, path, content.length);
    this.files.set(path, content);
    this.#changed(isBinary(path));
  }

  /**
   * @param {string} from
   * @param {string} to
   */
  rename(from, to) {
    checkPath(to, this.#pathsBesides(from));
    if (isBinary(from) !== isBinary(to)) {
      throw new Refusal(`${to} has the ending of another kind of file than ${from}.`);
    }
    const content = /** @type {string | Bytes} */ (this.files.get(from));
    this.files.delete(from);
    this.files.set(to, content);
    this.#changed(isBinary(to));
  }

  /** @param {string} path */
  remove(path) {
    this.files.delete(path);
    this.#changed(isBinary(path));
  }

  /**
   * Throws away the edits, and the stored draft.
   * @param {Files} original
   */
  reset(original) {
    this.files = new Map(original);
    this.#changed(true, false);
  }

  /** @param {string} path */
  #pathsBesides(path) {
    return [...this.files.keys()].filter((other) => other !== path);
  }

  /** @param {boolean} binariesChanged */
  #changed(binariesChanged, edited = true) {
    this.edited = edited;
    this.modified = Date.now();
    this.unsaved = true;
    this.#binariesChanged ||= binariesChanged;
    this.#writeAgain = true;
    if (!this.#writing) this.#writeUntilCurrent();
    this.dispatchEvent(new Event("edit"));
  }

  async #writeUntilCurrent() {
    this.#writing = true;
    try {
      while (this.#writeAgain) {
        this.#writeAgain = false;
        await (this.edited ? this.#write() : this.#removeDraft());
      }
      this.unsaved = false;
      this.storageError = undefined;
    } catch (error) {
      this.#binariesChanged = true;
      this.unsaved = this.edited;
      this.storageError = error;
    }
    this.#writing = false;
    this.dispatchEvent(new Event("storage"));
  }

  async #write() {
    const { id, title, origin, example, modified, files } = this;
    const draft = { id, title, origin, example, modified, files, revision: randomId() };
    const change = { replaces: this.revision, binariesChanged: this.#binariesChanged };
    this.#binariesChanged = false;
    if (await writeDraft(draft, change)) {
      this.revision = draft.revision;
      return;
    }
    this.id = randomId();
    this.title = `${title} (copy)`;
    this.#writeAgain = true;
    this.dispatchEvent(new Event("fork"));
  }

  async #removeDraft() {
    await removeDraft(this.id, this.revision);
    this.revision = undefined;
  }
}
