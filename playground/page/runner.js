// Running a program: the buttons, the answers and the tree.

import { byId, element } from "./dom.js";
import { Engine } from "./engine.js";
import { enlargeTree, showPane } from "./layout.js";
import { Output } from "./output.js";
import { lang, say, speaking } from "./words.js";

const isEnabled = (id) => byId(id).ariaDisabled !== "true";

export class Runner {
  #editor;
  #current;
  #output;
  #ranText = null;

  // `current()` gives the program that is open.
  constructor(editor, current) {
    this.#editor = editor;
    this.#current = current;
    this.#output = new Output(byId("output"), {
      onLine(line) {
        showPane("program");
        editor.goTo(line);
      },
    });
    this.engine = new Engine({
      onMessage: (message) => this.#receive(message),
      onChange: () => this.#refresh(),
    });
    // A button that is off keeps the focus, so a keyboard does not lose its place.
    byId("run").onclick = () => this.run();
    byId("next").onclick = () => this.more("next");
    byId("all").onclick = () => this.more("all");
    byId("stop").onclick = () => this.stop();
    this.#refresh();
  }

  run() {
    if (!isEnabled("run")) return;
    const { language, text, query } = this.#current();
    // The queries of one Prolog program add up, as at a toplevel.
    if (language === "python" || text !== this.#ranText) this.#output.clear();
    this.#ranText = text;
    this.#editor.mark(null);
    this.#showTree(null);
    this.#ask({ action: "run", language, text, query, tree: byId("record").checked });
    showPane("answers");
  }

  more(action) {
    if (!isEnabled(action)) return;
    this.#output.showEnd();
    this.#ask({ action });
    if (document.body.dataset.pane === "program") showPane("answers");
  }

  stop() {
    if (this.engine.state !== "paused") return this.engine.stop();
    this.#output.add({ kind: "stopped" });
    this.#ask({ action: "end" });
  }

  // Another program is open.
  reset() {
    this.engine.abandon();
    this.#ranText = null;
    this.#output.clear();
    this.#showTree(null);
    enlargeTree(false);
  }

  translate() {
    if (this.#ranText !== null && !this.engine.isBusy) {
      this.#ask({ action: this.engine.state === "paused" ? "draw" : "end" });
    }
    this.#refresh();
  }

  #ask(request) {
    this.engine.ask({ ...request, lang: lang() });
  }

  #receive(message) {
    if (message.kind === "tree") return this.#showTree(String(message.html));
    if (message.kind === "error" && Number.isInteger(message.line)) this.#editor.mark(message.line);
    this.#output.add(message);
  }

  // The frame has no origin, so whatever runs in it cannot reach this page or its storage.
  #showTree(html) {
    byId("viewer").replaceChildren();
    document.body.classList.toggle("has-tree", html !== null);
    if (html === null) return;
    const frame = element("iframe", { title: say("tree") });
    frame.setAttribute("sandbox", "allow-scripts");
    frame.srcdoc = html;
    byId("viewer").append(frame);
  }

  #refresh() {
    const { state, isBusy, progress } = this.engine;
    if (!isBusy) this.#output.flush();
    document.body.dataset.state = state;
    byId("run").ariaDisabled = state === "broken";
    byId("next").ariaDisabled = byId("all").ariaDisabled = state !== "paused";
    byId("stop").ariaDisabled = !isBusy && state !== "paused";
    byId("output").ariaBusy = isBusy;
    byId("progress").value = progress;
    const word = `state.${state}`;
    if (byId("status").dataset.say !== word) speaking(byId("status"), word);
  }
}
