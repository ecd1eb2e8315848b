package org.plumbline.core.rbf;

import java.util.Arrays;
import java.util.Objects;
import java.util.Set;
import org.plumbline.core.internal.Require;
import org.plumbline.core.network.Patterns;
import org.plumbline.core.objective.Capability;
import org.plumbline.core.objective.Evaluator;
import org.plumbline.core.objective.Objective;

/**
 * The squared error of an {@link RbfNetwork} plus its regularizer for additive parameter noise.
 *
 * <pre>
 * R  = Σₖ (σₖ² / 2) Σₘ (∂Fₘ/∂wₖ)² = Lo o (1 + Σⱼ fⱼ²) + Σⱼ qⱼ fⱼ² Kⱼ
 * qⱼ = Σₘ Vₘⱼ²,   Kⱼ = (Lz ρⱼ + Lt ρⱼ²) / tⱼ²,   ρⱼ = |x - zⱼ|² / tⱼ²,   fⱼ = exp(-ρⱼ / 2)
 * </pre>
 *
 * <p>Lz, Lt and Lo are half the noise variances of the centres, the widths and the output layer.
 * Ruiz de Angulo and Torras, "Averaging over networks", propose it at the end of section 5 without
 * printing it. At a width of 0 the value is NaN.
 */
public record RbfObjective(
    RbfNetwork network,
    Patterns patterns,
    double centreSigma,
    double widthSigma,
    double outputSigma)
    implements Objective {
  public RbfObjective {
    patterns.requireShape(network.inputs(), network.outputs());
    Require.nonNegative("centreSigma", centreSigma);
    Require.nonNegative("widthSigma", widthSigma);
    Require.nonNegative("outputSigma", outputSigma);
  }

  /** Returns E = Σ |F - target|² / 2, without noise. */
  public static RbfObjective of(RbfNetwork network, Patterns patterns) {
    return new RbfObjective(network, patterns, 0, 0, 0);
  }

  /** Returns this objective with R for these standard deviations; 0 leaves a group exact. */
  public RbfObjective withNoise(double centres, double widths, double outputs) {
    return new RbfObjective(network, patterns, centres, widths, outputs);
  }

  @Override
  public int dimension() {
    return network.parameterCount();
  }

  @Override
  public Set<Capability> capabilities() {
    return Set.of(Capability.PATTERN_RANGE);
  }

  @Override
  public int patternCount() {
    return patterns.count();
  }

  @Override
  public Evaluator newEvaluator() {
    return new RbfEvaluator();
  }

  private final class RbfEvaluator implements Evaluator {
    private final double lz = centreSigma * centreSigma / 2;
    private final double lt = widthSigma * widthSigma / 2;
    private final double lo = outputSigma * outputSigma / 2;
    private final double[] input = new double[network.inputs()];
    private final double[] rho = new double[network.units()];
    private final double[] f = new double[network.units()];
    private final double[] residual = new double[network.outputs()];

    @Override
    public double valueAndGradient(double[] point, double[] gradient) {
      return rangeGradient(point, 0, patterns.count(), gradient);
    }

    @Override
    public double rangeGradient(double[] point, int from, int to, double[] gradient) {
      Objects.checkFromToIndex(from, to, patterns.count());
      Require.finite("parameters", point, dimension());
      Arrays.fill(Require.length("gradient", gradient, point.length), 0);
      double value = 0;
      for (int p = from; p < to; p++) {
        for (int i = 0; i < input.length; i++) {
          input[i] = patterns.input(p, i);
        }
        network.forward(point, input, rho, f, residual);
        for (int m = 0; m < residual.length; m++) {
          residual[m] -= patterns.target(p, m);
          gradient[network.outputRow(m)] += residual[m];
          value += residual[m] * residual[m] / 2 + lo;
        }
        for (int j = 0; j < f.length; j++) {
          value += addUnit(point, j, gradient);
        }
      }
      return value;
    }

    /** Adds the gradient in unit j's width, centre and outgoing weights; returns its share of R. */
    private double addUnit(double[] point, int j, double[] gradient) {
      int row = network.unitRow(j);
      double width = point[row];
      double precision = 1 / (width * width);
      double squared = f[j] * f[j];
      double k = (lz + lt * rho[j]) * rho[j] * precision;
      double q = 0;
      double signal = 0;
      for (int m = 0; m < residual.length; m++) {
        int outgoing = network.outputRow(m) + 1 + j;
        q += point[outgoing] * point[outgoing];
        signal += residual[m] * point[outgoing];
        gradient[outgoing] += residual[m] * f[j] + 2 * point[outgoing] * squared * k;
      }
      double share = squared * (lo * residual.length + q * k);
      double byRho = squared * q * (lz + 2 * lt * rho[j]) * precision - share - signal * f[j] / 2;
      gradient[row] -= 2 * (byRho * rho[j] + q * squared * k) / width;
      for (int i = 0; i < input.length; i++) {
        gradient[row + 1 + i] -= 2 * byRho * (input[i] - point[row + 1 + i]) * precision;
      }
      return share;
    }
  }
}
