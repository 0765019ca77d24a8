/* global d3, NONE, data, text, boxName, tensorName, tensorsOf, edgesFrom, edgesTo, subjectsOf,
   subjectName, answersAt, analysisOf, isDeadBox, remarksOf, chainsOfAnswer, toneOfAnswer, swatch,
   element, button, placeChip, formatBytes, pairs, section, Details */
/* exported AnswerDetails */

/** The panel on the right, for a program as it is written: the facts and reasons of `analyze`. */
class AnswerDetails extends Details {
  /** @param chosen one of the op's subjects, which then comes first and is marked */
  showOp(box, chosen) {
    const answers = d3.group(answersAt(box), (answer) => data.answers.subject[answer]);
    const isChosen = (subject) => subject === chosen;
    const isControl = (subject) => data.subjects.tensor[subject] === NONE;
    const subjects = d3.sort(subjectsOf(box), (subject) => !isChosen(subject), isControl);
    const rowOf = (subject) =>
      this.valueRow(subject, answers.get(subject) ?? [], isChosen(subject));
    this.fill(
      text(data.boxes.type[box]),
      tensorsOf(box).length > 1 ? boxName(box).replace(/#0$/, "") : boxName(box),
      isDeadBox(box) ? element("p", "dead-op", "Dead: no run reaches this op.") : "",
      pairs(propertiesOf(box)),
      section("At this op", answers.get(NONE) ?? [], (answer) => this.answerRow(answer)),
      section("Values", subjects, rowOf),
      section("Inputs", edgesTo(box), (edge) => this.inputRow(edge)),
      section("Used by", edgesFrom(box), (edge) => this.userRow(edge)),
    );
  }

  valueRow(subject, answers, isChosen) {
    const tensor = data.subjects.tensor[subject];
    const type = tensor === NONE ? "control" : text(data.tensors.type[tensor]);
    const bytes = tensor === NONE ? NONE : data.tensors.bytes[tensor];
    const size = bytes === NONE ? "" : element("span", "badge", formatBytes({ bytes, unknown: 0 }));
    const name = element("b", "value-name", subjectName(subject));
    return element(
      "div",
      isChosen ? "result value chosen" : "result value",
      element("div", "line", element("code", "", name, ` ${type}`), size),
      ...answers.map((answer) => this.answerRow(answer)),
    );
  }

  answerRow(answer) {
    const tone = toneOfAnswer(answer);
    const fact = element("code", "fact", text(data.answers.fact[answer]));
    const dead = data.answers.isDead[answer] ? element("span", "badge dead", "dead") : "";
    const head = element(
      "div",
      "answer-head",
      element("span", "analysis", analysisOf(answer)),
      element("span", "place", tone ? swatch(tone) : "", fact, dead),
    );
    const remarks = remarksOf(answer).map((remark) => element("p", "remark quiet", remark));
    const chains = chainsOfAnswer(answer).map((chain) => this.chainRow(chain));
    const rest = data.answers.isCut[answer] ? omission(chains.length) : "";
    return element("div", "answer why", head, ...remarks, ...chains, rest);
  }

  chainRow({ heading, steps }) {
    const boxes = steps.map((step) => step.box);
    const reveal = button("more", () => this.actions.showChain(boxes), "Show in the graph");
    const title = element("h4", "", heading);
    return element("div", "chain", title, this.steps(steps), steps.length > 1 ? reveal : "");
  }

  /** Names an operand by its own result, and not by the first of its op. */
  inputRow(edge) {
    const [from, tensor] = [data.edges.from[edge], data.edges.tensor[edge]];
    if (tensor === NONE) {
      return this.edgeRow(edge, from);
    }
    const subject = subjectsOf(from).find((each) => data.subjects.tensor[each] === tensor);
    const show = () => this.actions.showBox(from, subject);
    return this.edgeRow(edge, from, button("link", show, tensorName(tensor)));
  }

  userRow(edge) {
    const [to, tensor] = [data.edges.to[edge], data.edges.tensor[edge]];
    const isOneOfMany = tensor !== NONE && tensorsOf(data.edges.from[edge]).length > 1;
    const which = isOneOfMany ? element("span", "quiet", ` reads ${tensorName(tensor)}`) : "";
    return this.edgeRow(edge, to, element("span", "", this.boxLink(to), which));
  }
}

function propertiesOf(box) {
  const request = data.boxes.request[box];
  return [
    ["request", data.places[request].length > 0 ? placeChip(request) : ""],
    ["function", text(data.boxes.function[box])],
    ["source", text(data.boxes.source[box])],
  ].filter(([, value]) => value);
}

function omission(chainCount) {
  const what =
    chainCount > 0
      ? "There may be more"
      : "The program is too large for the page to hold this reason";
  const command = element("code", "", "settle analyze --why");
  return element("p", "omission quiet", `${what}. Ask `, command, " for it.");
}
