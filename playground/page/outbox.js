// The worker's messages, sent in batches. Of a flood it keeps the end, so the page stays alive.

export const MOST_CHARACTERS = 100_000;
export const MOST_ITEMS = 600;

const BETWEEN_BATCHES = 100;
// The first few go at once: a program may print, and then sleep or never return to Python.
const SENT_AT_ONCE = 20;
const DISPENSABLE = ["text", "value", "figures", "answer", "binding"];

export class Outbox {
  #send;
  #waiting = [];
  #periodEnd = 0;
  #sentInPeriod = 0;

  constructor(send) {
    this.#send = send;
  }

  print(channel, text) {
    const last = this.#waiting.at(-1);
    if (last?.kind !== "text" || last.channel !== channel) {
      return this.add({ kind: "text", channel, text });
    }
    last.text += text;
    if (last.text.length > 2 * MOST_CHARACTERS) last.text = last.text.slice(-MOST_CHARACTERS - 1);
    this.#flushIfDue();
  }

  add(message) {
    this.#waiting.push(message);
    this.#flushIfDue();
  }

  #flushIfDue() {
    const now = Date.now();
    if (now >= this.#periodEnd) {
      this.#periodEnd = now + BETWEEN_BATCHES;
      this.#sentInPeriod = 0;
    }
    if (this.#sentInPeriod++ < SENT_AT_ONCE) this.flush();
  }

  flush() {
    const oldest = this.#waiting.length - MOST_ITEMS - 1;
    const kept = this.#waiting.filter(({ kind }, at) =>
      at >= oldest || !DISPENSABLE.includes(kind)
    );
    this.#waiting = [];
    if (kept.length) this.#send(kept);
  }
}
