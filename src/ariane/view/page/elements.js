// Users' text only ever enters the page as text; the only markup is SVG that ariane wrote.

export function byId(id) {
  return document.getElementById(id);
}

export function element(tag, className, ...content) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...content);
  return made;
}

export function button(className, action, ...content) {
  return Object.assign(element("button", className, ...content), { onclick: action });
}
