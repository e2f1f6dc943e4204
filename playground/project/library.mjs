// Finds the project that a fragment names: an example, a draft or a shared link.
import { Refusal } from "../../command/errors.mjs";
import { listDrafts, readDraft } from "./drafts.mjs";
import { LINK_PREFIX, decodeLink } from "./link.mjs";
import { DRAFT_PREFIX, Project, fragmentOf, randomId } from "./project.mjs";

/** @import { Draft } from "./drafts.mjs" */
/** @import { Example } from "./examples.mjs" */

export const FIRST_EXAMPLE = "starter";

/**
 * @param {Map<string, Example>} examples
 * @param {(error: unknown) => void} onStorageError Told when drafts cannot be read.
 */
export function createLibrary(examples, onStorageError) {
  /** Projects whose latest edits are nowhere but in this page. @type {Set<Project>} */
  const unsaved = new Set();

  /**
   * @param {string} origin
   * @returns {Promise<{draft: Draft, missing: string[]}>}
   */
  async function readOriginal(origin) {
    const unedited = { origin, revision: undefined, modified: 0 };
    if (origin.startsWith(LINK_PREFIX)) {
      const { files, example, missing } = await decodeLink(origin, examples);
      const title = `${example?.title ?? "Game"} (shared)`;
      return {
        draft: { ...unedited, id: randomId(), title, example: example?.name, files },
        missing,
      };
    }
    const example = examples.get(origin);
    if (!example) throw new Refusal(`there is no example called "${origin.slice(0, 40)}".`);
    const { name, title, files } = example;
    return { draft: { ...unedited, id: name, title, example: name, files }, missing: [] };
  }

  /**
   * @param {string} fragment
   * @returns {Promise<{project: Project, missing: string[]}>}
   */
  async function find(fragment) {
    if (!fragment.startsWith(LINK_PREFIX)) {
      const id = fragment.replace(DRAFT_PREFIX, "");
      const inMemory = [...unsaved].find((project) => project.id === id);
      if (inMemory) return { project: inMemory, missing: [] };
      const stored = await readDraft(id).catch(onStorageError);
      if (stored) return { project: new Project(stored), missing: [] };
    }
    if (fragment.startsWith(DRAFT_PREFIX)) {
      throw new Refusal(
        "it names edits that this browser does not have. To pass code on, use Share.",
      );
    }
    const { draft, missing } = await readOriginal(fragment);
    return { project: new Project(draft), missing };
  }

  /**
   * A refusal's message completes "This link cannot be opened: ".
   * @param {string} fragment
   * @returns The project, and the paths of the assets that its link could not carry.
   */
  async function open(fragment) {
    const found = await find(fragment);
    const { project } = found;
    const track = () => (project.unsaved ? unsaved.add(project) : unsaved.delete(project));
    project.addEventListener("edit", track);
    project.addEventListener("storage", track);
    return found;
  }

  /** The edited projects, latest first. */
  async function listEdited() {
    const stored = (await listDrafts().catch(onStorageError)) ?? [];
    const byId = new Map([...stored, ...unsaved].map((draft) => [draft.id, draft]));
    const drafts = [...byId.values()].sort((a, b) => b.modified - a.modified);
    return drafts.map((draft) => ({
      title: draft.title,
      example: draft.example,
      modified: draft.modified,
      fragment: fragmentOf(draft),
    }));
  }

  /** @param {Project} project */
  async function reset(project) {
    const { draft } = await readOriginal(project.origin);
    project.reset(draft.files);
  }

  return { examples, open, listEdited, reset, hasUnsaved: () => unsaved.size > 0 };
}

/** @typedef {ReturnType<typeof createLibrary>} Library */
