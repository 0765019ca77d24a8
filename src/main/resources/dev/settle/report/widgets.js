/* global element, formatNumber, formatShare, toneOf, swatch, placeName, fullPlaceName */
/* exported button, placeChip, longList, shareRow */

const FIRST_ROWS = 8;
const MORE_ROWS = 100;

function button(className, onClick, ...children) {
  const made = element("button", className, ...children);
  made.addEventListener("click", onClick);
  return made;
}

function placeChip(place) {
  const tone = toneOf(place);
  const chip = element("span", "place", tone ? swatch(tone) : "", placeName(place));
  chip.title = fullPlaceName(place);
  return chip;
}

/**
 * Fills a container with the rows for the first few items, and returns it along with a button that
 * adds more. No list makes the page slow, however long it is.
 */
function longList(container, items, rowOf, firstRows = FIRST_ROWS, frame = container) {
  let shown = 0;
  const more = button("more", () => addRows(MORE_ROWS));
  function addRows(count) {
    container.append(...items.slice(shown, shown + count).map((item, i) => rowOf(item, shown + i)));
    shown += count;
    more.textContent = `Show more (${formatNumber(items.length - shown)} left)`;
    more.hidden = shown >= items.length;
  }
  addRows(firstRows);
  return element("div", "", frame, more);
}

/** Returns the cells that say how many of `total` ops have a tone. */
function shareRow(tone, count, total) {
  const name = element("span", "name", tone.name);
  name.title = tone.fullName;
  return [
    swatch(tone),
    name,
    element("span", "number", formatNumber(count)),
    element("span", "number percent", formatShare(count, total)),
  ];
}
