/* global d3, NONE, data, boxCount, groups, leaves, ancestorsOf, withAncestors, shownAs, edgesFrom,
   edgesTo, edgeKind, edgesOfCrossing, loadOf, toneIn, placeName, layoutOf, setOpen, fillLegend,
   markFinding, formatBytes, formatCount, isSharded, crossingsOn, edgesOfCollective, trafficOf,
   chainsInPanel, isSameChain, markStep, showPanel, keepingFocus, helpParts, addressOfOp, linkTo,
   rememberAddress, canvas, camera, details, tour, bodies, enterFirstCalls, viewNames, boxName */
/* exported actions, state, reveal, VIEWS, FIRST_VIEW */

/** A long chain opens the groups of only this many steps at each end. */
const STEPS_REVEALED = 12;

/** Of the ops that are lit, only the first so many are candidates for the first view. */
const STOPS_FRAMED = 200;

const VIEWS = [...viewNames, ...(data.clusters ? ["cluster"] : [])];
const FIRST_VIEW = data.placement?.opensOnClusters ? "cluster" : VIEWS[0];

/**
 * What the page shows: the `view` that colours it, the `choice` as fields of the page's address,
 * and the `focus` that the canvas draws for that choice.
 */
const state = { view: FIRST_VIEW, choice: {}, focus: {} };

function redraw() {
  canvas.draw(state.view, state.focus);
  rememberAddress();
}

/** Makes a choice the current one. Its `stops` are the boxes that the tour steps through. */
function choose(choice, focus, stops = []) {
  Object.assign(state, { choice, focus });
  markFinding(focus.finding);
  tour.start(stops);
  redraw();
}

function describe(fill) {
  keepingFocus("details", fill);
  showPanel("details");
}

function reveal(nodes) {
  nodes.forEach((node) => ancestorsOf(node).forEach((group) => setOpen(group, true)));
}

const leavesOf = (boxes) => boxes.filter((box) => box !== NONE).map((box) => leaves[box]);
const endsOf = (edges) => edges.flatMap((edge) => [data.edges.from[edge], data.edges.to[edge]]);

/** Brings the first stops into view, or the closed groups that hold them. */
function frameStops() {
  const nodes = leavesOf(tour.stops).slice(0, STOPS_FRAMED).map(shownAs);
  if (nodes.length > 0) {
    camera.frame([...new Set(nodes)]);
  }
}

/** Reveals and numbers a chain of boxes, and fades all but it and the other boxes given. */
function lightChain(choice, chain, others, finding) {
  const inChain = new Set(chain.filter((box) => box !== NONE));
  const stops = [...chain, ...others.filter((box) => !inChain.has(box))];
  const nodes = leavesOf(stops);
  const ties = [...inChain]
    .flatMap((box) => edgesTo(box))
    .filter((edge) => inChain.has(data.edges.from[edge]));
  const causes = new Set(ties);
  const isLit = (bundle) => bundle.edges.some((edge) => causes.has(edge));
  const lit = nodes.length > 0 ? withAncestors([...inChain, ...others]) : undefined;
  reveal([...nodes.slice(0, STEPS_REVEALED), ...leavesOf(chain).slice(-STEPS_REVEALED)]);
  choose(choice, { chain, lit, isLit, ties, finding }, stops);
  frameStops();
}

/** Lights boxes without opening any group, and moves only if none of them is in view. */
function lightBoxes(choice, boxes, isLit) {
  choose(choice, { lit: withAncestors(boxes), isLit }, boxes);
  const isSeen = (node) => !node.isOpen && state.focus.lit.has(node) && camera.shows(node);
  if (!canvas.nodes().some(isSeen)) {
    frameStops();
  }
}

/** Lights the edges of some crossings or collectives, and reveals the first or, of a few, all. */
function lightTraffic(choice, crossings, boxes) {
  const stops = [...new Set(boxes)];
  const chosen = new Set(crossings);
  const isLit = (bundle) => [...bundle.crossings].some((crossing) => chosen.has(crossing));
  reveal(leavesOf(stops.length > STEPS_REVEALED ? stops.slice(0, 2) : stops));
  choose(choice, { lit: withAncestors(stops), isLit }, stops);
  frameStops();
}

function showGroup(group) {
  describe(() => details.showGroup(group, state.view));
  const body = bodies[group.body];
  // Several calls may share a function's group. The name of an op in it tells which is shown.
  const call = body?.pathCount > 1 ? { call: boxName(body.start) } : {};
  choose({ group: groups.indexOf(group), ...call }, { selected: group });
}

function showOp(box, value) {
  const choice = addressOfOp(box, value);
  const edges = [...edgesTo(box), ...edgesFrom(box)];
  describe(() => details.showOp(box, value));
  details.panel.prepend(linkTo(choice));
  const ties = edges.filter((edge) => edgeKind(edge) !== "call");
  choose(choice, { selected: leaves[box], ties, value });
}

/** All that a person can do. The panels, the keys and the canvas call these, and never each other. */
const actions = {
  /** Shows a view with nothing chosen. */
  start(view) {
    state.view = view;
    fillLegend(view, actions);
    actions.clear();
    camera.reset();
    showPanel("overview");
  },

  setView(name) {
    const { selected, lit, value } = state.focus;
    state.view = name;
    keepingFocus("overview", () => fillLegend(name, actions));
    if (state.choice.colour !== undefined) {
      actions.clear();
    } else if (selected && !lit) {
      actions.showNode(selected, value);
    } else {
      redraw();
    }
    showPanel("overview");
  },

  clear() {
    keepingFocus("details", () =>
      details.fill("Nothing chosen", "Explore the graph", ...helpParts()),
    );
    choose({}, {});
  },

  /** What is lit stays so, since opening a group is the way to see which of its ops are lit. */
  toggle(group) {
    const before = camera.screenPoint(group);
    setOpen(group, !group.isOpen);
    if (state.focus.lit) {
      redraw();
    } else {
      showGroup(group);
    }
    camera.pin(group, before);
    camera.bringIntoView(group);
  },

  closeAll() {
    groups.slice(1).forEach((group) => setOpen(group, false));
    actions.clear();
    camera.reset();
  },

  /** Chooses a node that is on show and, of an op, perhaps one of its values. */
  showNode(node, value) {
    if (node.members) {
      showGroup(node);
    } else {
      showOp(node.box, value);
    }
  },

  /** Reveals a node, chooses it and moves to it. */
  visit(node, value) {
    reveal([node]);
    actions.showNode(node, value);
    camera.frame([node]);
  },

  showBox(box, value) {
    actions.visit(leaves[box], value);
  },

  /** Opens the group of a placed function, and moves to it. */
  showBody(body) {
    const group = groups.find((each) => bodies[each.body] === body);
    if (group) {
      setOpen(group, true);
      actions.visit(group);
    }
  },

  /** Lights one of the chains that the panel lists. */
  showChain(chain) {
    const position = chainsInPanel().findIndex((each) => isSameChain(chain, each));
    lightChain({ ...state.choice, chain: position + 1 }, chain, []);
  },

  showStep(chain, position) {
    if (!isSameChain(chain, state.focus.chain)) {
      actions.showChain(chain);
    }
    actions.goTo(position);
  },

  /** Moves to a stop of the tour. The panel and all that is lit stay as they are. */
  goTo(position) {
    const leaf = leaves[tour.stops[position]];
    tour.moveTo(position);
    markStep(state.focus.chain ?? [], position);
    reveal([leaf]);
    state.focus = { ...state.focus, selected: leaf };
    redraw();
    const around = leavesOf([position + 1, position - 1].map((at) => tour.stops[at] ?? NONE));
    camera.frame([leaf, ...around.map(shownAs)]);
  },

  showFinding(finding) {
    enterFirstCalls();
    describe(() => details.showFinding(finding));
    const choice = { finding: data.findings.indexOf(finding) + 1 };
    lightChain(choice, finding.chain.box, finding.boxes, finding);
  },

  showTone(tone) {
    const boxes = d3.range(boxCount).filter((box) => toneIn(state.view, box) === tone);
    describe(() => details.showBoxes(state.view, tone.fullName, boxes));
    lightBoxes({ colour: tone.fullName }, boxes);
  },

  showMatches(query, boxes) {
    describe(() => details.showBoxes("search", query, boxes));
    lightBoxes({ search: query }, boxes);
  },

  showRoute({ from, to, crossings, load }) {
    const choice = { from: placeName(from), to: placeName(to) };
    const heading = `${choice.from} → ${choice.to}`;
    describe(() => details.showEdges(`traffic · ${formatBytes(load)}`, heading, crossings, []));
    const bySize = d3.sort(crossings, (crossing) => -loadOf([crossing]).bytes);
    lightTraffic(choice, crossings, endsOf(bySize.flatMap((each) => edgesOfCrossing(each))));
  },

  showCollectives(name, collectives) {
    const kind = `collectives · ${formatBytes(trafficOf(collectives))}`;
    describe(() => details.showEdges(kind, name, collectives, []));
    const boxes = d3
      .sort(collectives, (each) => -data.collectives.total[each])
      .flatMap((each) => [data.collectives.box[each], ...endsOf(edgesOfCollective(each))]);
    lightTraffic({ collectives: name }, collectives, boxes);
  },

  showBundle(bundle) {
    const { from, to, edges, crossings } = bundle;
    const local = edges.filter((edge) => crossingsOn(edge).length === 0);
    const sum = isSharded ? trafficOf : loadOf;
    const load = crossings.size > 0 ? ` · ${formatBytes(sum(crossings))}` : "";
    const kind = formatCount(edges.length, "edge") + load;
    describe(() => details.showEdges(kind, `${from.label} → ${to.label}`, [...crossings], local));
    const group = from.parent ?? to.parent;
    const edge = layoutOf(group).wires.findIndex((wire) => wire.bundle === bundle);
    const choice = { group: groups.indexOf(group), edge };
    lightBoxes(choice, [...new Set(endsOf(edges))], (other) => other === bundle);
  },
};
