// Uses the page of a placed model through its DOM alone, and returns what it shows as JSON.
// The arguments are the names of the ops to look up, and the positions of the findings to open.
const [names, positions] = arguments;
const all = (selector) => [...document.querySelectorAll(selector)];
const textOf = (selector) => document.querySelector(selector)?.textContent ?? "";

// Painting and the browser's history take much of the time, and change nothing that is read here.
history.pushState = history.replaceState = () => {};
document.body.style.visibility = "hidden";

function showAll(selector) {
  const isMore = (button) => !button.hidden && button.textContent.startsWith("Show more");
  for (let more; (more = all(`${selector} .more`).find(isMore)); ) {
    more.click();
  }
}

function search(name) {
  const field = document.getElementById("search");
  field.value = name;
  field.dispatchEvent(new Event("input"));
  document.querySelector("#matches .match")?.click();
}

/** The origin is the op that a click on the first step selects. */
function chain() {
  showAll("#details");
  const steps = all("#details .steps li").map((step) => step.textContent);
  const first = document.querySelector("#details .steps li:first-child .link");
  first?.click();
  const origin = first ? document.querySelector(".op.selected").getAttribute("aria-label") : "";
  return { steps, origin };
}

function legend() {
  showAll("#legend");
  return all("#legend .share-row").map((row) => ({
    name: row.querySelector(".name").textContent,
    fullName: row.querySelector(".name").title,
    count: Number(row.querySelector(".number").textContent.replaceAll(",", "")),
  }));
}

const devices = legend();
all("#legend .share-row").forEach((row, i) => {
  row.click();
  showAll("#details");
  devices[i].ops = all("#details .rows .link").map((link) => link.textContent);
});
const legendText = textOf("#legend");

const ops = names.map((name) => {
  search(name);
  const cell = (key) => all("#details dt").find((dt) => dt.textContent === key)?.nextSibling;
  return {
    name: textOf("#details .subject"),
    device: cell("device")?.firstChild.title,
    cluster: cell("cluster")?.textContent,
    unclustered: textOf("#details .unclustered"),
    ...chain(),
  };
});

showAll("#findings");
const messages = all(".finding .message").map((message) => message.textContent);
const findings = positions.map((position) => {
  all(".finding")[position].click();
  const fix = all("#details h3").find((heading) => heading.textContent === "Fix")?.nextSibling;
  return { kind: textOf("#details .kind"), fix: fix?.textContent ?? "", ...chain() };
});

showAll("#traffic");
const routes = all("#traffic tbody tr").map(({ cells }) =>
  [cells[0].firstChild.title, cells[1].firstChild.title, cells[2].textContent, cells[3].textContent]
    .join(" ")
    .replaceAll(",", ""),
);
const incomplete = textOf("#traffic .incomplete").replaceAll(",", "");

const clusterTab = all("#legend .tabs button").find((tab) => tab.textContent === "cluster");
clusterTab?.click();
const clusters = clusterTab ? legend() : null;

return JSON.stringify({ devices, legendText, ops, messages, findings, routes, incomplete, clusters });
