// One build of a game, in a frame that can reach neither this page, its storage nor the network.
/* global SITE */
import { create } from "./dom.mjs";

const POLICY = [
  "default-src 'none'",
  "script-src 'unsafe-inline' 'wasm-unsafe-eval'",
  "style-src 'unsafe-inline'",
  "img-src data:",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");
/** A frame that has not answered by now is taken to be in an endless loop. */
const CAPTURE_TIMEOUT_MS = 8000;

/**
 * The built page, with the policy first and frame/main.mjs in place of its scripts.
 * @param {FileBytes} files
 */
function prepareDocument(files) {
  const html = new TextDecoder().decode(files.get("index.html"));
  const page = new DOMParser().parseFromString(html, "text/html");
  const scripts = [];
  for (const script of page.querySelectorAll("script[src]")) {
    scripts.push(String(script.getAttribute("src")).split("?")[0]);
    script.remove();
  }
  page.body.removeAttribute("onload"); // It would say that those scripts are missing.
  const policy = page.createElement("meta");
  policy.httpEquiv = "Content-Security-Policy";
  policy.content = POLICY;
  page.head.prepend(policy);
  const ownScript = page.createElement("script");
  ownScript.textContent = SITE.frameScript;
  page.body.append(ownScript);
  return { srcdoc: `<!doctype html>${page.documentElement.outerHTML}`, scripts };
}

export class GameFrame {
  #port;
  /** The moment that it was given, until it has reached that. */
  #givenMoment;
  #hasReachedMoment = false;
  /** @type {Promise<string | null> | undefined} */
  #captured;
  /** @type {((moment: string | null) => void) | undefined} */
  #onMoment;

  /**
   * @param {Omit<FrameStart, "scripts">} start
   * @param {(type: FrameReport, text: string) => void} onReport The text is not to be trusted.
   */
  constructor(start, onReport) {
    const { srcdoc, scripts } = prepareDocument(start.files);
    const channel = new MessageChannel();
    this.#port = channel.port1;
    this.#givenMoment = start.moment;
    this.#port.onmessage = ({ data }) => {
      if (typeof data?.text !== "string") return;
      if (data.type === "ready") this.#hasReachedMoment = true;
      if (data.type === "moment") this.#onMoment?.(data.text);
      else onReport(data.type, data.text);
    };

    this.element = create("iframe", {
      title: "The game",
      allow: "fullscreen *; gamepad *; autoplay *",
    });
    this.element.setAttribute("sandbox", "allow-scripts allow-pointer-lock");
    this.element.srcdoc = srcdoc;
    /** Resolves with true once the frame's own script has run. */
    this.loaded = new Promise((resolve) => {
      const sendStart = () => {
        this.element.contentWindow?.postMessage({ ...start, scripts }, "*", [channel.port2]);
        resolve(true);
      };
      this.element.addEventListener("load", sendStart, { once: true });
    });
  }

  /** @param {FrameCommand} command */
  send(command) {
    this.#port.postMessage(command);
  }

  /**
   * Where the next build should carry on from. A game that is asked this stands still for good.
   * @returns {Promise<string | null>}
   */
  capture() {
    if (!this.#hasReachedMoment) return Promise.resolve(this.#givenMoment);
    this.#captured ??= new Promise((resolve) => {
      this.#onMoment = resolve;
      this.send("capture");
      setTimeout(() => resolve(this.#givenMoment), CAPTURE_TIMEOUT_MS);
    });
    return this.#captured;
  }

  close() {
    this.#onMoment?.(null);
    this.#port.close();
    this.element.remove();
  }
}
