// The line under the header, for what the visitor must know.

import { byId } from "./dom.js";
import { speaking } from "./words.js";

// `action` is the word of a button, and what it does.
export function notify(word, action = null) {
  speaking(byId("notice-text"), word);
  const button = byId("notice-action");
  button.hidden = !action;
  if (action) speaking(button, action.word).onclick = action.run;
  byId("notice").hidden = false;
}

// Any notice, or only one of these.
export function dismiss(...words) {
  if (!words.length || words.includes(byId("notice-text").dataset.say)) {
    byId("notice").hidden = true;
  }
}
