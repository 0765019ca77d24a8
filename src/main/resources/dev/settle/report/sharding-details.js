/* global d3, NONE, data, text, boxName, tensorName, tensorsOf, edgesFrom, edgesTo, edgeKind, valuesOf, chainsOf,
   stopsOf, orderRemarksOf, crossingsOn, collectivesAt, collectiveName, formatRuns, formatSize, toneOfSharding, swatch,
   element, button, longList, pairs, section, stepList, Details */
/* exported ShardingDetails */

const FIRST_PATHS = 3;

/** The panel on the right, for a sharded program. */
class ShardingDetails extends Details {
  /** @param chosen one of the op's values, whose call is then the one explained */
  showOp(box, chosen) {
    const facts = [
      ["function", text(data.boxes.function[box])],
      ["name", text(data.jaxNames.text[box])],
      ["source", text(data.boxes.source[box])],
    ];
    const results = d3.groups(valuesOf(box), (value) => data.values.name[value]);
    this.fill(
      text(data.boxes.type[box]),
      boxName(box),
      pairs(facts.filter(([, words]) => words)),
      this.findingsOf(box),
      section("Collectives", collectivesAt(box), (collective) =>
        this.collectiveRow(collective, box),
      ),
      section("Results", results, ([, values]) => this.resultRow(values, chosen)),
      section("Inputs", edgesTo(box), (edge) => this.edgeRow(edge, data.edges.from[edge])),
      section("Used by", edgesFrom(box), (edge) => this.edgeRow(edge, data.edges.to[edge])),
    );
  }

  /** Describes one result, which has a value for each call of its function. */
  resultRow(values, chosen) {
    const first = values.includes(chosen) ? chosen : values[0];
    const title = `${text(data.values.name[values[0]])}  ${text(data.values.type[values[0]])}`;
    const bySharding = d3.groups(values, (value) => data.values.sharding[value]);
    const shardings = bySharding.map(([, alike]) => shardingRow(alike, bySharding.length > 1));
    const why = element("div", "why", ...this.whyRows(first));
    const explain = (value) => why.replaceChildren(...this.whyRows(value));
    const choice = values.length > 1 ? callChoice(values, first, explain) : "";
    return element("div", "result", element("code", "", title), ...shardings, choice, why);
  }

  /** Explains each dimension: by the chains of its axes, or by what stopped propagation. */
  whyRows(value) {
    const chains = chainsOf(value).map(({ axis, dimension, steps }) => {
      const boxes = steps.map((step) => step.box);
      const reveal = button("more", () => this.actions.showChain(boxes), "Show in the graph");
      const heading = element("h4", "", `Dimension ${dimension} has `, element("code", "", axis));
      return { dimension, rows: [heading, this.steps(steps), steps.length > 1 ? reveal : ""] };
    });
    const showOp = (boxes, position) => this.actions.showBox(boxes[position]);
    const stops = stopsOf(value).map(({ dimension, steps }) => {
      const heading = element("h4", "", `Dimension ${dimension} has no axis`);
      return { dimension, rows: [heading, stepList(steps, "stops", showOp)] };
    });
    const source = text(data.values.source[value]);
    const isOwnLine = source && source !== text(data.boxes.source[data.values.box[value]]);
    return [
      isOwnLine ? element("p", "quiet", source) : "",
      ...d3.sort([...chains, ...stops], (part) => part.dimension).flatMap((part) => part.rows),
      ...orderRemarksOf(value).map((remark) => element("p", "order", remark)),
    ];
  }

  /** Describes a collective, with a link to its op unless that is the box `shown`. */
  collectiveRow(collective, shown = NONE) {
    const box = data.collectives.box[collective];
    const where = element("div", "quiet");
    if (box !== shown) {
      where.append(this.boxLink(box), " in ");
    }
    const [path, purpose] = [
      data.collectives.path[collective],
      data.collectives.purpose[collective],
    ];
    where.append(`${text(path)} · ${text(purpose)}`);
    const size = element("span", "badge crossing", formatRuns(collective));
    const head = element("div", "line", collectiveName(collective), size);
    return element("div", "collective", head, where);
  }

  edgeRow(edge, other) {
    const tensor = data.edges.tensor[edge];
    const isInput = other === data.edges.from[edge] && tensor !== NONE;
    const namesResult = isInput && tensorsOf(other).length > 1;
    const row = element(
      "div",
      "line",
      this.boxLink(other, namesResult ? tensorName(tensor) : undefined),
    );
    const kinds = new Set(crossingsOn(edge).map((each) => text(data.collectives.kind[each])));
    if (kinds.size > 0) {
      row.append(element("span", "badge crossing", [...kinds].join(", ")));
    } else {
      const kind = tensor === NONE ? edgeKind(edge) : text(data.boxes.type[other]);
      row.append(element("span", "quiet", kind));
    }
    return row;
  }

  crossingSection(collectives) {
    const bySize = d3.sort(collectives, (collective) => -data.collectives.total[collective]);
    return section("Collectives", bySize, (collective) => this.collectiveRow(collective));
  }
}

/** Shows the sharding that some values share, and their call paths if other calls differ. */
function shardingRow(values, callsDiffer) {
  const [value] = values;
  const name = element("code", "sharding", text(data.values.sharding[value]));
  const chip = element("span", "place", swatch(toneOfSharding(data.values.place[value])), name);
  const bytes = data.values.bytes[value];
  const size = bytes === NONE ? "" : element("span", "badge", `${formatSize(bytes)} a device`);
  const pathRow = (each) => element("li", "path", text(data.values.path[each]));
  const paths = callsDiffer ? longList(element("ul", "quiet"), values, pathRow, FIRST_PATHS) : "";
  return element("div", "variant", element("div", "line", chip, size), paths);
}

/** Returns a menu of the calls that some values belong to. */
function callChoice(values, first, onChoice) {
  const options = values.map((value) => element("option", "", text(data.values.path[value])));
  const menu = element("select", "", ...options);
  menu.selectedIndex = values.indexOf(first);
  menu.addEventListener("change", () => onChoice(values[menu.selectedIndex]));
  return element("label", "call quiet", "Explain the call", menu);
}
