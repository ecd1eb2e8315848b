package org.plumbline.verification.derivative;

import java.util.ArrayList;
import java.util.List;

/**
 * The noise that is in the values even where the steps are too short to show it: what other lines
 * have shown, and the stairs that rounding cuts into a function.
 *
 * <p>Between two stairs, a function computed in single precision or by a bisection looks smooth and
 * has a false slope. Where the values leave the curve through the shorter steps, bisection tells a
 * stair from a steep feature: only a jump keeps its height as the interval shrinks. A jump is put
 * down to rounding if it is small, ends a flat stretch, or recurs.
 */
final class Stairs {
  /** The share of the values up to which a jump is small. bfloat16 rounds by 1/256. */
  private static final double SMALL = 1e-2;

  /** A jump recurs if this many of like height are found. */
  private static final int RECURRING = 3;

  /** Sizes within this factor are alike. */
  private static final double ALIKE = 4;

  /** A departure that shrinks by this factor under bisection is continuous. */
  private static final double FADED = 64;

  private static final int HALVINGS = 24;
  private static final int HIGHEST_DEGREE = 4;
  private static final List<Side> SIDES = List.of(Side.LEFT, Side.RIGHT);

  /** The gap between a level and the curve of some degree through shorter steps. */
  private record Departure(int level, Side side, int degree, double gap) {}

  final List<Double> heights = new ArrayList<>();
  private final Differences values;
  private final double[] steps;
  private final double[] noise;
  private final double everywhere;

  Stairs(Differences values, double everywhere) {
    this.values = values;
    this.everywhere = everywhere;
    steps = values.line.steps;
    noise = new double[steps.length];
  }

  double noise(int level) {
    return Math.max(everywhere, noise[level]);
  }

  /** Finds the stairs that rise above the noise. Large ones take many more calls. */
  void seek(boolean large) {
    double magnitude = values.magnitude();
    double widest = 0;
    for (int level = values.sampled.length() - 2; level >= 0; level--) {
      // Noise that shorter steps already show is in the residuals, and grows with the values.
      double growth = values.magnitude(level, Side.BOTH) / values.magnitude(level + 1, Side.BOTH);
      double shown = widest > 0 && growth > 1 ? widest * growth : widest;
      widest = 0;
      for (Side side : SIDES) {
        Departure departure = departure(level, side);
        double gap = Math.abs(departure.gap());
        double floor = Math.max(noise(level), values.rounding(level, side));
        double small = values.isFlat(level + 1, side) ? Double.MAX_VALUE : SMALL * magnitude;
        widest = gap > widest ? gap : widest;
        if (gap > ALIKE * Math.max(2 * floor, shown) && (large || gap <= small)) {
          double height = jump(departure, floor);
          if (height > 0 && (height <= small || recurs(height, departure))) {
            add(height, steps[level + 1]);
          }
        }
      }
    }
  }

  /** Steps that stop short of a stair miss a slope of up to its height over its distance. */
  private void add(double height, double distance) {
    heights.add(height);
    for (int level = 0; level < noise.length; level++) {
      noise[level] = Math.max(noise[level], height / 2 * Math.min(1, steps[level] / distance));
    }
  }

  /** The point may lie much nearer to one stair than the stairs do to each other. */
  private boolean recurs(double height, Departure first) {
    int alike = 1;
    for (int level = first.level(); level >= 0 && alike < RECURRING; level--) {
      for (Side side : SIDES) {
        Departure next = departure(level, side);
        double other = next.equals(first) ? 0 : jump(next, height / FADED);
        alike += other < ALIKE * height && height < ALIKE * other ? 1 : 0;
      }
    }
    return alike >= RECURRING;
  }

  /** Returns how a level misses the best curve through shorter steps; by NaN if there is none. */
  private Departure departure(int level, Side side) {
    Departure least = new Departure(level, side, 0, Double.NaN);
    for (int degree = 1; degree <= HIGHEST_DEGREE && values.sampled.get(level + degree); degree++) {
      double gap = values.change(level, side) - curve(level, side, degree, steps[level]);
      if (degree == 1 || Math.abs(gap) < Math.abs(least.gap())) {
        least = new Departure(level, side, degree, gap);
      }
    }
    return least;
  }

  /** Returns the height of a jump between the departing level and the next shorter, or 0. */
  private double jump(Departure from, double floor) {
    double near = steps[from.level() + 1];
    double far = steps[from.level()];
    double nearGap = 0;
    double farGap = from.gap();
    double faded = Math.max(Math.abs(farGap) / FADED, ALIKE * floor);
    for (int halving = 0; halving < HALVINGS && Math.abs(farGap - nearGap) > faded; halving++) {
      double middle = values.line.exact((near + far) / 2);
      double change = values.line.probe(from.side().sign * middle)[values.row] - values.centre;
      double gap = change - curve(from.level(), from.side(), from.degree(), middle);
      if (Math.abs(gap - nearGap) > Math.abs(farGap - gap)) {
        far = middle;
        farGap = gap;
      } else {
        near = middle;
        nearGap = gap;
      }
    }
    // A gap that grew is a pole.
    double height = Math.abs(farGap - nearGap);
    return height > faded && height < FADED * Math.abs(from.gap()) ? height : 0;
  }

  /** Evaluates Lagrange's polynomial through the point and the levels after the one given. */
  private double curve(int level, Side side, int degree, double step) {
    double sum = 0;
    for (int k = level + 1; k <= level + degree; k++) {
      double term = values.change(k, side) * (step / steps[k]);
      for (int j = level + 1; j <= level + degree; j++) {
        term *= j == k ? 1 : (step - steps[j]) / (steps[k] - steps[j]);
      }
      sum += term;
    }
    return sum;
  }
}
