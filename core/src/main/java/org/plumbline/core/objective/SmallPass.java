package org.plumbline.core.objective;

import org.jspecify.annotations.Nullable;
import org.plumbline.core.kernel.KernelKind;
import org.plumbline.core.kernel.internal.Kernels;
import org.plumbline.core.kernel.internal.SmallKernel;
import org.plumbline.core.network.Network;
import org.plumbline.core.network.internal.Block;

/**
 * The forward and backward passes of a small problem, by {@link SmallKernel}. They stand in for
 * those of {@link Activity}, {@link BackwardPass} and {@link LayerNoisePass}.
 */
final class SmallPass {
  private final SmallKernel kernel;
  private final boolean noisy;
  private boolean current;

  private SmallPass(NetworkObjective objective, Block block, double[] weights) {
    Network network = objective.network();
    WeightNoise noise = objective.noise();
    noisy = !noise.isNone();
    double hiddenLevel = noise.level(network, network.hiddenRow(0), 0);
    double outputLevel = noise.level(network, network.outputRow(0), 0);
    kernel = Kernels.small(network, block, weights, hiddenLevel, outputLevel);
  }

  /** Returns the pass for an objective's only block, or null if the objective is not small. */
  static @Nullable SmallPass of(NetworkObjective objective, Block block, double[] weights) {
    return objective.kernel() == KernelKind.VECTOR
            && objective.hasError()
            && objective.noise().isPerLayer()
            && SmallKernel.suits(objective.network(), objective.patternCount())
        ? new SmallPass(objective, block, weights)
        : null;
  }

  /** Forgets the forward pass, because the weights have changed. */
  void invalidate() {
    current = false;
  }

  /** Returns the kernel, with its forward pass at the current weights. */
  SmallKernel forward() {
    if (!current) {
      kernel.forward();
      current = true;
    }
    return kernel;
  }

  /** Returns E. */
  double error() {
    return forward().error();
  }

  double noiseTerm() {
    return noisy ? forward().backward() : 0;
  }

  /** Writes the gradient of E and the noise term, and returns that term. */
  double noiseTermAndGradient(double[] gradient) {
    double term = forward().backward();
    kernel.writeGradient(gradient);
    return noisy ? term : 0;
  }
}
