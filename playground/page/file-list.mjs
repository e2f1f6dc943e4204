// The project's files as tabs, by folder. The arrow keys move among them.
import { isCode } from "../project/files.mjs";
import { byId, create } from "./dom.mjs";

const LAST_FOLDERS = ["assets/", "tests/", "replays/"];
/** @type {Record<string, number>} */
const STEP_OF_KEY = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/** @param {string} path */
function folderOf(path) {
  return path.slice(0, path.lastIndexOf("/") + 1);
}

/**
 * The top folder, other folders of code, then assets, tests and replays; in each, code comes first.
 * @param {Iterable<string>} paths
 */
export function inListOrder(paths) {
  /** @param {string} path */
  const rank = (path) => LAST_FOLDERS.findIndex((folder) => path.startsWith(folder));
  return [...paths].sort(
    (a, b) =>
      rank(a) - rank(b) ||
      folderOf(a).localeCompare(folderOf(b)) ||
      Number(isCode(b)) - Number(isCode(a)) ||
      a.localeCompare(b),
  );
}

/** @param {(path: string) => void} onChoose */
export function createFileList(onChoose) {
  const list = byId("files");
  /** @type {Map<string, HTMLButtonElement>} */
  const tabs = new Map();

  list.addEventListener("keydown", (event) => {
    const step = STEP_OF_KEY[event.key];
    if (!step) return;
    event.preventDefault();
    const buttons = [...tabs.values()];
    const index = buttons.findIndex((button) => button === event.target);
    const next = buttons[(index + step + buttons.length) % buttons.length];
    next.focus();
    next.click();
  });

  /** @param {string} path */
  function createTab(path) {
    const name = create("span", {}, path.slice(folderOf(path).length));
    const onclick = () => onChoose(path);
    const tab = create("button", { role: "tab", title: path, ariaLabel: path, onclick }, name);
    if (isCode(path)) tab.dataset.kind = "code";
    if (path.startsWith("assets/")) tab.dataset.kind = "asset";
    return tab;
  }

  return {
    /** @param {Iterable<string>} paths */
    setPaths(paths) {
      tabs.clear();
      list.replaceChildren();
      let folder = "";
      for (const path of inListOrder(paths)) {
        if (folderOf(path) !== folder) {
          folder = folderOf(path);
          list.append(create("div", { className: "folder", ariaHidden: "true" }, folder));
        }
        const tab = createTab(path);
        tabs.set(path, tab);
        list.append(tab);
      }
    },

    /** @param {string} chosen */
    select(chosen) {
      for (const [path, tab] of tabs) {
        tab.ariaSelected = String(path === chosen);
        tab.tabIndex = path === chosen ? 0 : -1;
      }
      tabs.get(chosen)?.scrollIntoView({ block: "nearest", inline: "nearest" });
    },

    /** @param {Problem[]} problems */
    setProblems(problems) {
      for (const [path, tab] of tabs) {
        const own = problems.filter((problem) => problem.file === path);
        const hasError = own.some((problem) => problem.severity !== "warning");
        if (own.length === 0) delete tab.dataset.problem;
        else tab.dataset.problem = hasError ? "error" : "warning";
      }
    },
  };
}
