package org.plumbline.verification.papers.claims;

/**
 * A quantity that bears on a claim, and the threshold that the claim sets for it.
 *
 * @param bound the threshold, or NaN for a quantity that is only shown
 */
public record ClaimCriterion(String quantity, Relation relation, double bound) {
  /** How a quantity must stand to its threshold. */
  public enum Relation {
    AT_LEAST,
    ABOVE,
    AT_MOST,
    BELOW,
    /** There is no threshold, and the quantity has no say in the verdict. */
    SHOWN
  }

  static ClaimCriterion atLeast(double bound, String quantity) {
    return new ClaimCriterion(quantity, Relation.AT_LEAST, bound);
  }

  static ClaimCriterion above(double bound, String quantity) {
    return new ClaimCriterion(quantity, Relation.ABOVE, bound);
  }

  static ClaimCriterion atMost(double bound, String quantity) {
    return new ClaimCriterion(quantity, Relation.AT_MOST, bound);
  }

  static ClaimCriterion below(double bound, String quantity) {
    return new ClaimCriterion(quantity, Relation.BELOW, bound);
  }

  static ClaimCriterion shown(String quantity) {
    return new ClaimCriterion(quantity, Relation.SHOWN, Double.NaN);
  }

  /** Returns whether there is a threshold. */
  public boolean decides() {
    return relation != Relation.SHOWN;
  }

  /** Returns whether there is a threshold and the value meets it, which NaN never does. */
  public boolean isMetBy(double value) {
    return switch (relation) {
      case AT_LEAST -> value >= bound;
      case ABOVE -> value > bound;
      case AT_MOST -> value <= bound;
      case BELOW -> value < bound;
      case SHOWN -> false;
    };
  }
}
