// The side panel: the searches with their counts, and the selected node in full.
// Users' text only ever enters the page as text; the only markup is SVG that ariane wrote.

const MOST_SEARCHES = 40;
const MOST_WAITING = 12;
const MOST_ANCESTORS = 30;
const TONES = { open: "", repeated: "met again", unfinished: "goes on" };

export function byId(id) {
  return document.getElementById(id);
}

function element(tag, className, ...content) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...content);
  return made;
}

function jumpButton(className, action, ...content) {
  return Object.assign(element("button", className, ...content), { onclick: action });
}

function unbroken(text) {
  return text.replaceAll(" ", "\u00a0");
}

export function showSearches(viewer) {
  const { tree, layout, concealed } = viewer;
  const roots = new Map(layout.searches.map(({ number, root }) => [number, root]));
  const rows = tree.data.searches.slice(0, MOST_SEARCHES).map((search, number) =>
    jumpButton(
      "search",
      () => roots.has(number) && viewer.visit(roots.get(number)),
      element("strong", "", search.method),
      element("span", "counts", concealed ? "" : search.counts.map(unbroken).join(", ")),
      element("span", "caution", search.caution),
    )
  );
  const others = tree.data.searches.length - rows.length;
  byId("searches").replaceChildren(...rows, others ? `and ${others} more` : "");
  if (!tree.size) byId("searches").append("No node was recorded.");
  byId("legend").replaceChildren(...tree.data.legend.map(([svg, meaning]) => {
    const key = element("li", "");
    key.innerHTML = viewer.themed(svg);
    key.append(meaning);
    return key;
  }));
}

export function showNode(viewer) {
  const { tree, selected: node, step } = viewer;
  byId("node").hidden = node < 0;
  if (node < 0) return;
  const moment = tree.momentAt(node, step);
  const tone = moment < 0 ? "not reached yet" : viewer.sketch(node).tone;
  byId("label").textContent = tree.label(node) || (tree.depth[node] ? "node" : "root");
  byId("outcome").textContent = TONES[tone] ?? tone;
  byId("outcome").dataset.tone = tone;
  const below = tree.descendants[node].toLocaleString("en");
  byId("place").textContent = `node ${node} · depth ${tree.depth[node]} · ${below} below`;
  const secret = moment < 0 && viewer.concealed && !viewer.sketch(node).picture;
  const drawing = secret ? "" : tree.drawing(node);
  byId("drawing").innerHTML = viewer.themed(drawing);
  if (!drawing && !tree.data.album.complete) {
    byId("drawing").textContent = "Not drawn: the states of this search were too many and large.";
  }
  const facts = moment < 0 ? [] : tree.facts(moment);
  byId("facts").replaceChildren(
    ...facts.flatMap(([name, text]) => [element("dt", "", name), element("dd", "", text)]),
  );
  showFrontier(viewer);
  showAncestors(viewer);
}

function showFrontier(viewer) {
  const { tree, selected, step } = viewer;
  byId("frontier").hidden = tree.search(selected).kind !== "path";
  if (byId("frontier").hidden) return;
  const waiting = tree.frontier(tree.searchNumber(selected), step);
  byId("frontier-size").textContent = waiting.length.toLocaleString("en");
  byId("waiting").replaceChildren(
    ...waiting.slice(0, MOST_WAITING).map(({ node, moment }) => {
      const facts = new Map(tree.facts(moment));
      const key = ["f", "g", "h"].find((name) => facts.has(name));
      const cost = element("small", "", key ? ` ${key} ${facts.get(key)}` : "");
      const name = facts.get("title") ?? tree.label(node);
      return jumpButton("chip", () => viewer.visit(node), name, cost);
    }),
    waiting.length > MOST_WAITING ? "…" : "",
  );
}

function showAncestors(viewer) {
  const { tree, selected } = viewer;
  const chips = [];
  for (let at = selected; at >= 0 && chips.length < MOST_ANCESTORS; at = tree.parent[at]) {
    const node = at;
    chips.unshift(jumpButton("chip", () => viewer.visit(node), tree.label(node) || "•"));
  }
  byId("ancestors").replaceChildren(tree.depth[selected] >= MOST_ANCESTORS ? "…" : "", ...chips);
}
