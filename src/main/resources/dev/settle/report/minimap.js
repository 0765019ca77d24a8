/* global d3, root, boundsOf, layoutOf, sharesOf, toneIn */
/* exported Minimap */

const MINIMAP_SIZE = 150;

/** The whole picture in miniature, shown while some of it is out of view. A drag on it pans. */
class Minimap {
  /** @param panTo what to call with the point of the picture that should be in the middle */
  constructor(panTo) {
    this.svg = d3.select("#minimap");
    this.shapes = this.svg.append("g");
    this.window = this.svg.append("rect").attr("class", "window");
    this.svg.on("pointerdown pointermove", (event) => {
      if (event.buttons === 1) {
        panTo(...d3.pointer(event));
      }
    });
  }

  draw(view) {
    const { width, height } = layoutOf(root);
    const scale = MINIMAP_SIZE / Math.max(width, height, 1);
    this.svg.attr("viewBox", `0 0 ${width} ${height}`);
    this.svg
      .attr("width", Math.max(40, width * scale))
      .attr("height", Math.max(40, height * scale));
    this.shapes.selectChildren().remove();
    const nodes = [...root.members];
    for (const node of nodes) {
      const bounds = boundsOf(node);
      const shape = this.shapes.append("rect").attr("class", node.isOpen ? "open" : null);
      shape.attr("x", bounds.x - bounds.width / 2).attr("y", bounds.y - bounds.height / 2);
      shape.attr("width", bounds.width).attr("height", bounds.height);
      if (node.isOpen) {
        nodes.push(...node.members);
      } else {
        shape.attr("fill", mainTone(node, view).colour);
      }
    }
  }

  /** Marks the part of the picture that a viewport of the given size shows. */
  track(transform, viewport) {
    const [left, top] = transform.invert([0, 0]);
    const [right, bottom] = transform.invert([viewport.width, viewport.height]);
    const { width, height } = layoutOf(root);
    this.svg.classed("idle", left <= 0 && top <= 0 && right >= width && bottom >= height);
    this.window.attr("x", left).attr("y", top);
    this.window.attr("width", right - left).attr("height", bottom - top);
  }
}

function mainTone(node, view) {
  if (!node.members) {
    return toneIn(view, node.box);
  }
  return d3.greatest(sharesOf(node, view), ([, count]) => count)[0];
}
