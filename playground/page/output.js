// The pane of answers. The worker runs a stranger's program, so its messages are only ever text.

import { element, offerFile } from "./dom.js";
import { MOST_CHARACTERS, MOST_ITEMS } from "./outbox.js";
import { say, speaking } from "./words.js";

const MOST_LINES = 2000;
const MOST_PICTURES = 200;

function ending(text) {
  const lines = text.slice(-MOST_CHARACTERS).split("\n");
  return lines.slice(-MOST_LINES).join("\n");
}

const block = (className, text) => element("pre", { className }, String(text));
const note = (word, value) => speaking(element("p", { className: "note" }), word, value);

// In an image, an SVG runs no script and loads nothing.
function picture({ svg, text }) {
  const src = `data:image/svg+xml,${encodeURIComponent(String(svg).toWellFormed())}`;
  return element("img", { src, alt: String(text).slice(0, 1000) });
}

export class Output {
  #pane;
  #onLine;
  #waiting = [];
  #follows = true;

  constructor(pane, { onLine }) {
    this.#pane = pane;
    this.#onLine = onLine;
    pane.addEventListener("load", () => this.#follow(), true);
  }

  clear() {
    this.#waiting = [];
    this.#pane.replaceChildren();
    delete this.#pane.dataset.dropped;
  }

  // Messages are laid out a few times a second, however fast they come.
  add(message) {
    if (this.#waiting.push(message) === 1) setTimeout(() => this.flush(), 40);
  }

  flush() {
    const pane = this.#pane;
    if (!this.#waiting.length) return;
    this.#follows = pane.scrollHeight - pane.scrollTop - pane.clientHeight < 60;
    for (const message of this.#waiting.splice(0).slice(-MOST_ITEMS - 1)) {
      this.#follows ||= ["query", "stopped", "error"].includes(message.kind);
      const made = this.#make(message);
      if (made) pane.append(made);
    }
    this.#trim();
    this.#follow();
  }

  showEnd() {
    this.#follows = true;
    this.#follow();
  }

  #follow() {
    if (this.#follows) this.#pane.scrollTop = this.#pane.scrollHeight;
  }

  #trim() {
    let room = MOST_CHARACTERS;
    [...this.#pane.children].reverse().forEach((item, age) => {
      const text = item.textContent;
      const isOld = age >= MOST_ITEMS || room <= 0;
      const kept = item.tagName === "PRE" ? ending(text) : text;
      if (isOld) item.remove();
      else if (kept !== text) item.textContent = kept;
      if (isOld || kept !== text) this.#pane.dataset.dropped = say("dropped");
      room -= kept.length;
    });
  }

  #make(message) {
    switch (message.kind) {
      case "text": {
        const className = message.channel === "err" ? "warning" : "printed";
        const last = this.#pane.lastElementChild;
        if (last?.className !== className) return block(className, message.text);
        return last.append(String(message.text));
      }
      case "query":
        return block("query", `?- ${message.text}`);
      case "binding":
        return block(message.holds ? "binding" : "binding false", message.text);
      case "value":
        return block("value", message.text);
      case "answer":
        return speaking(element("h3"), "answer", Number(message.number));
      case "figures": {
        const pictures = message.pictures.slice(0, MOST_PICTURES).map(picture);
        const rest = message.pictures.length - pictures.length;
        if (rest) pictures.push(note("morePictures", rest));
        return element("div", { className: "figures" }, ...pictures);
      }
      case "files":
        return element("p", { className: "files" }, ...this.#downloads(message));
      case "error":
        return element(
          "div",
          { className: "error" },
          block("", ending(String(message.text))),
          ...this.#way(message),
        );
      case "exhausted":
        return note("exhausted", Number(message.count));
      case "loaded":
      case "stopped":
        return note(message.kind);
      case "crashed":
        if (/call stack|too much recursion/i.test(message.text)) {
          return element("div", { className: "error" }, note("tooDeep"));
        }
        // falls through
      case "broken":
        return element("div", { className: "error" }, note(message.kind), block("", message.text));
    }
  }

  #downloads({ names, blobs }) {
    return names.map((name, at) =>
      element("button", { onclick: () => offerFile(String(name), blobs[at]) }, `↓ ${name}`)
    );
  }

  #way({ line }) {
    if (!Number.isInteger(line)) return [];
    return [speaking(element("button", { onclick: () => this.#onLine(line) }), "toLine", line)];
  }
}
