/* global d3, root, boundsOf, HEADER, Minimap */
/* exported Camera */

const MARGIN = 36;

/** The bar that steps through a choice and the tools cover this much of the top and the bottom. */
const BAR = 54;

/** Nothing but the user's own zooming, and Fit, makes the picture smaller than these scales. */
const SMALLEST_OVERVIEW = 0.65;
const SMALLEST_READABLE = 0.8;
const LARGEST_FIT = 1.25;

/** Decides which part of the picture is in view. All nodes given to it must be on show. */
class Camera {
  constructor() {
    this.svg = d3.select("#graph");
    this.zoom = d3.zoom().scaleExtent([0.02, 4]).clickDistance(4);
    this.minimap = new Minimap((x, y) => this.zoom.translateTo(this.svg.interrupt(), x, y));
    this.zoom.on("zoom", ({ transform }) => {
      d3.select("#scene").attr("transform", transform);
      this.minimap.track(transform, this.viewport());
    });
    this.svg.call(this.zoom).on("dblclick.zoom", null);
  }

  /**
   * Keeps the middle of the view in place when its width changes. A page that opened while hidden
   * had no width to frame anything in, so `reframe` is called when it gets one.
   */
  watchWidth(reframe) {
    let { width } = this.viewport();
    new ResizeObserver(() => {
      const before = width;
      width = this.viewport().width;
      if (before === 0 && width > 0) {
        reframe();
      } else if (width !== before) {
        this.panBy((before - width) / 2, 0);
      }
    }).observe(this.svg.node().parentNode);
  }

  /** Returns where the top centre of a node is on the screen. */
  screenPoint(node) {
    const { x, y, height } = boundsOf(node);
    return this.transform().apply([x, y - height / 2]);
  }

  /** Pans so that the top centre of a node is at a point on the screen. */
  pin(node, point) {
    const { x, y, height } = boundsOf(node);
    this.zoom.translateTo(this.svg.interrupt(), x, y - height / 2, point);
  }

  zoomBy(factor) {
    this.zoom.scaleBy(this.moving(), factor);
  }

  /** Moves the view by some pixels of the screen. */
  panBy(across, down) {
    const { k } = this.transform();
    this.zoom.translateBy(this.svg.interrupt(), -across / k, -down / k);
  }

  /** Brings a group into view, and stays put if it is in view already at a readable size. */
  bringIntoView(group) {
    if (!this.shows(group)) {
      this.zoom.transform(this.moving(), this.framing(areaOf(group), SMALLEST_OVERVIEW, 1));
    }
  }

  /** Returns whether all of a node is in view at a readable size. */
  shows(node) {
    const { left, top, right, bottom } = this.onScreen(areaOf(node));
    const { width, height } = this.viewport();
    const isWithin = left >= 0 && top >= 0 && right <= width && bottom <= height;
    return isWithin && this.transform().k >= SMALLEST_OVERVIEW;
  }

  /** Pans no further than it takes to show a node or, of an open group, its title. */
  follow(node) {
    const area = areaOf(node);
    if (node.isOpen) {
      area.right = Math.min(area.right, area.left + 5 * HEADER);
      area.bottom = area.top + HEADER;
    }
    if (this.transform().k < SMALLEST_OVERVIEW) {
      this.zoom.transform(this.moving(), this.framing(area, SMALLEST_READABLE, 1));
      return;
    }
    const { left, top, right, bottom } = this.onScreen(area);
    const { width, height } = this.room();
    const across = Math.min(left - MARGIN, Math.max(0, right + MARGIN - width));
    const down = Math.min(top - BAR, Math.max(0, bottom + BAR - height));
    this.panBy(across, down);
  }

  /** Shows the first node, and of the others and the whole picture what fits at a readable size. */
  frame(nodes) {
    const room = this.room();
    const area = [...nodes, root].map(areaOf).reduce((taken, next) => {
      const both = union(taken, next);
      return scaleToFit(both, room) >= SMALLEST_READABLE ? both : taken;
    });
    this.zoom.transform(this.moving(), this.framing(area, SMALLEST_READABLE, 1, room));
  }

  /** Shows the whole picture, however small that makes it. */
  fit() {
    this.zoom.transform(this.moving(), this.framing(areaOf(root), 0.001, LARGEST_FIT));
  }

  /** Shows the whole picture at once or, if it would be too small to read, its top. */
  reset() {
    const framing = this.framing(areaOf(root), SMALLEST_OVERVIEW, LARGEST_FIT);
    this.zoom.transform(this.svg.interrupt(), framing);
  }

  framing(area, smallest, largest, room = this.viewport()) {
    const { width, height } = room;
    const scale = Math.min(largest, Math.max(smallest, scaleToFit(area, room)));
    const left = (width - scale * (area.right - area.left)) / 2;
    const top = Math.max(BAR, (height - scale * (area.bottom - area.top)) / 2);
    return d3.zoomIdentity.translate(left, top).scale(scale).translate(-area.left, -area.top);
  }

  onScreen(area) {
    const [left, top] = this.transform().apply([area.left, area.top]);
    const [right, bottom] = this.transform().apply([area.right, area.bottom]);
    return { left, top, right, bottom };
  }

  transform() {
    return d3.zoomTransform(this.svg.node());
  }

  viewport() {
    return this.svg.node().getBoundingClientRect();
  }

  /** Returns the size of the view beside the miniature. */
  room() {
    const { width, height } = this.viewport();
    return { width: width - this.minimap.svg.node().getBoundingClientRect().width, height };
  }

  moving() {
    const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
    return isStill ? this.svg : this.svg.transition().duration(300);
  }
}

function areaOf(node) {
  const { x, y, width, height } = boundsOf(node);
  return { left: x - width / 2, right: x + width / 2, top: y - height / 2, bottom: y + height / 2 };
}

function scaleToFit({ left, top, right, bottom }, { width, height }) {
  return Math.min((width - 2 * MARGIN) / (right - left), (height - 2 * BAR) / (bottom - top));
}

function union(one, other) {
  return {
    left: Math.min(one.left, other.left),
    right: Math.max(one.right, other.right),
    top: Math.min(one.top, other.top),
    bottom: Math.max(one.bottom, other.bottom),
  };
}
