/* global d3, NONE, data, text, boxName, tensorName, loadOf, edgeKind,
   edgesOfCrossing, ancestorsOf, sharesOf, element,
   withShortNames, button, placeChip, longList, shareRow, formatBytes, formatCount,
   stepList */
/* exported Details, pairs, section */

/** The panel on the right, which describes whatever was chosen last. */
class Details {
  /** @param actions what its buttons call: `showBox`, `showFinding`, `showStep` and `toggle` */
  constructor(actions) {
    this.actions = actions;
    this.panel = document.getElementById("details");
  }

  fill(kind, heading, ...parts) {
    const title = element("h2", "subject", heading);
    this.panel.replaceChildren(element("p", "kind", kind), title, ...parts);
    this.panel.scrollTop = 0;
  }

  findingsOf(box) {
    const findings = data.findings.filter((finding) => finding.boxes.includes(box));
    return section("Findings", findings, (finding) =>
      button("link", () => this.actions.showFinding(finding), withShortNames(finding.message)),
    );
  }

  steps(steps) {
    return stepList(steps, "", this.actions.showStep);
  }

  boxLink(box, label = boxName(box)) {
    return button("link", () => this.actions.showBox(box), label);
  }

  edgeRow(edge, other, link = this.boxLink(other)) {
    const crossing = data.edges.crossing[edge];
    const kind = edgeKind(edge);
    const row = element("div", "line", link);
    if (crossing !== NONE) {
      row.append(element("span", "badge crossing", formatBytes(loadOf([crossing]))));
    } else if (kind !== "data") {
      row.append(element("span", "badge", kind));
    }
    return row;
  }

  showGroup(group, view) {
    const path = [...ancestorsOf(group).filter((outer) => outer.kind === "scope"), group];
    const name = group.kind === "scope" ? path.map((each) => each.label).join("/") : group.label;
    this.fill(
      `${group.kind} · ${formatCount(group.size, "op")}`,
      name,
      button("action", () => this.actions.toggle(group), group.isOpen ? "Close" : "Open"),
      section(`Ops by ${view}`, sharesOf(group, view), ([tone, count]) =>
        element("div", "share-row", ...shareRow(tone, count, group.size)),
      ),
    );
  }

  showBoxes(kind, heading, boxes) {
    this.fill(
      kind,
      heading,
      section("Ops", boxes, (box) => this.boxLink(box)),
    );
  }

  showFinding(finding) {
    const steps = finding.chain.box.map((box, i) => ({ box, text: text(finding.chain.text[i]) }));
    this.fill(
      `${finding.severity} · ${finding.code}`,
      withShortNames(finding.message),
      ...(steps.length > 0 ? [element("h3", "", "Chain of causes"), this.steps(steps)] : []),
      ...(finding.fix ? [element("h3", "", "Fix"), element("p", "", finding.fix)] : []),
      section("Ops involved", finding.boxes, (box) => this.boxLink(box)),
    );
  }

  /** Lists crossings, largest first, and then any other edges. */
  showEdges(kind, heading, crossings, otherEdges) {
    this.fill(
      kind,
      heading,
      this.crossingSection(crossings),
      section("Edges that do not cross", otherEdges, (edge) =>
        element(
          "div",
          "",
          this.boxLink(data.edges.from[edge]),
          " → ",
          this.boxLink(data.edges.to[edge]),
        ),
      ),
    );
  }

  crossingSection(crossings) {
    const bySize = d3.sort(
      crossings,
      (crossing) => -data.tensors.bytes[data.crossings.tensor[crossing]],
    );
    return section("Tensors that cross", bySize, (crossing) => this.crossingRow(crossing));
  }

  crossingRow(crossing) {
    const tensor = data.crossings.tensor[crossing];
    const size = element("span", "badge crossing", formatBytes(loadOf([crossing])));
    const [from, to] = [
      placeChip(data.crossings.from[crossing]),
      placeChip(data.crossings.to[crossing]),
    ];
    const readers = formatCount(edgesOfCrossing(crossing).length, "reader");
    return element(
      "div",
      "",
      element("div", "line", this.boxLink(data.tensors.box[tensor], tensorName(tensor)), size),
      element("div", "quiet", from, " → ", to, ` · ${readers}`),
    );
  }
}

function pairs(entries) {
  const cells = entries.flatMap(([key, value]) => [
    element("dt", "", key),
    element("dd", "", value),
  ]);
  return element("dl", "", ...cells);
}

/** Returns a titled list, or nothing if there are no items. */
function section(title, items, rowOf) {
  if (items.length === 0) {
    return "";
  }
  const heading = element("h3", "", title, element("span", "count", String(items.length)));
  const list = longList(element("ul", "rows"), items, (item) => element("li", "", rowOf(item)));
  return element("section", "", heading, list);
}
