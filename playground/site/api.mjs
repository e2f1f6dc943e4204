// Reads names, declarations and comments from the engine's headers, for the editor's completion.
// It relies on their layout: a declaration starts its line, below its `///` comment.

/** A comment, then a macro, a type with a body, or one declaration. */
const ITEM =
  /^((?:\/\/\/.*\n)*)(#define(?:.*\\\n)*.*|(?:typedef )?(?:struct|enum)[ \w]*\{[^]*?\}[ \w]*;|\w[^;{]*)/gm;
/** A comment, a field, and a comment after it. */
const FIELD =
  /^((?: *(?:\/\/\/|\/\*).*\n)*) *([\w ]+?[ *]+(?:\(\*(\w+)\)\(.*\)|(\w+)(?:\[\w+\])?)); *(.*)/gm;
const CONSTANT = /(?:^|[{,]) *(JN_\w+)(?=[^,\n]*(?:, *\/\/\/< (.*))?)/gm;

/** @param {string} comment */
function plainText(comment) {
  return comment
    .replace(/\/\/\/<?|\/\*|\*\/|[`\\]/g, "")
    .replace(/\s+/g, " ")
    .trim();
}

/**
 * @param {string} body
 * @param {Map<string, string>} macros Some hold fields that several structs share.
 * @returns {ApiEntry[]}
 */
function readFields(body, macros) {
  const expanded = body.replace(
    /\b(JN_\w+_(?:FIELDS|OPTIONS)_)(\(\w+\))?/g,
    (_, name) => macros.get(name) ?? "",
  );
  return Array.from(expanded.matchAll(FIELD), ([, above, declaration, callback, field, after]) => ({
    label: callback ?? field,
    type: /** @type {const} */ ("property"),
    declaration: declaration.trim(),
    comment: plainText(above + after),
  })).filter(({ label }) => !label.endsWith("_"));
}

/**
 * The struct that a macro's `.name = value` options go into, perhaps by way of other macros.
 * @param {string} name
 * @param {Map<string, string>} macros
 * @returns {string | undefined}
 */
function findOptions(name, macros) {
  const body = macros.get(name) ?? "";
  const struct = /(?:JN_WITH_OPTIONS_\(|\(const |^const )(jn_\w+)/.exec(body)?.[1];
  const helper = /^(JN_\w+_)\(/.exec(body)?.[1];
  return struct ?? (helper && findOptions(helper, macros));
}

/**
 * @param {string[]} headers
 * @returns {Api}
 */
export function readApi(headers) {
  const items = headers.flatMap((header) => [...header.matchAll(ITEM)]);
  const macros = new Map();
  for (const [, , code] of items) {
    const [, name, body] = /^#define (\w+)(?:\(.*?\))?([^]*)/.exec(code) ?? [];
    if (name) macros.set(name, body.replace(/ *\\$/gm, "").trim());
  }

  /** @type {Api} */
  const api = { names: [], fields: {}, optionsOf: { JN_COMPONENT: "jn_component_desc" } };
  /** @type {(label: string, type: ApiEntry["type"], declaration: string, comment: string) => void} */
  const add = (label, type, declaration, comment) => {
    const isPublic = /^jn_/i.test(label) && !/_$|_defaults$/i.test(label);
    if (!isPublic || api.names.some((entry) => entry.label === label)) return;
    api.names.push({
      label,
      type,
      declaration: plainText(declaration),
      comment: plainText(comment),
    });
  };

  for (const [, comment, code] of items) {
    const macro = /^#define ((\w+)(\(.*?\))?)/.exec(code);
    const type = /\{([^]*)\} *(\w*);$/.exec(code);
    const call = /(\w+)\(/.exec(code);
    if (macro) {
      add(macro[2], macro[3] ? "function" : "constant", macro[1], comment);
      const options = macro[3]?.includes("...") && findOptions(macro[2], macros);
      if (options && !macro[2].endsWith("_")) api.optionsOf[macro[2]] = options;
    } else if (type && /^(typedef )?enum/.test(code)) {
      add(type[2], "type", `enum ${type[2]}`, comment);
      for (const [, name, after] of code.matchAll(CONSTANT))
        add(name, "constant", name, after ?? "");
    } else if (type) {
      add(type[2], "type", `struct ${type[2]}`, comment);
      if (type[2]) api.fields[type[2]] = readFields(type[1], macros);
    } else if (call) {
      add(call[1], "function", code.replace("static inline ", ""), comment);
    } else if (code.startsWith("typedef")) {
      add(/\w*$/.exec(code)?.[0] ?? "", "type", code, comment);
    }
  }
  // The macro that is named without "_with" is the way to call such a function.
  api.names = api.names.filter(({ label }) => !label.endsWith("_with") || macros.has(label));
  return api;
}
