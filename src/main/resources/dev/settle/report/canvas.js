/* global d3, NONE, data, root, leaves, shownAs, boxName, layoutOf, boundsOf, drawOp, drawGroup,
   drawPort, drawWire, drawTag, arcBetween */
/* exported Canvas */

/**
 * The picture. It is a single stop for the Tab key, and keyboard.js moves within it.
 *
 * It draws a `focus`, all of whose parts are optional: the `selected` node; the nodes that are
 * `lit`, and a test `isLit` for bundles, while the rest fade; `ties`, which are edges to draw
 * straight between their ends; and a `chain` of boxes to number, which those ties join.
 */
class Canvas {
  /** @param actions what to call on a click: `showNode`, `showBundle`, `toggle` and `clear` */
  constructor(actions, minimap) {
    Object.assign(this, { actions, minimap, cursor: root });
    this.scene = d3.select("#scene");
    this.shapes = new Map();
    d3.select("#graph").on("click", actions.clear);
  }

  draw(view, focus) {
    const isNewlySelected = focus.selected && focus.selected !== this.focus?.selected;
    Object.assign(this, { view, focus });
    const hadKeyboard = this.nodeOf(document.activeElement);
    this.cursor = (isNewlySelected ? focus.selected : hadKeyboard) ?? this.cursor;
    this.shapes.clear();
    this.scene.selectChildren().remove();
    this.drawInside(this.scene, root);
    const overlay = this.scene.append("g").attr("class", "overlay");
    this.drawTies(overlay, focus.ties ?? []);
    if (focus.chain) {
      this.drawChain(overlay, focus.chain);
    }
    this.minimap.draw(view);
    this.shapes.get(this.tabStop())?.setAttribute("tabindex", 0);
    if (hadKeyboard) {
      this.giveKeyboardTo(this.tabStop());
    }
  }

  /** Returns the ops and groups that are on show, each group before its members. */
  nodes() {
    return [...this.shapes.keys()];
  }

  /** Returns the op or group that an element of the page draws, if it draws one. */
  nodeOf(shape) {
    return shape?.matches(".node") ? d3.select(shape).datum() : undefined;
  }

  /** Returns the node at which the keyboard enters the picture. An empty picture has none. */
  tabStop() {
    return this.cursor === root ? root.members[0] : shownAs(this.cursor);
  }

  giveKeyboardTo(node) {
    this.shapes.get(this.tabStop())?.setAttribute("tabindex", -1);
    this.cursor = node ?? root;
    this.shapes.get(node)?.setAttribute("tabindex", 0);
    this.shapes.get(node)?.focus({ preventScroll: true });
  }

  drawInside(parent, group) {
    const { spots, wires } = layoutOf(group);
    const [plain, crossing, nodes, tags] = d3.range(4).map(() => parent.append("g"));
    for (const wire of wires) {
      this.drawBundle(wire.tag ? crossing : plain, tags, wire, spots);
    }
    const litBundles = wires.map((wire) => wire.bundle).filter((each) => this.focus.isLit?.(each));
    const litEnds = new Set(litBundles.flatMap(({ from, to }) => [from, to]));
    spots.forEach((spot, node) => {
      const [x, y] = [spot.x - spot.width / 2, spot.y - spot.height / 2];
      const corner = nodes.append("g").attr("transform", `translate(${x},${y})`);
      if (node.isPort) {
        const port = corner.append("g").attr("class", "port");
        drawPort(port.classed("faded", Boolean(this.focus.lit) && !litEnds.has(node)), node, spot);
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
      .attr("tabindex", -1)
      .attr("role", "button")
      .attr("aria-label", node.members ? node.label : boxName(node.box));
    this.shapes.set(node, shape.node());
    const choose = () => this.actions.showNode(node);
    const toggle = () => this.actions.toggle(node);
    // The first click of two redraws the shape, so no dblclick event would reach it.
    shape.on(
      "click",
      only((event) => (node.members && event.detail === 2 ? toggle() : choose())),
    );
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
}

/** Wraps a listener so that the shapes behind the one that was hit do not hear of the event. */
function only(listener) {
  return (event) => {
    event.stopPropagation();
    listener(event);
  };
}
