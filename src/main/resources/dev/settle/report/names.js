/* global d3, NONE, data, text, boxCount, boxName, isSharded, hasAnswers, subjectName, isPlaced,
   findPlaced, subjectsOf, isStandIn */
/* exported findNamed, addressOfOp, valueNames, functionOf, withoutQuotes */

// Finds ops by their exact names, spelled in any way that the command line takes or prints them.
// A match is a `box`, the `name` that it was found by and, if that is a value's, the `value`.

const functionOf = (box) => text(data.boxes.function[box]);
const withoutQuotes = (name) => name.replace(/["'`]/g, "");

let valueTable;

/** Returns the table that lists this page's values, and what names a row. A placed model has none. */
function sourceOfValues() {
  if (isSharded) {
    return [data.values, (value) => text(data.values.name[value])];
  }
  return hasAnswers ? [data.subjects, subjectName] : [{ box: [] }];
}

/** Returns the `names` of all values, and the `boxes` that define them. */
function valueNames() {
  if (!valueTable) {
    const [table, nameOf] = sourceOfValues();
    const boxes = table.box;
    valueTable = { boxes, names: boxes.map((unused, value) => nameOf(value)) };
  }
  return valueTable;
}

/** Returns the ways to read a name: as it is, and as a function or a call path before a name. */
function readingsOf(typed) {
  const readings = [{ name: typed }];
  for (const { index } of typed.matchAll(/[:\t]/g)) {
    const scope = typed.slice(0, index).replace(/^@/, "");
    const name = typed.slice(index + 1);
    readings.push({ scope, name }, { scope: withoutQuotes(scope), name });
  }
  return readings;
}

/** A message puts a name in quotes, and a row of TSV doubles its backslashes. */
function spellingsOf(typed) {
  const unquoted = typed.replace(/^(["'`])(.*)\1$/, "$2");
  return [...new Set([typed, unquoted, unquoted.replaceAll("\\\\", "\\")])];
}

function isInScope(scope, box, value) {
  if (scope === undefined || functionOf(box) === scope) {
    return true;
  }
  // TSV has "-" for no function, and "main" for the main graph of a model.
  const isOutside = functionOf(box) === "" && ["-", "main"].includes(scope);
  return isOutside || (isSharded && value !== undefined && text(data.values.path[value]) === scope);
}

function boxesNamed({ scope, name }) {
  const placed = scope === undefined && findPlaced(name);
  if (placed) {
    return [{ ...placed, name }];
  }
  const matches = [];
  for (let box = 0; box < boxCount; box++) {
    const own = text(data.boxes.name[box]);
    // A placed node in a function has the name of its call before its own.
    const isNamed = own === name || (isPlaced && scope && own.endsWith(`/${name}`));
    if (isNamed && isInScope(scope, box) && !isStandIn(box)) {
      matches.push({ box, name: own });
    }
  }
  return matches;
}

/** As for `--why`, the `%` and the number of a first result may be left out. */
function valuesNamed({ scope, name }) {
  const { boxes, names } = valueNames();
  const wanted = new Set(["", ":0", "#0"].flatMap((end) => [name + end, `%${name}${end}`]));
  const matches = [];
  names.forEach((own, value) => {
    if (wanted.has(own) && boxes[value] !== NONE && isInScope(scope, boxes[value], value)) {
      matches.push({ box: boxes[value], name: own, value });
    }
  });
  return matches;
}

/** JAX's name for an argument, such as `params['w']`, may be given without its quotes. */
function argumentsNamed(name) {
  const plain = withoutQuotes(name);
  const isNamed = (box) => withoutQuotes(text(data.jaxNames.text[box])) === plain;
  const boxes = isSharded && plain ? d3.range(boxCount).filter(isNamed) : [];
  return boxes.map((box) => ({ box, name: boxName(box) }));
}

/** The short form of an island hides a value, which `analyze` lists under a number of its own. */
function aliasesNamed({ scope, name }) {
  const { box: boxes = [], tensor: tensors, name: names } = data.aliases ?? {};
  return boxes.flatMap((box, row) => {
    const own = text(names[row]);
    if ((own !== name && own !== `%${name}`) || !isInScope(scope, box)) {
      return [];
    }
    const value = subjectsOf(box).find((each) => data.subjects.tensor[each] === tensors[row]);
    return [{ box, name: own, value }];
  });
}

function matchesOf(reading) {
  const node = reading.name.replace(/^\^/, "");
  const named = boxesNamed({ ...reading, name: isPlaced ? node.replace(/:\d+$/, "") : node });
  return [...named, ...valuesNamed(reading), ...aliasesNamed(reading)];
}

/** Returns a match for each op that has the name, or a value of that name. */
function findNamed(typed) {
  for (const reading of spellingsOf(typed).flatMap(readingsOf)) {
    const matches = matchesOf(reading);
    if (matches.length > 0) {
      return d3.groups(matches, (match) => match.box).map(([, alike]) => alike[0]);
    }
  }
  return argumentsNamed(typed);
}

function scopeOf(box, value) {
  if (isSharded && value !== undefined) {
    return `${text(data.values.path[value])}:`;
  }
  return functionOf(box) && !isPlaced ? `@${functionOf(box)}:` : "";
}

/** Returns the fields of an address that name an op: its name and, if others share it, which. */
function addressOfOp(box, value) {
  const name = value === undefined ? boxName(box) : valueNames().names[value];
  const op = scopeOf(box, value) + name;
  const position = findNamed(op).findIndex((match) => match.box === box);
  return position > 0 ? { op, nth: position + 1 } : { op };
}
