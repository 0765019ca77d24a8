/* global d3, NONE, data, text, boxCount, boxName, indexBy, sentenceAt */
/* exported hasAnswers, viewNames, subjectName, subjectsOf, answersAt, analysisOf,
   isDeadBox, remarksOf, chainsOfAnswer */

// Reads the tables that AnswerTables.java writes. A subject is a value that `analyze` lists, and an
// answer is what one analysis says of a subject or of an op. The page works out none of it.

const hasAnswers = Boolean(data.answers);

/** The names of the ways in which boxes can be coloured, but for XLA's clusters. */
const viewNames = hasAnswers ? data.analyses.name.map(text) : Object.keys(data.views);

const subjectsOf = indexBy(data.subjects?.box ?? [], boxCount);
const answersAt = indexBy(data.answers?.box ?? [], boxCount);
const remarkRowsOf = indexBy(data.remarks?.answer, data.answers?.box.length);
const chainRowsOf = indexBy(data.chains?.answer, data.answers?.box.length);
const deadBoxes = new Set(data.deadBoxes?.box);

const analysisOf = (answer) => viewNames[data.answers.analysis[answer]];
const isDeadBox = (box) => deadBoxes.has(box);
const remarksOf = (answer) => remarkRowsOf(answer).map((row) => text(data.remarks.text[row]));

function subjectName(subject) {
  const name = text(data.subjects.name[subject]);
  return name.startsWith(":") ? boxName(data.subjects.box[subject]) + name : name;
}

/** Few steps of a long chain are ever shown, so each is put into words only when it is. */
class ChainStep {
  constructor(row) {
    this.row = row;
    this.box = data.steps.box[row];
  }

  get text() {
    return sentenceAt(data.steps.sentence[this.row]);
  }
}

/** Returns the chains of an answer, each from its origin. A step stores the one before. */
function chainsOfAnswer(answer) {
  return chainRowsOf(answer).map((chain) => {
    const steps = [];
    for (let row = data.chains.step[chain]; row !== NONE; row = data.steps.previous[row]) {
      steps.push(new ChainStep(row));
    }
    return { heading: text(data.chains.heading[chain]), steps: d3.reverse(steps) };
  });
}
