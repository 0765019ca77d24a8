/* global d3, data, element, longList, fillSection, formatCount, formatNumber, toneIn, isPlaced,
   bodies, opCount */
/* exported fillSetup, placedLegends, legendNotes, trafficNotes */

// What the overview of a placed model says besides its lists: the cluster, and what is counted.

const hasFunctions = bodies.length > 1;
const quietNote = (...parts) => element("p", "quiet", ...parts);

/** The [tone, count] of each view. Read before any call is entered, which can change a tone. */
const placedLegends = new Map(
  Object.entries(data.placement?.legends ?? {}).map(([view, rows]) => [
    view,
    d3.sort(
      rows.map(({ box, count }) => [toneIn(view, box), count]),
      ([tone]) => tone.order,
    ),
  ]),
);

/** Returns a phrase such as `5 CPUs, 4 GPUs in 5 tasks`. */
function describeCluster(devices) {
  const parts = devices.map((name) => name.split("/device:"));
  const types = d3.rollups(
    d3.sort(parts, ([, device]) => device),
    (alike) => alike.length,
    ([, device]) => device.replace(/:\d+$/, ""),
  );
  const tasks = new Set(parts.map(([task]) => task)).size;
  const counts = types.map(([type, count]) => formatCount(count, type)).join(", ");
  return tasks > 1 ? `${counts} in ${formatCount(tasks, "task")}` : counts;
}

function fillSetup() {
  const { devices, options } = data.placement;
  const setup = element("section");
  setup.id = "setup";
  document.querySelector("nav").prepend(setup);
  const list = longList(element("ul", "quiet"), devices, (name) => element("li", "", name));
  const flags = options.map((option) => element("code", "", option));
  const isSoft = options.includes("--soft");
  fillSection(
    "setup",
    "Cluster and options",
    "",
    element("details", "", element("summary", "", describeCluster(devices)), list),
    element("p", "options", isSoft ? "" : element("span", "", "No soft placement"), ...flags),
  );
}

function legendNotes(view) {
  if (!hasFunctions) {
    return [];
  }
  const command = (words) => element("code", "command", words);
  const lister = command(`${view === "cluster" ? "jit" : "place"} --bodies`);
  const notes = [quietNote("A function's ops count once for each call, as in ", lister, ".")];
  const { placeDiffersAt } = data.placement;
  if (placeDiffersAt) {
    notes.push(
      quietNote(
        "The devices are those of ",
        command("check"),
        ", which follows a running Session. ",
        command("place"),
        ` takes soft placement from each call's config_proto, and differs, first at '${placeDiffersAt}'.`,
      ),
    );
  }
  return notes;
}

/** Returns what the table of traffic leaves out: `gaps` that make it incomplete, and `notes`. */
function trafficNotes() {
  if (!isPlaced) {
    return { gaps: [], notes: [] };
  }
  const { legends, callsOfCrossing, hostCopies, allCopies } = data.placement;
  const unplaced = legends.device.find(
    ({ box }) => data.places[data.views.device[box]].length === 0,
  );
  const gaps = [];
  const notes = [];
  if (unplaced) {
    const share = `${formatNumber(unplaced.count)} of ${formatCount(opCount, "op")}`;
    const verb = unplaced.count === 1 ? "has" : "have";
    gaps.push(element("p", "incomplete", `Incomplete: ${share} ${verb} no device.`));
  }
  if (callsOfCrossing.some((calls) => calls > 1)) {
    notes.push(quietNote("A function's copies count once for each call."));
  }
  if (hostCopies) {
    notes.push(
      quietNote(
        `Not in the table: ${hostCopies} between a device and its host's memory. In all, check counts ${allCopies}.`,
      ),
    );
  }
  return { gaps, notes };
}
