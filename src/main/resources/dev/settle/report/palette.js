/* global d3, data, text, boxesIn, isStandIn, isSharded, hasAnswers, toneOfAnswersAt */
/* exported toneOf, toneOfSharding, toneIn, sharesOf, placeName, fullPlaceName, withShortNames, swatch,
   makeTone, fill, looks, COLOURS, SEVERAL, NO_DEVICE */

// A place is a set of devices, and a tone is how one looks. All places with several devices share
// one tone.

/** Okabe and Ito's colours, which people with any common colour blindness can tell apart. */
const COLOURS = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#f0e442"];

/** White marks that set further devices apart once the colours are used up. */
const TEXTURES = ["", "M-1 7 7-1", "M0 3H6", "M3 0V6M0 3H6"];

const DEVICES_NAMED = 3;

/** The names of clusters in functions start alike, so a longer one is shown by its end. */
const LONGEST_CLUSTER_NAME = 24;

function fill(id, colour, texture) {
  if (!texture) {
    return colour;
  }
  const pattern = d3.select("#fills").append("pattern").attr("id", id);
  pattern.attr("width", 6).attr("height", 6).attr("patternUnits", "userSpaceOnUse");
  pattern.append("rect").attr("width", 6).attr("height", 6).attr("fill", colour);
  pattern.append("path").attr("d", texture).attr("stroke", "white").attr("stroke-width", 1.5);
  return `url(#${id})`;
}

function makeTone(order, name, fullName, colour, paint) {
  const tint = `color-mix(in srgb, ${colour} var(--tint), var(--paper))`;
  return { order, name, fullName, colour, paint, tint };
}

const looks = d3
  .cross(TEXTURES, COLOURS)
  .map(([texture, colour], i) => [colour, fill(`fill-${i}`, colour, texture)]);

/** Drops what all the names have in common, unless that would make two alike. */
function shorten(names) {
  const paths = names.map((name) => name.split("/").filter(Boolean));
  const users = d3.rollup(paths.flat(), (parts) => parts.length, String);
  const short = paths.map((path) =>
    path
      .filter((part, i) => i === path.length - 1 || users.get(part) < names.length)
      .map((part) => part.replace(/^(device|job):/, ""))
      .join("/"),
  );
  return new Set(short).size === names.length ? short : names;
}

/** Gives a tone to each device that some view shows, in the order of their names. */
function deviceTones() {
  const places = new Set(Object.values(data.views).flatMap((column) => [...new Set(column)]));
  const sortKey = (device) => text(device).replace(/\d+/g, (digits) => digits.padStart(10, "0"));
  const devices = d3.sort(new Set([...places].flatMap((place) => data.places[place])), sortKey);
  // A device that holds no op still must not be taken for one that does.
  const known = data.placement?.devices ?? devices.map(text);
  const names = new Map(d3.zip(known, shorten(known)));
  return new Map(
    devices.map((device, i) => [
      device,
      makeTone(i, names.get(text(device)), text(device), ...looks[i % looks.length]),
    ]),
  );
}

const tones = isSharded ? new Map() : deviceTones();
const SEVERAL = makeTone(
  tones.size,
  "several devices",
  "More than one device",
  "var(--quiet)",
  fill("fill-several", "#4d5565", "M-1-1 7 7M-1 7 7-1"),
);
const NO_DEVICE = makeTone(tones.size + 1, "no device", "No device", "var(--wire)", "var(--blank)");

/** Returns the tone of a place, or undefined for a device that no view shows. */
function toneOf(place) {
  const devices = data.places[place];
  if (devices.length === 1) {
    return tones.get(devices[0]);
  }
  return devices.length === 0 ? NO_DEVICE : SEVERAL;
}

/** Gives a tone to each XLA cluster, the largest first, and grey to the ops that are in none. */
function clusterTones() {
  const sizes = d3.rollup(data.clusters?.name ?? [], (boxes) => boxes.length, Number);
  const names = d3.sort(sizes.keys(), (name) => (text(name) ? -sizes.get(name) : 0));
  const endOf = (name) =>
    name.length > LONGEST_CLUSTER_NAME ? `…${name.slice(1 - LONGEST_CLUSTER_NAME)}` : name;
  const toneAt = (name, i) =>
    name
      ? makeTone(i, endOf(name), `Cluster ${name}`, ...looks[i % looks.length])
      : makeTone(-1, "no cluster", "No cluster", NO_DEVICE.colour, NO_DEVICE.paint);
  return new Map(names.map((name, i) => [name, toneAt(text(name), i)]));
}

const tonesOfClusters = clusterTones();

/** An order after that of any sharding. */
const LAST = data.places.length;

/** The tones of what no axis splits, by the words that ShardingValues.java has for it. */
const UNSPLIT = new Map(
  [
    ["replicated", "#7b8496", -1],
    ["scalar", "var(--blank)", LAST + 1],
    ["no value", "var(--blanker)", LAST + 2],
  ].map(([name, paint, order]) => [name, makeTone(order, name, name, "var(--wire)", paint)]),
);
const MIXED = { ...SEVERAL, order: LAST, name: "several", fullName: "Several shardings" };

/** Gives a tone to each place of a column, whose one "device" is a sharding: the commonest first. */
function shardingTones(column) {
  const counts = d3.rollup(column, (boxes) => boxes.length, Number);
  const byPlace = new Map();
  let coloured = 0;
  for (const place of d3.sort(counts.keys(), (each) => -counts.get(each))) {
    const [name, other] = data.places[place].map(text);
    let tone = other ? MIXED : UNSPLIT.get(name);
    tone ??= makeTone(coloured, name, name, ...looks[coloured++ % looks.length]);
    byPlace.set(place, tone);
  }
  return byPlace;
}

const tonesOfShardings = isSharded && {
  sharding: shardingTones(data.views.sharding),
  axes: shardingTones(data.views.axes),
};

/** A sharding that only ever stands beside others on one op has no tone of its own. */
function toneOfSharding(place) {
  return tonesOfShardings.sharding.get(place) ?? UNSPLIT.get(fullPlaceName(place)) ?? MIXED;
}

/** Returns the tone of a box in a view: one of `data.views`, or "cluster". */
function toneIn(view, box) {
  if (isSharded) {
    return tonesOfShardings[view].get(data.views[view][box]);
  }
  if (hasAnswers) {
    return toneOfAnswersAt(view, box);
  }
  return view === "cluster"
    ? tonesOfClusters.get(data.clusters.name[box])
    : toneOf(data.views[view][box]);
}

function fullPlaceName(place) {
  return data.places[place].map(text).join("\n") || NO_DEVICE.name;
}

function placeName(place) {
  const devices = data.places[place];
  const names = devices.slice(0, DEVICES_NAMED).map((each) => tones.get(each)?.name ?? text(each));
  const more = devices.length > DEVICES_NAMED ? ` and ${devices.length - DEVICES_NAMED} more` : "";
  return devices.length === 0 ? NO_DEVICE.name : names.join(", ") + more;
}

const shortNames = new Map([...tones.values()].map((tone) => [tone.fullName, tone.name]));

/** Returns a sentence with each full device name as the legend has it. */
function withShortNames(sentence) {
  return sentence.replace(/\/job:\S+?\/device:\w+:\d+/g, (name) => shortNames.get(name) ?? name);
}

/** Returns how many of a group's boxes have each tone in a view, as [tone, count] in order. */
function sharesOf(group, view) {
  group.shares ??= {};
  if (!group.shares[view]) {
    const counts = new Map();
    for (const box of boxesIn(group).filter((each) => !isStandIn(each))) {
      const tone = toneIn(view, box);
      counts.set(tone, (counts.get(tone) ?? 0) + 1);
    }
    group.shares[view] = d3.sort(counts, ([tone]) => tone.order);
  }
  return group.shares[view];
}

/** Returns a small square in a tone, for use in text. */
function swatch(tone) {
  const svg = d3.create("svg").attr("class", "swatch").attr("aria-hidden", true);
  svg.append("rect").attr("width", 12).attr("height", 12).attr("rx", 3).attr("fill", tone.paint);
  return svg.node();
}
