// Runs the WebAssembly build of MiniZinc, whose `dist` folder is the argument, under Node. Each
// line read is a request to its web worker, {args, files, outputFiles}, and gets a line in reply.
const fs = require("node:fs");
const path = require("node:path");
const readline = require("node:readline");

const dist = path.resolve(process.argv[2]);
let receive;
globalThis.addEventListener = (_, listener) => (receive = listener);
globalThis.postMessage = (message) => {
  if (message.type === "exit") console.log(JSON.stringify(message));
};
const worker = fs.readFileSync(path.join(dist, "minizinc-worker.js"), "utf8");
new Function("require", "__dirname", "__filename", worker)(require, dist, dist);

(async () => {
  const [wasmURL, dataURL] = ["wasm", "data"].map((kind) => path.join(dist, `minizinc.${kind}`));
  await receive({ data: { wasmURL, dataURL } });
  for await (const line of readline.createInterface({ input: process.stdin })) {
    await receive({ data: JSON.parse(line) });
  }
})();
