// The dialogue that opens a program: the visitor's own, or an example.

import { byId, element } from "./dom.js";
import { allStored, discard } from "./programs.js";
import { lang, say } from "./words.js";

export const LANGUAGE_NAMES = { python: "Python", prolog: "Prolog" };

// `example` is one of the build's, which have their name and their text in each language.
export function programOf({ id, language, name, text, query }) {
  return { example: id, language, name: name[lang()], text: text[lang()], query };
}

function ownRow(program, { onOpen, onDiscard }) {
  const name = program.name || program.text.trim().split("\n", 1)[0].slice(0, 60) ||
    say("untitled");
  const when = new Date(program.changed).toLocaleString(lang(), {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const open = element(
    "button",
    { onclick: () => onOpen(program) },
    element("b", {}, name),
    element("small", {}, `${LANGUAGE_NAMES[program.language]} · ${when}`),
  );
  const remove = element("button", { className: "remove", ariaLabel: say("remove", name) }, "×");
  const row = element("li", {}, open, remove);
  remove.onclick = () => {
    if (!confirm(say("confirmRemove", name))) return;
    discard(program.id);
    row.remove();
    byId("new-python").focus();
    onDiscard(program.id);
  };
  return row;
}

function card(example, onOpen) {
  const program = programOf(example);
  const face = example.picture
    ? element("img", { src: example.picture, alt: "", loading: "lazy" })
    : element("code", { ariaHidden: "true" }, example.glimpse);
  const button = element(
    "button",
    { onclick: () => onOpen(program) },
    face,
    element("b", {}, program.name),
  );
  button.dataset.example = example.id;
  return element("li", {}, button);
}

export function showLibrary(groups, { onOpen, onDiscard }) {
  const dialog = byId("library");
  const open = (program) => {
    dialog.close();
    onOpen(program);
  };
  const rows = allStored().map((program) => ownRow(program, { onOpen: open, onDiscard }));
  byId("own").replaceChildren(...rows);
  byId("examples").replaceChildren(...groups.flatMap(({ name, examples }) => [
    element("h3", {}, name[lang()]),
    element("ul", { className: "cards" }, ...examples.map((example) => card(example, open))),
  ]));
  dialog.showModal();
}
