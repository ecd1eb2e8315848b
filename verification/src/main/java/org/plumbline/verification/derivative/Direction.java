package org.plumbline.verification.derivative;

import java.util.Arrays;
import org.apache.commons.rng.UniformRandomProvider;

/**
 * A vector that is zero outside the block of coordinates that starts at {@code from}.
 *
 * @param grain multiples of this step move the point without rounding; 0 if no such step is known
 */
record Direction(int from, double[] block, double grain) {
  /** A small coordinate that moved faster would use up its reach within a few grains. */
  private static final double FASTEST = 0x1p20;

  Direction(int from, double[] block) {
    this(from, block, 0);
  }

  static Direction axis(int coordinate) {
    return new Direction(coordinate, new double[] {1});
  }

  /** Returns a random direction that moves each coordinate by between half and all of a size. */
  static Direction random(double[] point, boolean proportional, UniformRandomProvider random) {
    double[] sizes = Arrays.stream(point).map(Math::abs).filter(x -> x > 0).sorted().toArray();
    double least = sizes.length == 0 ? 1 : proportional ? 0 : sizes[sizes.length / 2];
    double[] block = new double[point.length];
    for (int k = 0; k < block.length; k++) {
      double size = Math.max(Math.abs(point[k]), least) * random.nextDouble(0.5, 1);
      block[k] = random.nextBoolean() ? size : -size;
    }
    return new Direction(0, block);
  }

  /**
   * Returns a random direction that moves every coordinate, in proportion to its size if it can.
   * Its entries have three bits, so that moving adds no rounding of its own.
   */
  static Direction gentle(double[] point, UniformRandomProvider random) {
    double[] block = random(point, Arrays.stream(point).noneMatch(x -> x == 0), random).block();
    for (int k = 0; k < block.length; k++) {
      int exponent =
          Math.getExponent(Math.max(Math.min(Math.abs(block[k]), FASTEST), Math.abs(point[k])));
      block[k] = Math.copySign(Math.scalb(random.nextInt(4, 8) / 4.0, exponent), block[k]);
    }
    return new Direction(0, block, 4 * Math.ulp(1.0));
  }

  /** Returns origin + t · this, as a new array. */
  double[] move(double[] origin, double t) {
    double[] point = origin.clone();
    for (int k = 0; k < block.length; k++) {
      point[from + k] += t * block[k];
    }
    return point;
  }

  boolean isAxis() {
    return block.length == 1 && block[0] == 1;
  }
}
