// Finds what an assistant asks for: a file or a name if there is one, and otherwise the best matches for its words.
import { suggest } from "../arguments.mjs";
import { Refusal } from "../errors.mjs";
import { listTopics } from "./core.mjs";
import { compact, fenced, listExamples, listHeaders, listTemplates, readManual, readShared, readTemplateTexts } from "./library.mjs";

/** @typedef {{topic: string, title: string, text: string}} Passage `topic` is how to ask for it. */

/** A page that is longer gives its opening and its sections' names. */
const MAX_PAGE_BYTES = 16_000;
const MAX_MATCH_BYTES = 4000;
const MAX_TOPIC_LENGTH = 200;
const FURTHER_MATCHES = 8;
const SMALL_WORDS = new Set("a an and are can do does for how i in is it make my of on or the to what with".split(" "));

/** @param {string} text */
const wordsIn = (text) => (text.toLowerCase().match(/[\p{L}\d]+/gu) ?? []).map((word) => word.replace(/(?<=...)s$/, ""));

/** @param {import("./library.mjs").Section} section */
const topicOf = ({ page, heading }) => `${page}#${heading}`;

/** @param {string} topic In lower case. */
function showPage(topic) {
  const [name, heading] = topic.split("#");
  const sections = readManual().get(name.endsWith(".md") ? name : `${name}.md`);
  if (!sections) return undefined;
  const contents = `Its sections:\n${sections.slice(1).map((section) => `${topicOf(section)}\n`).join("")}`;
  if (heading) {
    const section = sections.find((candidate) => wordsIn(candidate.heading).join() === wordsIn(heading).join());
    if (!section) throw new Refusal(`${name} has no section "${heading}". ${contents}`);
    return section.text;
  }
  const whole = sections.map(({ text }) => text).join("");
  return Buffer.byteLength(whole) <= MAX_PAGE_BYTES ? whole : sections[0].text + contents;
}

/** @param {string} topic In lower case. */
function showHeader(topic) {
  const header = listHeaders().find(({ name }) => name === topic || name === `${topic}.h`);
  return header && `# ${header.name}\n${compact(header.summary + fenced(header.declarations))}`;
}

/** @param {string} topic In lower case. */
function showCode(topic) {
  if (listExamples().includes(topic)) return fenced(readShared(`examples/${topic}`));
  const [template, ...parts] = topic.split("/");
  if (!listTemplates().includes(template)) return undefined;
  const files = [...readTemplateTexts(template)];
  const found = files.find(([file]) => file.toLowerCase() === parts.join("/"));
  return found ? fenced(found[1]) : `Ask for one of its files:\n${files.map(([file]) => `${template}/${file}\n`).join("")}`;
}

/** A header's declarations, in the groups that its blank lines make. */
const listDeclarations = () =>
  listHeaders().flatMap(({ name, declarations }) =>
    declarations.split(/\n\n(?! )/).map((group) => ({ header: name, text: `${compact(group).trimEnd()}\n` })),
  );

/**
 * Whether the code declares the name, and does not only use it.
 * @param {string} code
 * @param {string} name Only letters, digits and underscores.
 */
function declares(code, name) {
  const asFunction = `^(?!//)[^(\\n]*\\b${name}\\(`;
  const asType = `^(#define|typedef struct|typedef enum|\\}) ${name}\\b|^typedef .*\\b${name}\\b\\W*[;(]|^JN_\\w+\\(${name},`;
  const asEnumerator = /^(typedef )?enum |^JN_ENUM/m.test(code) && name === name.toUpperCase() ? `|(^|[{,] )${name}\\b` : "";
  return new RegExp(`${asFunction}|${asType}${asEnumerator}`, "m").test(code);
}

/**
 * The names without which this code cannot be used: the structs of its options, their fields and their defaults.
 * @param {string} code
 */
function namesNeededBy(code) {
  const options = Array.from(code.matchAll(/_with\([^)]*const (jn_\w+) \*/g), (match) => match[1]);
  const structs = Array.from(code.matchAll(/^typedef struct jn_(\w+?)(?:_desc)? \{/gm), (match) => match[1]);
  const defaults = structs.flatMap((stem) => [`JN_${stem.toUpperCase()}_DEFAULTS`, `JN_DEFAULTS_jn_${stem}`]);
  return [...options, ...defaults, ...(code.match(/\bJN_\w+_(FIELDS|DEFAULTS|OPTIONS)_\b/g) ?? [])];
}

/** @param {string} name */
function showName(name) {
  if (!/^jn_\w+$/i.test(name)) return undefined;
  const groups = listDeclarations();
  /** @param {string} wanted */
  const declaring = (wanted) => groups.filter(({ text }) => declares(text, wanted));
  const shown = new Set([name, `${name}_with`].flatMap(declaring));
  if (shown.size === 0) {
    const names = groups.flatMap(({ text }) => text.match(/\bjn_\w*[^\W_]\b/gi) ?? []);
    if (names.includes(name)) return undefined;
    const guess = suggest(name, [...new Set(names)], "these come nearest");
    return `The API has no ${name}; ${guess}\n\n${showMatches(name.slice("jn_".length))}`;
  }
  // The loop also reaches what it adds.
  for (const { text } of shown) for (const group of namesNeededBy(text).flatMap(declaring)) shown.add(group);
  const [{ header }] = shown;
  return `In ${header}:\n${fenced(Array.from(shown, ({ text }) => text).join("\n"))}`;
}

/** @returns {Passage[]} */
function listPassages() {
  const sections = [...readManual().values()].flat().map((section) => ({ topic: topicOf(section), title: section.heading, text: section.text }));
  const summaries = listHeaders().map(({ name, summary }) => ({ topic: name, title: `${name} ${summary.split(/[.:]/)[0]}`, text: summary }));
  const declarations = listDeclarations().map(({ header, text }) => ({
    topic: header,
    title: text.match(/\bjn_\w+(?=\()/g)?.join(" ") ?? "",
    text: fenced(text),
  }));
  const examples = listExamples().map((name) => ({ topic: name, title: name, text: /^(\/\/.*\n)*/.exec(readShared(`examples/${name}`))?.[0] ?? "" }));
  return [...sections, ...summaries, ...declarations, ...examples];
}

/**
 * Best first, by BM25, with extra weight for a word in the title, and for words that follow each other as they were asked for.
 * @param {Passage[]} passages
 * @param {string[]} wanted
 */
function rank(passages, wanted) {
  const scored = passages.map((passage) => ({ passage, words: wordsIn(passage.text), score: 0 }));
  const meanLength = scored.reduce((sum, { words }) => sum + words.length, 0) / scored.length;
  for (const [index, word] of wanted.entries()) {
    const having = scored.filter(({ words }) => words.includes(word));
    const rarity = Math.log(1 + scored.length / (having.length + 1));
    for (const entry of having) {
      const count = entry.words.filter((other) => other === word).length;
      const inTitle = Number(wordsIn(entry.passage.title).includes(word));
      const inPhrase = Number(index > 0 && entry.words.join(" ").includes(`${wanted[index - 1]} ${word}`));
      const frequency = count / (count + 0.6 + (0.6 * entry.words.length) / meanLength);
      entry.score += rarity * (frequency + inTitle / 2 + inPhrase);
    }
  }
  return scored.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score).map(({ passage }) => passage);
}

/** @param {string} query */
function showMatches(query) {
  const matches = rank(listPassages(), wordsIn(query).filter((word) => !SMALL_WORDS.has(word)));
  if (matches.length === 0) return `Nothing in the manual or the API has "${query}". The topic "topics" lists what there is.\n`;
  let text = "";
  while (matches.length > 0 && (!text || text.length + matches[0].text.length <= MAX_MATCH_BYTES)) {
    const [match] = matches.splice(0, 1);
    text += `From ${match.topic}:\n${match.text.trimEnd()}\n\n`;
  }
  const further = [...new Set(matches.map(({ topic }) => topic))].slice(0, FURTHER_MATCHES);
  return further.length > 0 ? `${text}See also: ${further.join("; ")}\n` : text;
}

/** @param {string} request */
export function lookUp(request) {
  if (request.length > MAX_TOPIC_LENGTH) throw new Refusal(`a topic may have ${MAX_TOPIC_LENGTH} characters`);
  const topic = request.trim().replace(/\(\)$/, "");
  const lower = topic.toLowerCase().replace(/^(docs|examples|(include\/)?jounce)\//, "");
  if (["topics", "api", "api.md"].includes(lower)) return listTopics();
  const [page, header] = [showPage(lower), showHeader(lower)];
  if (page && header) return `${page}\nIts API is the topic ${lower}.h.\n`;
  return page ?? header ?? showCode(lower) ?? showName(topic) ?? showMatches(topic);
}
