// A stand-in for the server of `jounce run`, around tests/fixtures/workshop.c. It makes a new build
// by overwriting strings in the wasm, and can answer for any file as a bad host would.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import path from "node:path";
import { text } from "node:stream/consumers";
import { build, CONTENT_TYPES, repository } from "./harness.mjs";

const WATCH_SCRIPTS = ["moment.js", "watch.js"];

function overwrite(wasm, changes) {
  for (const [name, value] of Object.entries(changes)) {
    const offset = wasm.indexOf(`@${name}:`);
    assert.ok(offset > 0, `the workshop has no "@${name}:"`);
    wasm.write(`@${name}:${value}\0`, offset);
  }
  return wasm;
}

/**
 * Serves the workshop for the length of a test. `answers` maps a file's name to a function of the
 * response and the true body, which returns false to have the file served as usual.
 */
export async function serveWorkshop(test, { kind = "web-dev", watching = false, changes = {} } = {}) {
  const folder = path.join(build, kind, "workshop");
  const workshop = {
    address: "",
    errors: "",
    answers: new Map(),
    /** The address and body of each request. */
    requests: [],
    /** Stands for saving a file: `edit`, `action` and `title` replace the fixture's strings. */
    save(newChanges) {
      changes = newChanges;
      builds++;
    },
  };
  let builds = 0;

  function read(name) {
    if (name === "watch.json") return JSON.stringify({ build: `${builds}`, errors: workshop.errors });
    if (WATCH_SCRIPTS.includes(name)) return readFileSync(path.join(repository, "src/adapters/web", name));
    if (!existsSync(path.join(folder, name))) return undefined;
    const body = readFileSync(path.join(folder, name));
    if (name === "game.wasm") return overwrite(body, changes);
    if (name !== "index.html" || !watching) return body;
    const scripts = WATCH_SCRIPTS.map((script) => `<script src="${script}"></script>`).join("");
    return String(body).replace("<script", `${scripts}<script`);
  }

  const server = createServer(async (request, response) => {
    const name = new URL(request.url, workshop.address).pathname.slice(1) || "index.html";
    workshop.requests.push({ address: request.url, body: await text(request) });
    const body = read(name);
    response.setHeader("Access-Control-Allow-Origin", "*");
    response.setHeader("Cache-Control", "no-store");
    response.setHeader("Content-Type", CONTENT_TYPES[path.extname(name)] ?? "text/plain");
    if (workshop.answers.has(name) && (await workshop.answers.get(name)(response, body)) !== false) return;
    response.writeHead(body === undefined ? 404 : 200).end(body);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  test.after(() => {
    server.close();
    server.closeAllConnections();
  });
  workshop.address = `http://127.0.0.1:${server.address().port}/`;
  return workshop;
}
