/* global d3, NONE, data, root, groups, leaves, layoutOf, setOpen, sharesOf, placeName, routes,
   isSharded, collectivesByName, element, chainsInPanel, findNamed, findMatches, showMatch, actions,
   state, reveal, tour, VIEWS, FIRST_VIEW, enterFirstCalls, enterCalls, findPlaced, camera */
/* exported startAddress, rememberAddress, linkTo */

// Keeps what the page shows in the fragment of its address, as in `#tab=demand&op=dense/MatMul`.
// A fragment may be mistyped or stem from another page, so a field that names nothing is ignored.

/** Laying out every group of a large graph would stall the page. */
const MOST_GROUPS_OPENED = 200;

/** Browsers refuse a page that changes its address some 100 times in ten seconds. */
const BURST = { writes: 40, milliseconds: 10_000, pause: 300 };

let firstOpenGroups;
let isRestoring = false;
let pendingWrite;
let recentWrites = [];

function openGroups() {
  return d3.range(1, groups.length).filter((row) => groups[row].isOpen);
}

function fragmentOf(fields) {
  const tab = state.view === FIRST_VIEW ? {} : { tab: state.view };
  const query = new URLSearchParams({ ...tab, ...fields }).toString();
  // Names are full of slashes, colons and at signs, which a fragment may hold as they are.
  return `#${query.replace(/%(2F|3A|40)/g, decodeURIComponent)}`;
}

function writeAddress() {
  const step = tour.position === NONE ? {} : { step: tour.position + 1 };
  const open = openGroups().join(".");
  const fields = { ...state.choice, ...step, ...(open === firstOpenGroups ? {} : { open }) };
  // Back returns to the previous choice, and not through each stop of a tour.
  const choice = fragmentOf(state.choice);
  history[choice === history.state ? "replaceState" : "pushState"](choice, "", fragmentOf(fields));
  recentWrites.push(performance.now());
}

function rememberAddress() {
  clearTimeout(pendingWrite);
  if (isRestoring) {
    return;
  }
  recentWrites = recentWrites.filter((time) => time > performance.now() - BURST.milliseconds);
  if (recentWrites.length < BURST.writes) {
    writeAddress();
  } else {
    pendingWrite = setTimeout(writeAddress, BURST.pause);
  }
}

/** Returns a link to a choice that leaves out the open groups. A click on it copies it. */
function linkTo(choice) {
  const link = element("a", "permalink", "Copy link");
  link.href = fragmentOf(choice);
  link.addEventListener("click", (event) => {
    event.preventDefault();
    history.replaceState(history.state, "", link.href);
    Promise.resolve()
      .then(() => navigator.clipboard.writeText(link.href))
      .then(() => (link.textContent = "Copied"))
      .catch(() => (link.textContent = "Copy it from the address bar"));
  });
  return link;
}

/** Returns the item at a position that the address gives, counted from `first`. */
function itemAt(items, digits, first = 0) {
  return /^\d+$/.test(digits) ? items[Number(digits) - first] : undefined;
}

function ifFound(item, action) {
  if (item !== undefined) {
    action(item);
  }
}

function restoreGroup(group, edge) {
  if (edge === undefined) {
    ifFound(group.parent, () => actions.visit(group));
  } else {
    reveal(group.members);
    ifFound(itemAt(layoutOf(group).wires, edge), (wire) => actions.showBundle(wire.bundle));
  }
}

function restoreChoice({ op, nth = "1", finding, colour, search, from, to, ...rest }) {
  if (op !== undefined) {
    ifFound(itemAt(findNamed(op), nth, 1), showMatch);
  } else if (finding !== undefined) {
    ifFound(itemAt(data.findings, finding, 1), actions.showFinding);
  } else if (colour !== undefined) {
    const tones = sharesOf(root, state.view).map(([tone]) => tone);
    const isNamed = (tone) => tone.fullName === colour || tone.name === colour;
    ifFound(tones.find(isNamed), actions.showTone);
  } else if (search?.trim()) {
    actions.showMatches(search, findMatches(search).boxes);
  } else if (from !== undefined && !isSharded) {
    const isNamed = (route) => placeName(route.from) === from && placeName(route.to) === to;
    ifFound(routes().find(isNamed), actions.showRoute);
  } else if (rest.collectives !== undefined && isSharded) {
    const rows = collectivesByName(d3.range(data.collectives.box.length));
    const isNamed = ([name]) => name === rest.collectives;
    ifFound(rows.find(isNamed), (row) => actions.showCollectives(...row));
  } else {
    ifFound(itemAt(groups, rest.group), (group) => restoreGroup(group, rest.edge));
  }
}

function restoreAddress() {
  const fields = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  const rows = (fields.open ?? firstOpenGroups).split(".", MOST_GROUPS_OPENED);
  const open = new Set([root, ...rows.map((row) => itemAt(groups, row))]);
  isRestoring = true;
  groups.forEach((group) => setOpen(group, open.has(group)));
  enterFirstCalls();
  enterCalls(findPlaced(fields.call ?? "")?.calls ?? []);
  actions.start(VIEWS.includes(fields.tab) ? fields.tab : FIRST_VIEW);
  restoreChoice(fields);
  ifFound(itemAt(chainsInPanel(), fields.chain, 1), actions.showChain);
  ifFound(leaves[itemAt(tour.stops, fields.step, 1)], () => actions.goTo(fields.step - 1));
  isRestoring = false;
  history.replaceState(fragmentOf(state.choice), "");
}

/** Shows what the address names, now and whenever it changes. The groups open now are the default. */
function startAddress() {
  firstOpenGroups = openGroups().join(".");
  addEventListener("popstate", restoreAddress);
  restoreAddress();
  camera.watchWidth(restoreAddress);
}
