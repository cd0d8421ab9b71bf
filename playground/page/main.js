// The page: which program is open, where it came from, and where it is kept.
//
// An example or a link is only shown. The first edit makes it a new program of the visitor's own,
// so opening one never overwrites any work.

import { byId, element, offerFile } from "./dom.js";
import { Editor } from "./editor.js";
import { bindLayout, showPane } from "./layout.js";
import { LANGUAGE_NAMES, programOf, showLibrary } from "./library.js";
import { LARGEST_PROGRAM, packed, unpacked } from "./links.js";
import { dismiss, notify } from "./notice.js";
import { keepOffline } from "./offline.js";
import * as programs from "./programs.js";
import { suggestedQueries } from "./prolog.js";
import { Runner } from "./runner.js";
import { lang, say, setLang, speaking } from "./words.js";

const MOST_SUGGESTIONS = 8;

const site = JSON.parse(byId("site").textContent);
const examples = site.groups.flatMap((group) => group.examples);

// It has an `id` if it is the visitor's, an `example` if it is one, and else came by a link.
let program;

setLang(programs.recall("lang") ?? navigator.languages.find((tag) => /^(en|fr)\b/.test(tag)));
const editor = new Editor(byId("editor"), { onEdit: (text) => change({ text }) });
const runner = new Runner(editor, () => program);

function exampleNamed(id) {
  const example = examples.find((example) => example.id === id);
  return example && programOf(example);
}

// A tab comes back to its own program, and a new tab to the last one of any.
function notePlace() {
  const { id, example } = program;
  if (!id && !example) return;
  history.replaceState(null, "", id ? location.pathname + location.search : `#example=${example}`);
  programs.remember("open", { id, example });
  programs.remember("open", { id, example }, "sessionStorage");
}

function lastProgram() {
  const place = programs.recall("open", "sessionStorage") ?? programs.recall("open");
  return programs.stored(place?.id) ?? exampleNamed(place?.example) ?? programOf(examples[0]);
}

function display() {
  editor.open(program);
  document.body.dataset.language = program.language;
  byId("language").textContent = LANGUAGE_NAMES[program.language];
  byId("name").value = program.name;
  byId("query").value = program.query;
  describe();
}

function describe() {
  document.title = `${program.name || say("untitled")} · ariane`;
  const queries = program.language === "prolog" ? suggestedQueries(program.text) : [];
  byId("suggestions").replaceChildren(
    ...queries.slice(0, MOST_SUGGESTIONS).map((query) =>
      element("button", { onclick: () => ask(query) }, query)
    ),
  );
}

function ask(query) {
  byId("query").value = query;
  change({ query });
  runner.run();
}

function open(chosen) {
  program = chosen;
  dismiss("shared", "damagedLink", "unreadable", "tooLarge");
  runner.reset();
  display();
  notePlace();
  showPane("program");
}

function change(fields) {
  Object.assign(program, fields);
  if (!program.id && "query" in fields) return;
  if (!program.id) {
    program = { ...programs.checked(program), id: programs.newId() };
    dismiss("shared");
    notePlace();
  }
  if (programs.store(program)) dismiss("unsaved");
  else notify("unsaved", { word: "download", run: download });
  describe();
}

function openNew(fields) {
  byId("library").close();
  history.replaceState(null, "", location.pathname + location.search);
  open(programs.checked(fields));
  if (fields.text) change({});
  editor.focus();
}

async function openAddress() {
  const fragment = new URLSearchParams(location.hash.slice(1));
  const isLink = fragment.has("program");
  const linked = isLink
    ? await unpacked(fragment.get("program"))
    : exampleNamed(fragment.get("example"));
  open(linked ?? lastProgram());
  if (linked && isLink) notify("shared");
  else if (!linked && (isLink || fragment.has("example"))) notify("damagedLink");
}

async function openFile(file) {
  byId("library").close();
  if (file.size > LARGEST_PROGRAM) return notify("tooLarge");
  try {
    openNew(await programs.fromFile(file));
  } catch {
    notify("unreadable");
  }
}

function download() {
  offerFile((program.name || say("untitled")) + programs.SUFFIXES[program.language], program.text);
}

async function share() {
  try {
    byId("link").value = new URL(`#program=${await packed(program)}`, location.href);
  } catch {
    return notify("tooLarge");
  }
  speaking(byId("copy"), "copy").hidden = !navigator.clipboard;
  byId("sharing").showModal();
  byId("link").select();
}

function switchLang() {
  setLang(lang() === "fr" ? "en" : "fr");
  programs.remember("lang", lang());
  editor.translate();
  runner.translate();
  if (!program.example) return describe();
  program = { ...exampleNamed(program.example), query: program.query };
  display();
}

function onKey(event) {
  if (document.querySelector("dialog[open]")) return;
  const isCommand = event.ctrlKey || event.metaKey;
  if (isCommand && event.key === "Enter") event.shiftKey ? runner.more("next") : runner.run();
  else if (isCommand && event.key === "s") download();
  else if (event.key === "Escape" && runner.engine.isBusy) runner.stop();
  else return;
  event.preventDefault();
  event.stopPropagation();
}

function bindControls() {
  const onDiscard = (id) => id === program.id && open(programOf(examples[0]));
  byId("open").onclick = () => showLibrary(site.groups, { onOpen: open, onDiscard });
  byId("new-python").onclick = () => openNew({ language: "python", text: "" });
  byId("new-prolog").onclick = () => openNew({ language: "prolog", text: "" });
  byId("upload").onclick = () => byId("file").click();
  byId("file").onchange = async ({ target }) => {
    if (target.files.length) await openFile(target.files[0]);
    target.value = "";
  };
  byId("download").onclick = download;
  byId("share").onclick = share;
  byId("copy").onclick = async () => {
    await navigator.clipboard.writeText(byId("link").value);
    speaking(byId("copy"), "copied");
  };
  byId("lang").onclick = switchLang;
  byId("help").onclick = () => byId("about").showModal();
  byId("notice-close").onclick = () => dismiss();
  byId("name").oninput = ({ target }) => change({ name: target.value });
  byId("query").oninput = ({ target }) => change({ query: target.value });
  byId("query").onkeydown = ({ key, isComposing }) => {
    if (key === "Enter" && !isComposing) runner.run();
  };
  addEventListener("keydown", onKey, true);
  addEventListener("hashchange", openAddress);
  // The same program, edited in another tab.
  addEventListener("storage", ({ key }) => {
    const newer = program.id && programs.idOf(key) === program.id && programs.stored(program.id);
    if (!newer) return;
    program = newer;
    display();
  });
}

runner.engine.load(site.downloads).then(keepOffline);
bindLayout();
await openAddress();
bindControls();
document.body.classList.add("started");
