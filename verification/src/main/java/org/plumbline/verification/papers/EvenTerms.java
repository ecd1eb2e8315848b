package org.plumbline.verification.papers;

import java.util.Arrays;
import java.util.function.ToDoubleBiFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * The weighted sum over even derivatives, up to m = {@code order}, that every series is made of.
 */
public record EvenTerms(Perturbation noise, int order) {
  /** The most distinct derivatives that one sum may take. */
  private static final int MAX_TERMS = 100_000;

  /** Returns Σ α μ term(h), with index tuples that share their counts h taken together. */
  public double sum(int variables, int degree, ToDoubleFunction<int[]> term) {
    int highest = Math.min(order, degree / 2);
    double count = 1;
    for (int m = 1; m <= highest; m++) {
      count *= (variables + m) / (double) m;
    }
    if (count > MAX_TERMS) {
      throw new IllegalArgumentException(
          "order "
              + highest
              + " in "
              + variables
              + " variables takes more than "
              + MAX_TERMS
              + " derivatives");
    }
    return sumFrom(new int[variables], 0, highest, term);
  }

  private double sumFrom(int[] h, int first, int remaining, ToDoubleFunction<int[]> term) {
    double sum = 0;
    for (int k = first; k < h.length && remaining > 0; k++) {
      h[k]++;
      // m! / Π h! tuples share these counts, which leaves 1 / Π (2h)! of α.
      double weight = noise.evenMoment(h.clone());
      for (int count : h) {
        weight /= factorial(2 * count);
      }
      sum += weight * term.applyAsDouble(h) + sumFrom(h, k, remaining - 1, term);
      h[k]--;
    }
    return sum;
  }

  /** Returns the derivative of F² of these orders, without the two terms that hold F itself. */
  public static double leibniz(int[] orders, ToDoubleBiFunction<int[], int[]> product) {
    long ways = Arrays.stream(orders).mapToLong(order -> order + 1L).reduce(1, Math::multiplyExact);
    int[] left = new int[orders.length];
    int[] right = new int[orders.length];
    double sum = 0;
    for (long way = 1; way < ways - 1; way++) {
      double binomials = 1;
      long digits = way;
      for (int k = 0; k < orders.length; k++) {
        left[k] = (int) (digits % (orders[k] + 1));
        right[k] = orders[k] - left[k];
        digits /= orders[k] + 1;
        binomials *= factorial(orders[k]) / (factorial(left[k]) * factorial(right[k]));
      }
      sum += binomials * product.applyAsDouble(left, right);
    }
    return sum;
  }

  /** Returns 2h. */
  public static int[] doubled(int[] h) {
    return Arrays.stream(h).map(count -> 2 * count).toArray();
  }

  /** Returns n!. */
  public static double factorial(int n) {
    return IntStream.rangeClosed(1, n).asDoubleStream().reduce(1, (a, b) -> a * b);
  }
}
