package org.plumbline.verification.papers.internal.checks;

import java.util.function.ToDoubleFunction;
import org.plumbline.core.noise.NoiseDistribution;

/** Means under independent noise of variance 1, by a product of Gauss rules. It uses no moments. */
record Quadrature(double[] nodes, double[] weights) {
  /** Returns a rule that is exact up to degree 7 in each variable. */
  static Quadrature toDegreeSeven(NoiseDistribution distribution) {
    double root6 = Math.sqrt(6);
    double split = 6 * Math.sqrt(1.2) / 7;
    return switch (distribution) {
      case GAUSSIAN -> mirrored(3 - root6, 3 + root6, (3 + root6) / 12);
      case UNIFORM -> mirrored(9.0 / 7 - split, 9.0 / 7 + split, (18 + Math.sqrt(30)) / 72);
      case TWO_POINT -> toDegreeFive(distribution);
    };
  }

  /** Returns a cheaper rule, exact up to degree 5 in each variable. */
  static Quadrature toDegreeFive(NoiseDistribution distribution) {
    return switch (distribution) {
      case GAUSSIAN -> centred(Math.sqrt(3), 1.0 / 6);
      case UNIFORM -> centred(3 / Math.sqrt(5), 5.0 / 18);
      case TWO_POINT -> new Quadrature(new double[] {-1, 1}, new double[] {0.5, 0.5});
    };
  }

  /** Returns the mean of g(point + scales r), the product taken entry by entry. */
  double mean(ToDoubleFunction<double[]> g, double[] point, double[] scales) {
    return meanFrom(0, g, point, scales, point.clone());
  }

  /** Returns the mean of g over the given offsets with every choice of signs. */
  static double meanOverSigns(ToDoubleFunction<double[]> g, double[] point, double[][] offsets) {
    double sum = 0;
    for (double[] offset : offsets) {
      sum += toDegreeFive(NoiseDistribution.TWO_POINT).mean(g, point, offset);
    }
    return sum / offsets.length;
  }

  private double meanFrom(
      int k, ToDoubleFunction<double[]> g, double[] point, double[] scales, double[] moved) {
    if (k == point.length) {
      return g.applyAsDouble(moved);
    }
    double sum = 0;
    for (int n = 0; n < nodes.length; n++) {
      moved[k] = point[k] + scales[k] * nodes[n];
      sum += weights[n] * meanFrom(k + 1, g, point, scales, moved);
    }
    return sum;
  }

  private static Quadrature centred(double node, double weight) {
    return new Quadrature(
        new double[] {-node, 0, node}, new double[] {weight, 1 - 2 * weight, weight});
  }

  private static Quadrature mirrored(double innerSquared, double outerSquared, double innerWeight) {
    double inner = Math.sqrt(innerSquared);
    double outer = Math.sqrt(outerSquared);
    return new Quadrature(
        new double[] {-outer, -inner, inner, outer},
        new double[] {0.5 - innerWeight, innerWeight, innerWeight, 0.5 - innerWeight});
  }
}
