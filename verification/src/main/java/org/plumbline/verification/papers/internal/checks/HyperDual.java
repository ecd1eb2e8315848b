package org.plumbline.verification.papers.internal.checks;

import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * A number with its derivatives along two directions a and b, and the mixed one. It gives the
 * oracles exact derivatives of a function that is written from its definition alone.
 */
record HyperDual(double value, double byA, double byB, double byBoth) {
  /** A function of a vector, written in these numbers. */
  interface Definition extends Function<HyperDual[], HyperDual> {
    default HyperDual along(double[] point, double[] a, double[] b) {
      return apply(
          IntStream.range(0, point.length)
              .mapToObj(k -> new HyperDual(point[k], a[k], b[k], 0))
              .toArray(HyperDual[]::new));
    }

    default double at(double[] point) {
      double[] still = new double[point.length];
      return along(point, still, still).value;
    }

    default double[] gradient(double[] point) {
      return IntStream.range(0, point.length)
          .mapToDouble(k -> along(point, axis(point.length, k), new double[point.length]).byA)
          .toArray();
    }
  }

  static HyperDual of(double constant) {
    return new HyperDual(constant, 0, 0, 0);
  }

  static double[] axis(int dimension, int k) {
    double[] axis = new double[dimension];
    axis[k] = 1;
    return axis;
  }

  HyperDual plus(HyperDual other) {
    return new HyperDual(
        value + other.value, byA + other.byA, byB + other.byB, byBoth + other.byBoth);
  }

  HyperDual plus(double constant) {
    return plus(of(constant));
  }

  HyperDual times(HyperDual other) {
    return new HyperDual(
        value * other.value,
        byA * other.value + value * other.byA,
        byB * other.value + value * other.byB,
        byBoth * other.value + byA * other.byB + byB * other.byA + value * other.byBoth);
  }

  HyperDual times(double factor) {
    return times(of(factor));
  }

  HyperDual squared() {
    return times(this);
  }

  HyperDual inverse() {
    return chain(1 / value, -1 / (value * value), 2 / (value * value * value));
  }

  HyperDual exp() {
    double exp = Math.exp(value);
    return chain(exp, exp, exp);
  }

  HyperDual log() {
    return chain(Math.log(value), 1 / value, -1 / (value * value));
  }

  HyperDual tanh() {
    double tanh = Math.tanh(value);
    double slope = 1 / (Math.cosh(value) * Math.cosh(value));
    return chain(tanh, slope, -2 * tanh * slope);
  }

  private HyperDual chain(double outer, double slope, double bend) {
    return new HyperDual(outer, slope * byA, slope * byB, slope * byBoth + bend * byA * byB);
  }
}
