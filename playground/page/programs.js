// The visitor's own programs, kept by the browser. Each has a key of its own, so two tabs that work
// on two programs never undo each other.

const PREFIX = "ariane.";
const PROGRAM = "program.";

export const SUFFIXES = { python: ".py", prolog: ".pl" };

// A program's fields, from storage or from a link; null if they are not those of a program.
export function checked(found) {
  const { language, text, name = "", query = "" } = found ?? {};
  const areTexts = [language, text, name, query].every((field) => typeof field === "string");
  if (!areTexts || !Object.hasOwn(SUFFIXES, language)) return null;
  return { language, text, name: name.slice(0, 80), query };
}

// Storage may be forbidden, or full. `area` is "localStorage" or "sessionStorage".
export function recall(name, area = "localStorage") {
  try {
    return JSON.parse(globalThis[area].getItem(PREFIX + name));
  } catch {
    return null;
  }
}

export function remember(name, value, area = "localStorage") {
  try {
    globalThis[area].setItem(PREFIX + name, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export function newId() {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

export function stored(id) {
  const found = recall(PROGRAM + id);
  return checked(found) && { ...checked(found), id, changed: Number(found.changed) || 0 };
}

// Returns whether it is kept.
export function store(program) {
  return remember(PROGRAM + program.id, { ...checked(program), changed: Date.now() });
}

export function discard(id) {
  localStorage.removeItem(PREFIX + PROGRAM + id);
}

export function idOf(key) {
  return key?.startsWith(PREFIX + PROGRAM) ? key.slice((PREFIX + PROGRAM).length) : null;
}

// The latest first.
export function allStored() {
  try {
    const programs = Object.keys(localStorage).map(idOf).filter(Boolean).map(stored);
    return programs.filter(Boolean).sort((one, other) => other.changed - one.changed);
  } catch {
    return [];
  }
}

// As editors save it: UTF-8, or UTF-16 with its mark. Throws for anything else.
export async function fromFile(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.subarray(0, 2).join()];
  const text = new TextDecoder(encoding, { fatal: true }).decode(bytes).replace(/\r\n?/g, "\n");
  const language = /\.(pl|pro|prolog)$/i.test(file.name) ? "prolog" : "python";
  return checked({ language, text, name: file.name.replace(/\.\w+$/, "") });
}
