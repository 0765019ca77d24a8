/* global data, text, boxCount, boxName, element, button, formatCount */
/* exported startSearch */

const MATCHES_SHOWN = 30;

let lowerTexts;

/**
 * Returns the boxes whose name or type has every word. An exact name comes first, and then the ops
 * whose type or last part is one of the words. In a JAX program, JAX's name for an op and its line
 * count too.
 */
function findBoxes(query) {
  lowerTexts ??= data.texts.map((each) => each.toLowerCase());
  const phrase = query.trim().toLowerCase();
  const terms = phrase.split(/\s+/);
  const [exact, close, others] = [[], [], []];
  for (let box = 0; box < boxCount; box++) {
    const [name, type] = [lowerTexts[data.boxes.name[box]], lowerTexts[data.boxes.type[box]]];
    const origin = data.jaxNames
      ? `${lowerTexts[data.jaxNames.text[box]]} ${lowerTexts[data.boxes.source[box]]}`
      : "";
    const hasTerm = (term) => name.includes(term) || type.includes(term) || origin.includes(term);
    if (name === phrase) {
      exact.push(box);
    } else if (terms.every(hasTerm)) {
      const isClose = terms.some((term) => term === type || name.endsWith(`/${term}`));
      (isClose ? close : others).push(box);
    }
  }
  return exact.concat(close, others);
}

/** Makes the search field work. Enter takes the first match, and the arrow keys move among them. */
function startSearch(actions) {
  const finder = document.getElementById("finder");
  const field = document.getElementById("search");
  const list = document.getElementById("matches");

  function update() {
    list.hidden = field.value.trim() === "";
    const boxes = list.hidden ? [] : findBoxes(field.value);
    const choice = (className, action, ...children) =>
      button(
        className,
        () => {
          list.hidden = true;
          action();
        },
        ...children,
      );
    const rows = boxes
      .slice(0, MATCHES_SHOWN)
      .map((box) =>
        choice(
          "match",
          () => actions.showBox(box),
          boxName(box),
          element("span", "quiet", text(data.boxes.type[box])),
        ),
      );
    const all = `Light up ${formatCount(boxes.length, "match", "matches")}`;
    const last =
      boxes.length === 0
        ? element("p", "quiet", "No op matches.")
        : choice("more", () => actions.showMatches(field.value, boxes), all);
    list.replaceChildren(...rows, last);
  }

  function onKey(event) {
    const stops = [field, ...list.querySelectorAll("button")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      stops[stops.indexOf(event.target) + step]?.focus();
    } else if (event.key === "Enter" && event.target === field) {
      stops[1]?.click();
    } else if (event.key === "Escape") {
      list.hidden = true;
    }
  }

  field.addEventListener("input", update);
  field.addEventListener("focus", update);
  finder.addEventListener("keydown", onKey);
  document.addEventListener("pointerdown", (event) => {
    list.hidden ||= !finder.contains(event.target);
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "/" && event.target !== field) {
      event.preventDefault();
      field.select();
      field.focus();
    }
  });
}
