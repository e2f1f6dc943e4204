// The dialog of edited projects, games and examples. Each card is a link to its fragment.
/* global SITE */
import { byId, create, onClick } from "./dom.mjs";

/** @import { Library } from "../project/library.mjs" */

/** @param {Library} library */
export function connectPicker(library) {
  const dialog = byId("picker", "dialog");

  /** @param {{fragment: string, title: string, blurb: string, picture?: string}} card */
  function createCard({ fragment, title, blurb, picture }) {
    const href = `#${fragment}`;
    const image = create("img", { alt: "", loading: "lazy" });
    if (picture) image.src = picture;
    const ariaCurrent = String(href === location.hash);
    const link = create("a", {
      className: "card",
      href,
      ariaCurrent,
      onclick: () => dialog.close(),
    });
    link.append(image, create("strong", {}, title), create("span", {}, blurb));
    return link;
  }

  /**
   * @param {string} heading
   * @param {Parameters<typeof createCard>[0][]} cards
   */
  function createGroup(heading, cards) {
    const grid = create("div", { className: "cards" }, ...cards.map(createCard));
    return create("section", { hidden: cards.length === 0 }, create("h3", {}, heading), grid);
  }

  onClick("pick", async () => {
    const edited = (await library.listEdited()).map(({ fragment, title, example, modified }) => {
      const when = new Date(modified).toLocaleString([], {
        dateStyle: "medium",
        timeStyle: "short",
      });
      const picture = library.examples.get(example ?? "")?.picture;
      return { fragment, title, blurb: `Edited ${when}`, picture };
    });
    const examples = SITE.examples.map((example) => ({ ...example, fragment: example.name }));
    const unedited = examples.filter(
      ({ name }) => !edited.some(({ fragment }) => fragment === name),
    );
    byId("picker-groups").replaceChildren(
      createGroup("Your edits", edited),
      createGroup(
        "Games",
        unedited.filter(({ group }) => group === "Games"),
      ),
      createGroup(
        "Examples",
        unedited.filter(({ group }) => group === "Examples"),
      ),
    );
    dialog.showModal();
  });
}
