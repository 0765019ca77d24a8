/* global d3, NONE, data, text, indexBy, loadOf, formatBytes, formatCount, formatNumber */
/* exported isSharded, crossingsOn, edgesOfCollective, collectivesAt, collectiveName, trafficOf,
   formatSize, formatRuns, collectivesByName, wordsOfCrossings */

// On the page of a sharded program, what crosses between devices is a collective: a row of
// `data.collectives`. An edge may carry several, and one may be on several edges.

const isSharded = Boolean(data.collectives);

const collectiveCount = data.collectives?.box.length;
const carriedBy = indexBy(data.carried?.edge, data.edges.from.length);
const carriersOf = indexBy(data.carried?.collective, collectiveCount);
const collectivesAt = indexBy(data.collectives?.box, data.boxes.name.length);

const edgesOfCollective = (collective) =>
  carriersOf(collective).map((row) => data.carried.edge[row]);

/** Returns the copies between devices, or the collectives, that an edge carries. */
function crossingsOn(edge) {
  if (isSharded) {
    return carriedBy(edge).map((row) => data.carried.collective[row]);
  }
  return data.edges.crossing[edge] === NONE ? [] : [data.edges.crossing[edge]];
}

/** Returns a collective's kind and axes, as in "all-reduce over data". */
function collectiveName(collective) {
  const [kind, axes] = [data.collectives.kind[collective], data.collectives.axes[collective]];
  return text(axes) ? `${text(kind)} over ${text(axes)}` : text(kind);
}

const formatSize = (bytes) => formatBytes({ bytes, unknown: 0 });

/** Sums the bytes of some collectives over their trips, for formatBytes. */
function trafficOf(collectives) {
  const all = [...collectives];
  return {
    bytes: d3.sum(all, (collective) => data.collectives.total[collective]),
    unknown: all.filter((collective) => data.collectives.trips[collective] === NONE).length,
  };
}

/** Words a collective's bytes and trips, as in "4.0 KiB × 12". */
function formatRuns(collective) {
  const trips = data.collectives.trips[collective];
  const size = formatSize(data.collectives.bytes[collective]);
  return trips === 1 ? size : `${size} × ${trips === NONE ? "?" : formatNumber(trips)}`;
}

/** Returns [name, collectives] for each kind and axes among some collectives, the heaviest first. */
function collectivesByName(collectives) {
  return d3.sort(d3.groups(collectives, collectiveName), ([, alike]) => -trafficOf(alike).bytes);
}

const MOST_TAG_LINES = 3;

/** Returns the lines of the tag on an edge that carries some crossings. */
function wordsOfCrossings(crossings) {
  if (!isSharded) {
    return [formatBytes(loadOf(crossings))];
  }
  const kinds = collectivesByName(crossings);
  const named = kinds.length > MOST_TAG_LINES ? kinds.slice(0, MOST_TAG_LINES - 1) : kinds;
  const lines = named.map(([name, alike]) =>
    alike.length === 1
      ? `${name} · ${formatRuns(alike[0])}`
      : `${formatNumber(alike.length)} × ${name} · ${formatBytes(trafficOf(alike))}`,
  );
  const rest = kinds.slice(named.length).flatMap(([, alike]) => alike);
  if (rest.length > 0) {
    lines.push(`${formatCount(rest.length, "other")} · ${formatBytes(trafficOf(rest))}`);
  }
  return lines;
}
