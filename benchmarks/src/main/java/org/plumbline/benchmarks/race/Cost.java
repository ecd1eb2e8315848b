package org.plumbline.benchmarks.race;

/** The two measures of what a run spends. */
public enum Cost {
  /** Time on the clock, without the time spent judging. */
  SECONDS,
  /** Calls to the objective, priced in gradients. It repeats exactly for a seed. */
  WORK
}
