/* global d3, data, root, loadOf, sharesOf, element, button, placeChip, longList, shareRow,
   withShortNames, formatBytes, formatCount, formatNumber, isSharded, isPlaced, opCount,
   placedLegends, legendNotes, trafficNotes, viewNames, VIEWS */
/* exported fillSection, fillLegend, fillFindings, markFinding, fillTraffic */

const VIEW_HINTS = {
  location: "Where each op's values live",
  demand: "Where each op's values are wanted",
  sources: "Every device that each op's data has passed through",
  consumers: "Every device that each op's data will reach",
  constants: "The constant that a value always is",
  ranges: "The least and the greatest that an integer can be",
  liveness: "Whether a result, an effect or a branch needs the value",
  "last-write": "Which ops may have written what an op reads",
  "peak-memory": "The bytes that are live while an op runs, beside the most at any op",
  device: "Where TensorFlow places each op",
  sharding: "The mesh axes on each dimension of an op's results",
  axes: "The mesh axes that split an op's results, on any dimension",
  cluster:
    "Which ops XLA compiles together. This is one pass: Grappler and declustering can change it.",
};

const LEGEND_TITLES = { cluster: "XLA clusters", sharding: "Shardings", axes: "Shardings" };

function fillSection(id, title, count, ...parts) {
  const heading = element("h2", "", title, element("span", "count", count));
  document.getElementById(id).replaceChildren(heading, ...parts);
}

function fillLegend(view, actions) {
  const tabs = VIEWS.map((name) => {
    const tab = button("", () => actions.setView(name), name);
    tab.setAttribute("aria-pressed", name === view);
    return tab;
  });
  const total = isPlaced ? opCount : root.size;
  const rows = longList(
    element("div"),
    placedLegends.get(view) ?? sharesOf(root, view),
    ([tone, count]) =>
      button("share-row", () => actions.showTone(tone), ...shareRow(tone, count, total)),
    isSharded ? 7 : 10,
  );
  const hint = element("p", "quiet", VIEW_HINTS[view] ?? `The facts of ${view}`);
  const choice = tabs.length > 1 ? element("div", "tabs", ...tabs) : "";
  fillSection(
    "legend",
    LEGEND_TITLES[view] ?? (data.views[view] ? "Devices" : "Facts"),
    "",
    choice,
    hint,
    rows,
    ...legendNotes(view),
  );
}

function fillFindings(actions) {
  if (!isPlaced && !isSharded) {
    if (viewNames.includes("location")) {
      const hint = element(
        "p",
        "quiet",
        "Give --devices to place a TensorFlow model and check it.",
      );
      fillSection("findings", "Findings", "", hint);
    }
    return;
  }
  const rowOf = (finding) =>
    button(
      `finding ${finding.severity}`,
      () => actions.showFinding(finding),
      element("span", "head", element("b", "", finding.severity), finding.code),
      element("span", "message", withShortNames(finding.message)),
    );
  const counts = d3.rollup(
    data.findings,
    (alike) => alike.length,
    (finding) => finding.severity,
  );
  const tally = [...counts].map(([severity, count]) => formatCount(count, severity)).join(", ");
  const parts = [longList(element("div"), data.findings, rowOf, 3)];
  if (!counts.has("error") && !counts.has("warning")) {
    parts.unshift(element("p", "quiet", "No errors and no warnings."));
  }
  if (data.omittedNotes > 0) {
    const rest = formatCount(data.omittedNotes, "smaller copy", "smaller copies");
    parts.push(element("p", "quiet", `Run settle check --all for notes on ${rest}.`));
  }
  fillSection("findings", "Findings", tally, ...parts);
}

/** Marks the row of one finding as chosen, or none. The rows are in the order of the findings. */
function markFinding(chosen) {
  d3.selectAll(".finding").attr("aria-current", (unused, i) => data.findings[i] === chosen || null);
}

const callsOf = (crossing) => data.placement?.callsOfCrossing[crossing] ?? 1;

/** Returns each ordered pair of places with the crossings between them, the heaviest first. */
function routes() {
  const all = d3.range(data.crossings.tensor.length);
  const byPair = d3.flatGroup(
    all,
    (crossing) => data.crossings.from[crossing],
    (crossing) => data.crossings.to[crossing],
  );
  const list = byPair.map(([from, to, crossings]) => ({
    from,
    to,
    crossings,
    count: d3.sum(crossings, callsOf),
    load: loadOf(crossings, callsOf),
  }));
  return d3.sort(
    list,
    (route) => -route.load.bytes,
    (route) => -route.count,
  );
}

function fillTraffic(actions) {
  const all = routes();
  const { gaps, notes } = trafficNotes();
  if (all.length === 0 && !isPlaced && !viewNames.includes("location")) {
    return;
  }
  if (all.length === 0) {
    const none =
      gaps.length > 0 ? "No tensor crosses between the other ops." : "No tensor crosses devices.";
    fillSection("traffic", "Traffic", "", ...gaps, element("p", "quiet", none), ...notes);
    return;
  }
  function rowOf(route) {
    const row = element(
      "tr",
      "",
      element("td", "", placeChip(route.from)),
      element("td", "", placeChip(route.to)),
      element("td", "number", formatNumber(route.count)),
      element("td", "number", element("button", "", formatBytes(route.load))),
    );
    row.addEventListener("click", () => actions.showRoute(route));
    return row;
  }
  const titles = ["From", "To", "Tensors", "Bytes"].map((title, i) =>
    element("th", i < 2 ? "" : "number", title),
  );
  const body = element("tbody");
  const table = element("table", "", element("thead", "", element("tr", "", ...titles)), body);
  const total = loadOf(d3.range(data.crossings.tensor.length), callsOf);
  const unknown = `${formatCount(total.unknown, "tensor has", "tensors have")} no known size.`;
  const footnote = total.unknown > 0 ? element("p", "quiet", unknown) : "";
  fillSection(
    "traffic",
    "Traffic",
    formatBytes(total),
    ...gaps,
    longList(body, all, rowOf, 12, table),
    footnote,
    ...notes,
  );
}
