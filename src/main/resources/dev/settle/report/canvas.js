/* global d3, NONE, data, root, leaves, shownAs, boxName, layoutOf, boundsOf, drawOp, drawGroup,
   drawPort, drawWire, drawTag, arcBetween, Minimap */
/* exported Canvas */

const MARGIN = 36;
const SMALLEST_READABLE = 0.65;
const LARGEST_FIT = 1.25;

/**
 * The picture, which can be panned and zoomed.
 *
 * It draws a `focus`, all of whose parts are optional: the `selected` node; the nodes that are
 * `lit`, and a test `isLit` for bundles, while the rest fade; `ties`, which are edges to draw
 * straight between their ends; and a `chain` of boxes to number, which those ties join.
 */
class Canvas {
  /** @param actions what to call on a click: `showNode`, `showBundle`, `toggle` and `clear` */
  constructor(actions) {
    this.actions = actions;
    this.svg = d3.select("#graph");
    this.scene = d3.select("#scene");
    this.zoom = d3.zoom().scaleExtent([0.02, 4]).clickDistance(4);
    this.minimap = new Minimap((x, y) => this.zoom.translateTo(this.svg.interrupt(), x, y));
    this.zoom.on("zoom", ({ transform }) => {
      this.scene.attr("transform", transform);
      this.minimap.track(transform, this.viewport());
    });
    this.svg.call(this.zoom).on("dblclick.zoom", null).on("click", actions.clear);
  }

  draw(view, focus) {
    Object.assign(this, { view, focus });
    const hadKeyboard = d3.select(document.activeElement).datum();
    this.scene.selectChildren().remove();
    this.drawInside(this.scene, root);
    const overlay = this.scene.append("g").attr("class", "overlay");
    this.drawTies(overlay, focus.ties ?? []);
    if (focus.chain) {
      this.drawChain(overlay, focus.chain);
    }
    this.minimap.draw(view);
    const shapes = this.scene.selectAll(".node");
    shapes
      .filter((node) => node === hadKeyboard)
      .node()
      ?.focus({ preventScroll: true });
  }

  drawInside(parent, group) {
    const { spots, wires } = layoutOf(group);
    const [plain, crossing, nodes, tags] = d3.range(4).map(() => parent.append("g"));
    for (const wire of wires) {
      this.drawBundle(wire.tag ? crossing : plain, tags, wire, spots);
    }
    spots.forEach((spot, node) => {
      const [x, y] = [spot.x - spot.width / 2, spot.y - spot.height / 2];
      const corner = nodes.append("g").attr("transform", `translate(${x},${y})`);
      if (node.isPort) {
        const port = corner.append("g").attr("class", "port");
        drawPort(port.classed("faded", Boolean(this.focus.lit)), node, spot);
        return;
      }
      this.drawNode(corner.append("g"), node, spot);
      if (node.isOpen) {
        const offset = layoutOf(node).offset(spot);
        const inside = corner.append("g").attr("transform", `translate(${offset.x},${offset.y})`);
        this.drawInside(inside, node);
      }
    });
  }

  drawBundle(layer, tags, { bundle, points, tag }, spots) {
    const { from, to } = bundle;
    const line = points ?? arcBetween(spots.get(from), spots.get(to));
    const isFaded = Boolean(this.focus.lit) && !this.focus.isLit?.(bundle);
    const parts = [drawWire(layer, line, tag ? "crossing" : bundle.kind, bundle)];
    const isCause = Boolean(this.focus.chain) && !isFaded && from.size === 1 && to.size === 1;
    parts[0].classed("arc", !points && !isCause).classed("cause", isCause);
    if (tag) {
      const middle = { x: d3.mean(line, (at) => at.x), y: d3.mean(line, (at) => at.y) };
      parts.push(drawTag(tags, "bytes", { ...middle, ...tag }));
    }
    for (const part of parts) {
      part.classed("faded", isFaded).on(
        "click",
        only(() => this.actions.showBundle(bundle)),
      );
    }
  }

  drawNode(shape, node, spot) {
    const { selected, lit } = this.focus;
    shape
      .datum(node)
      .attr("class", node.members ? `node group ${node.kind}` : "node op")
      .classed("open", Boolean(node.isOpen))
      .classed("selected", node === selected)
      .classed("faded", Boolean(lit) && !lit.has(node))
      .attr("tabindex", 0)
      .attr("role", "button")
      .attr("aria-label", node.members ? node.label : boxName(node.box));
    const choose = () => this.actions.showNode(node);
    const toggle = () => this.actions.toggle(node);
    // The first click of two redraws the shape, so no dblclick event would reach it.
    shape.on(
      "click",
      only((event) => (node.members && event.detail === 2 ? toggle() : choose())),
    );
    shape.on("keydown", (event) => event.key === "Enter" && (node.members ? toggle() : choose()));
    if (node.members) {
      shape.attr("aria-expanded", node.isOpen);
      drawGroup(shape, node, spot, this.view).on("click", only(toggle));
    } else {
      drawOp(shape, node, spot, this.view);
    }
  }

  /** A bundle stops at the border of a group. A tie shows where one op's edge really ends. */
  drawTies(overlay, edges) {
    const ends = edges.map((edge) =>
      [data.edges.from[edge], data.edges.to[edge]].map((box) => shownAs(leaves[box])),
    );
    for (const [from, targets] of d3.group(
      ends,
      (pair) => pair[0],
      (pair) => pair[1],
    )) {
      for (const to of targets.keys()) {
        if (from.parent !== to.parent) {
          drawWire(
            overlay,
            arcBetween(boundsOf(from), boundsOf(to)),
            this.focus.chain ? "cause" : "tie",
          );
        }
      }
    }
  }

  drawChain(overlay, boxes) {
    const steps = boxes
      .map((box, i) => ({ number: i + 1, node: box === NONE ? undefined : shownAs(leaves[box]) }))
      .filter((step) => step.node);
    // A step may follow from another with no edge between them, as through a colocation.
    const joined = new Set(
      this.focus.ties
        .flatMap((edge) => [data.edges.from[edge], data.edges.to[edge]])
        .map((box) => shownAs(leaves[box])),
    );
    for (const [one, next] of d3.pairs(steps.map((step) => step.node))) {
      if (one !== next && !(joined.has(one) && joined.has(next))) {
        drawWire(overlay, arcBetween(boundsOf(one), boundsOf(next)), "sequel");
      }
    }
    for (const [node, own] of d3.group(steps, (step) => step.node)) {
      const numbers = own.map((step) => step.number);
      const words = numbers.length > 3 ? `${numbers[0]}…${numbers.at(-1)}` : numbers.join(",");
      const { x, y, width, height } = boundsOf(node);
      const corner = { x: x - width / 2, y: y - height / 2 };
      const size = { width: 12 + 6 * words.length, height: 18 };
      drawTag(overlay, "step", { lines: [words], ...corner, ...size });
    }
  }

  /** Returns where the top centre of a node is on the screen. */
  screenPoint(node) {
    const { x, y, height } = boundsOf(node);
    return d3.zoomTransform(this.svg.node()).apply([x, y - height / 2]);
  }

  /** Pans so that the top centre of a node is at a point on the screen. */
  pin(node, point) {
    const { x, y, height } = boundsOf(node);
    this.zoom.translateTo(this.svg.interrupt(), x, y - height / 2, point);
  }

  zoomBy(factor) {
    this.zoom.scaleBy(this.moving(), factor);
  }

  /** Brings a group into view, and stays put if it is in view already at a readable size. */
  bringIntoView(group) {
    const area = areaOf([group]);
    const now = d3.zoomTransform(this.svg.node());
    const { width, height } = this.viewport();
    const [left, top] = now.apply([area.left, area.top]);
    const [right, bottom] = now.apply([area.right, area.bottom]);
    if (now.k < SMALLEST_READABLE || left < 0 || top < 0 || right > width || bottom > height) {
      this.zoom.transform(this.moving(), this.framing(area, SMALLEST_READABLE, 1));
    }
  }

  /** Puts nodes in the middle, at full size if they all fit. */
  centreOn(nodes) {
    this.zoom.transform(this.moving(), this.framing(areaOf(nodes), 0, 1));
  }

  /** Shows the whole picture, however small that makes it. */
  fit() {
    this.zoom.transform(this.moving(), this.framing(areaOf([root]), 0, LARGEST_FIT));
  }

  /** Shows the whole picture at once or, if it would be too small to read, its top. */
  reset() {
    const framing = this.framing(areaOf([root]), SMALLEST_READABLE, LARGEST_FIT);
    this.zoom.transform(this.svg.interrupt(), framing);
  }

  framing(area, smallest, largest) {
    const { width, height } = this.viewport();
    const [across, down] = [area.right - area.left, area.bottom - area.top];
    const fitting = Math.min((width - 2 * MARGIN) / across, (height - 3 * MARGIN) / down);
    const scale = Math.min(largest, Math.max(smallest, fitting, 0.001));
    const top = Math.max(MARGIN, (height - MARGIN - scale * down) / 2);
    return d3.zoomIdentity
      .translate((width - scale * across) / 2, top)
      .scale(scale)
      .translate(-area.left, -area.top);
  }

  viewport() {
    return this.svg.node().getBoundingClientRect();
  }

  moving() {
    const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
    return isStill ? this.svg : this.svg.transition().duration(300);
  }
}

function areaOf(nodes) {
  const all = nodes.map(boundsOf);
  return {
    left: d3.min(all, ({ x, width }) => x - width / 2),
    right: d3.max(all, ({ x, width }) => x + width / 2),
    top: d3.min(all, ({ y, height }) => y - height / 2),
    bottom: d3.max(all, ({ y, height }) => y + height / 2),
  };
}

/** Wraps a listener so that the shapes behind the one that was hit do not hear of the event. */
function only(listener) {
  return (event) => {
    event.stopPropagation();
    listener(event);
  };
}
