package org.plumbline.verification.audit.oracle;

import java.util.function.Function;

/** A function of a vector in {@link HyperDual} numbers, from which its derivatives follow. */
@FunctionalInterface
public interface Definition extends Function<HyperDual[], HyperDual> {
  default double at(double[] point) {
    return apply(HyperDual.of(point)).value();
  }

  default double[] gradient(double[] point) {
    return HyperDual.gradient(this, point);
  }

  /** Returns the derivative along a direction. */
  default Definition along(HyperDual[] direction) {
    return point -> HyperDual.derivative(w -> new HyperDual[] {apply(w)}, point, direction)[0];
  }

  /** Returns the derivative in variable k. */
  default Definition partial(int k) {
    return point -> along(HyperDual.axis(point.length, k)).apply(point);
  }

  /** Returns the second derivative along a direction. */
  default double curvature(double[] point, double[] direction) {
    return along(HyperDual.of(direction)).along(HyperDual.of(direction)).at(point);
  }

  default Definition plus(Definition other) {
    return point -> apply(point).plus(other.apply(point));
  }
}
