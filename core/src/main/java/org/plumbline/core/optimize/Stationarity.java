package org.plumbline.core.optimize;

import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * The test of convergence that no choice of units changes. Each parameter is measured by its size
 * s_k, the largest |x_k| of the run, and the objective by its own value.
 *
 * <p>A point is <em>level</em> if the slope, the root mean square of s_k ∂F/∂x_k, is a negligible
 * share of F (Dennis and Schnabel's relative gradient), or if the last digits of x account for it.
 * A plateau is level too. So a level point is a <em>minimum</em> only if probes, gradients a little
 * way off, show that F curves upwards and that each slope vanishes close by, and if a search along
 * the {@link SoftestDirection} finds no lower value.
 */
final class Stationarity {
  /** The slope over F at a level point. It is a hundredth of the decrease that may be left. */
  private static final double LEVEL = 1e-8;

  /** The relative change of x that counts as its rounding: about 20 ulps. */
  static final double LAST_DIGITS = 4e-15;

  /**
   * The probe's relative length: far above rounding, and short enough for the slope to be linear.
   */
  static final double PROBE = 1e-6;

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

  private final Run run;
  private final double[] sizes;
  private final double[] shift;
  private final double[] response;
  private final SplittableRandom random = new SplittableRandom(1);

  Stationarity(Run run, int dimension) {
    this.run = run;
    sizes = new double[dimension];
    shift = new double[dimension];
    response = new double[dimension];
  }

  /** Takes in the current point, and returns its slope. */
  double slope() {
    double[] point = run.point();
    double sum = 0;
    for (int k = 0; k < sizes.length; k++) {
      if (Math.abs(point[k]) > sizes[k]) {
        sizes[k] = Math.abs(point[k]);
      }
      double slope = slope(k);
      sum += slope * slope;
    }
    // Squares underflow long before the slopes do.
    return sum > Double.MIN_NORMAL ? Math.sqrt(sum / sizes.length) : largestSlope();
  }

  /** A parameter that has always been 0 has no size, so no slope of it is negligible. */
  private double slope(int k) {
    double slope = Math.abs(run.gradient()[k]);
    return sizes[k] == 0 && slope > 0 ? Double.POSITIVE_INFINITY : sizes[k] * slope;
  }

  /** Takes in the sizes of a run that was made elsewhere. */
  void widen(double[] least) {
    Arrays.setAll(sizes, k -> Math.max(sizes[k], least[k]));
  }

  private double largestSlope() {
    double largest = 0;
    for (int k = 0; k < sizes.length; k++) {
      largest = Math.max(largest, slope(k));
    }
    return largest;
  }

  /** Returns whether the slope is negligible beside a change of F by {@code height}. */
  static boolean isLevel(double slope, double height) {
    return slope <= LEVEL * height;
  }

  /**
   * Returns whether no parameter differs from the current point's by more than a share of its size.
   */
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
    if (Double.isNaN(curvature)) {
      return false;
    }
    double height = Math.abs(run.value());
    boolean level = true;
    for (int k = 0; k < sizes.length; k++) {
      level &=
          isLevel(slope(k), height)
              || Math.abs(run.gradient()[k]) <= forSlopes * Math.abs(response[k]);
    }
    return level || height <= forValue * forValue * curvature;
  }

  /** Probes for c, such that a relative change e of x changes F by about c e². It may be NaN. */
  private double roundingCurvature() {
    Arrays.fill(shift, 0);
    // The origin has no last digits, so there the sizes stand in.
    return curvature(isNear(shift, NEGLIGIBLE) ? sizes : run.point());
  }

  private double curvature(double[] units) {
    double curvature = probe(units) ? 0 : Double.NaN;
    for (int k = 0; k < sizes.length; k++) {
      curvature += Math.abs(units[k] * response[k]);
    }
    return curvature;
  }

  /** Probes whether a level point is a minimum. */
  boolean isMinimum() {
    // A fall below this is the last digit of the sizes, as on the way to a flat minimum of 0.
    double floor = Math.ulp(1.0) * Math.ulp(1.0) * curvature(sizes);
    boolean minimum = !Double.isNaN(floor) && Vectors.dot(shift, response) > 0;
    for (int k = 0; k < sizes.length; k++) {
      minimum &= Math.abs(run.gradient()[k]) < REACH * Math.abs(response[k]);
    }
    return minimum && !hasWayDown(floor);
  }

  /**
   * Looks for what a random probe misses, since the steep directions drown it: the way down from a
   * saddle or an inflection, or along a narrow valley.
   */
  private boolean hasWayDown(double floor) {
    double[] units = Arrays.stream(sizes).map(size -> size > 0 ? size : 1).toArray();
    double[] direction = SoftestDirection.find(run, units, random);
    if (direction == null) {
      return true;
    }
    double height = Math.abs(run.value());
    double promising = 2 * FALL * height / Math.abs(Vectors.dot(run.gradient(), direction));
    double first = promising < FIRST_STEP ? Math.max(NEGLIGIBLE, promising) : FIRST_STEP;
    double fall = Math.max(fall(direction, first), fall(direction, -first));
    if (fall <= FALL * height + floor) {
      return false;
    }
    // Rounding moves the residuals of a close fit, and so F, in the first order and the second.
    double rounding = NEGLIGIBLE * NEGLIGIBLE * roundingCurvature();
    return !(fall <= rounding + LAST_DIGITS / NEGLIGIBLE * Math.sqrt(height) * Math.sqrt(rounding));
  }

  /** Lengthens a step until F rises, and returns how far F fell. A rise makes the strides finer. */
  private double fall(double[] direction, double first) {
    double fall = 0;
    double reached = 0;
    double growth = 8;
    double length = first;
    while (length != 0 && growth > 1.2 && Math.abs(length) < LONGEST_STEP) {
      double found = run.value() - run.valueAlong(direction, length);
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

  /** Sets the response to (∇²F) v, where v_k is about ± units[k]. Returns whether it is finite. */
  private boolean probe(double[] units) {
    for (int k = 0; k < sizes.length; k++) {
      double share = random.nextDouble(0.5, 1.5) * (random.nextBoolean() ? PROBE : -PROBE);
      shift[k] = share * (sizes[k] > 0 ? units[k] : 1);
    }
    if (!run.probe(shift, response)) {
      return false;
    }
    Vectors.add(-1, run.gradient(), response);
    Vectors.scale(1 / PROBE, response, response);
    return true;
  }
}
