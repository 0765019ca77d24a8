/* global d3, data, boxName, captionOf, HEADER, TAG_LINE, toneIn, sharesOf, fullPlaceName, formatCount,
   formatShare, 
   hasAnswers, describeAnswersAt */
/* exported drawOp, drawGroup, drawPort, drawWire, drawTag, arcBetween */

// Each function draws one thing into a d3 selection. A node's origin is its top left corner.

const curve = d3
  .line(
    (point) => point.x,
    (point) => point.y,
  )
  .curve(d3.curveBasis);

function rectangle(parent, className, x, y, width, height, radius = 0) {
  const shape = parent.append("rect").attr("class", className).attr("x", x).attr("y", y);
  return shape.attr("width", width).attr("height", height).attr("rx", radius);
}

function words(parent, className, x, y, content) {
  return parent.append("text").attr("class", className).attr("x", x).attr("y", y).text(content);
}

function describeTone(tone, view, box) {
  if (hasAnswers) {
    return describeAnswersAt(view, box);
  }
  return view === "cluster" ? tone.fullName : fullPlaceName(data.views[view][box]);
}

function drawOp(parent, leaf, { width, height }, view) {
  const tone = toneIn(view, leaf.box);
  const where = describeTone(tone, view, leaf.box);
  parent.append("title").text(`${boxName(leaf.box)}\n${where}`);
  const frame = rectangle(parent, "frame", 0, 0, width, height, 6);
  frame.attr("fill", tone.tint).attr("stroke", tone.colour);
  rectangle(parent, "tone", 4, 4, 7, height - 8, 3).attr("fill", tone.paint);
  words(parent, "label", 17, 15, captionOf(leaf).label);
  words(parent, "note", 17, 28, captionOf(leaf).note);
}

/** Draws a group's frame and header, and returns the button that opens or closes it. */
function drawGroup(parent, group, { width, height }, view) {
  const shares = sharesOf(group, view);
  const lines = shares.map(([tone, count]) => `${formatShare(count, group.size)} ${tone.name}`);
  parent.append("title").text([group.label, ...lines.slice(0, 12)].join("\n"));
  if (!group.isOpen) {
    rectangle(parent, "stack", 4, 4, width, height, 9);
  }
  const frame = rectangle(parent, "frame", 0, 0, width, height, 9);
  if (shares.length === 1 && !group.isOpen) {
    frame.style("fill", shares[0][0].tint);
  }
  words(parent, "label", 12, 18, captionOf(group).label);
  words(parent, "note", 12, 31, captionOf(group).note);
  drawShares(parent, shares, group.size, width - 24);

  const button = parent.append("g").attr("class", "toggle");
  button.attr("transform", `translate(${width - 18},17)`);
  button.append("circle").attr("r", 9);
  button.append("path").attr("d", group.isOpen ? "M-4 0H4" : "M-4 0H4M0-4V4");
  return button;
}

/** However small a share is, it gets a visible sliver: one stray op is what people look for. */
function drawShares(parent, shares, total, width) {
  const sliver = Math.min(3, width / shares.length);
  const rest = width - sliver * shares.length;
  let x = 12;
  for (const [tone, count] of shares) {
    const length = sliver + (rest * count) / total;
    rectangle(parent, "share", x, HEADER - 9, length, 7).attr("fill", tone.paint);
    x += length;
  }
}

function drawPort(parent, port, { width, height }) {
  rectangle(parent, "frame", 0, 0, width, height, height / 2);
  const dot = parent
    .append("circle")
    .attr("cx", 13)
    .attr("cy", height / 2);
  dot.attr("r", 5).attr("fill", port.tone?.paint ?? "var(--paper)");
  words(parent, "note", 23, 15, captionOf(port).label);
}

/** Returns the points of a gentle curve between two rectangles, each given by centre and size. */
function arcBetween(from, to) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  if (Math.abs(dy) > (from.height + to.height) / 2) {
    const start = { x: from.x, y: from.y + (Math.sign(dy) * from.height) / 2 };
    const end = { x: to.x, y: to.y - (Math.sign(dy) * to.height) / 2 };
    const bend = (end.y - start.y) / 3;
    const sway = Math.abs(dx) < 20 ? bend / 4 : 0;
    const first = { x: start.x + sway, y: start.y + bend };
    return [start, first, { x: end.x + sway, y: end.y - bend }, end];
  }
  const start = { x: from.x + (Math.sign(dx) * from.width) / 2, y: from.y };
  const end = { x: to.x - (Math.sign(dx) * to.width) / 2, y: to.y };
  const middle = { x: (start.x + end.x) / 2, y: (start.y + end.y) / 2 };
  return [start, { x: middle.x, y: middle.y - Math.abs(end.x - start.x) / 4 }, end];
}

/** Draws a line through some points. That of a bundle is thicker the more edges it stands for. */
function drawWire(parent, points, className, bundle) {
  const path = parent.append("path").attr("class", `wire ${className}`).attr("d", curve(points));
  if (bundle) {
    const base = bundle.crossings.size > 0 ? 1.9 : 1.1;
    path.attr("stroke-width", base + Math.min(2, Math.log10(bundle.edges.length)));
    path.append("title").text(formatCount(bundle.edges.length, "edge"));
  }
  return path;
}

/** Draws a few short lines in a pill whose centre is at x and y. */
function drawTag(parent, className, { lines, x, y, width, height }) {
  const tag = parent.append("g").attr("class", className);
  rectangle(tag, "", x - width / 2, y - height / 2, width, height, Math.min(height / 2, 9));
  const top = y + 3.7 - (TAG_LINE * (lines.length - 1)) / 2;
  lines.forEach((line, i) => words(tag, "", x, top + TAG_LINE * i, line));
  return tag;
}
