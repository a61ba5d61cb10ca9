// node javascript.mjs LIBRARY CLOCK WORKLOAD ARGUMENT: the JavaScript half of javascript.py. Times are in seconds.

const [library, clock, workload, argument] = process.argv.slice(2);
const now = () =>
  clock === "cpu" ? (process.cpuUsage().user + process.cpuUsage().system) / 1e6 : performance.now() / 1000;

const beforeImport = now();
const lib = await import(library);

async function timed(task) {
  const began = now();
  const result = await task();
  return { seconds: now() - began, result };
}

const WORKLOADS = {
  async firstVerdict(seed) {
    await lib.check(seed);
    return now() - beforeImport;
  },

  /** Each game's time and result, less its line. The first tenth are asked once before, to warm up. */
  async answers({ call, games, options }) {
    const answers = [];
    for (const game of games.slice(0, games.length / 10)) await lib[call](game, options);
    for (const game of games) {
      const { seconds, result } = await timed(() => lib[call](game, options));
      answers.push({ seconds, verdict: result.verdict, optimal: result.optimal, nodes: result.nodes });
    }
    return answers;
  },

  /** The time of every hint, in games that follow the first choice. */
  async hints(seeds) {
    const times = [];
    for (const seed of seeds) {
      for (let game = lib.deal(seed); !game.outcome;) {
        const { seconds, result } = await timed(() => lib.hint(game.view()));
        times.push(seconds);
        game = game.play(result.choices[0]);
      }
    }
    return times;
  },

  /** For each call, the longest time for which the thread could not have heard a signal. */
  async deafness(calls) {
    const longest = [];
    await lib.check(0);
    for (const [call, game, options] of calls) {
      let [last, most] = [now(), 0];
      const listen = () => ([last, most] = [now(), Math.max(most, now() - last)]);
      const timer = setInterval(listen, 1);
      await lib[call](game, options);
      clearInterval(timer);
      longest.push(listen()[1]);
    }
    return longest;
  },

  /** The process's resident bytes before the solver loads, and after each time that the calls are made. */
  async memory({ calls, repeats }) {
    const sizes = [process.memoryUsage.rss()];
    while (sizes.length <= repeats) {
      for (const [call, game, options] of calls) await lib[call](game, options);
      sizes.push(process.memoryUsage.rss());
    }
    return sizes;
  },
};

console.log(JSON.stringify(await WORKLOADS[workload](JSON.parse(argument))));
