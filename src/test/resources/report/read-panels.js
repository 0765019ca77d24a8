// Runs a page's own script on the data of several pages in turn, and shows each op in the panel.
// Returns, for each page, what the panel's DOM says of every value, as JSON. WebDriver ends a long
// script, so this one returns null after a while, and goes on when it is called with no pages.
const [script, pages] = arguments;
const STEPS_READ = 6;
const SLICE_MILLISECONDS = 2000;

const textsOf = (parent, selector) =>
  [...parent.querySelectorAll(selector)].map((each) => each.textContent);

function showAllValues(panel) {
  const more = panel.querySelector(".value")?.closest("ul").nextElementSibling;
  while (more && !more.hidden) {
    more.click();
  }
}

function readChain(chain) {
  const steps = textsOf(chain, ".steps li");
  const more = chain.querySelector(".steps").nextElementSibling;
  const hidden = more.hidden ? 0 : Number(more.textContent.replace(/\D/g, ""));
  return {
    heading: chain.querySelector("h4").textContent,
    first: steps.slice(0, STEPS_READ),
    length: steps.length + hidden,
  };
}

function readValue(value, functionName) {
  return [...value.querySelectorAll(".answer")].map((answer) => ({
    function: functionName,
    value: value.querySelector(".value-name").textContent,
    analysis: answer.querySelector(".analysis").textContent,
    fact: answer.querySelector(".fact").textContent,
    dead: answer.querySelector(".dead") !== null,
    remarks: textsOf(answer, ".remark"),
    chains: [...answer.querySelectorAll(".chain")].map(readChain),
    cut: answer.querySelector(".omission") !== null,
  }));
}

window.emptyBody ??= document.body.cloneNode(true);
window.start ??= new Function(`"use strict"; ${script}; return { details, boxCount };`);

function* readPage(data) {
  document.body.replaceWith(window.emptyBody.cloneNode(true));
  document.getElementById("data").textContent = data;
  const { details, boxCount } = window.start();
  const answers = [];
  for (let box = 0; box < boxCount; box++) {
    details.showOp(box);
    showAllValues(details.panel);
    const term = [...details.panel.querySelectorAll("dt")].find((dt) => dt.textContent === "function");
    for (const value of details.panel.querySelectorAll(".value")) {
      answers.push(...readValue(value, term?.nextSibling.textContent ?? ""));
    }
    yield;
  }
  return answers;
}

function* readPages() {
  const all = [];
  for (const page of pages) {
    all.push(yield* readPage(page));
  }
  return JSON.stringify(all);
}

if (pages.length > 0) {
  window.reading = readPages();
}
const end = performance.now() + SLICE_MILLISECONDS;
let progress;
do {
  progress = window.reading.next();
} while (!progress.done && performance.now() < end);
return progress.value ?? null;
