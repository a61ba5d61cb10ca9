// `node javascript_calls.mjs LIBRARY NAME FIRST SIZE` prints the seconds that one function takes on SIZE seeds.
// python_calls.py does the same jobs.

const [library, job, first, size] = process.argv.slice(2);
const lib = await import(library);

const SEARCH = { nodeLimit: 1_000_000 };

function each(task) {
  return async (items) => {
    for (const item of items) {
      await task(item);
    }
  };
}

function playAtRandom(seed) {
  let game = lib.deal(seed);
  while (!game.outcome) {
    const moves = game.moves();
    game = game.play(moves[Math.floor(Math.random() * moves.length)]);
  }
}

async function followHints(seed) {
  let game = lib.deal(seed);
  while (!game.outcome) {
    const { choices } = await lib.hint(game.view());
    game = game.play(choices[0]);
  }
}

async function certificates(seeds, fair = false) {
  const results = [];
  for await (const result of lib.generate({ count: seeds.length, start: seeds[0], fair })) {
    results.push(result);
  }
  return results;
}

const INPUTS = { verify: certificates, review: (seeds) => certificates(seeds, true) };
const JOBS = {
  deal: each(lib.deal),
  play: each(playAtRandom),
  check: each((seed) => lib.check(seed, SEARCH)),
  "check jokerless": each((seed) => lib.check({ seed, rules: "guide,jokers=0" }, SEARCH)),
  "check hidden": each((seed) => lib.check(seed, { hidden: true })),
  solve: each((seed) => lib.solve(seed, SEARCH)),
  verify: each(lib.verify),
  generate: certificates,
  "generate fair": (seeds) => certificates(seeds, true),
  hint: each(followHints),
  review: each(lib.review),
};

async function seconds(start, length) {
  const seeds = Array.from({ length }, (_, index) => start + index);
  const given = job in INPUTS ? await INPUTS[job](seeds) : seeds;
  const began = performance.now();
  await JOBS[job](given);
  return (performance.now() - began) / 1000;
}

await seconds(Number(first) + Number(size), 2); // to warm up, on other seeds
console.log(await seconds(Number(first), Number(size)));
