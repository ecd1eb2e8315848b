package org.plumbline.verification.derivative;

import java.util.Arrays;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;

/** A function with its right gradient, and a point. */
record GradientCase(
    ToDoubleFunction<double[]> function, UnaryOperator<double[]> gradient, double[] point) {
  /** Returns the value at x, and adds the gradient to an array of zeros. */
  @FunctionalInterface
  interface Formula {
    double at(double[] x, double[] gradient);
  }

  static GradientCase of(Formula formula, double... point) {
    return new GradientCase(
        x -> formula.at(x, new double[x.length]),
        x -> {
          double[] gradient = new double[x.length];
          formula.at(x, gradient);
          return gradient;
        },
        point);
  }

  DerivativeReport check() {
    return check(DerivativeCheck.defaults());
  }

  DerivativeReport check(DerivativeCheck check) {
    return check.gradient(function, gradient, point);
  }

  /** Returns this sample with one entry of the gradient multiplied. */
  GradientCase withFault(int entry, double factor) {
    return withGradient(
        g -> {
          g[entry] *= factor;
          return g;
        });
  }

  GradientCase withGradient(UnaryOperator<double[]> change) {
    return new GradientCase(function, x -> change.apply(gradient.apply(x)), point);
  }

  /** Returns c f(x / units), with the point in the new units. */
  GradientCase rescaled(double c, double[] units) {
    UnaryOperator<double[]> inner =
        x -> {
          double[] y = new double[x.length];
          Arrays.setAll(y, k -> x[k] / units[k]);
          return y;
        };
    double[] moved = new double[point.length];
    Arrays.setAll(moved, k -> point[k] * units[k]);
    return new GradientCase(
        x -> c * function.applyAsDouble(inner.apply(x)),
        x -> Arrays.stream(inner.apply(gradient.apply(inner.apply(x)))).map(g -> c * g).toArray(),
        moved);
  }
}
