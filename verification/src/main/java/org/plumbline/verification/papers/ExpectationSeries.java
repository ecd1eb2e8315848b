package org.plumbline.verification.papers;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleBiFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.plumbline.core.internal.Require;

/**
 * The series for the mean of g(U + R) under a symmetric perturbation R.
 *
 * <pre>
 * g(U) + Σₘ Σ(i₁…iₘ) α μ(2h₁…2hₙ) ∂²ᵐg / ∂u(i₁)² … ∂u(iₘ)²      α = Πₗ hₗ! / (m! Πₗ (2hₗ)!)
 * </pre>
 *
 * <p>hₗ counts how often l occurs among the indices. The products run over all n variables; the
 * paper prints m for n. With 2m at least its degree, the series of a polynomial is exact. A sum of
 * more than 100,000 distinct derivatives is refused.
 *
 * <p>Source: Ruiz de Angulo and Torras, "Averaging over networks", eq. 8, 9, 14 to 16 and 21 to 23.
 */
public record ExpectationSeries(Perturbation noise, int order) {
  private static final int MAX_TERMS = 100_000;

  /**
   * The two parts of the regularizer of g = (F - D)² / 2, eq. 22 and 23.
   *
   * @param unsupervised half the mean of (F(U + R) - F(U))², which does not depend on D
   * @param errorDependent (F(U) - D) times the mean of F(U + R) - F(U)
   */
  public record Split(double unsupervised, double errorDependent) {}

  /** Returns the series with its terms up to m = {@code order}. Order 1 is eq. 24. */
  public static ExpectationSeries of(Perturbation noise, int order) {
    return new ExpectationSeries(noise, Require.atLeast("order", order, 0));
  }

  /** Returns the mean of g(U + R), eq. 9. For noise of mean r, pass U + r. */
  public double additive(Polynomial g, double[] point) {
    return g.value(point) + shift(g, point);
  }

  /** Returns the mean of g(φ(mean + R)), eq. 14, where φ holds one polynomial per variable of g. */
  public double transformed(Polynomial g, List<Polynomial> phi, double[] mean) {
    return additive(g.compose(phi), mean);
  }

  /** Returns the mean of g((mean + R) U), the product taken entry by entry: eq. 15 and 16. */
  public double multiplicative(Polynomial g, double[] point, double[] mean) {
    Require.finite("point", point, g.variables());
    List<Polynomial> phi = new ArrayList<>();
    for (int k = 0; k < point.length; k++) {
      int[] powers = new int[point.length];
      powers[k] = 1;
      phi.add(Polynomial.monomial(point[k], powers));
    }
    return transformed(g, phi, mean);
  }

  /**
   * Returns the regularizer of (F - D)² / 2 in derivatives of F, eq. 21. The two factors of a
   * product have orders that add up to 2m; the paper prints 2.
   */
  public Split split(Polynomial f, double[] point, double desired) {
    double products = products(f, (i, j) -> f.derivative(point, i) * f.derivative(point, j));
    return new Split(products / 2, (f.value(point) - desired) * shift(f, point));
  }

  /** Returns the series of F² by Leibniz's rule, without the terms that hold F itself. */
  public double products(Polynomial f, ToDoubleBiFunction<int[], int[]> product) {
    return evenTerms(f.variables(), 2 * f.degree(), orders -> leibniz(orders, product));
  }

  private double shift(Polynomial g, double[] point) {
    return evenTerms(g.variables(), g.degree(), k -> g.derivative(point, k) / factorial(k));
  }

  /** Returns Σ μ(2h) term(2h). The m! / Π h! tuples with equal counts leave 1 / Π (2h)! of α. */
  private double evenTerms(int variables, int degree, ToDoubleFunction<int[]> term) {
    int highest = Math.min(order, degree / 2);
    double count = 1;
    for (int m = 1; m <= highest; m++) {
      count *= (variables + m) / (double) m;
    }
    String message = "order %s in %s variables takes more than %s derivatives";
    Require.that(count <= MAX_TERMS, message, highest, variables, MAX_TERMS);
    return sumFrom(new int[variables], 0, highest, term);
  }

  private double sumFrom(int[] h, int first, int remaining, ToDoubleFunction<int[]> term) {
    double sum = 0;
    for (int k = first; k < h.length && remaining > 0; k++) {
      h[k]++;
      int[] orders = IntStream.of(h).map(count -> 2 * count).toArray();
      sum += noise.evenMoment(h.clone()) * term.applyAsDouble(orders);
      sum += sumFrom(h, k, remaining - 1, term);
      h[k]--;
    }
    return sum;
  }

  private static double leibniz(int[] orders, ToDoubleBiFunction<int[], int[]> product) {
    int[] left = new int[orders.length];
    int[] right = new int[orders.length];
    long ways = IntStream.of(orders).mapToLong(order -> order + 1L).reduce(1, Math::multiplyExact);
    double sum = 0;
    for (long way = 1; way < ways - 1; way++) {
      long digits = way;
      for (int k = 0; k < orders.length; k++) {
        left[k] = (int) (digits % (orders[k] + 1));
        right[k] = orders[k] - left[k];
        digits /= orders[k] + 1;
      }
      sum += product.applyAsDouble(left, right) / (factorial(left) * factorial(right));
    }
    return sum;
  }

  public static double factorial(int... orders) {
    IntStream factors = IntStream.of(orders).flatMap(n -> IntStream.rangeClosed(1, n));
    return factors.asDoubleStream().reduce(1, (a, b) -> a * b);
  }
}
