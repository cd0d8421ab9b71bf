// The editor: CodeMirror, with the few extensions that a short program needs.

import { autocompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { search, searchKeymap } from "@codemirror/search";
import { Compartment, EditorState, StateEffect, StateField } from "@codemirror/state";
import {
  Decoration,
  EditorView,
  highlightActiveLine,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { prolog } from "./prolog.js";
import { say } from "./words.js";

const COLOURS = HighlightStyle.define([
  { tag: tags.comment, class: "comment" },
  { tag: [tags.keyword, tags.bool, tags.null], class: "keyword" },
  { tag: tags.string, class: "string" },
  { tag: tags.number, class: "number" },
  { tag: tags.special(tags.variableName), class: "variable" },
  {
    tag: [tags.function(tags.definition(tags.variableName)), tags.definition(tags.className)],
    class: "defined",
  },
]);

const markLine = StateEffect.define();
const faultyLine = StateField.define({
  create: () => Decoration.none,
  update(marks, change) {
    const mark = change.effects.find((effect) => effect.is(markLine));
    if (!mark) return change.docChanged ? Decoration.none : marks;
    if (mark.value === null) return Decoration.none;
    return Decoration.set(Decoration.line({ class: "faulty" }).range(mark.value));
  },
  provide: (field) => EditorView.decorations.from(field),
});

const wording = new Compartment();
const words = () => [
  EditorState.phrases.of(say("editorPhrases")),
  EditorView.contentAttributes.of({ "aria-label": say("program") }),
];

export class Editor {
  #view;
  #onEdit;

  constructor(parent, { onEdit }) {
    this.#view = new EditorView({ parent });
    this.#onEdit = onEdit;
  }

  // The history starts afresh, so that undoing never brings back another program.
  open({ language, text }) {
    const extensions = [
      language === "prolog" ? prolog : [python(), autocompletion({ icons: false })],
      lineNumbers(),
      // Long lines wrap and odd characters show, so that a link's program can hide nothing.
      EditorView.lineWrapping,
      highlightSpecialChars(),
      highlightActiveLine(),
      history(),
      indentUnit.of("    "),
      indentOnInput(),
      bracketMatching(),
      closeBrackets(),
      search({ top: true }),
      syntaxHighlighting(COLOURS),
      faultyLine,
      wording.of(words()),
      keymap.of([
        ...closeBracketsKeymap,
        ...defaultKeymap,
        ...searchKeymap,
        ...historyKeymap,
        indentWithTab,
      ]),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (docChanged) this.#onEdit(state.doc.toString());
      }),
    ];
    this.#view.setState(EditorState.create({ doc: text, extensions }));
    this.#view.scrollDOM.scrollTop = 0;
  }

  translate() {
    this.#view.dispatch({ effects: wording.reconfigure(words()) });
  }

  focus() {
    this.#view.focus();
  }

  // Marks the line of an error, or none.
  mark(line) {
    this.#view.dispatch({ effects: markLine.of(line === null ? null : this.#startOf(line)) });
  }

  goTo(line) {
    this.#view.dispatch({ selection: { anchor: this.#startOf(line) }, scrollIntoView: true });
    this.focus();
  }

  #startOf(line) {
    const { doc } = this.#view.state;
    return doc.line(Math.max(1, Math.min(line, doc.lines))).from;
  }
}
