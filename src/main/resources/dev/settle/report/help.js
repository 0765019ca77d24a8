/* global element, isSharded */
/* exported helpParts */

const TIPS = [
  isSharded
    ? "Choose an op to see its sharding, and where each axis came from."
    : "Choose an op to see its facts, and the reasons for them.",
  "Double-click a group, or press its +, to open it.",
  "Choose a colour, a finding or a row of a table to light up its ops.",
  "Drag to pan, and scroll or pinch to zoom.",
  "The page's address holds your choice, so you can bookmark it or go back.",
];

const KEYS = [
  [["/"], "Search"],
  [["g", "d", "o"], "Go to the graph, the details, the overview"],
  [["←", "↑", "↓", "→"], "Move to the nearest op or group"],
  [["PgUp", "PgDn"], "Move to the previous or next one"],
  [["Enter"], "Choose an op; open or close a group"],
  [["Space"], "Choose an op or a group"],
  [["Shift", "arrow"], "Pan"],
  [["+", "−", "0"], "Zoom in, zoom out, fit"],
  [["n", "p"], "Go to the next or previous op that is lit"],
  [["Esc"], "Clear the choice"],
  [["?"], "Show this help"],
];

/** Returns what the panel of details shows while nothing is chosen. */
function helpParts() {
  const keys = KEYS.flatMap(([names, effect]) => [
    element("dt", "", ...names.map((name) => element("kbd", "", name))),
    element("dd", "", effect),
  ]);
  return [
    element("ul", "tips", ...TIPS.map((tip) => element("li", "", tip))),
    element("h3", "", "Keys"),
    element("dl", "keys", ...keys),
  ];
}
