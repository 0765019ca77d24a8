/* global NONE, data, edgesFrom, edgesTo, tensorsOf, linksFrom, linksTo */
/* exported traceLocation, traceDemand */

// The solver found the facts. A chain for every op would make a page grow with the square of the
// graph, so the page follows the facts to their origin when asked. It only steps on tensors whose
// fact has the device, and so cannot contradict the solver.

const has = (place, device) => data.places[place].includes(device);
const asksFor = (box, device) => has(data.boxes.request[box], device);
const isData = (edge) => data.edges.tensor[edge] !== NONE;

/** Returns the steps against the flow of data: each box, and the tensor to go on from. */
function stepsBack(tensor) {
  const links = linksTo(tensor);
  const own = data.tensors.box[tensor];
  const handed = links.map((link) => ({
    box: data.links.via[link],
    next: data.links.source[link],
  }));
  const inputs = links.length > 0 ? [] : edgesTo(own).filter(isData);
  return [
    { box: own, next: NONE },
    ...handed,
    ...inputs.map((edge) => ({ box: own, next: data.edges.tensor[edge] })),
  ];
}

/** Returns the steps with the flow of data. */
function stepsOn(tensor) {
  const own = data.tensors.box[tensor];
  const handed = linksFrom(tensor).map((link) => ({
    box: data.links.via[link],
    next: data.links.target[link],
  }));
  const users = edgesFrom(own)
    .filter((edge) => data.edges.tensor[edge] === tensor)
    .map((edge) => data.edges.to[edge]);
  const computed = users.flatMap((box) =>
    [NONE, ...tensorsOf(box).filter((result) => linksTo(result).length === 0)].map((next) => ({
      box,
      next,
    })),
  );
  const receivers = handed.map(({ next }) => ({ box: data.tensors.box[next], next: NONE }));
  return [...handed, ...computed, ...receivers];
}

/** Searches breadth first for a box that asks for the device. Returns the boxes from there back. */
function trace(starts, device, facts, stepsFrom) {
  const seen = new Set(starts.filter((tensor) => has(facts[tensor], device)));
  const queue = [...seen].map((tensor) => ({ tensor }));
  for (const visit of queue) {
    const steps = stepsFrom(visit.tensor);
    const origin = steps.find((step) => asksFor(step.box, device));
    if (origin) {
      const boxes = [origin.box];
      for (let at = visit; at; at = at.previous) {
        boxes.push(data.tensors.box[at.tensor], at.via ?? NONE);
      }
      return boxes.filter((box) => box !== NONE).filter((box, i, all) => box !== all[i - 1]);
    }
    for (const { box, next } of steps) {
      if (next !== NONE && !seen.has(next) && has(facts[next], device)) {
        seen.add(next);
        queue.push({ tensor: next, via: box, previous: visit });
      }
    }
  }
  return [];
}

/** Returns a shortest chain from a box that asks for the device down to the given box. */
function traceLocation(box, device) {
  const results = tensorsOf(box);
  const inputs = edgesTo(box)
    .filter(isData)
    .map((edge) => data.edges.tensor[edge]);
  const starts = results.length > 0 ? results : inputs;
  const chain = trace(starts, device, data.tensors.location, stepsBack);
  return chain.length === 0 || chain.at(-1) === box ? chain : [...chain, box];
}

/** Returns a shortest chain from a box that asks for the device back up to the given box. */
function traceDemand(box, device) {
  return trace(tensorsOf(box), device, data.tensors.demand, stepsOn);
}
