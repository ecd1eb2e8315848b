package org.plumbline.verification.papers.experiments;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.plumbline.core.objective.Objective;

/** The few operations on arrays that the experiments share. */
final class ArrayMath {
  private ArrayMath() {}

  /** Returns the ends of so many equal steps, both outer ones included. */
  static double[] grid(double from, double to, int steps) {
    return IntStream.rangeClosed(0, steps)
        .mapToDouble(k -> from + (to - from) * k / steps)
        .toArray();
  }

  static double dot(double[] a, double[] b) {
    double sum = 0;
    for (int k = 0; k < a.length; k++) {
      sum += a[k] * b[k];
    }
    return sum;
  }

  static double norm(double[] a) {
    return Math.sqrt(dot(a, a));
  }

  static double distance(double[] a, double[] b) {
    return norm(IntStream.range(0, a.length).mapToDouble(k -> a[k] - b[k]).toArray());
  }

  static double[] gradient(Objective objective, double[] point) {
    double[] gradient = new double[point.length];
    objective.newEvaluator().valueAndGradient(point, gradient);
    return gradient;
  }

  static int indexOfLeast(double[] values) {
    int least = 0;
    for (int k = 1; k < values.length; k++) {
      least = values[k] < values[least] ? k : least;
    }
    return least;
  }

  static List<Double> boxed(double[] values) {
    return Arrays.stream(values).boxed().toList();
  }
}
