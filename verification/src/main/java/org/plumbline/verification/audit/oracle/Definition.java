package org.plumbline.verification.audit.oracle;

import java.util.Arrays;
import java.util.stream.IntStream;

/** A function of a vector in {@link HyperDual} numbers, from which its derivatives follow. */
@FunctionalInterface
public interface Definition {
  /** Returns the function's value. */
  HyperDual apply(HyperDual[] point);

  /** Returns the value at a real point. */
  default double at(double[] point) {
    return apply(HyperDual.of(point)).value();
  }

  /** Returns the derivative along a direction. */
  default Definition along(HyperDual[] direction) {
    return point -> HyperDual.derivative(w -> new HyperDual[] {apply(w)}, point, direction)[0];
  }

  /** Returns the derivative along a real direction. */
  default Definition along(double[] direction) {
    return along(HyperDual.of(direction));
  }

  /** Returns the derivative in variable k. */
  default Definition partial(int k) {
    return point -> along(axis(point.length, k)).apply(point);
  }

  /** Returns every partial derivative at a real point. */
  default double[] gradient(double[] point) {
    HyperDual[] w = HyperDual.of(point);
    return IntStream.range(0, w.length).mapToDouble(k -> partial(k).apply(w).value()).toArray();
  }

  /** Returns the sum of the two functions. */
  default Definition plus(Definition other) {
    return point -> apply(point).plus(other.apply(point));
  }

  /** Returns the unit vector of variable k. */
  static HyperDual[] axis(int dimension, int k) {
    HyperDual[] axis = new HyperDual[dimension];
    Arrays.fill(axis, HyperDual.ZERO);
    axis[k] = HyperDual.of(1);
    return axis;
  }
}
