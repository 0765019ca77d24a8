/* global d3, data, text, groups, leaves, ancestorsOf */
/* exported isPlaced, bodies, bodyOf, isShared, isStandIn, opCount, currentCall, callsFrom, pathOf,
   placedName, renamed, findPlaced, enterCalls, enterFirstCalls, clusterHolderOf, callsLeadingTo */

// A placed model has each different placement of a function once, as a `body` with a run of boxes.
// The tables name its nodes by its first call. Where several calls share a body, the page shows it
// for the one that was entered last, and puts that call's path in place of the first's.

const isPlaced = Boolean(data.placement);

/** The main graph comes first. A call is the `box` that makes it, its `callee` and its `path`. */
const bodies = data.placement?.bodies ?? [];
const opCount = d3.sum(bodies, (body) => body.size * body.pathCount);

const bodyStarts = bodies.map((body) => body.start);
const callsByBox = new Map();
for (const callee of bodies) {
  for (const call of callee.calls) {
    call.callee = callee;
    callsByBox.set(call.box, [...(callsByBox.get(call.box) ?? []), call]);
  }
}

/** The call that each body is shown for, unless that is its first. */
const enteredCalls = new Map();

/** Each box's cluster within its own body. `data.clusters.name` has it for the entered calls. */
const ownClusters = data.clusters?.name.slice();

const bodyOf = (box) => bodies[d3.bisectRight(bodyStarts, box) - 1];
const callsFrom = (box) => callsByBox.get(box) ?? [];
const currentCall = (body) => enteredCalls.get(body) ?? body.calls[0];
const isShared = (body) => body.calls.length > 1;

/** The last box of a shared body is no op. It stands in for the current call. */
function isStandIn(box) {
  return isPlaced && box === bodyOf(box).start + bodyOf(box).size;
}

// So it does not count among a group's ops.
for (const body of bodies.filter(isShared)) {
  ancestorsOf(leaves[body.start + body.size]).forEach((group) => group.size--);
}

/** Returns the current calls that lead to a body, outermost first. */
function callsLeadingTo(body) {
  const calls = [];
  for (let call = currentCall(body); call; call = currentCall(bodyOf(call.box))) {
    calls.push(call);
  }
  return calls.reverse();
}

/** Returns what stands before the names of a body's nodes, such as `loop/body/`. */
function pathOf(body) {
  const paths = () => callsLeadingTo(body).map((call) => call.path);
  return enteredCalls.size === 0 ? body.firstPath : paths().join("");
}

function localName(box) {
  return text(data.boxes.name[box]).slice(bodyOf(box).firstPath.length);
}

/** Returns the name that `place --bodies` prints for a box, in the current call. */
function placedName(box) {
  const op = isStandIn(box) ? currentCall(bodyOf(box)).box : box;
  return pathOf(bodyOf(op)) + localName(op);
}

/**
 * Rewrites the quoted names in a sentence about a box for the current call. The sentence may name
 * nodes of the body that the box's function is inlined in, but none outside a shared body.
 */
function renamed(sentence, box) {
  const shared = callsLeadingTo(bodyOf(box)).findLast((call) => isShared(call.callee))?.callee;
  return shared ? sentence.split(`'${shared.firstPath}`).join(`'${pathOf(shared)}`) : sentence;
}

function indexOfBody(body) {
  if (!body.index) {
    const boxes = d3.range(body.start, body.start + body.size);
    // Of two nodes with one name, the first counts.
    const names = new Map(boxes.toReversed().map((box) => [localName(box), box]));
    body.index = { names, calls: boxes.flatMap(callsFrom) };
  }
  return body.index;
}

/** Returns the `box` that `place --bodies` prints a name for, and the `calls` that lead to it. */
function findPlaced(name) {
  const queue = isPlaced ? [{ body: bodies[0], rest: name, calls: [] }] : [];
  for (const { body, rest, calls } of queue) {
    const index = indexOfBody(body);
    if (index.names.has(rest)) {
      return { box: index.names.get(rest), calls };
    }
    for (const call of index.calls.filter((each) => rest.startsWith(each.path))) {
      queue.push({
        body: call.callee,
        rest: rest.slice(call.path.length),
        calls: [...calls, call],
      });
    }
  }
  return undefined;
}

/** Returns the box whose own cluster a box is in: the outermost call in a cluster, or else itself. */
function clusterHolderOf(box) {
  const holder = callsLeadingTo(bodyOf(box)).find((call) => text(ownClusters[call.box]));
  if (holder) {
    return holder.box;
  }
  return isStandIn(box) ? currentCall(bodyOf(box)).box : box;
}

function updateClusters() {
  for (const body of bodies.slice(1)) {
    const holder = callsLeadingTo(body).find((call) => text(ownClusters[call.box]));
    for (let box = body.start; box < body.start + body.size; box++) {
      data.clusters.name[box] = ownClusters[holder?.box ?? box];
    }
    if (isShared(body)) {
      data.clusters.name[body.start + body.size] = ownClusters[(holder ?? currentCall(body)).box];
    }
  }
  groups.forEach((group) => delete group.shares?.cluster);
}

/** Shows the callee of each of these calls for that call. The caller redraws the picture. */
function enterCalls(calls) {
  for (const call of calls) {
    if (call === call.callee.calls[0]) {
      enteredCalls.delete(call.callee);
    } else {
      enteredCalls.set(call.callee, call);
    }
  }
  if (ownClusters) {
    updateClusters();
  }
}

/** Shows every body under the name that findings use for it. */
function enterFirstCalls() {
  enteredCalls.clear();
  enterCalls([]);
}
