/* global d3, dagre, data, text, bundlesOf, ancestorsOf, wordsOfCrossings, formatCount,
   fitText, textWidth, isSharded, shardingNote, bodies, isShared */
/* exported layoutOf, setOpen, boundsOf, captionOf, LABEL_FONT, NOTE_FONT, HEADER, TAG_LINE */

// Each open group is laid out alone, with its members as plain rectangles, so opening one costs
// only its own layout and those of the groups around it.

const LABEL_FONT = "600 12px";
const NOTE_FONT = "10.5px";
const WIDEST_TEXT = 200;
const WIDEST_TAG = 280;
const TAG_LINE = 13;
const HEADER = 46;
const PADDING = 16;
const GAP = 18;
const LAYER_GAP = 44;

/** Data flows down, unless that gives a flat strip wider than this. */
const WIDEST_DOWNWARD = 1400;
const DOWNWARD = { rankdir: "TB", along: "y", across: "x", length: "height", breadth: "width" };
const RIGHTWARD = { rankdir: "LR", along: "x", across: "y", length: "width", breadth: "height" };

/** Dagre's time grows with the layers that edges pass through. Past this many, the rest are arcs. */
const ROUTING_BUDGET = 700;

/** Returns the two lines of text on a node. */
function captionOf(node) {
  node.caption ??= {
    label: fitText(node.label, LABEL_FONT, WIDEST_TEXT),
    note: fitText(noteOf(node), NOTE_FONT, WIDEST_TEXT),
  };
  return node.caption;
}

function noteOf(node) {
  if (node.isPort) {
    return "";
  }
  if (!node.members) {
    return isSharded ? shardingNote(node.box) : text(data.boxes.type[node.box]);
  }
  const size = formatCount(node.size, "op");
  const body = bodies[node.body];
  if (body) {
    const calls = isShared(body) ? `${formatCount(body.calls.length, "call")} · ` : "";
    return node.label === `@${body.name}` ? calls + size : `@${body.name} · ${size}`;
  }
  return ["scope", "series"].includes(node.kind) ? size : `${node.kind} · ${size}`;
}

function sizeOf(node) {
  const { label, note } = captionOf(node);
  if (node.isPort) {
    return { width: textWidth(label, NOTE_FONT) + 36, height: 22 };
  }
  const widest = Math.max(textWidth(label, LABEL_FONT), textWidth(note, NOTE_FONT));
  if (!node.members) {
    return { width: Math.max(72, widest + 28), height: 36 };
  }
  const closed = { width: Math.max(110, widest + 52), height: HEADER + 6 };
  if (!node.isOpen) {
    return closed;
  }
  const inside = layoutOf(node);
  return {
    width: Math.max(closed.width, inside.width + 2 * PADDING),
    height: inside.height + HEADER + 2 * PADDING,
  };
}

/**
 * Picks the bundles that dagre routes. The distance between two ends in the file stands in for the
 * layers between them. Each end keeps its nearest bundle; then come crossings, then data.
 */
function worthRouting(ends, bundles) {
  const position = new Map(ends.map((end, i) => [end, i]));
  const span = (bundle) => Math.abs(position.get(bundle.from) - position.get(bundle.to));
  const routed = new Set();
  const reached = new Set();
  let spent = 0;
  function route(bundle) {
    routed.add(bundle);
    reached.add(bundle.from).add(bundle.to);
    spent += span(bundle);
  }
  const byImportance = d3.sort(
    bundles,
    (bundle) => bundle.crossings.size === 0,
    (bundle) => bundle.kind !== "data",
    span,
  );
  for (const bundle of d3.sort(bundles, (each) => each.kind !== "data", span)) {
    if (!reached.has(bundle.from) || !reached.has(bundle.to)) {
      route(bundle);
    }
  }
  for (const bundle of byImportance) {
    if (!routed.has(bundle) && spent + span(bundle) <= ROUTING_BUDGET) {
      route(bundle);
    }
  }
  return { routed, reached };
}

function tagOf(bundle) {
  if (bundle.crossings.size === 0) {
    return undefined;
  }
  const font = `600 ${NOTE_FONT}`;
  const lines = wordsOfCrossings(bundle.crossings).map((line) => fitText(line, font, WIDEST_TAG));
  const width = d3.max(lines, (line) => textWidth(line, font)) + 12;
  return { lines, width, height: 3 + TAG_LINE * lines.length };
}

/**
 * Dagre aims an edge at the centre of a node, so that it often meets a side. This moves one end to
 * the face that looks at the next layer, and leads the edge straight out of its own layer.
 */
function leadOut(spot, next, { along, across, length, breadth }) {
  const direction = Math.sign(next[along] - spot[along]);
  const reach = spot[breadth] / 2 - 8;
  const position = spot[across] + reach * Math.tanh((next[across] - spot[across]) / (4 * reach));
  const face = spot[along] + (direction * spot[length]) / 2;
  const clear = Math.max(8, Math.abs(next[along] - face) - LAYER_GAP / 2 - 4);
  const stops = clear > LAYER_GAP ? [0, clear - LAYER_GAP / 2, clear] : [0, clear];
  return stops.map((stop) => ({ [along]: face + direction * stop, [across]: position }));
}

/** Keeps an edge straight while it passes a layer, where a curve would cut through an open group. */
function passLayer(point, thickness, direction, { along }) {
  const half = thickness / 2;
  const stops = half > LAYER_GAP ? [-half, LAYER_GAP / 2 - half, half - LAYER_GAP / 2, half] : [0];
  return stops.map((stop) => ({ ...point, [along]: point[along] + direction * stop }));
}

/** Places the ends that have edges, in layers. Spots and tags get their centres as x and y. */
function layOutLayers(spots, wires, axes) {
  if (spots.size === 0) {
    return { width: 0, height: 0 };
  }
  const options = { rankdir: axes.rankdir, nodesep: GAP, edgesep: 9, ranksep: LAYER_GAP };
  const graph = new dagre.graphlib.Graph().setGraph(options);
  const ids = new Map([...spots.keys()].map((end, i) => [end, `n${i}`]));
  spots.forEach((spot, end) => graph.setNode(ids.get(end), spot));
  const routes = wires.map(({ bundle, tag }) => {
    const route = { weight: bundle.kind === "data" ? 3 : 1, labelpos: "c", ...tag };
    graph.setEdge(ids.get(bundle.from), ids.get(bundle.to), route);
    return route;
  });
  dagre.layout(graph);
  const layerOf = (thing) => Math.round(thing[axes.along]);
  const thickest = (layer) => d3.max(layer, (spot) => spot[axes.length]);
  const thickness = d3.rollup(spots.values(), thickest, layerOf);
  wires.forEach((wire, i) => {
    const { points } = routes[i];
    const direction = Math.sign(layerOf(points.at(-1)) - layerOf(points[0]));
    const between = points
      .slice(1, -1)
      .flatMap((point) => passLayer(point, thickness.get(layerOf(point)) ?? 0, direction, axes));
    const start = leadOut(spots.get(wire.bundle.from), between[0], axes);
    const end = leadOut(spots.get(wire.bundle.to), between.at(-1), axes).reverse();
    wire.points = [...start, ...between, ...end];
    wire.tag &&= { ...wire.tag, x: routes[i].x, y: routes[i].y };
  });
  // Dagre's own size leaves out edges that swing round the outermost nodes.
  const all = [...spots.values(), ...wires.flatMap((wire) => wire.points.concat(wire.tag ?? []))];
  return { width: moveToZero(all, "x", "width"), height: moveToZero(all, "y", "height") };
}

/** Shifts things along one axis until the first starts at 0, and returns where the last ends. */
function moveToZero(things, centre, extent) {
  const start = d3.min(things, (thing) => thing[centre] - (thing[extent] ?? 0) / 2);
  things.forEach((thing) => (thing[centre] -= start));
  return d3.max(things, (thing) => thing[centre] + (thing[extent] ?? 0) / 2);
}

/** Places the ends that have no edges in rows below the rest, where dagre would make one long row. */
function layOutRows(spots, above) {
  const area = d3.sum(spots, (spot) => (spot.width + GAP) * (spot.height + GAP));
  const limit = Math.max(above.width, Math.sqrt(2 * area));
  const size = { ...above };
  let x = 0;
  let y = above.height === 0 ? 0 : above.height + 2 * GAP;
  for (const spot of spots) {
    if (x > 0 && x + spot.width > limit) {
      x = 0;
      y = size.height + GAP;
    }
    Object.assign(spot, { x: x + spot.width / 2, y: y + spot.height / 2 });
    size.width = Math.max(size.width, x + spot.width);
    size.height = Math.max(size.height, y + spot.height);
    x += spot.width + GAP;
  }
  return size;
}

/** Returns where the members of an open group go, and the wires between them. */
function layoutOf(group) {
  if (!group.layout) {
    group.wiring ??= bundlesOf(group);
    const { ends, bundles } = group.wiring;
    const { routed, reached } = worthRouting(ends, bundles);
    const spots = new Map(ends.map((end) => [end, sizeOf(end)]));
    const wires = bundles.map((bundle) => ({ bundle, tag: tagOf(bundle) }));
    const layOut = (axes) =>
      layOutLayers(
        new Map([...spots].filter(([end]) => reached.has(end))),
        wires.filter((wire) => routed.has(wire.bundle)),
        axes,
      );
    let layers = layOut(group.axes ?? DOWNWARD);
    // The direction is chosen once, so that a group does not turn when a member opens.
    if (!group.axes) {
      const isFlat = layers.width > Math.max(WIDEST_DOWNWARD, 3 * layers.height);
      group.axes = isFlat ? RIGHTWARD : DOWNWARD;
      layers = isFlat ? layOut(RIGHTWARD) : layers;
    }
    const loose = ends.filter((end) => !reached.has(end)).map((end) => spots.get(end));
    const size = layOutRows(loose, layers);
    const offset = (outer) => ({ x: (outer.width - size.width) / 2, y: HEADER + PADDING });
    group.layout = { ...size, spots, wires, offset };
  }
  return group.layout;
}

/** Opens or closes a group. Nothing is laid out until it is drawn. */
function setOpen(group, isOpen) {
  if (group.isOpen !== isOpen) {
    group.isOpen = isOpen;
    ancestorsOf(group).forEach((outer) => (outer.layout = undefined));
  }
}

/** Returns the centre and size, in the whole picture, of a node that is on show. */
function boundsOf(node) {
  const { width, height } = node.parent ? layoutOf(node.parent).spots.get(node) : layoutOf(node);
  const bounds = { x: node.parent ? 0 : width / 2, y: node.parent ? 0 : height / 2, width, height };
  for (let inner = node; inner.parent; inner = inner.parent) {
    const spot = layoutOf(inner.parent).spots.get(inner);
    if (inner === node) {
      bounds.x += spot.x;
      bounds.y += spot.y;
    } else {
      const offset = layoutOf(inner).offset(spot);
      bounds.x += spot.x - spot.width / 2 + offset.x;
      bounds.y += spot.y - spot.height / 2 + offset.y;
    }
  }
  return bounds;
}
