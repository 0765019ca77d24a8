/* global d3 */
/* exported showPanel, focusPanel, keepingFocus */

// The overview and the details. A narrow window has room for one of them at a time.

function showPanel(id) {
  document.body.dataset.panel = id;
  d3.selectAll("#switch button").attr("aria-pressed", (unused, i, all) => all[i].value === id);
}

function focusPanel(id) {
  showPanel(id);
  document.getElementById(id).focus();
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
