// Puts the playground together, and keeps the open project in step with the address's fragment.
/* global SITE */
import { Refusal } from "../../command/errors.mjs";
import { loadExamples } from "../project/examples.mjs";
import { FIRST_EXAMPLE, createLibrary } from "../project/library.mjs";
import { Compiler } from "./compiler.mjs";
import { byId, messageOf, onClick } from "./dom.mjs";
import { connectDownload } from "./download.mjs";
import { acceptFiles } from "./drop.mjs";
import { reportStorageError, showProject } from "./header.mjs";
import { dismissNotice, showNotice } from "./notices.mjs";
import { connectPicker } from "./picker.mjs";
import { ask } from "./question.mjs";
import { createRunner } from "./runner.mjs";
import { connectShare } from "./share.mjs";
import { connectSplitter } from "./splitter.mjs";
import { setCoverPicture, showCover } from "./status.mjs";
import { createWorkspace } from "./workspace.mjs";

/** @import { Library } from "../project/library.mjs" */
/** @import { Project } from "../project/project.mjs" */

const FORKED =
  "Another tab has changed this project, so your edits here are now a copy. " +
  "Both are in the list of projects.";

/** @param {Library} library */
async function run(library) {
  const compiler = new Compiler();
  const workspace = createWorkspace();
  const runner = createRunner(compiler, workspace);
  /** @type {Project} */
  let project;
  /** Ends the listening to the open project. */
  let leaving = new AbortController();
  let latestVisit = 0;

  function showAddress() {
    const hash = `#${project.fragment}`;
    if (location.hash !== hash) history.replaceState(null, "", hash);
  }

  function onChange() {
    showProject(project);
    showAddress();
  }

  /** @param {Project} next */
  function switchTo(next) {
    project = next;
    leaving.abort();
    leaving = new AbortController();
    const { signal } = leaving;
    project.addEventListener("edit", runner.onEdit, { signal });
    project.addEventListener("edit", onChange, { signal });
    project.addEventListener("storage", onChange, { signal });
    project.addEventListener("fork", () => showNotice("project", FORKED), { signal });
    byId("question", "dialog").close();
    setCoverPicture(library.examples.get(project.example ?? "")?.picture);
    onChange();
    workspace.setProject(project);
    runner.setProject(project);
  }

  async function latestFragment() {
    const [latest] = await library.listEdited();
    return latest?.fragment ?? FIRST_EXAMPLE;
  }

  async function followAddress() {
    const visit = ++latestVisit;
    const fragment = location.hash.slice(1) || (await latestFragment());
    dismissNotice("project");
    try {
      const { project: next, missing } = await library.open(fragment);
      if (visit !== latestVisit) return;
      switchTo(next);
      if (missing.length === 0) return;
      showNotice(
        "project",
        `A link cannot hold added assets, so ask its sender for ${missing.join(", ")}.`,
      );
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (!project) switchTo((await library.open(await latestFragment())).project);
      showAddress();
      showNotice("project", `This link cannot be opened: ${error.message}`);
    }
  }

  async function reset() {
    const text = "Your edits and added files in this project will be thrown away.";
    if (!(await ask({ title: `Reset ${project.title} to the original?`, text, verb: "Reset" })))
      return;
    await library.reset(project);
    switchTo(project);
  }

  await followAddress();
  window.addEventListener("hashchange", followAddress);
  window.addEventListener("beforeunload", (event) => {
    if (library.hasUnsaved()) event.preventDefault();
  });
  onClick("reset", reset);
  connectPicker(library);
  connectShare(() => project, library.examples);
  connectDownload(() => project, compiler);
  acceptFiles(() => project, workspace.refresh);
}

async function start() {
  showCover({ title: "Loading…" });
  let examples;
  try {
    examples = await loadExamples();
  } catch (error) {
    const text = `${SITE.examplesZip}: ${messageOf(error)}.`;
    const action = { label: "Try again", run: () => location.reload() };
    showCover({ title: "The examples could not be downloaded", text, action });
    return;
  }
  await run(createLibrary(examples, reportStorageError));
}

onClick("help", () => byId("help-dialog", "dialog").showModal());
connectSplitter();
start();
