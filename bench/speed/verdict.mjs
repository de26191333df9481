// Compares Carom's result on one workload with the peers'.

/** Below these, a difference from Box2D cannot be seen: a share of the inner radius, and metres. */
const [NEGLIGIBLE_OVERLAP, NEGLIGIBLE_GAP] = [0.02, 0.001];
/** Carom's slowest tick over Box2D's. */
const SLOWEST_TICK_AIM = 3;

/** What stops a time from counting. Without Box2D in the run, only escapes can be judged. */
function faultsOf(ours, box2d) {
  const worse = (key, negligible) => box2d && ours[key] !== null && !(ours[key] <= Math.max(box2d[key], negligible));
  return [
    ours.escaped > 0 && `${ours.escaped} escaped`,
    worse("meanOverlap", NEGLIGIBLE_OVERLAP) && "deeper overlap",
    worse("widestHinge", NEGLIGIBLE_GAP) && "wider hinges",
  ].filter(Boolean);
}

/** `lead` is the fastest peer's time over Carom's, and `slowest` is Carom's slowest tick over Box2D's. */
export function verdict(results, aim) {
  const { carom, ...peers } = Object.fromEntries(Object.entries(results).filter(([, { status }]) => status === "ok"));
  const times = Object.values(peers).map(({ ms }) => ms);
  const lead = carom && times.length ? Math.min(...times) / carom.ms : null;
  const faults = carom ? faultsOf(carom.quality, peers.box2d?.quality) : [];
  const slowest = carom && peers.box2d ? carom.slowestMs / peers.box2d.slowestMs : null;
  return {
    aim,
    lead,
    faults,
    met: lead >= aim && !faults.length,
    slowest,
    smooth: slowest !== null && slowest <= SLOWEST_TICK_AIM,
  };
}
