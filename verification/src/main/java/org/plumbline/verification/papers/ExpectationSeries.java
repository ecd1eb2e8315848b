package org.plumbline.verification.papers;

import static org.plumbline.verification.papers.EvenTerms.doubled;
import static org.plumbline.verification.papers.EvenTerms.leibniz;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleBiFunction;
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
public final class ExpectationSeries {
  /**
   * The two parts of the regularizer of g = (F - D)² / 2, eq. 22 and 23.
   *
   * @param unsupervised half the mean of (F(U + R) - F(U))², which does not depend on D
   * @param errorDependent (F(U) - D) times the mean of F(U + R) - F(U)
   */
  public record Split(double unsupervised, double errorDependent) {}

  private final EvenTerms terms;

  private ExpectationSeries(EvenTerms terms) {
    this.terms = terms;
  }

  /** Returns the series with its terms up to m = {@code order}. Order 1 is eq. 24. */
  public static ExpectationSeries of(Perturbation noise, int order) {
    return new ExpectationSeries(new EvenTerms(noise, Require.atLeast("order", order, 0)));
  }

  /** Returns the mean of g(U + R), eq. 9. For noise of mean r, pass U + r. */
  public double additive(Polynomial g, double[] point) {
    return g.value(point)
        + terms.sum(g.variables(), g.degree(), h -> g.derivative(point, doubled(h)));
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
    ToDoubleBiFunction<int[], int[]> product =
        (left, right) -> f.derivative(point, left) * f.derivative(point, right);
    double products = terms.sum(f.variables(), 2 * f.degree(), h -> leibniz(doubled(h), product));
    double shift = terms.sum(f.variables(), f.degree(), h -> f.derivative(point, doubled(h)));
    return new Split(products / 2, (f.value(point) - desired) * shift);
  }
}
