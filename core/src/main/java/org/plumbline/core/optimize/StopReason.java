package org.plumbline.core.optimize;

/** Why a run ended. */
public enum StopReason {
  /** The gradient is as small as the rule asks. */
  CONVERGED,
  /** The value is at or below the rule's target. */
  TARGET_REACHED,
  /** The iterations or the evaluations ran out. */
  BUDGET,
  /** No step lowers the value, as at a kink or at the limit of rounding. */
  STALLED,
  /** The method diverged, or the objective gave a NaN or an infinity that it could not avoid. */
  NOT_FINITE,
  /** The observer ended the run. */
  OBSERVER,
  /** The thread was interrupted. Its flag stays set. */
  INTERRUPTED
}
