package org.plumbline.benchmarks.race;

/** How a run of a race ended. */
public enum Ending {
  /** At a local minimum, as the judge confirms. */
  CONVERGED,
  /** At a level point that is not shown to be a minimum. */
  PLATEAU,
  /** Its work was spent. */
  BUDGET,
  /** It stopped by itself at a point that is not level. */
  STALLED,
  /** It met a NaN or an infinity that it could not avoid. */
  NOT_FINITE,
  /** It ended higher than it began. */
  DIVERGED,
  /** It claimed a convergence that the judge denies. */
  FALSE_CONVERGENCE,
  /** It threw, or its program hung, exited or printed junk. Such a run misses every target. */
  ERROR;

  /** Returns whether a report should warn of this ending. */
  public boolean isFailure() {
    return switch (this) {
      case CONVERGED, PLATEAU, BUDGET, STALLED -> false;
      case NOT_FINITE, DIVERGED, FALSE_CONVERGENCE, ERROR -> true;
    };
  }
}
