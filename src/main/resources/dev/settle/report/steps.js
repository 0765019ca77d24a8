/* global NONE, element, button, longList */
/* exported stepList, chainsInPanel, isSameChain, markStep */

/** The boxes of each list of steps. */
const chainOfList = new WeakMap();

/**
 * Returns a numbered list of steps, each with a `box`, a `text` and perhaps a `source`.
 *
 * @param onChoice what to call with the boxes of all the steps, and the position of one
 */
function stepList(steps, className, onChoice) {
  const list = element("ol", `steps ${className}`);
  const chain = steps.map((step) => step.box);
  chainOfList.set(list, chain);
  return longList(list, steps, (step, position) => {
    const source = step.source ? element("div", "quiet", step.source) : "";
    const link = () => button("link", () => onChoice(chain, position), step.text);
    return element("li", "", step.box === NONE ? step.text : link(), source);
  });
}

const listsInPanel = () => [...document.querySelectorAll("#details .steps")];

function chainsInPanel() {
  return listsInPanel().map((list) => chainOfList.get(list) ?? []);
}

function isSameChain(one, other) {
  return one.length === other?.length && one.every((box, i) => box === other[i]);
}

/** Marks one step of a chain as the current one, and scrolls to it. */
function markStep(chain, position) {
  document.querySelector(".steps [aria-current]")?.removeAttribute("aria-current");
  const alike = listsInPanel().filter((each) => isSameChain(chain, chainOfList.get(each)));
  const list = alike.find((each) => each.contains(document.activeElement)) ?? alike[0];
  if (list && position < chain.length) {
    const showMore = list.nextElementSibling;
    while (list.children.length <= position) {
      showMore.click();
    }
    list.children[position].setAttribute("aria-current", "step");
    list.children[position].scrollIntoView({ block: "nearest" });
  }
}
