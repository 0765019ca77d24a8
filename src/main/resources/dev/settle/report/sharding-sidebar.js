/* global d3, data, text, element, longList, fillSection, pairs, collectivesByName, trafficOf,
   formatSize, formatBytes, formatCount, formatNumber */
/* exported fillShardingSidebar */

// The parts of the sidebar that only a sharded program has.

function fillMesh() {
  const { name, axes, devices } = data.meshes;
  const rows = name.map((unused, mesh) =>
    element(
      "div",
      "line mesh",
      element("code", "", `${name.length > 1 ? `@${text(name[mesh])}: ` : ""}${text(axes[mesh])}`),
      element("span", "quiet number", formatCount(devices[mesh], "device")),
    ),
  );
  const options = data.options.text.map(text).join(" ");
  const note = options ? element("p", "quiet", "Drawn with ", element("code", "", options)) : "";
  fillSection("mesh", name.length > 1 ? "Meshes" : "Mesh", "", ...rows, note);
}

function fillMemory() {
  const { name, bytes } = data.memory;
  const rows = name.map((each, row) => [text(each), formatSize(bytes[row])]);
  fillSection("memory", "Memory on each device", "", pairs(rows));
}

function fillCollectives(actions) {
  const all = d3.range(data.collectives.box.length);
  if (all.length === 0) {
    fillSection("traffic", "Collectives", "", element("p", "quiet", "No op needs a collective."));
    return;
  }
  function rowOf([name, alike]) {
    const row = element(
      "tr",
      "",
      element("td", "unbroken", text(data.collectives.kind[alike[0]])),
      element("td", "", text(data.collectives.axes[alike[0]])),
      element("td", "number", formatNumber(alike.length)),
      element("td", "number", element("button", "", formatBytes(trafficOf(alike)))),
    );
    row.addEventListener("click", () => actions.showCollectives(name, alike));
    return row;
  }
  const titles = ["Kind", "Axes", "Count", "Bytes"].map((title, i) =>
    element("th", i < 2 ? "" : "number", title),
  );
  const body = element("tbody");
  const table = element("table", "", element("thead", "", element("tr", "", ...titles)), body);
  const total = trafficOf(all);
  const unknown = `${formatCount(total.unknown, "is", "are")} in a loop whose trips are not known.`;
  fillSection(
    "traffic",
    "Collectives",
    formatBytes(total),
    longList(body, collectivesByName(all), rowOf, 8, table),
    total.unknown > 0 ? element("p", "quiet", unknown) : "",
  );
}

function fillShardingSidebar(actions) {
  fillMesh();
  fillMemory();
  fillCollectives(actions);
  d3.select("#key .crossing").text("collective");
  d3.select("#key .control").remove();
}
