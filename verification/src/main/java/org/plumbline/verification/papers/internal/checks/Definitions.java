package org.plumbline.verification.papers.internal.checks;

import java.util.ArrayList;
import java.util.List;
import org.plumbline.core.network.Activation;
import org.plumbline.core.network.Network;
import org.plumbline.core.network.OutputKind;
import org.plumbline.verification.papers.internal.checks.HyperDual.Definition;

/** The oracles' networks and objectives, each written from its definition and nothing faster. */
final class Definitions {
  private Definitions() {}

  /** Returns the net input of output m. */
  static Definition netInput(Network network, double[] x, int m) {
    int outputRow = network.hidden() * (x.length + 1) + m * (network.hidden() + 1);
    return w -> {
      HyperDual sum = w[outputRow];
      for (int j = 0; j < network.hidden(); j++) {
        HyperDual u = w[j * (x.length + 1)];
        for (int i = 0; i < x.length; i++) {
          u = u.plus(w[j * (x.length + 1) + 1 + i].times(x[i]));
        }
        HyperDual y =
            network.activation() == Activation.TANH
                ? u.tanh()
                : u.times(0.5).tanh().plus(1).times(0.5);
        sum = sum.plus(y.times(w[outputRow + 1 + j]));
      }
      return sum;
    };
  }

  /** Returns output m of a Gaussian RBF network. */
  static Definition radialOutput(int units, double[] x, int m) {
    int outputRow = units * (x.length + 1) + m * (units + 1);
    return w -> {
      HyperDual sum = w[outputRow];
      for (int j = 0; j < units; j++) {
        HyperDual bump = w[outputRow + 1 + j];
        for (int i = 0; i < x.length; i++) {
          HyperDual offset = w[j * (x.length + 1) + 1 + i].plus(-x[i]);
          bump =
              bump.times(offset.times(w[j * (x.length + 1)].inverse()).squared().times(-0.5).exp());
        }
        sum = sum.plus(bump);
      }
      return sum;
    };
  }

  /** Returns every output's net input, pattern by pattern. */
  static List<Definition> netInputs(Network network, double[][] x) {
    List<Definition> all = new ArrayList<>();
    for (double[] input : x) {
      for (int m = 0; m < network.outputs(); m++) {
        all.add(netInput(network, input, m));
      }
    }
    return all;
  }

  /** Returns E of net inputs that are listed pattern by pattern. */
  static Definition error(List<Definition> netInputs, double[][] targets, OutputKind kind) {
    int outputs = targets[0].length;
    return w -> {
      HyperDual sum = HyperDual.of(0);
      for (int r = 0; r < netInputs.size(); r++) {
        HyperDual a = netInputs.get(r).apply(w);
        double t = targets[r / outputs][r % outputs];
        sum =
            kind == OutputKind.LINEAR
                ? sum.plus(a.plus(-t).squared().times(0.5))
                : sum.plus(divergence((1 + t) / 2, a)).plus(divergence((1 - t) / 2, a.times(-1)));
      }
      return sum;
    };
  }

  /** Returns Σₖ (σₖ² / 2) Σ (∂F/∂wₖ)² over the given outputs F. */
  static double regularizer(List<Definition> outputs, double[] sigmas, double[] point) {
    double sum = 0;
    for (Definition output : outputs) {
      double[] slopes = output.gradient(point);
      for (int k = 0; k < point.length; k++) {
        sum += Math.pow(sigmas[k] * slopes[k], 2) / 2;
      }
    }
    return sum;
  }

  /** Returns the gradient of E plus that regularizer, which is Σₖ σₖ² (∂F/∂wₖ) ∇(∂F/∂wₖ). */
  static double[] regularizedGradient(
      Definition error, List<Definition> outputs, double[] sigmas, double[] point) {
    double[] gradient = error.gradient(point);
    for (Definition output : outputs) {
      double[] weighted = output.gradient(point);
      for (int k = 0; k < point.length; k++) {
        weighted[k] *= sigmas[k] * sigmas[k];
      }
      for (int k = 0; k < point.length; k++) {
        gradient[k] += output.along(point, weighted, HyperDual.axis(point.length, k)).byBoth();
      }
    }
    return gradient;
  }

  /** Returns the mean of a function over the 2N tips of the cross, one full pass each. */
  static Definition overCross(Definition function, double z) {
    return w -> {
      HyperDual sum = HyperDual.of(0);
      for (int tip = 0; tip < 2 * w.length; tip++) {
        HyperDual[] moved = w.clone();
        moved[tip / 2] = w[tip / 2].plus(tip % 2 == 0 ? z : -z);
        sum = sum.plus(function.apply(moved));
      }
      return sum.times(0.5 / w.length);
    };
  }

  /** Returns p ln(p / q) for q = (1 + tanh a) / 2 = 1 / (1 + exp(-2a)). */
  private static HyperDual divergence(double p, HyperDual a) {
    return a.times(-2).exp().plus(1).times(p).log().times(p);
  }
}
