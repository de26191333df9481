// Crowds of loose bodies with sleep off, timed in a steady state after `warmup` ticks.
import {
  box,
  boxRows,
  circle,
  container,
  dynamic,
  fixed,
  gasInBox,
  material,
  plane,
  polygon,
  pyramidRows,
  random,
  scene,
  segment,
} from "../scene.mjs";

const g = 9.8;

/** Lowers each disc into a bin at the best of several tries, so a heap starts loose but nearly landed. */
function deposit(radii, width, between) {
  const cell = 2 * radii.reduce((a, b) => Math.max(a, b));
  const columns = Array.from({ length: Math.ceil(width / cell) }, () => []);
  const landing = (x, r) => {
    const home = Math.floor(x / cell);
    let y = r;
    for (const column of columns.slice(Math.max(0, home - 1), home + 2)) {
      for (const other of column) {
        const clearance = (r + other.r) ** 2 - (x - other.x) ** 2;
        if (clearance > 0) y = Math.max(y, other.y + Math.sqrt(clearance));
      }
    }
    return { x, y, r };
  };
  return radii.map((r) => {
    const tries = Array.from({ length: 24 }, () => landing(between(r, width - r), r));
    const lowest = tries.reduce((a, b) => (b.y < a.y ? b : a));
    columns[Math.floor(lowest.x / cell)].push(lowest);
    return lowest;
  });
}

/** Discs with mass by area, in a bin as wide as makes the settled heap `height` tall. */
function discHeap(radii, height, surface, between) {
  const area = (r) => Math.PI * r * r;
  const widest = radii.reduce((a, b) => Math.max(a, b));
  const width = Math.max(radii.reduce((sum, r) => sum + area(r), 0) / 0.8 / height, 6 * widest);
  const discs = deposit(radii, width, between).map(({ x, y, r }, i) =>
    dynamic(`b${i}`, circle(r), surface, { x, y, kg: 100 * area(r) }),
  );
  return scene([...container(surface, width), ...discs], { g });
}

const gas = {
  name: "gas",
  aim: 4,
  params: { count: 10000, radius: 0.1, fill: 0.2, speed: 2, seed: 1, warmup: 60 },
  // At their default thresholds the peers would not bounce slow impacts, and the gas would cool.
  tuning: { bounceThreshold: 0 },
  build: (params) => scene(gasInBox(params)),
};

const pile = {
  name: "pile",
  aim: 3,
  params: { count: 5000, radius: 0.1, spread: 0.2, depth: 35, mu: 0.5, e: 0.1, seed: 2, warmup: 120 },
  build({ count, radius, spread, depth, mu, e, seed }) {
    const between = random(seed);
    const radii = Array.from({ length: count }, () => radius * between(1 - spread, 1 + spread));
    return discHeap(radii, 2 * radius * depth, material({ e, mu }), between);
  },
};

const galton = {
  name: "galton",
  aim: 1.8,
  params: { count: 3000, pegShare: 1 / 3, pegRows: 16, radius: 0.1, pitch: 0.8, mu: 0.1, e: 0.5, seed: 3, warmup: 60 },
  build({ count, pegShare, pegRows, radius, pitch, mu, e, seed }) {
    const between = random(seed);
    const surface = material({ e, mu });
    const columns = Math.max(2, Math.round((count * pegShare) / pegRows));
    const width = (columns + 1.5) * pitch;
    const pegY = (row) => 4 + row * pitch * 0.75;
    const pegs = Array.from({ length: columns * pegRows }, (_, i) => {
      const row = Math.floor(i / columns);
      return fixed(circle(radius), surface, { x: ((i % columns) + 1 + (row % 2) / 2) * pitch, y: pegY(row) });
    });
    const perRow = Math.floor(width / (3.5 * radius));
    const discs = Array.from({ length: count }, (_, i) =>
      dynamic(`b${i}`, circle(radius), surface, {
        x: ((i % perRow) + 0.5) * (width / perRow) + between(-0.7, 0.7) * radius,
        y: pegY(pegRows) + Math.floor(i / perRow) * 3.5 * radius + between(-0.7, 0.7) * radius,
      }),
    );
    return scene([...container(surface, width), ...pegs, ...discs], { g });
  },
};

const mixedSizes = {
  name: "mixed-sizes",
  aim: 2.8,
  params: { count: 4000, smallest: 0.05, ratio: 20, height: 6, mu: 0.5, e: 0.1, seed: 4, warmup: 120 },
  build({ count, smallest, ratio, height, mu, e, seed }) {
    const between = random(seed);
    // The number of discs falls as r^-3, so every octave of size covers the same area. Both extremes always occur.
    const radii = Array.from(
      { length: count },
      (_, i) => smallest / Math.sqrt(1 - (i / Math.max(1, count - 1)) * (1 - ratio ** -2)),
    );
    const shuffled = radii
      .map((r) => [between(), r])
      .sort(([a], [b]) => a - b)
      .map(([, r]) => r);
    return discHeap(shuffled, height, material({ e, mu }), between);
  },
};

const pyramid = {
  name: "pyramid",
  aim: 1.2,
  params: { count: 820, size: 1, mu: 0.6, warmup: 60 },
  build({ count, size, mu }) {
    const base = Math.max(1, Math.round((Math.sqrt(8 * count + 1) - 1) / 2));
    return scene([plane(material({ mu })), ...boxRows(pyramidRows(base), size, material({ mu }))], { g });
  },
};

const rubble = {
  name: "rubble",
  aim: 1.5,
  params: { count: 1500, radius: 0.25, spread: 0.2, rows: 25, mu: 0.5, e: 0.1, seed: 5, warmup: 150 },
  build({ count, radius, spread, rows, mu, e, seed }) {
    const between = random(seed);
    const surface = material({ e, mu });
    const shapes = [
      (r) => box(1.6 * r, 1.2 * r),
      (r) => segment([-r / 2, 0], [r / 2, 0], r / 2),
      (r) => polygon([0, 1, 2, 3, 4, 5].map((i) => [r * Math.cos((i * Math.PI) / 3), r * Math.sin((i * Math.PI) / 3)])),
      circle,
    ];
    const radii = Array.from({ length: count }, () => radius * between(1 - spread, 1 + spread));
    const width = Math.max(4, count / rows) * 2 * radius;
    const pieces = deposit(radii, width, between).map(({ x, y, r }, i) =>
      dynamic(`b${i}`, shapes[i % shapes.length](r), surface, {
        x,
        y,
        angle: between(-Math.PI, Math.PI),
        kg: (r / radius) ** 2,
      }),
    );
    return scene([...container(surface, width), ...pieces], { g });
  },
};

export const heaps = [gas, pile, galton, mixedSizes, pyramid, rubble];
