// Shows a binary file in the editor's place: a preview, and the C that loads it.
import { describeSize } from "../project/files.mjs";
import { byId, copyText, create, onClick } from "./dom.mjs";

/** @import { Bytes } from "../project/files.mjs" */

const ASSET_FOLDER = "assets/";

/** @type {{ending: RegExp, noun: string, place: string, code: (load: string) => string, preview?: (src: string) => Node}[]} */
const KINDS = [
  {
    ending: /\.(glb|gltf)$/i,
    noun: "A model",
    place: "To show it, put this in setup:",
    code: (load) =>
      `jn_add(scene, jn_spawn(scene, .position = {0, 1, 0}), jn_model,\n       .asset = ${load});`,
  },
  {
    ending: /\.(png|jpe?g)$/i,
    noun: "An image",
    place: "To wrap a box in it, put this in setup:",
    code: (load) =>
      `jn_add(scene, jn_spawn(scene, .position = {0, 1, 0}), jn_mesh,\n       .texture = ${load});`,
    preview: (src) => create("img", { src, alt: "The image" }),
  },
  {
    ending: /\.hdr$/i,
    noun: "An HDR image",
    place: "To make it the sky, put this in setup:",
    code: (load) => `jn_add(scene, jn_spawn(scene), jn_panorama, .image = ${load});`,
  },
  {
    ending: /\.(wav|ogg)$/i,
    noun: "A sound",
    place: "To play it, put this in setup or any callback:",
    code: (load) => `jn_play_sound(scene, .sound = ${load});`,
    preview: (src) => create("audio", { src, controls: true }),
  },
  {
    ending: /\.(ttf|otf)$/i,
    noun: "A font",
    place: "To write in it, put this in a component's present:",
    code: (load) => `jn_draw_text(scene, .text = "Hello", .font = ${load});`,
  },
];

export function createAssetView() {
  let previewAddress = "";
  onClick("asset-copy", () => copyText(byId("asset-copy"), byId("asset-code")));

  function hide() {
    byId("asset").hidden = true;
    byId("asset-preview").replaceChildren();
    URL.revokeObjectURL(previewAddress);
  }

  /**
   * @param {string} path
   * @param {Bytes} bytes
   */
  function show(path, bytes) {
    hide();
    const kind = KINDS.find(({ ending }) => ending.test(path));
    const isAsset = path.startsWith(ASSET_FOLDER);
    const advice = isAsset
      ? (kind?.place ?? "")
      : `The game can load only what is in ${ASSET_FOLDER}.`;
    const load = `jn_load(scene, "${path.slice(ASSET_FOLDER.length)}")`;
    byId("asset-about").textContent =
      `${kind?.noun ?? "Data"} of ${describeSize(bytes.length)}. ${advice}`;
    byId("asset-code").textContent = kind?.code(load) ?? "";
    byId("asset-code").hidden = !kind || !isAsset;
    byId("asset-copy").hidden = !kind || !isAsset;
    byId("asset-copy").textContent = "Copy code";
    if (kind?.preview) {
      previewAddress = URL.createObjectURL(new Blob([bytes]));
      byId("asset-preview").append(kind.preview(previewAddress));
    }
    byId("asset").hidden = false;
  }

  return { show, hide };
}
