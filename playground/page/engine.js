// The page's side of the worker: downloads Python and ariane, passes on requests, and stops them.

// A program that ignores Ctrl-C for this long loses its worker.
const PATIENCE = 2500;

// `downloads` gives the address, size and type of each file. They travel gzipped on any server.
async function download(downloads, onProgress) {
  const total = Object.values(downloads).reduce((sum, { size }) => sum + size, 0);
  let received = 0;
  const counter = () =>
    new TransformStream({
      transform(chunk, next) {
        onProgress((received += chunk.length) / total);
        next.enqueue(chunk);
      },
    });
  const entries = Object.entries(downloads).map(async ([name, { address, type }]) => {
    const response = await fetch(address);
    if (!response.ok) throw new Error(`${address}: ${response.status}`);
    const bytes = response.body.pipeThrough(counter()).pipeThrough(new DecompressionStream("gzip"));
    return [name, new Blob([await new Response(bytes).arrayBuffer()], { type })];
  });
  return Object.fromEntries(await Promise.all(entries));
}

// Its `state` is "loading", "idle", "running", "drawing", "paused" (between two answers) or "broken".
export class Engine {
  state = "loading";
  progress = 0;
  #files;
  #worker;
  #permit = null;
  #waiting = null;
  #deadline;
  #isStopping = false;
  #isSuperseded = false;

  constructor({ onMessage, onChange }) {
    this.onMessage = onMessage;
    this.onChange = onChange;
  }

  get isBusy() {
    return this.#permit !== null || this.#waiting !== null;
  }

  async load(downloads) {
    try {
      this.#files = await download(downloads, (progress) => {
        this.progress = progress;
        this.onChange();
      });
      this.#start();
    } catch (error) {
      this.#break(error.message);
    }
  }

  // A request waits for the worker to start, and ends the one that is running.
  ask(request) {
    if (this.state === "broken") return;
    this.abandon();
    this.#waiting = request;
    if (this.state === "idle" || this.state === "paused") this.#sendWaiting();
    this.onChange();
  }

  // Stops, and passes on nothing more of what is running.
  abandon() {
    if (!this.#isStopping) this.stop();
    this.#waiting = null;
    this.#isSuperseded = this.#permit !== null;
    if (this.state === "paused") this.#become("idle");
  }

  // As Ctrl-C does, so the tree so far is still drawn. A second call ends the worker itself.
  stop() {
    this.#waiting = null;
    if (this.#permit === null) return this.onChange();
    if (this.#isStopping) return this.#restart({ kind: "stopped" });
    this.#isStopping = true;
    URL.revokeObjectURL(this.#permit);
    this.#deadline = setTimeout(() => this.#restart({ kind: "stopped" }), PATIENCE);
  }

  #become(state) {
    this.state = state;
    this.onChange();
  }

  #start() {
    // A worker made from a blob is bound by the page's content security policy.
    const address = URL.createObjectURL(this.#files["worker.js"]);
    const worker = this.#worker = new Worker(address);
    worker.onmessage = ({ data }) => {
      for (const message of data) if (worker === this.#worker) this.#receive(message);
    };
    worker.onerror = (event) => this.state === "loading" && this.#break(event.message);
    worker.postMessage({ files: this.#files });
    this.#become("loading");
  }

  #restart(reason) {
    if (!this.#isSuperseded) this.onMessage(reason);
    this.#worker.terminate();
    this.#finishRequest();
    this.#start();
  }

  #break(text) {
    this.#waiting = null;
    this.onMessage({ kind: "broken", text });
    this.#become("broken");
  }

  #sendWaiting() {
    const request = this.#waiting;
    if (!request) return;
    this.#waiting = null;
    this.#permit = URL.createObjectURL(new Blob(["go on"], { type: "text/plain" }));
    this.#worker.postMessage({ ...request, permit: this.#permit });
    this.#become("running");
  }

  #finishRequest() {
    clearTimeout(this.#deadline);
    if (this.#permit) URL.revokeObjectURL(this.#permit);
    this.#permit = null;
    this.#isStopping = this.#isSuperseded = false;
  }

  #receive(message) {
    if (message.kind === "ready" || message.kind === "done") {
      const isPaused = message.more && !this.#isStopping;
      this.#finishRequest();
      this.#become(isPaused ? "paused" : "idle");
      this.#sendWaiting();
    } else if (message.kind === "crashed") {
      this.state === "loading" ? this.#break(message.text) : this.#restart(message);
    } else if (this.#isSuperseded) {
      return;
    } else if (message.kind === "drawing") {
      clearTimeout(this.#deadline);
      this.#become("drawing");
    } else {
      this.onMessage(message);
    }
  }
}
