// Draws lines of code. Text only ever enters the page as text nodes.

function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value !== null) node.setAttribute(name, value);
  }
  node.append(...children.flat().filter((child) => child !== null));
  return node;
}

const STRING = String.raw`"(?:[^"\\]|\\.)*"`;
const NUMBER = String.raw`(?<![\w.])-?\d[\w.]*`;
const SWIFT_KEYWORDS = `as associatedtype break case catch class continue default defer deinit do else enum extension
  fallthrough false fileprivate final for func guard if import in indirect init inout is lazy let mutating nil override
  private protocol public repeat rethrows return self some static struct subscript super switch throw throws true try
  typealias unowned var weak where while`.split(/\s+/).join("|");
// The first word of an instruction, after any `%result =`.
const OPCODE = String.raw`(?<=^\s*(?:%\S+(?:: [^=]+)? = )?(?:(?:must)?tail )?)[a-z][\w.]*`;

// For each language, what each kind of token looks like. The first kind that matches wins.
const TOKENS = Object.fromEntries(
  Object.entries({
    swift: { comment: "//.*", literal: `${STRING}|${NUMBER}`, keyword: String.raw`@\w+|(?<!\.)\b(?:${SWIFT_KEYWORDS})\b` },
    tree: { literal: STRING, keyword: String.raw`(?<=^\s*\(?)[\w-]+` },
    sil: { comment: "//.*", value: String.raw`%\d+`, label: String.raw`\bbb\d+`, literal: `${STRING}|${NUMBER}`, keyword: OPCODE },
    ir: {
      comment: ";.*",
      label: String.raw`^[\w.$-]+(?=:)|(?<=label )%[\w.$-]+|(?<=, )%[\w.$-]+(?= \])`,
      value: String.raw`%[\w.$-]+`,
      literal: `@?${STRING}|${NUMBER}`,
      keyword: OPCODE,
    },
    assembly: { comment: "#.*", label: String.raw`\.LBB\w+`, value: String.raw`%\w+`, literal: `${STRING}|\\$?${NUMBER}`, keyword: OPCODE },
  }).map(([language, kinds]) => {
    const groups = Object.entries(kinds).map(([kind, pattern]) => `(?<${kind}>${pattern})`);
    return [language, new RegExp(groups.join("|"), "g")];
  }),
);

// What a value or label is called, so that `%3` in SIL is not taken for `%3` in LLVM IR.
const qualified = (language, token) => `${language} ${token.replace(/^%/, "")}`;

function tokens(text, language) {
  return [...text.matchAll(TOKENS[language])].map((match) => {
    const kind = Object.keys(match.groups).find((name) => match.groups[name] !== undefined);
    const name = kind === "value" || kind === "label" ? qualified(language, match[0]) : null;
    return { kind, name, text: match[0], start: match.index };
  });
}

// `place` numbers the source lines of all files together, from 1; 0 is no place.
function codeLine(text, language, place, gutter, kind = "") {
  const line = element("div", { class: `line ${kind}`, "data-place": place || null, "data-gutter": gutter });
  let end = 0;
  for (const token of tokens(text, language)) {
    line.append(text.slice(end, token.start), element("span", { class: token.kind, "data-name": token.name }, token.text));
    end = token.start + token.text.length;
  }
  line.append(text.slice(end));
  return line;
}

// A message, with what it quotes in backticks set as code.
const prose = (message) => element("span", {}, message.split("`").map((part, i) => (i % 2 ? element("code", {}, part) : part)));

const range = (start, end) => Array.from({ length: Math.max(0, end - start) }, (_, i) => start + i);
