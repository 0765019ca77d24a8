/* global NONE, data, boxCount, boxesIn, edgesFrom, edgesTo, edgeKind, placeName, toneOf,
   isSharded, crossingsOn */
/* exported bundlesOf */

const MOST_PORTS_A_SIDE = 4;

/** From the least telling kind of edge to the most. A bundle looks like the most telling in it. */
const KINDS = ["call", "control", "flow", "data"];

/** For each box of the group being bundled, the member that holds it. */
const memberOf = new Array(boxCount).fill(undefined);

/** The devices that tensors come from, or go to, on one side of a group. */
class Ports {
  constructor(direction) {
    this.direction = direction;
    this.byPlace = new Map();
  }

  /** A collective has no one device at either end, so all share one port. */
  of(crossing) {
    const place = isSharded ? NONE : data.crossings[this.direction][crossing];
    const key = this.byPlace.has(place) || this.byPlace.size < MOST_PORTS_A_SIDE ? place : NONE;
    const others = isSharded ? "outside" : "other devices";
    if (!this.byPlace.has(key)) {
      this.byPlace.set(key, {
        isPort: true,
        label: `${this.direction} ${key === NONE ? others : placeName(key)}`,
        tone: key === NONE ? undefined : toneOf(key),
      });
    }
    return this.byPlace.get(key);
  }

  list() {
    return [...this.byPlace.values()];
  }
}

/**
 * Merges the edges between each two members of a group into one bundle. An edge that leaves the
 * group is drawn further out; if it crosses devices, it also runs to a port inside the group.
 *
 * @returns the `ends`, which are the members and the ports, and the `bundles` between them
 */
function bundlesOf(group) {
  const boxes = group.members.flatMap((member) => {
    const inside = boxesIn(member);
    inside.forEach((box) => (memberOf[box] = member));
    return inside;
  });
  const bundles = [];
  const between = new Map();
  function add(from, to, edge) {
    if (!between.has(from)) {
      between.set(from, new Map());
    }
    if (!between.get(from).has(to)) {
      bundles.push({ from, to, kind: KINDS[0], edges: [], crossings: new Set() });
      between.get(from).set(to, bundles.at(-1));
    }
    const bundle = between.get(from).get(to);
    bundle.edges.push(edge);
    if (KINDS.indexOf(edgeKind(edge)) > KINDS.indexOf(bundle.kind)) {
      bundle.kind = edgeKind(edge);
    }
    crossingsOn(edge).forEach((crossing) => bundle.crossings.add(crossing));
  }

  const entries = new Ports("from");
  const exits = new Ports("to");
  for (const box of boxes) {
    for (const edge of edgesFrom(box)) {
      const to = memberOf[data.edges.to[edge]];
      const [crossing = NONE] = crossingsOn(edge);
      if (to && to !== memberOf[box]) {
        add(memberOf[box], to, edge);
      } else if (!to && crossing !== NONE) {
        add(memberOf[box], exits.of(crossing), edge);
      }
    }
    for (const edge of group.parent ? edgesTo(box) : []) {
      const [crossing = NONE] = crossingsOn(edge);
      if (!memberOf[data.edges.from[edge]] && crossing !== NONE) {
        add(entries.of(crossing), memberOf[box], edge);
      }
    }
  }
  boxes.forEach((box) => (memberOf[box] = undefined));
  return { ends: [...entries.list(), ...group.members, ...exits.list()], bundles };
}
