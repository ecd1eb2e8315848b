package org.plumbline.core.optimize;

/** Why a run ended. */
public enum StopReason {
  /** The point is a local minimum, as far as the rule can tell. */
  CONVERGED,
  /** The point is level, but no minimum: F ignores some parameter, or falls further on. */
  PLATEAU,
  /** The value is at or below the rule's target. */
  TARGET_REACHED,
  /** The iterations or the evaluations ran out. */
  BUDGET,
  /** No step lowers F, although the point is not level: a kink, noise, or a wrong gradient. */
  STALLED,
  /** The method diverged, or the objective gave a NaN or an infinity that it could not avoid. */
  NOT_FINITE,
  /** The observer ended the run. */
  OBSERVER,
  /** The thread was interrupted. Its flag stays set. */
  INTERRUPTED
}
