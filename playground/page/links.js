// A link carries its program after the `#`, which no server sees: JSON, deflated, in URL base 64.

import { checked } from "./programs.js";

export const LARGEST_PROGRAM = 1_000_000;

export async function packed(program) {
  const json = new Blob([JSON.stringify(checked(program))]);
  if (json.size > LARGEST_PROGRAM) throw new RangeError("too large for a link");
  const deflated = json.stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(deflated).arrayBuffer());
  const letters = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return letters.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

// Null if the link was cut short or damaged.
export async function unpacked(letters) {
  let size = 0;
  const limited = new TransformStream({
    transform(chunk, next) {
      if ((size += chunk.length) > LARGEST_PROGRAM) throw new RangeError("too large for a link");
      next.enqueue(chunk);
    },
  });
  try {
    const binary = atob(letters.replaceAll("-", "+").replaceAll("_", "/"));
    const bytes = new Blob([Uint8Array.from(binary, (letter) => letter.charCodeAt(0))]).stream();
    const json = bytes.pipeThrough(new DecompressionStream("deflate")).pipeThrough(limited);
    return checked(await new Response(json).json());
  } catch {
    return null;
  }
}
