/* exported element, formatNumber, formatCount, formatBytes, formatShare, fitText, textWidth */

const DEVICE_NAME = /(?:PU|job|task|device):[\w*]/i;

/** Lets a line break before each slash, which not every browser does by itself. */
function breakingAtSlashes(word) {
  return word.split(/(?=\/)/).flatMap((part, i) => (i === 0 ? [part] : [element("wbr"), part]));
}

/** Gives each device's name in a text a box of its own, which moves to the next line whole. */
function withLineBreaks(child) {
  if (typeof child !== "string" || !(child.includes("/") || DEVICE_NAME.test(child))) {
    return child;
  }
  const sentence = element("span");
  for (const word of child.split(/(\s+)/)) {
    const holder = DEVICE_NAME.test(word)
      ? sentence.appendChild(element("span", "device-name"))
      : sentence;
    holder.append(...breakingAtSlashes(word));
  }
  return sentence;
}

/** Makes an HTML element. A string among the children becomes text, never markup. */
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) {
    made.className = className;
  }
  made.append(...children.map(withLineBreaks));
  return made;
}

function formatNumber(number) {
  return String(number).replace(/\B(?=(\d{3})+$)/g, ",");
}

function formatCount(number, noun, plural = `${noun}s`) {
  return `${formatNumber(number)} ${number === 1 ? noun : plural}`;
}

const UNITS = ["B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"];

/** Words a load: the bytes of the tensors whose size is known, and the number of the others. */
function formatBytes({ bytes, unknown }) {
  if (unknown > 0 && bytes === 0) {
    return "? B";
  }
  const power = Math.min(Math.floor(Math.log2(Math.max(bytes, 1)) / 10), UNITS.length - 1);
  const amount = power === 0 ? bytes : (bytes / 1024 ** power).toFixed(1);
  return `${unknown > 0 ? "≥ " : ""}${amount} ${UNITS[power]}`;
}

/** Never rounds to none or all unless it is so. */
function formatShare(part, whole) {
  const percent = Math.round((100 * part) / whole);
  if (percent === 0 && part > 0) {
    return "<1%";
  }
  return percent === 100 && part < whole ? ">99%" : `${percent}%`;
}

const ruler = document.createElement("canvas").getContext("2d");
const FONT_FAMILY = getComputedStyle(document.body).fontFamily;

function textWidth(content, font) {
  ruler.font = `${font} ${FONT_FAMILY}`;
  return ruler.measureText(content).width;
}

/** Shortens text to a width by cutting out its middle, since names differ most at their ends. */
function fitText(content, font, width) {
  const full = textWidth(content, font);
  if (full <= width) {
    return content;
  }
  const letters = [...content];
  const kept = Math.max(1, Math.floor((letters.length * width) / full / 2) - 1);
  return `${letters.slice(0, kept).join("")}…${letters.slice(-kept).join("")}`;
}
