/* global d3, data, boxCount, root, groups, setOpen, actions, Camera, Canvas, Tour,
   ShardingDetails, isSharded, fillFindings, fillTraffic, fillShardingSidebar, formatCount, showPanel,
   focusPanel, focusGraph, startSearch, startKeyboard, startAddress, ZOOM_STEP, isPlaced, opCount,
   PlacementDetails, fillSetup, enterFirstCalls, AnswerDetails, fitTraffic */
/* exported canvas, details, tour */

/** A graph with no more ops than this starts with every group open. */
const SMALL_GRAPH = 40;

/** Opens a small graph fully, and any other as far as there is one obvious thing to open. */
function openAtFirst() {
  if (boxCount <= SMALL_GRAPH) {
    groups.forEach((group) => setOpen(group, true));
  }
  const obvious = ({ members }) =>
    members.find((member) => member.members && (members.length === 1 || member.label === "@main"));
  for (let group = obvious(root); group; group = obvious(group)) {
    setOpen(group, true);
  }
}

function makeDetails() {
  if (isPlaced) {
    return new PlacementDetails(actions);
  }
  return isSharded ? new ShardingDetails(actions) : new AnswerDetails(actions);
}

const camera = new Camera();
const canvas = new Canvas(actions, camera.minimap);
const tour = new Tour(actions);
const details = makeDetails();

document.title = `${data.title} · Settle`;
d3.select("#title").text(data.title);
d3.select("#totals").text(formatCount(isPlaced ? opCount : boxCount, "op"));
d3.select("#zoom-in").on("click", () => camera.zoomBy(ZOOM_STEP));
d3.select("#zoom-out").on("click", () => camera.zoomBy(1 / ZOOM_STEP));
d3.select("#fit").on("click", () => camera.fit());
d3.select("#close-all").on("click", actions.closeAll);
d3.select("#skip-to-graph").on("click", focusGraph);
d3.select("#skip-to-details").on("click", () => focusPanel("details"));
d3.selectAll("#switch button").on("click", (event) => showPanel(event.target.value));
if (isPlaced) {
  enterFirstCalls();
  fillSetup();
}
fillFindings(actions);
if (isSharded) {
  fillShardingSidebar(actions);
} else {
  fillTraffic(actions);
  fitTraffic();
}
startSearch();
startKeyboard();
openAtFirst();
startAddress();
