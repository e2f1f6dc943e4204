// What site/build.mjs tells the bundles, and what the page, the worker and the game's frame tell each other.

interface ExampleCard {
  name: string;
  title: string;
  blurb: string;
  group: "Games" | "Examples";
  /** The address of its picture, if it has one. */
  picture?: string;
}

/** A function, macro, type, constant or option of the engine. */
interface ApiEntry {
  label: string;
  type: "function" | "type" | "constant" | "property";
  declaration: string;
  comment: string;
}

interface Api {
  names: ApiEntry[];
  /** The fields of each struct. */
  fields: Record<string, ApiEntry[]>;
  /** For each call that takes `.name = value` options, the struct that lists them. */
  optionsOf: Record<string, string>;
}

declare const SITE: {
  examples: ExampleCard[];
  examplesZip: string;
  worker: string;
  frameScript: string;
  api: Api;
};

/** A gzipped part of a file. Its address holds a digest of its content. */
interface Piece {
  address: string;
  size: number;
}

/** The pieces of the kit and of the compiler's files, by file name. */
declare const TOOLCHAIN: Record<string, Piece[]>;

type FileBytes = Map<string, Uint8Array>;

interface Problem {
  /** Absent if it has no place in a file. */
  file?: string;
  line?: number;
  column?: number;
  severity: "error" | "warning" | "note";
  message: string;
}

type DownloadKind = "project" | "web" | "single-file";

/** What the page can ask of the worker. */
interface WorkerJobs {
  build(input: {
    files: FileBytes;
  }): Promise<{ page?: FileBytes; text: string; problems: Problem[] }>;
  explainTrap(input: {
    wasm: Uint8Array;
    stack: string;
  }): Promise<{ name: string; file: string; line: number }[]>;
  download(input: {
    files: FileBytes;
    kind: DownloadKind;
  }): Promise<{ name: string; bytes: Uint8Array }>;
}

interface Progress {
  done: number;
  total: number;
}

/** The first message to a game's frame. The port for the rest comes with it. */
interface FrameStart {
  files: FileBytes;
  /** The paths of the page's scripts, in order. */
  scripts: string[];
  moment: string | null;
  paused: boolean;
  /** What the game has put in its `localStorage`, as JSON. */
  saves: string;
}

type FrameCommand = "capture" | "hold" | "release" | "pause" | "resume" | "step" | "focus";

/** What a game's frame says. The page makes each value a string before it uses it. */
type FrameReport =
  "ready" | "clock" | "log" | "failed" | "trap" | "moment" | "saves" | "replay" | "drag";
