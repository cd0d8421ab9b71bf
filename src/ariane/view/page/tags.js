// Too far out to read a node, it gets a tag: a few words at a legible size, wherever they fit.

export const TAG_LINE = 11;
const AIR = 2;
// With fewer square pixels than this for each node, a tag squeezed in could be anyone's.
const ROOMY = 4000;

// Each spot has a node's `x` and `y`, the half sides of its mark (`across`, `down`), its `lines`,
// their `width` and whether it `isLeaf`. Spots come level by level, from left to right; those that
// are `urgent` choose first. Returns a place for each tag that hides no node, obstacle or tag.
export function placeTags(spots, obstacles, view) {
  const taken = [...spots, ...obstacles].map(({ x, y, across, down }) => ({
    x,
    y,
    across,
    down: down + 1.5,
  }));
  const isFree = (box) =>
    Math.abs(box.x - view.x) + box.across <= view.across &&
    Math.abs(box.y - view.y) + box.down <= view.down &&
    !taken.some((other) =>
      Math.abs(box.x - other.x) < box.across + other.across &&
      Math.abs(box.y - other.y) < box.down + other.down
    );
  let waiting = spots.map((spot, at) => ({ ...spot, room: roomAround(spots, at) }))
    .filter((spot) => spot.lines.length)
    .sort((a, b) => b.urgent - a.urgent);
  const placed = [];
  const isRoomy = 4 * view.across * view.down > ROOMY * spots.length;
  const squeezed = [abridged(turned), ...[Infinity, 10, 6].map((most) => abridged(anywhere, most))];
  for (const places of [withinRoom, abridged(withinRoom), ...(isRoomy ? squeezed : [])]) {
    waiting = waiting.filter((spot) => {
      const box = places(spot).find(isFree);
      if (box) {
        taken.push(box);
        placed.push({ ...box, node: spot.node });
      }
      return !box;
    });
  }
  return placed;
}

// The distances to the neighbours on the same level.
function roomAround(spots, at) {
  const { x, level } = spots[at];
  return [spots[at - 1], spots[at + 1]]
    .map((other) => other?.level === level ? Math.abs(other.x - x) : Infinity);
}

function around({ x, y, across, down, isLeaf }, lines, width, isTurned) {
  const sides = [width / 2 + AIR / 2, lines.length * TAG_LINE / 2];
  const [wide, high] = isTurned ? sides.reverse() : sides;
  const box = (dx, dy) => ({ x: x + dx, y: y + dy, across: wide, down: high, lines, isTurned });
  const [sideways, upright] = [across + wide + AIR, down + high + AIR];
  const column = [box(0, -upright), box(0, upright)];
  if (isLeaf) column.reverse();
  return { column, left: box(-sideways, 0), right: box(sideways, 0) };
}

// Level, and clear of the places that the neighbours may want.
function withinRoom(spot) {
  const [left, right] = spot.room;
  const places = around(spot, spot.lines, spot.width, false);
  const column = spot.width + AIR <= Math.min(left, right) ? places.column : [];
  const beside = spot.width + 2 * spot.across + 3 * AIR;
  const row = [right >= beside && places.right, left >= 2 * beside && places.left].filter(Boolean);
  return spot.isLeaf ? [...column.slice(0, 1), ...row, ...column] : [...row, ...column];
}

function turned(spot) {
  return around(spot, spot.lines, spot.width, true).column;
}

function anywhere(spot) {
  const { column, left, right } = around(spot, spot.lines, spot.width, false);
  return [right, left, ...column, ...turned(spot)];
}

// The same places for the first line alone, cut to `most` letters.
function abridged(places, most = Infinity) {
  return (spot) => {
    const advance = spot.width / Math.max(...spot.lines.map((line) => line.length));
    const letters = [...spot.lines[0]];
    if (letters.length > most) letters.splice(most - 1, Infinity, "…");
    return places({ ...spot, lines: [letters.join("")], width: letters.length * advance });
  };
}
