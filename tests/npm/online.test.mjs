// Online play with nothing but Node.
import { test } from "node:test";
import { assertExportMakesRoom, assertTwoTabsMeet, startInstalledRelay } from "../sdk/online.mjs";
import { install } from "./support.mjs";

const { jounce, newGame } = install();
const game = newGame("party", "--template", "sumo");

test("two tabs of `jounce run` play together", (t) => assertTwoTabsMeet(t, jounce, game));

test("an export reaches the package's relay", async (t) => {
  await assertExportMakesRoom(t, jounce, game, await startInstalledRelay(t, jounce, game));
});
