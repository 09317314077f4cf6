/** Colours for the dice language, and for TOML. The server alone decides what a text means. */
import {
  HighlightStyle,
  StreamLanguage,
  type StringStream,
  syntaxHighlighting,
} from "@codemirror/language";
import { tags } from "@lezer/highlight";

const words = (list: string) => new Set(list.split(" "));
const KEYWORDS = words("let if then else match repeat while require return and or not of");
const ITEMS = words(
  "const enum roll use unit marker terrain turn phase action rule total modify metric style " +
    "extend before after replace during",
);
/** Items that have no name of their own, or that come before another. */
const OPENERS = words("side sides table game victory hint example open anytime");
/** A game's words are not reserved, so each is coloured only where it cannot be a name. */
const STATEMENTS = words(
  "for together say announce tell stop win draw ask needs otherwise shown secret shape strength " +
    "look goal score dice answer expect given",
);
const LINKS = words(
  "in where ask to for whether orders sealed usually until joins within as my friendly enemy list one wants",
);
const CONSTANTS = words("true false nothing pass");
const TYPES = words("bool number length facing point place troop order die pool");
const FUNCTIONS = words(
  "d pick sum size count only highest lowest top bottom reroll explode largest_set beats " +
    "min max clamp abs div_up any all most least first sorted faces draw deal numbers floor ceil by reveal",
);

const NAME = /^[\p{L}_][\p{L}\p{N}\p{M}_]*/u;
const DICE = /^\d*d(%(?!\d)|\d+(?!\w*_))(!(?!=)|[kd][hl]\d*|(ro|rr|cs)[<>=!≤≥≠]*\d+)*/i;

type State = { depth: number; naming: boolean };

/** What follows a word that is used as a name. */
const AS_A_NAME = /^(\s*([-+*/]?=|[.,:)\]<>!*/+]|$)|\()/;

function name(word: string, stream: StringStream, state: State): string | null {
  if (state.naming) {
    state.naming = false;
    return "heading";
  }
  const [before, after] = [stream.string.slice(0, stream.start), stream.string.slice(stream.pos)];
  if (before.endsWith(".") && !before.endsWith("..")) return null;
  const isName = AS_A_NAME.test(after);
  const opensItem = state.depth === 0 && /^\s*((open|anytime)\s+)*$/.test(before);
  state.naming = opensItem && ITEMS.has(word) && /^\s+\p{L}/u.test(after);
  if (state.naming || KEYWORDS.has(word) || (opensItem && OPENERS.has(word))) return "keyword";
  const opensStatement = /(^|[{;])\s*$/.test(before) && STATEMENTS.has(word);
  if ((opensStatement || LINKS.has(word)) && !isName) return "keyword";
  if (CONSTANTS.has(word)) return "number";
  const isType = TYPES.has(word) && /(:|\bof)\s*$/.test(before) && !after.startsWith("(");
  return isType || (FUNCTIONS.has(word) && after.startsWith("(")) ? "typeName" : null;
}

/** The mark in `12"` opens no text. */
function eatInchMark(stream: StringStream): boolean {
  return /[\d)]/.test(stream.string.charAt(stream.pos - 1)) && Boolean(stream.eat(/["”″]/));
}

function token(stream: StringStream, state: State): string | null {
  if (stream.eatSpace()) return null;
  if (stream.match(/^##(?!#).*/)) return "docComment";
  if (stream.match(/^#.*/)) return "comment";
  if (eatInchMark(stream)) return "number";
  if (stream.match(/^"[^"]*"|^["“„][^"“”]*["“”]?/)) return "string";
  if (stream.match(DICE)) return "atom";
  if (stream.match(/^\d+(\.\d+)?(cm\b)?/)) return "number";
  if (stream.match(NAME)) return name(stream.current(), stream, state);
  const sign = stream.next() ?? "";
  if ("({".includes(sign)) state.depth += 1;
  if (")}".includes(sign)) state.depth = Math.max(0, state.depth - 1);
  return null;
}

const language = StreamLanguage.define<State>({
  name: "dice",
  startState: () => ({ depth: 0, naming: false }),
  token,
  indent: ({ depth }, after, { unit }) => Math.max(0, depth - Number(/^[)}]/.test(after))) * unit,
  languageData: { commentTokens: { line: "#" }, indentOnInput: /^\s*[)}]$/ },
});

function tomlToken(stream: StringStream): string | null {
  if (stream.sol() && stream.match(/^\[\[?[a-z_][\w.-]*\]\]?/i)) return "heading";
  if (stream.match(/^#.*/)) return "comment";
  if (eatInchMark(stream)) return "number";
  if (stream.match(/^"(\\.|[^"\\])*"|^'[^']*'|^“[^”]*”/)) return "string";
  if (stream.match(/^[\w-]+(?=\s*=)/)) return "typeName";
  if (stream.match(/^(-?\d[\d._]*|true|false)\b/)) return "number";
  if (!stream.match(NAME)) stream.next();
  return null;
}

const toml = StreamLanguage.define({
  name: "toml",
  token: tomlToken,
  languageData: { commentTokens: { line: "#" } },
});

const style = HighlightStyle.define([
  { tag: tags.keyword, class: "code-keyword" },
  { tag: tags.heading, class: "code-item" },
  { tag: tags.atom, class: "code-dice" },
  { tag: tags.number, class: "code-number" },
  { tag: tags.typeName, class: "code-function" },
  { tag: tags.string, class: "code-doc" },
  { tag: tags.docComment, class: "code-doc" },
  { tag: tags.comment, class: "code-comment" },
]);

export const diceLanguage = [language, syntaxHighlighting(style)];
export const tomlLanguage = [toml, syntaxHighlighting(style)];
