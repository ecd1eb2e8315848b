package org.plumbline.verification.derivative;

/**
 * A function's values one step to each side of the point. A value outside the domain is NaN.
 *
 * @param index the level, from 0; each next step is e times shorter
 */
record StepLevel(int index, double step, double left, double centre, double right) {
  /** Returns f(±h) − f(0), or for both sides the mean of the two. */
  double change(Side side) {
    return switch (side) {
      case LEFT -> left - centre;
      case RIGHT -> right - centre;
      case BOTH -> ((left - centre) + (right - centre)) / 2;
    };
  }

  /** Returns the numerator of the difference quotient, whose denominator is the step. */
  double rise(Side side) {
    return side == Side.BOTH ? (right - left) / 2 : side.sign() * change(side);
  }

  /** Returns the size of the largest value that the quotient uses. */
  double magnitude(Side side) {
    double outer =
        switch (side) {
          case LEFT -> Math.abs(left);
          case RIGHT -> Math.abs(right);
          case BOTH -> Math.max(Math.abs(left), Math.abs(right));
        };
    return Math.max(outer, Math.abs(centre));
  }

  /** Returns the most that rounding the values to doubles can have changed one of them. */
  double rounding(Side side) {
    return Math.ulp(magnitude(side)) / 2;
  }

  boolean isFlat(Side side) {
    return rise(side) == 0 && change(side) == 0;
  }
}
