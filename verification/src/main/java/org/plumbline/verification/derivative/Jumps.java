package org.plumbline.verification.derivative;

import java.util.Arrays;
import java.util.List;
import org.plumbline.verification.derivative.NoiseFloor.Stair;

/**
 * Finds the stairs that rounding cuts into a function.
 *
 * <p>Between two stairs, a function computed in single precision or by a bisection looks smooth and
 * has a false slope. Where the values leave the curve through the shorter steps, bisection tells a
 * stair from a steep feature: only a jump keeps its height as the interval shrinks. A jump is put
 * down to rounding if it is small, ends a flat stretch, or recurs.
 */
final class Jumps {
  /** The share of the values up to which a jump is small. bfloat16 rounds by 1/256. */
  private static final double SMALL = 1e-2;

  /** A jump recurs if this many of like height are found. */
  private static final int RECURRING = 3;

  /** Sizes within this factor are alike. */
  private static final double ALIKE = 4;

  private static final int HALVINGS = 24;

  /** A departure that shrinks by this factor under bisection is continuous. */
  private static final double FADED = 64;

  private static final int HIGHEST_DEGREE = 4;

  private final LineSamples line;
  private final int row;
  private final List<StepLevel> levels;

  /** The gap between the level at a position and a curve through shorter steps. */
  private record Departure(int at, Side side, double[] curve, double gap) {}

  Jumps(LineSamples line, int row, List<StepLevel> levels) {
    this.line = line;
    this.row = row;
    this.levels = levels;
  }

  /**
   * Returns the known noise with the stairs that rise above it.
   *
   * @param large whether to seek large jumps too, which takes many more evaluations
   */
  NoiseFloor noise(NoiseFloor known, double magnitude, boolean large) {
    NoiseFloor noise = known;

    double widest = 0;
    for (int at = levels.size() - 2; at >= 0; at--) {
      // Noise that shorter steps already show is in the residuals, and grows with the values.
      double growth = levels.get(at).magnitude(Side.BOTH) / levels.get(at + 1).magnitude(Side.BOTH);
      double shown = widest > 0 && growth > 1 ? widest * growth : widest;
      widest = 0;
      for (Side side : List.of(Side.LEFT, Side.RIGHT)) {
        Departure departure = departure(at, side);
        double gap = Math.abs(departure.gap());
        double floor = Math.max(noise.at(levels.get(at).step()), levels.get(at).rounding(side));
        double small = levels.get(at + 1).isFlat(side) ? Double.MAX_VALUE : SMALL * magnitude;
        boolean onset = gap > 2 * ALIKE * floor && gap > ALIKE * shown;
        widest = Double.isFinite(gap) ? Math.max(widest, gap) : widest;
        if (!onset || gap > (large ? Double.MAX_VALUE : small)) {
          continue;
        }
        double height = jump(departure, floor);
        Stair stair = new Stair(height, levels.get(at + 1).step());
        if (height > 0 && (height <= small || recurs(stair, departure))) {
          noise = noise.with(stair);
        }
      }
    }
    return noise;
  }

  /**
   * Returns whether longer intervals hold jumps of about the same height too. The point may lie
   * much nearer to one stair than the stairs do to each other.
   */
  private boolean recurs(Stair stair, Departure first) {
    int alike = 1;
    for (int at = first.at(); at >= 0 && alike < RECURRING; at--) {
      for (Side side : List.of(Side.LEFT, Side.RIGHT)) {
        if (at != first.at() || side != first.side()) {
          double height = jump(departure(at, side), stair.height() / FADED);
          alike += height < ALIKE * stair.height() && stair.height() < ALIKE * height ? 1 : 0;
        }
      }
    }
    return alike >= RECURRING;
  }

  /** Returns how the level at a position misses the best curve through shorter steps. */
  private Departure departure(int at, Side side) {
    double[] coefficients = dividedDifferences(at, side);
    Departure least = new Departure(at, side, coefficients, Double.POSITIVE_INFINITY);
    for (int degree = 1; degree <= coefficients.length; degree++) {
      double[] curve = Arrays.copyOf(coefficients, degree);
      double gap = levels.get(at).change(side) - curve(at, curve, levels.get(at).step());
      least = Math.abs(gap) < Math.abs(least.gap()) ? new Departure(at, side, curve, gap) : least;
    }
    return least;
  }

  /** Returns the height of a jump between the departing level and the next shorter, or 0. */
  private double jump(Departure departure, double floor) {
    int at = departure.at();
    double near = levels.get(at + 1).step();
    double far = levels.get(at).step();
    double nearGap = 0;
    double farGap = departure.gap();
    double faded = Math.max(Math.abs(farGap) / FADED, ALIKE * floor);
    for (int halving = 0; halving < HALVINGS && Math.abs(farGap - nearGap) > faded; halving++) {
      double middle = line.exact((near + far) / 2);
      if (middle <= near || middle >= far) {
        break;
      }
      double change = line.probe(departure.side().sign() * middle, row) - levels.get(at).centre();
      double gap = change - curve(at, departure.curve(), middle);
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
    return height > faded && height < FADED * Math.abs(departure.gap()) ? height : 0;
  }

  /** Returns Newton's coefficients for the difference quotients of the levels after a position. */
  private double[] dividedDifferences(int at, Side side) {
    double[] coefficients = new double[Math.min(HIGHEST_DEGREE, levels.size() - 1 - at)];
    for (int k = 0; k < coefficients.length; k++) {
      coefficients[k] = levels.get(at + 1 + k).change(side) / node(at, k);
      for (int j = 0; j < k; j++) {
        coefficients[k] = (coefficients[k] - coefficients[j]) / (node(at, k) - node(at, j));
      }
    }
    return coefficients;
  }

  /** Evaluates the polynomial through the point and the levels after a position. */
  private double curve(int at, double[] coefficients, double step) {
    double t = step / levels.get(at).step();
    double quotient = 0;
    for (int k = coefficients.length - 1; k >= 0; k--) {
      quotient = quotient * (t - node(at, k)) + coefficients[k];
    }
    return quotient * t;
  }

  private double node(int at, int k) {
    return levels.get(at + 1 + k).step() / levels.get(at).step();
  }
}
