// Prolog for the editor: its colours, its indentation, and the queries that a program suggests.

import { StreamLanguage } from "@codemirror/language";

const NUMBER = /^(0'(\\.|''|.)|0[xob][\da-f]+|\d+(\.\d+)?(e[+-]?\d+)?)/i;
const QUOTED = /^(['"`])(\\.|\1\1|(?!\1).)*\1?/;
const VARIABLE = /^[\p{Lu}_][\p{L}\p{N}_]*/u;
const ATOM = /^\p{L}[\p{L}\p{N}_]*/u;
const SYMBOLS = /^[-+*/\\^<>=~:.?@#&$]+/;
const CONTROL = new Set([":-", "?-", "-->", "=>", "->", "*->", "\\+", "!", ";"]);

function token(stream, state) {
  if (state.inComment || stream.match("/*")) {
    state.inComment = !stream.match(/^.*?\*\//);
    if (state.inComment) stream.skipToEnd();
    return "comment";
  }
  if (stream.eatSpace()) return null;
  if (stream.match(/^%.*/)) return "comment";
  const isHead = !state.inClause;
  state.inClause = true;
  if (stream.match(/^\.(?=\s|%|$)/)) {
    Object.assign(state, { inClause: false, depth: 0 });
    return null;
  }
  if (stream.match(NUMBER)) return "number";
  if (stream.match(QUOTED)) return "string";
  if (stream.match(VARIABLE)) return "variableName.special";
  if (stream.match(ATOM)) return isHead ? "variableName.definition.function" : null;
  if (!stream.match(SYMBOLS)) stream.next();
  const text = stream.current();
  if ("([{".includes(text)) state.depth++;
  if (")]}".includes(text)) state.depth = Math.max(0, state.depth - 1);
  return CONTROL.has(text) ? "keyword" : null;
}

export const prolog = StreamLanguage.define({
  name: "prolog",
  startState: () => ({ inComment: false, inClause: false, depth: 0 }),
  token,
  indent(state, after, { unit }) {
    return state.inClause ? unit * Math.max(1, 1 + state.depth - /^([;)\]}]|->)/.test(after)) : 0;
  },
  languageData: {
    commentTokens: { line: "%", block: { open: "/*", close: "*/" } },
    closeBrackets: { brackets: ["(", "[", "{", '"'] },
    indentOnInput: /^\s*([;)\]}]|->)$/,
  },
});

// A comment line such as `% ?- member(X, [a, b]).`
export function suggestedQueries(text) {
  const found = text.matchAll(/^[ \t]*%+[ \t]*\?-[ \t]*(\S.*)$/gm);
  return [...new Set(Array.from(found, (match) => match[1].trim()))];
}
