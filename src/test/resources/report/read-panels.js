// Runs a page's own script on the data of several pages in turn, and shows each op in the panel.
// Returns, for each page, what the panel's DOM says of every value, as JSON.
const [script, pages] = arguments;
const ENDS = 6;

const textsOf = (parent, selector) =>
  [...parent.querySelectorAll(selector)].map((each) => each.textContent);

function unfold(panel) {
  const isFolded = (button) => !button.hidden && button.textContent.startsWith("Show more");
  const folded = () => [...panel.querySelectorAll("button.more")].filter(isFolded);
  for (let buttons = folded(); buttons.length > 0; buttons = folded()) {
    buttons.forEach((button) => button.click());
  }
}

function readChain(chain) {
  const steps = textsOf(chain, ".steps li");
  const ends = steps.filter((step, i) => i < ENDS || i >= steps.length - ENDS);
  return [chain.querySelector("h4").textContent, ...ends];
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

function readPage(data) {
  document.body.replaceWith(window.emptyBody.cloneNode(true));
  document.getElementById("data").textContent = data;
  const { details, boxCount } = window.start();
  const answers = [];
  for (let box = 0; box < boxCount; box++) {
    details.showOp(box);
    unfold(details.panel);
    const term = [...details.panel.querySelectorAll("dt")].find((dt) => dt.textContent === "function");
    for (const value of details.panel.querySelectorAll(".value")) {
      answers.push(...readValue(value, term?.nextSibling.textContent ?? ""));
    }
  }
  return answers;
}

return JSON.stringify(pages.map(readPage));
