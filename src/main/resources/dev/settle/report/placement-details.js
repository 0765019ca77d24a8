/* global d3, NONE, data, text, boxName, edgesFrom, edgesTo, tensorsOf, reasonsOf, stepOf,
   Details, pairs, section, element, button, placeChip, swatch, toneIn, withShortNames,
   formatNumber, bodies, bodyOf, isShared, isStandIn, currentCall, callsFrom,
   callsLeadingTo, pathOf, renamed, enterCalls, clusterHolderOf, formatBytes */
/* exported PlacementDetails */

/** The panel of a placed model: what `place --why`, `jit` and `check` say of an op in one call. */
class PlacementDetails extends Details {
  showOp(box) {
    if (isStandIn(box)) {
      this.showStandIn(box);
      return;
    }
    const steps = reasonsOf(box)
      .map(stepOf)
      .map((step) => ({ ...step, text: renamed(step.text, box) }));
    this.fill(
      text(data.boxes.type[box]),
      boxName(box),
      pairs(placementOf(box)),
      section("Runs", callsFrom(box), (call) => this.calleeRow(call)),
      element("h3", "", "Why it is here"),
      this.steps(steps),
      ...whyUnclustered(box),
      ...this.callSections(bodyOf(box)),
      this.findingsOf(box),
      ...this.edgeSections(box),
    );
  }

  showStandIn(box) {
    const body = bodyOf(box);
    this.fill(
      `the call of @${body.name}`,
      boxName(box),
      element(
        "p",
        "quiet",
        "This box stands for the call, which hands over the arguments and takes the results.",
      ),
      ...this.callSections(body),
      ...this.edgeSections(box),
    );
  }

  showGroup(group, view) {
    super.showGroup(group, view);
    const body = bodies[group.body];
    if (body) {
      this.panel.querySelector(".kind").textContent = `function @${body.name}`;
      this.panel.querySelector(".subject").textContent = pathOf(body).slice(0, -1);
      this.panel.append(...this.callSections(body));
    }
  }

  showBoxes(kind, heading, boxes) {
    const ops = boxes.filter((box) => !isStandIn(box));
    super.showBoxes(kind, heading, ops);
    if (ops.some((box) => bodyOf(box).pathCount > 1)) {
      this.panel.append(element("p", "quiet", "An op that several calls share is listed once."));
    }
  }

  edgeSections(box) {
    const notCalls = (edges) => edges.filter((edge) => text(data.edges.kind[edge]) !== "call");
    const rowOf = (end) => (edge) => this.edgeRow(edge, data.edges[end][edge]);
    const isResult = (tensor) => text(data.tensors.name[tensor]).startsWith(":");
    const tensors = d3.group(tensorsOf(box), isResult);
    return [
      section("Results", tensors.get(true) ?? [], resultRow),
      section("Arguments of the function", tensors.get(false) ?? [], resultRow),
      section("Inputs", notCalls(edgesTo(box)), rowOf("from")),
      section("Used by", notCalls(edgesFrom(box)), rowOf("to")),
    ];
  }

  /** The way into a function. */
  calleeRow(call) {
    const { callee } = call;
    const role = (pathOf(bodyOf(call.box)) + call.path).slice(boxName(call.box).length + 1, -1);
    return element(
      "div",
      "line callee",
      button("link", () => this.enter(call), `${role ? `${role}: ` : ""}@${callee.name}`),
    );
  }

  /** The ways out of a function: back to a call that leads to it, or over to another call of it. */
  callSections(body) {
    const backRow = (call) => element("div", "caller", this.boxLink(call.box));
    const parts = [section("Called from", callsLeadingTo(body).reverse(), backRow)];
    if (isShared(body)) {
      parts.push(section("Calls that share it", body.calls, (call) => this.sharerRow(call)));
    }
    if (body.pathCount > 1) {
      const paths = formatNumber(body.pathCount);
      parts.push(element("p", "quiet", `${paths} paths of calls lead to this placement.`));
    }
    return parts;
  }

  sharerRow(call) {
    const name = pathOf(bodyOf(call.box)) + call.path.slice(0, -1);
    const isShown = call === currentCall(call.callee);
    return element(
      "div",
      "line sharer",
      button("link", () => this.enter(call), name),
      isShown ? element("span", "badge", "shown") : "",
    );
  }

  enter(call) {
    enterCalls([call]);
    this.actions.showBody(call.callee);
  }

  /** `check` lists a finding once, under the first of the calls that share it. */
  findingsOf(box) {
    const own = (finding) => finding.boxes.includes(box);
    const findings = data.findings.filter((each) => own(each) || isCopyAtCall(each, box));
    const list = section("Findings", findings, (finding) =>
      button("link", () => this.actions.showFinding(finding), withShortNames(finding.message)),
    );
    if (list && (boxName(box) !== text(data.boxes.name[box]) || !findings.every(own))) {
      list.append(element("p", "quiet", "A finding names the first of the calls that share it."));
    }
    return list;
  }

  crossingRow(crossing) {
    const row = super.crossingRow(crossing);
    const calls = data.placement.callsOfCrossing[crossing];
    if (calls > 1) {
      row.lastChild.append(` · in each of ${formatNumber(calls)} calls`);
    }
    return row;
  }
}

/** Returns whether a finding is a copy into or out of a shared body that a box calls. */
function isCopyAtCall(finding, box) {
  return callsFrom(box).some(
    ({ callee }) =>
      finding.severity === "note" &&
      finding.boxes.includes(callee.calls[0].box) &&
      finding.boxes.some((each) => bodyOf(each) === callee),
  );
}

function placementOf(box) {
  const facts = [
    ["device", placeChip(data.views.device[box])],
    ["request", placeChip(data.boxes.request[box])],
  ];
  for (const column of ["function", "source"]) {
    if (text(data.boxes[column][box])) {
      facts.push([column, text(data.boxes[column][box])]);
    }
  }
  if (data.clusters) {
    const tone = toneIn("cluster", box);
    facts.push(["cluster", element("span", "place", swatch(tone), clusterName(box) || tone.name)]);
  }
  return facts;
}

/** Returns the name that `jit --bodies` gives to a box's cluster in the current call, if any. */
function clusterName(box) {
  const name = text(data.clusters.name[box]);
  const body = bodyOf(clusterHolderOf(box));
  return name && pathOf(body) + name.slice(body.firstPath.length);
}

function whyUnclustered(box) {
  if (!data.clusters || text(data.clusters.name[box])) {
    return [];
  }
  const sentence = `'${boxName(box)}'${renamed(text(data.clusters.reason[box]), box)}`;
  return [element("h3", "", "Why it is in no cluster"), element("p", "unclustered", sentence)];
}

function resultRow(tensor) {
  const bytes = data.tensors.bytes[tensor];
  const size = bytes === NONE ? "" : element("span", "badge", formatBytes({ bytes, unknown: 0 }));
  const type = `${text(data.tensors.name[tensor])}  ${text(data.tensors.type[tensor])}`;
  return element("div", "line", element("code", "", type), size);
}
