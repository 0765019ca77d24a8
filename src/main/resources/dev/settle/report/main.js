/* global d3, NONE, data, boxCount, root, groups, leaves, ancestorsOf, withAncestors, edgesFrom,
   edgesTo, edgeKind, edgesOfCrossing, loadOf, toneIn, placeName, setOpen, Canvas, Details, fillLegend,
   fillFindings, markFinding, fillTraffic, startSearch, formatBytes, formatCount, isSharded, crossingsOn,
   edgesOfCollective, trafficOf, ShardingDetails, fillShardingSidebar */

/** A long chain opens the groups of only this many steps at each end. */
const STEPS_REVEALED = 12;

/** A graph with no more ops than this starts with every group open. */
const SMALL_GRAPH = 40;

let view = data.opensOnClusters ? "cluster" : Object.keys(data.views)[0];
let focused = {};

function setFocus(next) {
  focused = next;
  markFinding(next.finding);
  canvas.draw(view, focused);
}

function reveal(boxes) {
  boxes.forEach((box) => ancestorsOf(leaves[box]).forEach((group) => setOpen(group, true)));
}

/** Reveals and numbers a chain of boxes, and fades all but it and the other boxes given. */
function focusChain(chain, others, finding) {
  const known = chain.filter((box) => box !== NONE);
  const ends = [...known.slice(0, STEPS_REVEALED), ...known.slice(-STEPS_REVEALED)];
  const shown = ends.length > 0 ? ends : others.slice(0, STEPS_REVEALED);
  const boxes = new Set([...known, ...others]);
  const inChain = new Set(known);
  const joins = [...inChain]
    .flatMap((box) => edgesTo(box))
    .filter((edge) => inChain.has(data.edges.from[edge]));
  const causes = new Set(joins);
  const isLit = (bundle) => bundle.edges.some((edge) => causes.has(edge));
  reveal(shown);
  const lit = boxes.size > 0 ? withAncestors(boxes) : undefined;
  setFocus({ chain, lit, isLit, ties: joins, finding });
  if (shown.length > 0) {
    canvas.centreOn(shown.map((box) => leaves[box]));
  }
}

/** All that a person can do. The panels and the canvas call these, and never each other. */
const actions = {
  setView(name) {
    view = name;
    fillLegend(view, actions);
    if (focused.selected) {
      actions.showNode(focused.selected);
    } else {
      actions.clear();
    }
  },

  clear() {
    details.showHelp();
    setFocus({});
  },

  toggle(group) {
    const before = canvas.screenPoint(group);
    setOpen(group, !group.isOpen);
    actions.showNode(group);
    canvas.pin(group, before);
    canvas.bringIntoView(group);
  },

  showNode(node) {
    if (node.members) {
      details.showGroup(node, view);
      setFocus({ selected: node });
    } else {
      const edges = [...edgesTo(node.box), ...edgesFrom(node.box)];
      details.showOp(node.box);
      setFocus({ selected: node, ties: edges.filter((edge) => edgeKind(edge) !== "call") });
    }
  },

  showBox(box) {
    reveal([box]);
    actions.showNode(leaves[box]);
    canvas.centreOn([leaves[box]]);
  },

  showChain(chain) {
    focusChain(chain, []);
  },

  showFinding(finding) {
    details.showFinding(finding);
    focusChain(finding.chain.box, finding.boxes, finding);
  },

  showTone(tone) {
    const boxes = d3.range(boxCount).filter((box) => toneIn(view, box) === tone);
    details.showBoxes(view, tone.fullName, boxes);
    setFocus({ lit: withAncestors(boxes) });
  },

  showMatches(query, boxes) {
    details.showBoxes("search", query, boxes);
    setFocus({ lit: withAncestors(boxes) });
  },

  showRoute({ from, to, crossings, load }) {
    const edges = crossings.flatMap((crossing) => edgesOfCrossing(crossing));
    const ends = edges.flatMap((edge) => [data.edges.from[edge], data.edges.to[edge]]);
    const chosen = new Set(crossings);
    const isLit = (bundle) => [...bundle.crossings].some((crossing) => chosen.has(crossing));
    const heading = `${placeName(from)} → ${placeName(to)}`;
    details.showEdges(`traffic · ${formatBytes(load)}`, heading, crossings, []);
    setFocus({ lit: withAncestors(ends), isLit });
  },

  showCollectives(name, collectives) {
    const edges = collectives.flatMap((collective) => edgesOfCollective(collective));
    const ends = edges.flatMap((edge) => [data.edges.from[edge], data.edges.to[edge]]);
    const boxes = collectives.map((collective) => data.collectives.box[collective]);
    const chosen = new Set(collectives);
    const isLit = (bundle) => [...bundle.crossings].some((collective) => chosen.has(collective));
    details.showEdges(
      `collectives · ${formatBytes(trafficOf(collectives))}`,
      name,
      collectives,
      [],
    );
    setFocus({ lit: withAncestors(ends.concat(boxes)), isLit });
  },

  showBundle(bundle) {
    const { from, to, edges, crossings } = bundle;
    const ends = edges.flatMap((edge) => [data.edges.from[edge], data.edges.to[edge]]);
    const local = edges.filter((edge) => crossingsOn(edge).length === 0);
    const sum = isSharded ? trafficOf : loadOf;
    const load = crossings.size > 0 ? ` · ${formatBytes(sum(crossings))}` : "";
    const kind = formatCount(edges.length, "edge") + load;
    details.showEdges(kind, `${from.label} → ${to.label}`, [...crossings], local);
    setFocus({ lit: withAncestors(ends), isLit: (other) => other === bundle });
  },
};

/** Opens a small graph fully, and any other as far as there is one obvious thing to open. */
function openAtFirst() {
  if (boxCount <= SMALL_GRAPH) {
    groups.forEach((group) => setOpen(group, true));
  }
  const obvious = ({ members }) =>
    members.find((member) => member.members && (members.length === 1 || member.label === "@main"));
  for (let group = obvious(root); group; group = obvious(group)) {
    setOpen(group, true);
  }
}

function closeAll() {
  groups.slice(1).forEach((group) => setOpen(group, false));
  actions.clear();
  canvas.reset();
}

const canvas = new Canvas(actions);
const details = isSharded ? new ShardingDetails(actions) : new Details(actions);

document.title = `${data.title} · Settle`;
d3.select("#title").text(data.title);
d3.select("#totals").text(formatCount(boxCount, "op"));
d3.select("#zoom-in").on("click", () => canvas.zoomBy(1.5));
d3.select("#zoom-out").on("click", () => canvas.zoomBy(1 / 1.5));
d3.select("#fit").on("click", () => canvas.fit());
d3.select("#close-all").on("click", closeAll);
d3.select(document).on("keydown", (event) => event.key === "Escape" && actions.clear());
fillLegend(view, actions);
fillFindings(actions);
if (isSharded) {
  fillShardingSidebar(actions);
} else {
  fillTraffic(actions);
}
startSearch(actions);
openAtFirst();
actions.clear();
canvas.reset();
