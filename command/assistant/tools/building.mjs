// The tools for writing a game: the manual, the build and the tests.
import { fileURLToPath } from "node:url";
import { writeCore } from "../../context/core.mjs";
import { lookUp } from "../../context/topics.mjs";
import { clip, joinLines } from "../answers.mjs";
import { runBatch } from "../batch.mjs";
import { describeMoment } from "../describe.mjs";
import { defineTool, text } from "../tool.mjs";

const JOUNCE = fileURLToPath(new URL("../../jounce.mjs", import.meta.url));
/** What CTest and testing/suite.mjs say of a test that starts or passes. */
const TEST_PROGRESS = /\.\.\. *Passed |^monkey\.\S+ Passed|^\s*Start +\d+: /;
const CTEST_FRAME = /^((Internal ctest|Test project|Total Test time|Label Time|\w+ += .* sec\*proc).*)?\n/gm;

export const docs = defineTool({
  name: "docs",
  description: "Looks up the API and the manual. With no topic: the conventions, the core API, a game and the list of topics (30 kB).",
  options: { topic: text("A name (jn_cast_ray), a header (ui.h), a page (graphics.md), an example, or words to search for").optional() },
  onlyReads: true,
  needsNoGame: true,
  async run({ topic }) {
    return { text: topic?.trim() ? lookUp(topic) : writeCore() };
  },
});

export const build = defineTool({
  name: "build",
  description: "Builds the game, gives its errors and warnings, and brings the live game back to the same tick. Other tools also build when a file has changed.",
  options: {},
  async run(_options, { workspace, game }) {
    const { messages } = await workspace.build();
    await game.open();
    const warnings = clip(workspace.shorten(messages));
    return { text: joinLines(warnings ? `It builds, with warnings:\n${warnings}` : "It builds.", await describeMoment(game)) };
  },
});

export const test = defineTool({
  name: "test",
  description: "Runs the game's C tests, replays, audits and a monkey, as `jounce test` does, and tells what failed.",
  options: {},
  onlyReads: true,
  async run(_options, call) {
    await call.workspace.build(); // Its silence would count as a hang.
    const { status, output } = await runBatch(call, [process.execPath, JOUNCE, "test"], TEST_PROGRESS);
    return { text: clip(output.replace(CTEST_FRAME, "")), failed: status !== 0 };
  },
});
