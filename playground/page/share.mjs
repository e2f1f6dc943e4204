// The Share dialog.
import { Refusal } from "../../command/errors.mjs";
import { encodeLink } from "../project/link.mjs";
import { byId, copyText, onClick } from "./dom.mjs";
import { dismissNotice, showNotice } from "./notices.mjs";

/** @import { Example } from "../project/examples.mjs" */
/** @import { Project } from "../project/project.mjs" */

/**
 * @param {() => Project} currentProject
 * @param {Map<string, Example>} examples
 */
export function connectShare(currentProject, examples) {
  const input = byId("share-link", "input");

  async function showLink() {
    const project = currentProject();
    const { fragment, leftOut } = await encodeLink(
      project.files,
      examples.get(project.example ?? ""),
    );
    input.value = new URL(`#${fragment}`, location.href).href;
    byId("share-size").textContent =
      `${input.value.length.toLocaleString("en")} characters. ` +
      "Some chat programs cut long links short, and those do not open.";
    byId("share-left-out").hidden = leftOut.length === 0;
    byId("share-left-out").textContent =
      `A link cannot hold the files that you added: ${leftOut.join(", ")}. ` +
      "Send them with it, or download the project.";
    byId("share-copy").textContent = "Copy";
    byId("share-dialog", "dialog").showModal();
  }

  onClick("share", async () => {
    dismissNotice("share");
    try {
      await showLink();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      showNotice("share", error.message);
    }
  });
  onClick("share-copy", () => copyText(byId("share-copy"), input));
}
