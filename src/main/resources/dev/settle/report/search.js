/* global data, text, boxName, element, button, formatCount, functionOf, findMatches, showMatch,
   actions, canvas */
/* exported startSearch */

const MATCHES_SHOWN = 30;

/** Returns a row's parts: the name and type, and below them what tells ops of one name apart. */
function describeMatch({ group, box, name, value }) {
  const kind = group ? `function · ${formatCount(group.size, "op")}` : text(data.boxes.type[box]);
  const whereabouts = group
    ? [group.label === name ? "" : group.label]
    : [
        value === undefined || name.startsWith(boxName(box)) ? "" : boxName(box),
        data.jaxNames ? text(data.jaxNames.text[box]) : "",
        functionOf(box) && `@${functionOf(box)}`,
        text(data.boxes.source[box]),
      ];
  return [
    element("span", "name", name),
    element("span", "type quiet", kind),
    element("span", "where quiet", whereabouts.filter(Boolean).join(" · ")),
  ];
}

/** Makes the search field work. Enter takes the first match, and the arrow keys move among them. */
function startSearch() {
  const finder = document.getElementById("finder");
  const field = document.getElementById("search");
  const list = document.getElementById("matches");

  function row(className, action, ...children) {
    const onClick = () => {
      list.hidden = true;
      action();
      canvas.giveKeyboardTo(canvas.tabStop());
    };
    const made = button(className, onClick, ...children);
    made.tabIndex = -1;
    return made;
  }

  function update() {
    const query = field.value;
    list.hidden = query.trim() === "";
    if (list.hidden) {
      list.replaceChildren();
      return;
    }
    const { boxes, matches } = findMatches(query, MATCHES_SHOWN);
    const rows = matches.map((match) =>
      row("match", () => showMatch(match), ...describeMatch(match)),
    );
    const all = `Light up ${formatCount(boxes.length, "match", "matches")}`;
    const last =
      boxes.length === 0
        ? element("p", "quiet", "No op matches.")
        : row("more", () => actions.showMatches(query, boxes), all);
    list.replaceChildren(...rows, last);
  }

  function onKey(event) {
    const stops = [field, ...list.querySelectorAll("button")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      stops.at((stops.indexOf(event.target) + step) % stops.length).focus();
    } else if (event.key === "Enter" && event.target === field) {
      stops[1]?.click();
    } else if (event.key === "Escape") {
      list.hidden = true;
      event.target.blur();
    } else {
      list.hidden ||= event.key === "Tab";
      return;
    }
    event.preventDefault();
  }

  field.addEventListener("input", update);
  field.addEventListener("focus", update);
  finder.addEventListener("keydown", onKey);
  document.addEventListener("pointerdown", (event) => {
    list.hidden ||= !finder.contains(event.target);
  });
}
