/* global d3, data, boxCount, boxName, leaves, ancestorsOf, findNamed, valueNames, functionOf,
   withoutQuotes, actions, enterCalls, isStandIn */
/* exported findMatches, showMatch */

// Ranks what a query may mean. A match is one of names.js, or the `group` of a function.

const plainOf = (words) => withoutQuotes(words).toLowerCase();

let plainTexts;
let plainValueNames;

/** Returns a column's cells as they are compared. A page without the column has empty cells. */
function plainColumn(column) {
  plainTexts ??= data.texts.map(plainOf);
  return column ? (box) => plainTexts[column[box]] : () => "";
}

/** Returns a test of whether a box has a term. One that starts with `@` is part of a function's name. */
function testFor(term) {
  const { name, type, source } = data.boxes;
  const inFunction = plainColumn(data.boxes.function);
  if (term.startsWith("@")) {
    return (box) => inFunction(box) !== "" && inFunction(box).includes(term.slice(1));
  }
  const columns = [name, type, data.jaxNames?.text].map(plainColumn);
  // Every line of a file has the file's name, so only a term with a line's number is sought there.
  if (data.jaxNames || /:\d/.test(term)) {
    columns.push(plainColumn(source));
  }
  const { boxes, names } = valueNames();
  plainValueNames ??= names.map(plainOf);
  const byValue = new Set(boxes.filter((box, value) => plainValueNames[value].includes(term)));
  return (box) => byValue.has(box) || columns.some((cellOf) => cellOf(box).includes(term));
}

/** Splits a query at each space or `*` outside double quotes, and `@f:%x` into its two parts. */
function termsOf(query) {
  const terms = query.match(/(?:"[^"]*"|[^\s*])+/g) ?? [];
  const isFunction = query.startsWith("@") && data.texts.includes(query.slice(1));
  return (isFunction ? [query] : terms.flatMap((term) => term.split(/(?<=^@[^:]+):/)))
    .map(withoutQuotes)
    .filter(Boolean);
}

/** Returns a function that tells how well a box fits, with 0 as the best. */
function rankingFor(terms) {
  const [plainName, plainType] = [data.boxes.name, data.boxes.type].map(plainColumn);
  const plainTerms = terms.map(plainOf);
  const phrase = plainTerms.join(" ");
  const endsIn = (name, words) => words.some((word) => name === word || name.endsWith(`/${word}`));
  const hasType = (type, words) => words.some((word) => type === word || type.endsWith(`.${word}`));
  const tests = [
    (box) => endsIn(data.texts[data.boxes.name[box]], terms),
    (box) => plainName(box) === phrase,
    (box) => hasType(data.texts[data.boxes.type[box]], terms),
    (box) => endsIn(plainName(box), plainTerms) || hasType(plainType(box), plainTerms),
    () => true,
  ];
  return (box) => tests.findIndex((test) => test(box));
}

/** Returns the groups of the functions that hold some boxes, that of the given name first. */
function functionsOf(boxes, name) {
  const byGroup = new Map();
  for (const box of d3.sort(boxes, (each) => `@${functionOf(each)}` !== name)) {
    const group = ancestorsOf(leaves[box]).findLast((outer) => outer.kind === "function");
    if (group && !byGroup.has(group)) {
      byGroup.set(group, { group, name: `@${functionOf(box)}` });
    }
  }
  return [...byGroup.values()];
}

/**
 * Returns the `boxes` that have a query as their name or else have each of its words, the best
 * first, and the first `count` of the `matches` to offer.
 */
function findMatches(query, count = 0) {
  const exact = findNamed(query.trim());
  const taken = new Set(exact.map((match) => match.box));
  const terms = termsOf(query.trim());
  const tests = terms.map(plainOf).map(testFor);
  const fits = (box) =>
    tests.length > 0 && !taken.has(box) && tests.every((test) => test(box)) && !isStandIn(box);
  const others = d3.sort(d3.range(boxCount).filter(fits), rankingFor(terms));
  const isFunction = terms.length === 1 && terms[0].startsWith("@");
  const matches = [
    ...exact,
    ...(isFunction ? functionsOf(others, terms[0]) : []),
    ...others.slice(0, count).map((box) => ({ box, name: boxName(box) })),
  ];
  return { boxes: [...taken, ...others], matches: matches.slice(0, count) };
}

function showMatch({ group, box, value, calls = [] }) {
  enterCalls(calls);
  actions.visit(group ?? leaves[box], value);
}
