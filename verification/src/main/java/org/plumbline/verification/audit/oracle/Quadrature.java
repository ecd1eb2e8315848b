package org.plumbline.verification.audit.oracle;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import org.plumbline.core.noise.NoiseDistribution;

/** Means under independent noise of variance 1, by a product of Gauss rules. It uses no moments. */
public record Quadrature(double[] nodes, double[] weights) {
  /** Returns a rule that is exact up to degree 7 in each variable. */
  public static Quadrature of(NoiseDistribution distribution) {
    double root6 = Math.sqrt(6);
    double split = 6 * Math.sqrt(1.2) / 7;
    return switch (distribution) {
      case GAUSSIAN -> mirrored(3 - root6, 3 + root6, (3 + root6) / 12);
      case UNIFORM -> mirrored(9.0 / 7 - split, 9.0 / 7 + split, (18 + Math.sqrt(30)) / 72);
      case TWO_POINT -> new Quadrature(new double[] {-1, 1}, new double[] {0.5, 0.5});
    };
  }

  /** Returns the mean of g(point + σ r). */
  public double mean(ToDoubleFunction<double[]> g, double[] point, double sigma) {
    return meanFrom(0, g, point, k -> sigma, point.clone());
  }

  /** Returns the mean of g over the given offsets with every choice of signs. */
  public static double meanOverSigns(
      ToDoubleFunction<double[]> g, double[] point, double[][] offsets) {
    Quadrature signs = of(NoiseDistribution.TWO_POINT);
    return Arrays.stream(offsets)
        .mapToDouble(offset -> signs.meanFrom(0, g, point, k -> offset[k], point.clone()))
        .average()
        .orElseThrow();
  }

  private double meanFrom(
      int k,
      ToDoubleFunction<double[]> g,
      double[] point,
      IntToDoubleFunction scale,
      double[] moved) {
    if (k == point.length) {
      return g.applyAsDouble(moved);
    }
    double sum = 0;
    for (int n = 0; n < nodes.length; n++) {
      moved[k] = point[k] + scale.applyAsDouble(k) * nodes[n];
      sum += weights[n] * meanFrom(k + 1, g, point, scale, moved);
    }
    return sum;
  }

  private static Quadrature mirrored(double innerSquared, double outerSquared, double innerWeight) {
    double inner = Math.sqrt(innerSquared);
    double outer = Math.sqrt(outerSquared);
    return new Quadrature(
        new double[] {-outer, -inner, inner, outer},
        new double[] {0.5 - innerWeight, innerWeight, innerWeight, 0.5 - innerWeight});
  }
}
