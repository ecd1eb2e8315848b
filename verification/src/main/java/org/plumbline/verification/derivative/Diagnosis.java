package org.plumbline.verification.derivative;

/**
 * What a wrong entry looks like. It is a hint for the search, not a proof of the cause.
 *
 * @param description a phrase with the numbers, such as "swapped with entry 3"
 */
public record Diagnosis(Symptom kind, String description) {
  /** The patterns that are recognized. */
  public enum Symptom {
    /** The claim is NaN or infinite. */
    NOT_FINITE,
    /** The function has a kink, and the claim is no average of the derivatives nearby. */
    OUTSIDE_SLOPES,
    /** The claim is minus the true value. */
    FLIPPED_SIGN,
    /** The claim is another entry's true value, and that entry's claim is this one's. */
    SWAPPED,
    /** The claim is the same multiple of the true value at a second point or in other entries. */
    CONSTANT_FACTOR,
    /** The claim is 0, or differs by an amount that is no constant multiple. */
    MISSING_TERM,
    /** The difference is as small as single precision or a truncated iteration would leave. */
    LOW_PRECISION,
    /** The claim scatters by more than rounding explains, as when its formula cancels. */
    UNSTABLE,
    /** The claims of two mirrored entries have the right sum, as for a symmetric matrix. */
    SYMMETRIC,
    /** The claim differs between two calls at one point: it is random, stale or accumulates. */
    NOT_REPEATABLE,
    /** A product is not linear in the vector that it is given. */
    NOT_LINEAR
  }
}
