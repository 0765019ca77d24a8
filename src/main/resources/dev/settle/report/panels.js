/* global d3 */
/* exported showPanel, focusPanel, keepingFocus, fitTraffic */

// The overview and the details. A narrow window has room for one of them at a time.

function showPanel(id) {
  document.body.dataset.panel = id;
  d3.selectAll("#switch button").attr("aria-pressed", (unused, i, all) => all[i].value === id);
}

function focusPanel(id) {
  showPanel(id);
  document.getElementById(id).focus();
}

/** Stacks the cells of the traffic table whenever it is too wide for the panel. */
function fitTraffic() {
  const section = document.getElementById("traffic");
  const fit = () => {
    section.classList.remove("stacked");
    const table = section.querySelector("table:has(.place)");
    section.classList.toggle("stacked", table?.offsetWidth > table?.parentNode.offsetWidth);
  };
  new ResizeObserver(fit).observe(document.getElementById("overview"), { box: "border-box" });
  section.addEventListener("click", fit);
}

/** Runs a change to a panel. If that removes what had the keyboard, the panel itself takes it. */
function keepingFocus(id, change) {
  const panel = document.getElementById(id);
  const hadFocus = panel.contains(document.activeElement);
  change();
  if (hadFocus && !panel.contains(document.activeElement)) {
    panel.focus();
  }
}
