/* global data, text, boxCount */
/* exported root, groups, leaves, ancestorsOf, boxesIn, shownAs, withAncestors */

// A node of the tree is a group, which has `members`, or a leaf, which has a `box`.

const groups = data.groups.parent.map((parent, row) => ({
  kind: text(data.groups.kind[row]),
  label: text(data.groups.label[row]),
  body: data.groups.body[row],
  parent: undefined,
  members: [],
  size: 0,
  isOpen: row === 0,
}));
const root = groups[0];
const leaves = new Array(boxCount);

// A group joins its parent along with its first box, which keeps members in the order of the file.
groups.forEach((group, row) => (group.parent = groups[data.groups.parent[row]]));
for (let box = 0; box < boxCount; box++) {
  const parent = groups[data.leaves.parent[box]];
  leaves[box] = { box, label: text(data.leaves.label[box]), parent, size: 1 };
  parent.members.push(leaves[box]);
  for (let group = parent; group; group = group.parent) {
    if (group.size++ === 0) {
      group.parent?.members.push(group);
    }
  }
}

/** Returns the groups around a node, outermost first. */
function ancestorsOf(node) {
  const ancestors = [];
  for (let group = node.parent; group; group = group.parent) {
    ancestors.push(group);
  }
  return ancestors.reverse();
}

/** Returns the boxes in a node, at any depth. */
function boxesIn(node) {
  const boxes = [];
  const queue = [node];
  for (const each of queue) {
    if (each.members) {
      queue.push(...each.members);
    } else {
      boxes.push(each.box);
    }
  }
  return boxes;
}

/** Returns the node itself if it is on show, or else the closed group that hides it. */
function shownAs(node) {
  return ancestorsOf(node).find((group) => !group.isOpen) ?? node;
}

/** Returns the leaves of some boxes and all groups that hold any of them. */
function withAncestors(boxes) {
  const nodes = new Set();
  for (const box of boxes) {
    for (let node = leaves[box]; node && !nodes.has(node); node = node.parent) {
      nodes.add(node);
    }
  }
  return nodes;
}
