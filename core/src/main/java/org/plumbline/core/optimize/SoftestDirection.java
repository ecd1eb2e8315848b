package org.plumbline.core.optimize;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Finds the direction in which F curves least, from differences of gradients. They give the Hessian
 * on an orthonormal basis: the axes if there are few, and otherwise Lanczos's vectors, which soon
 * take in both ends of the spectrum. Inverse iteration then gives its lowest eigenvector.
 */
final class SoftestDirection {
  /** Up to so many parameters, a gradient for each is little beside the run. */
  private static final int MOST_AXES = 64;

  /** As many vectors as L-BFGS keeps, so that they fit wherever it does. */
  private static final int LANCZOS_STEPS = 20;

  /** The share of the Hessian's diagonal that covers the error of the differences. */
  private static final double ERROR = 1e-3;

  private static final int INVERSE_ITERATIONS = 8;

  private SoftestDirection() {}

  /**
   * Returns a direction of length 1, measured in the given units, or null if F curves downwards.
   */
  static double @Nullable [] find(Run run, double[] units, SplittableRandom random) {
    int m = units.length <= MOST_AXES ? units.length : LANCZOS_STEPS;
    double[][] basis = new double[m][units.length];
    double[] hessian = project(run, units, basis, random);
    if (hessian == null) {
      return null;
    }
    double[] scales = new double[m];
    Arrays.setAll(scales, j -> Math.abs(hessian[j * m + j]));
    if (m < units.length) {
      // Every Lanczos vector mixes all parameters, and so takes the error of the steepest.
      Arrays.fill(scales, Arrays.stream(scales).max().orElseThrow());
    }
    double[] lowest = lowestEigenvector(hessian, scales, random);
    if (lowest == null) {
      return null;
    }
    double[] direction = new double[units.length];
    for (int j = 0; j < m; j++) {
      Vectors.add(lowest[j], basis[j], direction);
    }
    Arrays.setAll(direction, k -> direction[k] * units[k]);
    return direction;
  }

  /** Fills the basis, and returns the Hessian's upper triangle on it, or null if not finite. */
  private static double @Nullable [] project(
      Run run, double[] units, double[][] basis, SplittableRandom random) {
    int m = basis.length;
    double[] hessian = new double[m * m];
    double[] shift = new double[units.length];
    double[] response = new double[units.length];
    for (int j = 0; j < m; j++) {
      double[] vector = basis[j];
      double length = Stationarity.PROBE;
      if (m == units.length) {
        vector[j] = 1;
        // A parameter may end far below its size, where a step of that scale is no longer linear.
        length *= Math.max(Math.abs(run.point()[j]) / units[j], 1e-3);
      } else {
        // The random part starts the sequence, and starts it again where it would break down.
        Arrays.setAll(vector, k -> 1e-10 * random.nextDouble(-1, 1));
        Vectors.add(1, normalized(response), vector);
        for (int i = 0; i < 2 * j; i++) {
          Vectors.add(-Vectors.dot(basis[i % j], vector), basis[i % j], vector);
        }
        normalized(vector);
      }
      for (int k = 0; k < units.length; k++) {
        shift[k] = length * units[k] * vector[k];
      }
      if (!run.probe(shift, response)) {
        return null;
      }
      for (int k = 0; k < units.length; k++) {
        response[k] = (response[k] - run.gradient()[k]) * units[k] / length;
      }
      for (int i = 0; i <= j; i++) {
        hessian[i * m + j] = Vectors.dot(basis[i], response);
      }
    }
    return hessian;
  }

  /** Raises the diagonal just enough to factor it. Returns null if that exceeds the error. */
  private static double @Nullable [] lowestEigenvector(
      double[] matrix, double[] scales, SplittableRandom random) {
    int m = scales.length;
    Cholesky factors = new Cholesky(m);
    double[] margins = new double[m];
    for (int digits = 9; digits >= 0; digits--) {
      double share = ERROR * Math.pow(10, -digits);
      Arrays.setAll(margins, j -> share * scales[j]);
      if (factors.factor(matrix, margins)) {
        double[] vector = random.doubles(m, -1, 1).toArray();
        for (int i = 0; i < INVERSE_ITERATIONS; i++) {
          factors.solve(vector);
          normalized(vector);
        }
        return vector;
      }
    }
    return null;
  }

  /** Scales a vector to length 1, in place, unless it is 0. */
  private static double[] normalized(double[] vector) {
    double largest = Arrays.stream(vector).map(Math::abs).max().orElse(0);
    if (largest > 0) {
      Arrays.setAll(vector, k -> vector[k] / largest);
      Vectors.scale(1 / Vectors.norm(vector), vector, vector);
    }
    return vector;
  }
}
