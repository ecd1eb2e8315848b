package org.plumbline.verification.derivative;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.numbers.core.Norm;
import org.apache.commons.numbers.core.Sum;
import org.apache.commons.rng.UniformRandomProvider;

/**
 * A sparse vector.
 *
 * @param speeds its entry at each of the coordinates
 * @param grain multiples of this step move the point without rounding; 0 if no such step is known
 */
record Direction(int[] coordinates, double[] speeds, double grain) {
  /** A sum with random signs stays within this many times the root of its terms' squares. */
  static final double SPREAD = 4;

  /** A small coordinate that moved faster would use up its reach within a few grains. */
  private static final double FASTEST = 0x1p20;

  static Direction axis(int coordinate) {
    return new Direction(new int[] {coordinate}, new double[] {1}, 0);
  }

  static Direction dense(double[] speeds) {
    return new Direction(IntStream.range(0, speeds.length).toArray(), speeds, 0);
  }

  /** Returns a random direction that moves each coordinate by between half and all of a size. */
  static Direction random(
      int[] coordinates, IntToDoubleFunction size, UniformRandomProvider random) {
    double[] speeds = new double[coordinates.length];
    Arrays.setAll(speeds, k -> size.applyAsDouble(coordinates[k]) * share(random));
    return new Direction(coordinates, speeds, 0);
  }

  /** Draws a number of either sign, between 0.5 and 1 in size. */
  static double share(UniformRandomProvider random) {
    double share = random.nextDouble() - 0.5;
    return share + Math.copySign(0.5, share);
  }

  /** Returns a like direction whose entries have three bits, so that moving adds no rounding. */
  Direction coarsened(double[] point, UniformRandomProvider random) {
    double[] coarse = new double[speeds.length];
    for (int k = 0; k < coarse.length; k++) {
      double size = Math.abs(point[coordinates[k]]);
      int exponent = Math.getExponent(Math.max(Math.min(Math.abs(speeds[k]), FASTEST), size));
      coarse[k] = Math.copySign(Math.scalb(random.nextInt(4, 8) / 4.0, exponent), speeds[k]);
    }
    return new Direction(coordinates, coarse, 4 * Math.ulp(1.0));
  }

  /** Returns origin + t · this, as a new array. */
  double[] move(double[] origin, double t) {
    double[] point = origin.clone();
    for (int k = 0; k < speeds.length; k++) {
      point[coordinates[k]] += t * speeds[k];
    }
    return point;
  }

  /** Returns this · values[offset...], compensated. Zeros hide what the values hold there. */
  double dot(double[] values, int offset) {
    Sum sum = Sum.create();
    for (int k = 0; k < speeds.length; k++) {
      sum.add(speeds[k] == 0 ? 0 : speeds[k] * values[offset + coordinates[k]]);
    }
    return sum.getAsDouble();
  }

  /** Returns a bound on a sum of such terms along this direction, if their signs are random. */
  double spread(IntToDoubleFunction ofCoordinate) {
    double[] terms = new double[speeds.length];
    Arrays.setAll(terms, k -> speeds[k] * ofCoordinate.applyAsDouble(coordinates[k]));
    return SPREAD * Norm.L2.of(terms);
  }
}
