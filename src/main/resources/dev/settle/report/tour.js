/* global d3, NONE, boxName, formatNumber */
/* exported Tour */

/** The bar over the picture that steps through the ops that are lit, since few fit in one view. */
class Tour {
  /** @param actions what its buttons call: `goTo` and `showBox` */
  constructor(actions) {
    this.actions = actions;
    d3.select("#previous").on("click", () => this.advance(-1));
    d3.select("#next").on("click", () => this.advance(1));
    d3.select("#stop").on("click", () => actions.showBox(this.stops[this.position]));
  }

  /** @param stops boxes, with NONE for a step of a chain that is about no op */
  start(stops) {
    this.stops = stops;
    this.moveTo(NONE);
  }

  moveTo(position) {
    this.position = position;
    const count = this.stops.length;
    const hasBegun = position !== NONE;
    const progress = `${formatNumber(position + 1)} of ${formatNumber(count)}`;
    d3.select("#tour").property("hidden", !this.hasStops());
    d3.select("#progress").text(hasBegun ? progress : `Step through ${formatNumber(count)}`);
    d3.select("#stop")
      .property("hidden", !hasBegun)
      .text(hasBegun ? boxName(this.stops[position]) : "");
  }

  hasStops() {
    return this.stops.some((box) => box !== NONE);
  }

  /** Goes to the next stop or the one before, and from either end round to the other. */
  advance(direction) {
    if (!this.hasStops()) {
      return;
    }
    const count = this.stops.length;
    let position = this.position === NONE && direction < 0 ? 0 : this.position;
    do {
      position = (position + direction + count) % count;
    } while (this.stops[position] === NONE);
    this.actions.goTo(position);
  }
}
