// The Web Worker: starts Pyodide on the files that the page hands it, then serves its requests.

import { loadPyodide } from "pyodide";
import { Outbox } from "./outbox.js";

const HOME = "/home/pyodide";
const PACKAGES = "/lib/python3.13/site-packages";
const BETWEEN_LOOKS = 100;
// A program from a link can reach this scope. With these it could rewrite the site's offline copy.
const WITHHELD = ["caches", "indexedDB", "Worker", "SharedWorker", "BroadcastChannel"];
const WITHHELD_FROM_NAVIGATOR = ["serviceWorker", "storage", "locks"];

const outbox = new Outbox((messages) => postMessage(messages));
let pyodide, session;
let permit = null;
let nextLook = 0;

function withhold(object, names) {
  for (let owner = object; owner; owner = Object.getPrototypeOf(owner)) {
    for (const name of names) delete owner[name];
  }
}

// A busy worker gets no messages, and shared memory needs special headers from the server. So a
// request comes with a permit, the address of a blob, which the page revokes to stop it.
function isRevoked(address) {
  const request = new XMLHttpRequest();
  try {
    request.open("GET", address, false);
    request.send();
    return false;
  } catch {
    return true;
  }
}

// Python reads item 0 very often, and takes a 2 for Ctrl-C.
const interrupts = {
  get 0() {
    if (!permit || Date.now() < nextLook) return 0;
    outbox.flush();
    const mustStop = isRevoked(permit);
    nextLook = Date.now() + BETWEEN_LOOKS;
    if (!mustStop) return 0;
    permit = null;
    return 2;
  },
  set 0(_) {
    // Python clears the item, which the getter has done already.
  },
};

// Pyodide announces a fatal error on the console, then prints its whole stack, which helps nobody.
let isDying = false;
const complain = console.error;
console.error = (...words) => {
  isDying ||= String(words[0]).includes("suffered a fatal error");
  complain(...words);
};

function printer(channel) {
  const decoder = new TextDecoder();
  return {
    write(bytes) {
      if (!isDying) outbox.print(channel, decoder.decode(bytes, { stream: true }));
      return bytes.length;
    },
  };
}

// The archive is a line of JSON, which gives each file's name and size, and then their bytes.
function unpack(bytes) {
  let at = bytes.indexOf(10) + 1;
  for (const [name, size] of JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)))) {
    const path = `${PACKAGES}/${name}`;
    pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    pyodide.FS.writeFile(path, bytes.subarray(at, at += size), { canOwn: true });
  }
}

async function start(files) {
  withhold(globalThis, WITHHELD);
  withhold(navigator, WITHHELD_FROM_NAVIGATOR);
  // Pyodide asks for its parts by address. It gets them from the page, which works offline.
  globalThis.fetch = (address) => {
    const file = files[String(address).split("/").pop()];
    if (!file) return Promise.reject(new TypeError("the playground has no network"));
    return Promise.resolve(new Response(file, { headers: { "Content-Type": file.type } }));
  };
  importScripts(URL.createObjectURL(files["pyodide.asm.js"]));
  pyodide = await loadPyodide({
    indexURL: "blob:/",
    lockFileContents: await files["pyodide-lock.json"].text(),
    packageBaseUrl: "blob:/",
  });
  unpack(new Uint8Array(await files.packages.arrayBuffer()));
  pyodide.setStdin({ stdin: () => null });
  pyodide.setStdout(printer("out"));
  pyodide.setStderr(printer("err"));
  session = pyodide.pyimport("playground.worker.session").Session(receive, HOME);
  pyodide.setInterruptBuffer(interrupts);
}

function receive(json) {
  const message = JSON.parse(json);
  if (message.kind === "files") {
    message.blobs = message.names.map((name) => new Blob([pyodide.FS.readFile(`${HOME}/${name}`)]));
  }
  outbox.add(message);
  if (message.kind === "drawing" || message.kind === "stopped") outbox.flush();
}

function serve(request) {
  permit = request.permit;
  nextLook = Date.now() + BETWEEN_LOOKS;
  pyodide.FS.chdir(HOME);
  try {
    return session.handle(JSON.stringify(request));
  } finally {
    permit = null;
  }
}

onmessage = async ({ data }) => {
  try {
    if (data.files) {
      await start(data.files);
      outbox.add({ kind: "ready" });
    } else {
      outbox.add({ kind: "done", more: serve(data) });
    }
  } catch (error) {
    outbox.add({ kind: "crashed", text: String(error?.message ?? error) });
  }
  outbox.flush();
};
