package org.plumbline.verification.audit.oracle;

import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.plumbline.core.noise.NoiseDistribution;

/**
 * Means under independent noise of variance 1, by a product of Gauss rules. It uses no moments.
 *
 * @param squares the squares of the nodes, each of which stands for a pair ±x
 * @param shares the weight of each pair
 */
public record Quadrature(List<Double> squares, List<Double> shares) {
  /** Returns a rule that is exact up to degree 7 in each variable. */
  public static Quadrature of(NoiseDistribution distribution) {
    return switch (distribution) {
      case GAUSSIAN -> around(3, Math.sqrt(6), Math.sqrt(6) / 6);
      case UNIFORM -> around(9.0 / 7, 6 * Math.sqrt(1.2) / 7, Math.sqrt(30) / 36);
      case TWO_POINT -> new Quadrature(List.of(1.0), List.of(1.0));
    };
  }

  private static Quadrature around(double centre, double split, double tilt) {
    return new Quadrature(List.of(centre - split, centre + split), List.of(0.5 + tilt, 0.5 - tilt));
  }

  /** Returns the mean of g(point + s r), averaged over the given vectors s of scales. */
  public double mean(ToDoubleFunction<double[]> g, double[] point, double[]... scales) {
    return Stream.of(scales).mapToDouble(s -> meanFrom(0, g, point, s)).sum() / scales.length;
  }

  private double meanFrom(int k, ToDoubleFunction<double[]> g, double[] point, double[] scales) {
    if (k == point.length) {
      return g.applyAsDouble(point);
    }
    double sum = 0;
    for (int n = 0; n < 2 * squares.size(); n++) {
      double[] moved = point.clone();
      moved[k] += (n % 2 == 0 ? 1 : -1) * scales[k] * Math.sqrt(squares.get(n / 2));
      sum += shares.get(n / 2) / 2 * meanFrom(k + 1, g, moved, scales);
    }
    return sum;
  }
}
