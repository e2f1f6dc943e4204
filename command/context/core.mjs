// What an assistant reads first.
import { version } from "../installation.mjs";
import { READING_GUIDE } from "../outline.mjs";
import { compact, fenced, listExamples, listHeaders, listTemplates, readManual, readShared, readTemplateTexts } from "./library.mjs";

const MAX_CORE_BYTES = 30_000;

/** Most needed first. The core has each that still fits. */
const CORE_HEADERS = ["game.h", "object.h", "component.h", "shape.h", "physics.h", "mesh.h", "scene.h", "maths.h", "input.h", "camera.h",
  "query.h", "character.h"];

export function listTopics() {
  const pages = Array.from(readManual(), ([page, sections]) => {
    const title = sections[0]?.heading ?? "";
    return `${title.toLowerCase()}.md` === page ? page : `${page} (${title})`;
  });
  return `# Topics

Ask for any of these with \`jounce context TOPIC\`, or with the \`docs\` tool. A topic may also be a name such as
\`jn_cast_ray\`, a section such as \`graphics.md#surface functions\`, or any words to search for.

- Headers: ${listHeaders().map(({ name }) => name).join(" ")}
- The manual: ${pages.join("; ")}
- Examples: ${listExamples().join(" ")}
- Whole games: ${listTemplates().map((name) => `${name}/`).join(" ")}
`;
}

/** @param {string} declarations */
const withoutComments = (declarations) => declarations.replace(/ *\/\/.*/g, "");

export function writeCore() {
  const game = `\n# A game: starter/starter.c\n\n${fenced(compact(readTemplateTexts("starter").get("starter.c") ?? ""))}`;
  let text = `${readShared("kit/new/AGENTS.md")}\n${listTopics()}\n# The core of the API of Jounce ${version}\n\n${READING_GUIDE}`;
  text += "The comments are left out here. Ask for a header or a name to get its units and its contract.\n";
  const headers = new Map(listHeaders().map(({ name, declarations }) => [name, declarations]));
  for (const name of CORE_HEADERS) {
    const part = `\n## ${name}\n${fenced(compact(withoutComments(headers.get(name) ?? "")))}`;
    if (Buffer.byteLength(text + part + game) <= MAX_CORE_BYTES) text += part;
  }
  return text + game;
}
