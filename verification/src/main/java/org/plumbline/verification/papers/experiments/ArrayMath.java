package org.plumbline.verification.papers.experiments;

import java.util.stream.IntStream;
import org.plumbline.core.objective.Evaluator;

/** The few operations on vectors that the experiments share. */
final class ArrayMath {
  private ArrayMath() {}

  static double dot(double[] a, double[] b) {
    return IntStream.range(0, a.length).mapToDouble(k -> a[k] * b[k]).sum();
  }

  static double norm(double[] a) {
    return Math.sqrt(dot(a, a));
  }

  static double distance(double[] a, double[] b) {
    return norm(IntStream.range(0, a.length).mapToDouble(k -> a[k] - b[k]).toArray());
  }

  static double[] gradient(Evaluator evaluator, double[] point) {
    double[] gradient = new double[point.length];
    evaluator.valueAndGradient(point, gradient);
    return gradient;
  }
}
