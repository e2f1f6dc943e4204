// What the page's scripts, library/, Emscripten and the C program promise each other.

/** What page.js gives library/. */
interface JouncePage {
  canvas: HTMLCanvasElement;
  /** Every call into the program goes through this, so that a trap is shown and ends the game. */
  guard<Result>(enterGame: () => Result): Result;
  /** Adds a message to the error panel, with a button that saves a replay or reloads the page. */
  showError(message: string, action?: "replay" | "reload"): void;
  showTitle(title: string, opacity: number): void;
  offerDownload(name: string, text: string): void;
  /** Retries; then tells the player, and rejects with the cause. */
  downloadAsset(path: string, size: number, onProgress: (bytes: number) => void): Promise<Uint8Array>;
  onOpen(gameWindow: JounceWindow): void;
  onError(message: string): void;
  onFrame(): void;
  onContextLost(): void;
}

/** What library/window.js gives page.js. */
interface JounceWindow {
  /** Calls a C function from a string to a string or NULL. */
  callWithText(exported: (text: number) => number, text: string): string | null;
  stop(): void;
  /** Frees the C stack that a trap has left in use. */
  unwind(): void;
}

interface JounceModule {
  _jn_web_start_run(): number;
  _jn_web_play_replay(text: number): number;
  _jn_web_begin_playing(): void;
  _jn_web_crashed(): void;
  _jn_web_save_replay(): void;
}

interface JounceDevelopmentModule extends JounceModule {
  _free(pointer: number): void;
  UTF8ToString(pointer: number): string;
  stringToNewUTF8(text: string): number;
  _jn_hook_fetch_assets(): number;
  _jn_hook_pause(paused: number): void;
  _jn_hook_advance(seconds: number): void;
  _jn_hook_input(action: number, value: number): number;
  _jn_hook_state(): number;
  _jn_hook_replay(text: number): number;
  _jn_hook_recording(): number;
  _jn_hook_hud(): number;
  _jn_hook_stats(): number;
  _jn_moment_start(replay: number): number;
  _jn_moment_catch_up(tick: number): number;
  _jn_moment_restore(overlay: number, keepsReplaying: number): number;
  _jn_moment_tick(): number;
  _jn_moment_is_replaying(): number;
  _jn_moment_overlay(): number;
  _jn_moment_pass_input(): number;
  /** Gets each piece of text that `_jn_moment_pass_input` passes. */
  onText?(bytes: Uint8Array): void;
}

/** The program has loaded, and no scene has been set up. */
interface JounceLoaded {
  game: JounceModule;
  guard: JouncePage["guard"];
  callWithText: JounceWindow["callWithText"];
  showError: JouncePage["showError"];
  clearErrors(): void;
  /** Starts the run that the first frame shows. A listener may replace it. */
  startRun(): Promise<void>;
}

/** The `detail` of each event that the page sends to its window. */
interface JounceAnnouncements {
  "jounce-starting": string[];
  "jounce-loaded": JounceLoaded;
  "jounce-started": { game: JounceModule; guard: JouncePage["guard"] };
  "jounce-error": string;
  "jounce-crashed": { message: string; stack: string };
  "jounce-failed": string;
}

type JounceEventMap = { [Type in keyof JounceAnnouncements]: CustomEvent<JounceAnnouncements[Type]> };
interface WindowEventMap extends JounceEventMap {}

interface JounceEvents extends GlobalEventHandlersEventMap {
  pagehide: Event;
  pointerlockchange: Event;
  visibilitychange: Event;
  webglcontextlost: Event;
  webglcontextrestored: Event;
}

/** Positions are in CSS pixels. */
interface JounceHud {
  /** All the HUD's text, with a newline after each piece. */
  text: string;
  /** The centres of widgets and of on-screen controls. */
  targets: { label: string; x: number; y: number }[];
  pointer: { x: number; y: number };
  /** How many fingers are on the stick, on its buttons, or looking around. */
  fingers: number;
}

interface JounceHook {
  /** Resolves after the first frame, once all assets have arrived; rejects if the game cannot start. */
  ready: Promise<void>;
  pause(): void;
  resume(): void;
  /** Pauses, runs that many seconds of whole ticks at once, and draws one frame. */
  advance(seconds: number): void;
  /** Holds an action at a value. Throws if the game has no such action. */
  input(action: string, value: number | boolean): void;
  /** What `--state` prints. */
  state(): { tick: number; hash: string; scene: string; objects: object[] };
  /** Plays a whole replay from its start. */
  replay(text: string): { ok: boolean; tick: number; hash: string; message: string };
  /** The run so far, as a replay. */
  recording(): string;
  /** What the last frame showed. */
  hud(): JounceHud;
  stats(): { quality: string; draw_calls: number };
}

interface Navigator {
  audioSession?: { type: string };
  keyboard?: { getLayoutMap(): Promise<Map<string, string>> };
}

interface Window {
  __jounce: JounceHook;
  /** moment.js says what these do. */
  jnMoment: { capture(): string | null; resume(moment: string | null): void };
}

// Defined by game.js.
declare function createJounce(settings: {
  arguments: string[];
  page: JouncePage;
  printErr(line: string): void;
  instantiateWasm(
    imports: WebAssembly.Imports,
    receive: (instance: WebAssembly.Instance, module: WebAssembly.Module) => void,
  ): void;
}): Promise<JounceModule>;

// In scope for the files in library/.
declare const Module: { page: JouncePage } & Pick<JounceDevelopmentModule, "onText">;
declare const GLctx: WebGL2RenderingContext;
declare const GL: {
  createContext(canvas: HTMLCanvasElement, attributes: object): number;
  makeContextCurrent(handle: number): boolean;
} & Record<
  "buffers" | "framebuffers" | "programs" | "renderbuffers" | "textures" | "vaos",
  unknown[]
>;
declare function addToLibrary(symbols: object): void;
declare function UTF8ToString(pointer: number): string;
declare const HEAPU8: Uint8Array;
declare const HEAPF32: Float32Array;
declare function stringToUTF8(text: string, pointer: number, size: number): void;
declare function lengthBytesUTF8(text: string): number;
declare function stringToNewUTF8(text: string): number;
declare function stackSave(): number;
declare function stackRestore(stack: number): void;
declare function _free(pointer: number): void;
declare function _jn_web_report_pad(pad: number, control: number, value: number): void;
declare function _jn_web_report_plug(pad: number, plugged: boolean): void;
declare function _jn_web_report_control(control: number, value: number): void;
declare function _jn_web_report_pointer(x: number, y: number): void;
declare function _jn_web_report_touch(finger: number, phase: number, x: number, y: number): void;
declare function _jn_web_report_key_label(key: number, label: number): void;
declare function _jn_web_report_release(): void;
declare function _jn_web_report_frame(seconds: number, width: number, height: number): number;
declare function _jn_web_report_suspend(): void;
declare function _jn_web_report_restored(): void;
