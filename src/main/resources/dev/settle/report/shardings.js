/* global d3, NONE, data, text, boxCount, indexBy */
/* exported valuesOf, shardingNote, chainsOf, stopsOf, orderRemarksOf,
   sentenceAt */

// Reads the tables that ShardingJson.java writes. A row of `data.values` is one result of a box in
// one call of its function.

/** Stands in a sentence's template for each word that SentenceTable.java took out. */
const WORD_GAP = "§";

const valueCount = data.values?.box.length;
const valuesOf = indexBy(data.values?.box, boxCount);
const originsOf = indexBy(data.origins?.value, valueCount);
const orderRowsOf = indexBy(data.orderRemarks?.value, valueCount);
const stopRowsOf = indexBy(data.stops?.value, valueCount);

/** Returns the second line on an op's box: its short type, and its sharding. */
function shardingNote(box) {
  const type = text(data.boxes.type[box]).replace(/^\w+\./, "");
  const shardings = new Set(valuesOf(box).map((value) => text(data.values.sharding[value])));
  return `${type}  ${shardings.size > 1 ? `${shardings.size} shardings` : [...shardings].join("")}`;
}

function sentenceAt(sentence) {
  let word = data.sentences.firstWord[sentence];
  const template = text(data.sentences.template[sentence]);
  return template.replaceAll(WORD_GAP, () => text(data.words.text[word++]));
}

function stepAt(table, row) {
  const source = text(table.source[row]);
  return { box: table.box[row], text: sentenceAt(table.sentence[row]), source };
}

/** Returns each axis of a value, with the steps from its annotation. A step stores the one before. */
function chainsOf(value) {
  return originsOf(value).map((origin) => {
    const rows = [];
    for (let row = data.origins.step[origin]; row !== NONE; row = data.steps.previous[row]) {
      rows.push(row);
    }
    const steps = d3.reverse(rows).map((row) => stepAt(data.steps, row));
    return {
      axis: text(data.origins.axis[origin]),
      dimension: data.origins.dimension[origin],
      steps,
    };
  });
}

/** Returns each dimension of a value that has no axis, with the steps that say what kept them away. */
function stopsOf(value) {
  return d3
    .groups(stopRowsOf(value), (row) => data.stops.dimension[row])
    .map(([dimension, rows]) => ({ dimension, steps: rows.map((row) => stepAt(data.stops, row)) }));
}

/** Returns what `shard --why` says of the order of ops, if that may decide a value's sharding. */
function orderRemarksOf(value) {
  return orderRowsOf(value).map((row) => sentenceAt(data.orderRemarks.sentence[row]));
}
