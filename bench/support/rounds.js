// Measures trials in rounds. They take turns, so that a change in the machine's speed touches them all.
import { median } from "./statistics.js";

/** The seconds of each round. The first warms up. */
const ROUNDS = [1, 3, 3, 3];

export class Rounds {
  /** The largest share of a core that the mock has taken in a round. */
  busiestMock = 0;
  #model;
  #quick;

  constructor(model, quick) {
    [this.#model, this.#quick] = [model, quick];
  }

  /** Gives each trial's median. A trial is `{ run, rounds? }`, and `run(seconds)` gives one figure. */
  async medians(trials) {
    const samples = trials.map(() => []);
    for (const round of this.#quick ? [0] : ROUNDS.keys()) {
      for (const [index, { run, rounds = ROUNDS }] of trials.entries()) {
        if (round >= rounds.length) continue;
        const [cpuBefore, started] = [this.#model.cpuSeconds, performance.now()];
        const figure = await run(this.#quick ? 1 : rounds[round]);
        if (round === 0 && !this.#quick) continue;
        samples[index].push(figure);
        const share = (this.#model.cpuSeconds - cpuBefore) / ((performance.now() - started) / 1000);
        this.busiestMock = Math.max(this.busiestMock, share);
      }
    }
    return samples.map(median);
  }
}
