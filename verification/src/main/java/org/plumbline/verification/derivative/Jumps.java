package org.plumbline.verification.derivative;

import java.util.List;

/**
 * Finds the height of the stairs that rounding cuts into a function.
 *
 * <p>Between two stairs, a function computed in single precision or by a bisection looks smooth and
 * has a false slope. Where the values leave the curve through the shorter steps, bisection tells a
 * stair from a true feature: only a jump keeps its height as the interval shrinks.
 */
final class Jumps {
  /** A larger jump, as a share of the values, is part of the function. bfloat16 rounds by 1/256. */
  private static final double LARGEST_SHARE = 1e-2;

  private static final int HALVINGS = 24;

  /** A departure that shrinks by this factor under bisection is continuous. */
  private static final double FADED = 64;

  private static final int HIGHEST_DEGREE = 4;

  private final Line line;
  private final int row;
  private final List<Rung> rungs;

  Jumps(Line line, int row, List<Rung> rungs) {
    this.line = line;
    this.row = row;
    this.rungs = rungs;
  }

  /** Returns half the height of the largest stair, or the known noise if that is larger. */
  double noise(double known, double magnitude) {
    double noise = known;
    for (int at = rungs.size() - 2; at >= 0; at--) {
      for (Side side : List.of(Side.LEFT, Side.RIGHT)) {
        double floor = Math.max(noise, rungs.get(at).rounding(side));
        double ceiling =
            rungs.get(at + 1).isFlat(side) ? Double.MAX_VALUE : LARGEST_SHARE * magnitude;
        noise = Math.max(noise, jump(at, side, floor, ceiling) / 2);
      }
    }
    return noise;
  }

  /** Returns the height of a jump between the rung at a position and the next shorter, or 0. */
  private double jump(int at, Side side, double floor, double ceiling) {
    double far = rungs.get(at).step();
    double farGap = Double.POSITIVE_INFINITY;
    int degree = 0;
    for (int d = 1; d <= HIGHEST_DEGREE && at + d < rungs.size(); d++) {
      double gap = rungs.get(at).change(side) - curve(at, side, d, far);
      if (Math.abs(gap) < Math.abs(farGap)) {
        farGap = gap;
        degree = d;
      }
    }
    if (!(Math.abs(farGap) > 8 * floor && Math.abs(farGap) <= ceiling)) {
      return 0;
    }
    double faded = Math.max(Math.abs(farGap) / FADED, 4 * floor);
    double near = rungs.get(at + 1).step();
    double nearGap = 0;
    for (int halving = 0; halving < HALVINGS; halving++) {
      double middle = line.exact((near + far) / 2);
      if (middle <= near || middle >= far) {
        break;
      }
      double change = line.probe(side.sign() * middle, row) - rungs.get(at).centre();
      double gap = change - curve(at, side, degree, middle);
      if (Math.abs(gap - nearGap) > Math.abs(farGap - gap)) {
        far = middle;
        farGap = gap;
      } else {
        near = middle;
        nearGap = gap;
      }
      if (!(Math.abs(farGap - nearGap) > faded)) {
        return 0;
      }
    }
    return Math.abs(farGap - nearGap) <= ceiling ? Math.abs(farGap - nearGap) : 0;
  }

  /** Evaluates the polynomial through the point and the {@code degree} rungs after a position. */
  private double curve(int at, Side side, int degree, double t) {
    double sum = 0;
    for (int k = 1; k <= degree; k++) {
      Rung node = rungs.get(at + k);
      double term = node.change(side) * (t / node.step());
      for (int j = 1; j <= degree; j++) {
        double other = rungs.get(at + j).step();
        term *= j == k ? 1 : (t - other) / (node.step() - other);
      }
      sum += term;
    }
    return sum;
  }
}
