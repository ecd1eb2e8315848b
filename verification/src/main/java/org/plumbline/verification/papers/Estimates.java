package org.plumbline.verification.papers;

import java.util.Arrays;
import org.plumbline.core.internal.Require;

/**
 * Estimates of the mean of g under a symmetric perturbation, from g and the diagonal of its
 * Hessian. The error of each is of the fourth order in the perturbation.
 *
 * <p>Source: Ruiz de Angulo and Torras, "Averaging over networks", section 2.4 and eq. 29.
 */
public final class Estimates {
  private Estimates() {}

  /** Returns g + (σ² / 2) Σ gₖₖ, eq. 24. It can be negative where g cannot. */
  public static double independent(double value, double[] hessianDiagonal, double sigma) {
    double variance = Require.nonNegative("sigma", sigma) * sigma;
    return value + variance / 2 * Arrays.stream(hessianDiagonal).sum();
  }

  /** Returns g + Σₖ gₖₖ Σᵢ (rₖⁱ)² / (2n) for a symmetric set of n perturbations rⁱ, eq. 25. */
  public static double discrete(double value, double[] hessianDiagonal, double[][] perturbations) {
    Require.atLeast("the number of perturbations", perturbations.length, 1);
    double sum = 0;
    for (double[] perturbation : perturbations) {
      Require.finite("a perturbation", perturbation, hessianDiagonal.length);
      for (int k = 0; k < perturbation.length; k++) {
        sum += hessianDiagonal[k] * perturbation[k] * perturbation[k];
      }
    }
    return value + sum / (2.0 * perturbations.length);
  }

  /** Returns E + z² / (2N) Σ Eₖₖ, the estimate of error(z), eq. 29. */
  public static double cross(double value, double[] hessianDiagonal, double z) {
    double sigma = Require.nonNegative("z", z) / Math.sqrt(hessianDiagonal.length);
    return independent(value, hessianDiagonal, sigma);
  }
}
