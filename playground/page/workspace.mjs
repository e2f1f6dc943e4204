// The code's side of the page: the list of files, and the one that is open.
import { Refusal } from "../../command/errors.mjs";
import { checkPath, isBinary } from "../project/files.mjs";
import { createAssetView } from "./asset-view.mjs";
import { byId, onClick } from "./dom.mjs";
import { createEditor } from "./editor.mjs";
import { createFileList, inListOrder } from "./file-list.mjs";
import { ask } from "./question.mjs";

/** @import { Project } from "../project/project.mjs" */

const BUILD_FILE = "CMakeLists.txt";

export function createWorkspace() {
  /** @type {Project} */
  let project;
  let openPath = "";
  /** @type {Problem[]} */
  let problems = [];

  const editor = createEditor(byId("editor"), (path, text) => project.edit(path, text));
  const fileList = createFileList(openFile);
  const assetView = createAssetView();

  /** @param {string} path */
  function openFile(path) {
    const content = project.files.get(path) ?? "";
    openPath = path;
    byId("file-path").textContent = path;
    byId("rename-file", "button").disabled = path === BUILD_FILE;
    byId("delete-file", "button").disabled = path === BUILD_FILE;
    byId("editor").hidden = typeof content !== "string";
    fileList.select(path);
    if (typeof content === "string") {
      assetView.hide();
      editor.show(path, content);
    } else {
      assetView.show(path, content);
    }
  }

  /**
   * Call this after files have come or gone.
   * @param {string} [path] The file to open; by default, the one that defines the game.
   */
  function refresh(path) {
    const paths = inListOrder(project.files.keys());
    const main = paths.find(
      (next) => next.endsWith(".c") && String(project.files.get(next)).includes("JN_GAME("),
    );
    fileList.setPaths(paths);
    fileList.setProblems(problems);
    openFile(path ?? main ?? paths[0]);
  }

  onClick("new-file", async () => {
    const made = await ask({
      title: "New file",
      text: "Each .c file in the top folder is part of the game. Shaders and data go in assets/.",
      verb: "Create",
      value: "thing.c",
      apply(path) {
        checkPath(path, project.files.keys());
        if (isBinary(path)) throw new Refusal(`${path} would not be text. Use Add asset.`);
        project.put(path, path.endsWith(".c") ? "#include <jounce.h>\n" : "");
        refresh(path);
      },
    });
    if (made) editor.focus();
  });

  onClick("rename-file", () =>
    ask({
      title: `Rename ${openPath}`,
      text: "",
      verb: "Rename",
      value: openPath,
      apply(path) {
        project.rename(openPath, path);
        refresh(path);
      },
    }),
  );

  onClick("delete-file", () =>
    ask({
      title: `Delete ${openPath}?`,
      text: "This cannot be undone.",
      verb: "Delete",
      apply() {
        project.remove(openPath);
        refresh();
      },
    }),
  );

  return {
    refresh,

    /** @param {Project} next */
    setProject(next) {
      project = next;
      editor.forgetFiles();
      refresh();
    },

    /** @param {Problem[]} latest */
    setProblems(latest) {
      problems = latest;
      editor.setProblems(problems);
      fileList.setProblems(problems);
    },

    /** @param {Problem} problem */
    goTo(problem) {
      if (!problem.file || !project.files.has(problem.file)) return;
      openFile(problem.file);
      editor.goTo(problem);
    },
  };
}

/** @typedef {ReturnType<typeof createWorkspace>} Workspace */
