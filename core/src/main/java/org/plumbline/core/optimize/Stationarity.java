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
 * way off, show that F curves upwards and that each slope vanishes close by.
 */
final class Stationarity {
  /** The slope over F at a level point. It is a hundredth of the decrease that may be left. */
  private static final double LEVEL = 1e-8;

  /** The relative change of x that counts as its rounding: about 20 ulps. */
  static final double LAST_DIGITS = 4e-15;

  /**
   * The probe's relative length: far above rounding, and short enough for the slope to be linear.
   */
  private static final double PROBE = 1e-6;

  /**
   * How far off a slope may vanish, in sizes. On a tail such as exp(-u) that distance is 1 / u,
   * which stays above 1e-3 until the slope underflows.
   */
  private static final double REACH = 1e-4;

  /** A relative change of x so small that rounding may have caused it. */
  static final double NEGLIGIBLE = 1e-12;

  /** Up to so many parameters, a gradient for each is little beside the run. */
  private static final int MOST_FOR_HESSIAN = 12;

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
    double[] point = run.point();
    Arrays.fill(shift, 0);
    // The origin has no last digits, so there the sizes stand in.
    double[] units = isNear(shift, NEGLIGIBLE) ? sizes : point;
    if (!probe(units)) {
      return false;
    }
    double height = Math.abs(run.value());
    double curvature = 0;
    boolean level = true;
    for (int k = 0; k < sizes.length; k++) {
      level &=
          isLevel(slope(k), height)
              || Math.abs(run.gradient()[k]) <= forSlopes * Math.abs(response[k]);
      curvature += Math.abs(units[k] * response[k]);
    }
    return level || height <= forValue * forValue * curvature;
  }

  /** Probes whether a level point is a minimum. */
  boolean isMinimum() {
    boolean minimum = probe(sizes) && Vectors.dot(shift, response) > 0;
    for (int k = 0; k < sizes.length; k++) {
      minimum &= Math.abs(run.gradient()[k]) < REACH * Math.abs(response[k]);
    }
    return minimum && (sizes.length > MOST_FOR_HESSIAN || hasNoWayDown());
  }

  /**
   * Looks for the few ways down from a saddle, which one direction misses, in the whole Hessian.
   * Its diagonal is raised by a thousandth to cover the error of the differences.
   */
  private boolean hasNoWayDown() {
    int n = sizes.length;
    double[] hessian = new double[n * n];
    double[] margins = new double[n];
    for (int j = 0; j < n; j++) {
      Arrays.fill(shift, 0);
      // A parameter may end far below its size, where a step of that scale is no longer linear.
      shift[j] = PROBE * (sizes[j] > 0 ? Math.max(Math.abs(run.point()[j]), 1e-3 * sizes[j]) : 1);
      if (!run.probe(shift, response)) {
        return false;
      }
      for (int k = 0; k < n; k++) {
        hessian[j * n + k] = (response[k] - run.gradient()[k]) / shift[j];
      }
      margins[j] = 1e-3 * Math.abs(hessian[j * n + j]);
    }
    return new Cholesky(n).factor(hessian, margins);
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
