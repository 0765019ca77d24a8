/* global placedName */
/* exported NONE, data, text, boxCount, boxName, tensorName, loadOf, edgesFrom, edgesTo, tensorsOf,
   reasonsOf, stepOf, edgesOfCrossing, edgeKind, indexBy */

/** Stands where there is no row to refer to. */
const NONE = -1;

/** The tables that DrawingJson.java writes. A row is known by its position. */
const data = JSON.parse(document.getElementById("data").textContent);

/** Turns the differences in each column of a table back into its cells. */
function accumulate(table) {
  for (const column of Object.values(table)) {
    for (let row = 1; row < column.length; row++) {
      column[row] += column[row - 1];
    }
  }
}

Object.values(data)
  .filter((part) => part.constructor === Object && part !== data.placement)
  .forEach(accumulate);
data.findings.forEach((finding) => accumulate(finding.chain));

const text = (position) => data.texts[position];
const boxCount = data.boxes.name.length;
const boxName = (box) => (data.placement ? placedName(box) : text(data.boxes.name[box]));
const edgeKind = (edge) => text(data.edges.kind[edge]);

function tensorName(tensor) {
  const name = text(data.tensors.name[tensor]);
  const box = data.tensors.box[tensor];
  if (name.startsWith(":")) {
    return boxName(box) + name;
  }
  // An argument of a placed function comes from its call.
  return data.placement ? `${boxName(box)}/${name}` : name;
}

/** Puts back the names that ReasonTemplate.java took out. */
function stepOf(reason) {
  const [box, other] = [data.reasons.box[reason], data.reasons.other[reason]];
  const nameOf = (each) => text(data.boxes.name[each]);
  const phrase = text(data.reasons.text[reason]);
  const words = other === NONE ? phrase : phrase.split("{}").join(nameOf(other));
  return { box, text: words.startsWith(" ") ? `'${nameOf(box)}'${words}` : words };
}

/** Sums the sizes of some crossings, for formatBytes. Each counts `timesOf(crossing)` times. */
function loadOf(crossings, timesOf = () => 1) {
  const load = { bytes: 0, unknown: 0 };
  for (const crossing of crossings) {
    const bytes = data.tensors.bytes[data.crossings.tensor[crossing]];
    if (bytes === NONE) {
      load.unknown += timesOf(crossing);
    } else {
      load.bytes += bytes * timesOf(crossing);
    }
  }
  return load;
}

/** Returns a function from a key to the rows that have it in a column. Its first call sorts them. */
function indexBy(column, keyCount) {
  let starts;
  let rows;
  function build() {
    starts = new Int32Array(keyCount + 1);
    rows = new Int32Array(column.length);
    for (const key of column) {
      if (key !== NONE) {
        starts[key + 1]++;
      }
    }
    for (let key = 0; key < keyCount; key++) {
      starts[key + 1] += starts[key];
    }
    const next = starts.slice();
    column.forEach((key, row) => {
      if (key !== NONE) {
        rows[next[key]++] = row;
      }
    });
  }
  return (key) => {
    if (!starts) {
      build();
    }
    return [...rows.subarray(starts[key], starts[key + 1])];
  };
}

const edgesFrom = indexBy(data.edges.from, boxCount);
const edgesTo = indexBy(data.edges.to, boxCount);
const edgesOfCrossing = indexBy(data.edges.crossing, data.crossings.tensor.length);
const tensorsOf = indexBy(data.tensors.box, boxCount);
const reasonsOf = indexBy(data.reasons.subject, boxCount);
