/* global d3, HEADER, boundsOf, actions, canvas, camera, tour, focusPanel */
/* exported startKeyboard, focusGraph, ZOOM_STEP */

const PAN_STEP = 80;
const ZOOM_STEP = 1.5;

const DIRECTIONS = new Map([
  ["ArrowLeft", [-1, 0]],
  ["ArrowRight", [1, 0]],
  ["ArrowUp", [0, -1]],
  ["ArrowDown", [0, 1]],
]);

/** The keys that work wherever no text is being typed. help.js lists them. */
const SHORTCUTS = new Map([
  ["/", focusSearch],
  ["g", focusGraph],
  ["d", () => focusPanel("details")],
  ["o", () => focusPanel("overview")],
  ["+", () => camera.zoomBy(ZOOM_STEP)],
  ["=", () => camera.zoomBy(ZOOM_STEP)],
  ["-", () => camera.zoomBy(1 / ZOOM_STEP)],
  ["0", () => camera.fit()],
  ["n", () => tour.advance(1)],
  ["p", () => tour.advance(-1)],
  ["?", showKeys],
  ["Escape", () => actions.clear()],
]);

function focusSearch() {
  const field = document.getElementById("search");
  field.focus();
  field.select();
}

function showKeys() {
  actions.clear();
  focusPanel("details");
}

function focusGraph() {
  moveFocusTo(canvas.tabStop());
}

function moveFocusTo(node) {
  if (node) {
    canvas.giveKeyboardTo(node);
    camera.follow(node);
  }
}

/** An open group counts as being where its title is. */
function anchorOf(node) {
  const { x, y, height } = boundsOf(node);
  return [x, node.isOpen ? y - height / 2 + HEADER / 2 : y];
}

/** Returns the nearest node in a direction, where a step aside counts double. */
function neighbour(node, [right, down]) {
  const [fromX, fromY] = anchorOf(node);
  const candidates = canvas.nodes().map((other) => {
    const [x, y] = anchorOf(other);
    const ahead = (x - fromX) * right + (y - fromY) * down;
    const aside = Math.abs((x - fromX) * down + (y - fromY) * right);
    return { other, ahead, distance: ahead + 2 * aside };
  });
  const ahead = candidates.filter((candidate) => candidate.ahead > 1);
  return d3.least(ahead, (candidate) => candidate.distance)?.other;
}

/** Returns what a key does on a node, if anything. */
function commandOn(node, key) {
  const nodes = canvas.nodes();
  switch (key) {
    case "Enter":
      return () => (node.members ? actions.toggle(node) : actions.showNode(node));
    case " ":
      return () => actions.showNode(node);
    case "PageUp":
      return () => moveFocusTo(nodes[nodes.indexOf(node) - 1]);
    case "PageDown":
      return () => moveFocusTo(nodes[nodes.indexOf(node) + 1]);
    default:
      return DIRECTIONS.has(key)
        ? () => moveFocusTo(neighbour(node, DIRECTIONS.get(key)))
        : undefined;
  }
}

function commandFor({ key, shiftKey, target }) {
  const node = canvas.nodeOf(target);
  // In a panel, the plain arrows are the browser's, to scroll with.
  const mayPan = shiftKey || (!node && !target.closest("nav, aside"));
  if (DIRECTIONS.has(key) && mayPan) {
    return () => camera.panBy(...DIRECTIONS.get(key).map((sign) => sign * PAN_STEP));
  }
  return (node && commandOn(node, key)) ?? SHORTCUTS.get(key);
}

function startKeyboard() {
  document.addEventListener("keydown", (event) => {
    const isTaken = event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented;
    const command = isTaken || event.target.matches("input, select") ? null : commandFor(event);
    if (command) {
      event.preventDefault();
      command();
    }
  });
  // By now Tab has moved the focus. A listener for the focus would also hear of clicks and redraws.
  document.addEventListener("keyup", ({ key, target }) => {
    if (key === "Tab") {
      moveFocusTo(canvas.nodeOf(target));
    }
  });
}
