package org.plumbline.core.optimize;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.plumbline.core.internal.Vectors;

/**
 * The test of convergence that no choice of units changes. Each parameter is measured by its size
 * s_k, the largest |x_k| since the point last shrank a millionfold, and the objective by its own
 * value.
 *
 * <p>A point is <em>level</em> if the slope, the root mean square of s_k ∂F/∂x_k, is a negligible
 * share of F (Dennis and Schnabel's relative gradient), or if the last digits of x account for it.
 * A plateau is level too. So a level point is a <em>minimum</em> only if probes, gradients a little
 * way off, show that F curves upwards and that each slope vanishes close by, and if a search along
 * the direction in which F curves least finds no lower value.
 */
final class Stationarity {
  /** The slope over F at a level point. It is a hundredth of the decrease that may be left. */
  private static final double LEVEL = 1e-8;

  /** The relative change of x that counts as its rounding: about 20 ulps. */
  static final double LAST_DIGITS = 4e-15;

  /** A probe's relative length: far above rounding, and short enough for a linear slope. */
  private static final double PROBE = 1e-6;

  /**
   * How far off a slope may vanish, in sizes. On a tail such as exp(-u) that distance is 1 / u,
   * which stays above 1e-3 until the slope underflows.
   */
  private static final double REACH = 1e-4;

  /** A relative change of x so small that rounding may have caused it. */
  static final double NEGLIGIBLE = 1e-12;

  /** The share of F by which a minimum may lie above a point that the search finds. */
  private static final double FALL = 1e-7;

  /** The search's first step, in sizes, unless the slope promises the fall sooner. */
  private static final double FIRST_STEP = 1e-2;

  /** Beyond so many sizes, the rounding of a step would be as long as a probe. */
  private static final double LONGEST_STEP = 1e10;

  /** About the greatest chance that conjugate gradients end without meeting a saddle's way down. */
  private static final double MISS = 0.01;

  /** Conjugate gradients need a few times N steps at most. So many resolve 1e-6 of the spectrum. */
  private static final int MOST_STEPS = 2000;

  private final Run run;
  private final double[] sizes;
  private final double[] shift;
  private final double[] response;
  private final double[] origin;
  private final SplittableRandom random = new SplittableRandom(1);

  /** The sizes start from the least that are given. */
  Stationarity(Run run, double[] least) {
    this.run = run;
    sizes = Arrays.stream(least).map(Math::abs).toArray();
    shift = new double[sizes.length];
    response = new double[sizes.length];
    origin = new double[sizes.length];
  }

  /** Takes in the current point, and returns its slope. */
  double slope() {
    double[] point = run.point();
    for (int k = 0; k < sizes.length; k++) {
      sizes[k] = Math.abs(point[k]) > sizes[k] ? Math.abs(point[k]) : sizes[k];
    }
    // A far start must not coarsen the test. Only on the way to the origin would shrinking not end.
    if (isNear(origin, 0)) {
      Arrays.setAll(sizes, k -> Math.min(sizes[k], 1));
    } else if (isNear(origin, PROBE) && !run.endsAtOrigin(sizes)) {
      while (isNear(origin, PROBE)) {
        Vectors.scale(PROBE, sizes, sizes);
      }
    }
    double sum = 0;
    for (int k = 0; k < sizes.length; k++) {
      sum += slope(k) * slope(k);
    }
    // Squares underflow long before the slopes do.
    return sum > Double.MIN_NORMAL ? Math.sqrt(sum / sizes.length) : largest(this::slope);
  }

  /** A parameter that has always been 0 has no size, so no slope of it is negligible. */
  private double slope(int k) {
    double slope = Math.abs(run.gradient()[k]);
    return sizes[k] == 0 && slope > 0 ? Double.POSITIVE_INFINITY : sizes[k] * slope;
  }

  private double largest(IntToDoubleFunction entry) {
    return IntStream.range(0, sizes.length).mapToDouble(entry).max().orElseThrow();
  }

  /** Returns whether the slope is negligible beside a change of F by {@code height}. */
  static boolean isLevel(double slope, double height) {
    return slope <= LEVEL * height;
  }

  /** Returns whether each parameter is within a share of its size of the current point's. */
  boolean isNear(double[] other, double share) {
    double[] point = run.point();
    for (int k = 0; k < sizes.length; k++) {
      if (Math.abs(other[k] - point[k]) > share * sizes[k]) {
        return false;
      }
    }
    return true;
  }

  /**
   * Probes whether a change in the last digits of x accounts for all of F, or for each slope that
   * is not level. The arguments are the relative changes of x allowed for the two.
   */
  boolean isLevelToRounding(double forValue, double forSlopes) {
    double curvature = roundingCurvature();
    double height = Math.abs(run.value());
    boolean level = !Double.isNaN(curvature);
    for (int k = 0; k < sizes.length; k++) {
      level &=
          isLevel(slope(k), height)
              || Math.abs(run.gradient()[k]) <= forSlopes * Math.abs(response[k]);
    }
    return level || height <= forValue * forValue * curvature;
  }

  /**
   * Sets the response to (∇²F) v, where v_k is about ± units[k]. Returns c, such that a change of x
   * by e units changes F by about c e², or NaN.
   */
  private double curvature(double[] units, double length) {
    Arrays.setAll(shift, k -> draw() * (sizes[k] > 0 ? units[k] : 1));
    double curvature = run.difference(shift, length, response) ? 0 : Double.NaN;
    for (int k = 0; k < sizes.length; k++) {
      curvature += Math.abs(units[k] * response[k]);
    }
    return curvature;
  }

  /** A longer probe would find a steep wall far more curved than it is within the last digits. */
  private double roundingCurvature() {
    return curvature(run.point(), 100 * NEGLIGIBLE);
  }

  private double draw() {
    return random.nextDouble(0.5, 1.5) * (random.nextBoolean() ? 1 : -1);
  }

  /** Probes whether a level point is a minimum. */
  boolean isMinimum() {
    // A parameter far below its size is either as good as 0, or must be measured anew.
    double[] small = run.point().clone();
    Arrays.setAll(small, k -> Math.abs(small[k]) < PROBE * sizes[k] ? small[k] : 0);
    if (!Arrays.equals(small, origin) && matters(run.probe(small, -0.5, response) - run.value())) {
      Arrays.setAll(sizes, k -> small[k] == 0 ? sizes[k] : Math.abs(small[k]));
    }
    boolean minimum = curvature(sizes, PROBE) > 0 && Vectors.dot(shift, response) > 0;
    for (int k = 0; k < sizes.length; k++) {
      minimum &= Math.abs(run.gradient()[k]) < REACH * Math.abs(response[k]);
    }
    return minimum && !isStranded() && !hasWayDown();
  }

  /** Far out, rounding can hide the slope of a valley that leads back to a lower origin. */
  private boolean isStranded() {
    return Vectors.norm(run.point()) > 1 / PROBE
        && !isLevel(largest(this::slope), 100 * Math.abs(run.value()))
        && run.probe(run.point(), -1, response) < run.value() - run.rounding();
  }

  /**
   * Looks for what a random probe misses, since the steep directions drown it: the way down from a
   * saddle or an inflection, or along a narrow valley. It solves (∇²F) z = b for a random b by
   * conjugate gradients, on differences of gradients. While every curvature met is positive, the
   * residual's part along a way down cannot shrink, so a small residual rules one out. It searches
   * along each direction that does not curve upwards, and along z, which the softest dominates.
   */
  private boolean hasWayDown() {
    double[] units = Arrays.stream(sizes).map(size -> size > 0 ? size : 1).toArray();
    double[] residual = Arrays.stream(units).map(unit -> draw() / unit).toArray();
    double[] direction = new double[units.length];
    double[] solution = new double[units.length];
    double last = Double.POSITIVE_INFINITY;
    for (int i = 0; i < Math.min(5 * units.length, MOST_STEPS); i++) {
      Arrays.setAll(shift, k -> residual[k] * units[k] * units[k]);
      if (Vectors.dot(residual, shift) < MISS * MISS) {
        break;
      }
      if (run.preconditioner != null) {
        Vectors.scale(1, residual, shift);
        run.preconditioner.accept(shift);
      }
      double product = Vectors.dot(residual, shift);
      Vectors.combine(shift, product / last, direction, direction);
      last = product;
      // A parameter may end far below its size, where a step of that scale is no longer linear.
      double reach =
          largest(
              k -> Math.abs(direction[k]) / Math.max(Math.abs(run.point()[k]), 1e-3 * units[k]));
      if (!run.difference(direction, PROBE / reach, response)) {
        return true;
      }
      double curvature = Vectors.dot(direction, response);
      if (curvature == 0) {
        return falls(direction, units, 0);
      }
      Vectors.add(product / curvature, direction, solution);
      Vectors.add(-product / curvature, response, residual);
      if (curvature < 0 && falls(direction, units, curvature)) {
        return true;
      }
    }
    return falls(solution, units, 0);
  }

  /** Searches both ways, from the step at which the slope or the curvature promises a fall. */
  private boolean falls(double[] direction, double[] units, double curvature) {
    double unit = 1 / largest(k -> Math.abs(direction[k]) / units[k]);
    double wanted = 2 * FALL * Math.abs(run.value());
    double bySlope = wanted / Math.abs(Vectors.dot(run.gradient(), direction));
    double promising = Math.min(bySlope, Math.sqrt(2 * wanted / Math.abs(curvature))) / unit;
    double first = promising < FIRST_STEP ? Math.max(NEGLIGIBLE, promising) : FIRST_STEP;
    return matters(Math.max(fall(direction, unit, first), fall(direction, -unit, first)));
  }

  /** Rounding moves the residuals of a close fit, and so F, in the first order and the second. */
  private boolean matters(double change) {
    double height = Math.abs(run.value());
    if (change <= FALL * height) {
      return false;
    }
    double rounding = NEGLIGIBLE * NEGLIGIBLE * roundingCurvature();
    return !(change
        <= rounding + LAST_DIGITS / NEGLIGIBLE * Math.sqrt(height) * Math.sqrt(rounding));
  }

  /** Lengthens a step until F rises, and returns how far F fell. A rise makes the strides finer. */
  private double fall(double[] direction, double unit, double first) {
    double fall = 0;
    double reached = 0;
    double growth = 8;
    double length = first;
    while (length != 0 && growth > 1.2 && length < LONGEST_STEP) {
      double found = run.value() - run.probe(direction, length * unit, response);
      if (found >= fall - run.rounding()) {
        fall = Math.max(fall, found);
        reached = length;
      } else {
        growth = Math.sqrt(growth);
      }
      length = growth * reached;
    }
    return fall;
  }
}
