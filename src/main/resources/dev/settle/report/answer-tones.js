/* global d3, NONE, data, text, hasAnswers, viewNames, answersAt, analysisOf, isDeadBox, makeTone,
   fill, looks, toneOf, COLOURS, SEVERAL, NO_DEVICE */
/* exported toneOfAnswer, toneOfAnswersAt, describeAnswersAt */

// The commonest facts of an analysis get a colour each, and the others share one. Facts that are
// sets of devices have the colours of those devices.

const EMPTY_FACT = "-";
const LONGEST_FACT_NAME = 60;

/** An order after that of any colour. */
const AFTER_COLOURS = data.texts.length;

function greyTone(rank, name, fullName, paint) {
  return makeTone(AFTER_COLOURS + rank, name, fullName, NO_DEVICE.colour, paint);
}

const OTHER_FACTS = greyTone(
  0,
  "other facts",
  "Rarer facts",
  fill("fill-other", "#7b8496", "M3 0V6"),
);
const SEVERAL_FACTS = {
  ...SEVERAL,
  order: AFTER_COLOURS + 1,
  name: "several facts",
  fullName: "Results with different facts",
};
const NO_FACT = greyTone(2, "no fact (-)", "No fact", NO_DEVICE.paint);
const NO_ANSWER = greyTone(
  3,
  "does not apply",
  "The analysis says nothing of it",
  "var(--blanker)",
);
const DEAD = greyTone(4, "dead", "No run reaches it", fill("fill-dead", "#b4bbc7", "M-1 7 7-1"));

/** Returns the tone of each kind of fact that has a colour in an analysis, in the order of names. */
function colourKinds(analysis) {
  const { kind, isDead } = data.answers;
  const rows = d3.range(kind.length).filter((row) => analysisOf(row) === analysis && !isDead[row]);
  const counts = d3.rollup(
    rows,
    (alike) => alike.length,
    (row) => text(kind[row]),
  );
  counts.delete(EMPTY_FACT);
  const commonest = d3.sort(counts.keys(), (name) => -counts.get(name)).slice(0, COLOURS.length);
  const names = commonest.sort(new Intl.Collator("en", { numeric: true }).compare);
  const brief = (name) =>
    name.length > LONGEST_FACT_NAME ? `${name.slice(0, LONGEST_FACT_NAME)}…` : name;
  return new Map(names.map((name, i) => [name, makeTone(i, brief(name), name, ...looks[i])]));
}

const colouredKinds = new Map(
  (hasAnswers ? viewNames : [])
    .filter((analysis) => !Object.hasOwn(data.views, analysis))
    .map((analysis) => [analysis, colourKinds(analysis)]),
);

/** Returns the tone of one answer, or undefined for a device that no view shows. */
function toneOfAnswer(answer) {
  const kinds = colouredKinds.get(analysisOf(answer));
  const kind = text(data.answers.kind[answer]);
  if (data.answers.isDead[answer]) {
    return DEAD;
  }
  if (!kinds) {
    return toneOf(data.answers.place[answer]);
  }
  return kind === EMPTY_FACT ? NO_FACT : (kinds.get(kind) ?? OTHER_FACTS);
}

/** Returns the answers that colour a box. Control results count only if it has no others. */
function colouringAnswers(analysis, box) {
  const answers = answersAt(box).filter((answer) => analysisOf(answer) === analysis);
  const ofData = answers.filter(
    (answer) => data.subjects.tensor[data.answers.subject[answer]] !== NONE,
  );
  return ofData.length > 0 ? ofData : answers;
}

function toneOfAnswersAt(analysis, box) {
  const answers = colouringAnswers(analysis, box);
  const isDead =
    answers.length > 0 ? answers.every((answer) => data.answers.isDead[answer]) : isDeadBox(box);
  if (isDead) {
    return DEAD;
  }
  if (!colouredKinds.has(analysis)) {
    return toneOf(data.views[analysis][box]);
  }
  const [tone, other] = new Set(answers.map(toneOfAnswer));
  return other ? SEVERAL_FACTS : (tone ?? NO_ANSWER);
}

/** Returns the facts of a box in an analysis, one to a line. */
function describeAnswersAt(analysis, box) {
  const tone = toneOfAnswersAt(analysis, box);
  const facts = colouringAnswers(analysis, box).map((answer) => text(data.answers.fact[answer]));
  const tells = tone !== DEAD && facts.some((fact) => fact !== EMPTY_FACT);
  return tells ? [...new Set(facts)].join("\n") : tone.fullName;
}
