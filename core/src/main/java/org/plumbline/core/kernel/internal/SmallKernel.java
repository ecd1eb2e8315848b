package org.plumbline.core.kernel.internal;

import java.util.Arrays;
import org.plumbline.core.network.Network;
import org.plumbline.core.network.OutputKind;
import org.plumbline.core.network.internal.PatternBlock;

/**
 * Whole passes for a problem of the papers' own size, where starting the loops of {@link Kernel}'s
 * primitives would cost more than their arithmetic. It is bound to one block and one weight array.
 */
public interface SmallKernel {
  /** The most inputs whose sums fit in registers beside the regularizer's. */
  int MOST_INPUTS = 2;

  /** The most hidden units × padded patterns: so many stay in the fastest cache. */
  int MOST_ACTIVITIES = 1024;

  /**
   * Returns whether a problem is small enough, too large for plain loops, and has a finite Λh P.
   */
  static boolean suits(Network network, int patterns, double[] norms, double hiddenLevel) {
    return network.layerCount() == 2
        && Sigmoid.of(network.activation()) != null
        && network.inputs() <= MOST_INPUTS
        && network.outputs() == 1
        && network.output() == OutputKind.LINEAR
        && patterns > Kernel.FEW_PATTERNS
        && patterns <= PatternBlock.CAPACITY
        && network.hidden() <= MOST_ACTIVITIES / PatternBlock.rowLength(patterns)
        && (hiddenLevel == 0 || Double.isFinite(2 * hiddenLevel * Arrays.stream(norms).sum()));
  }

  /** Runs the block through the network at the current weights. The other methods follow it. */
  void forward();

  /** Returns E = Σ (F - t)² / 2. */
  double error();

  /** Returns the row of F, which the next forward pass overwrites. */
  double[] outputs();

  /** Copies the rows of y_j, F and F - t, which are 0 in the padding. */
  void copyRows(double[][] units, double[] outputs, double[] residuals);

  /**
   * Runs the backward pass of E and the noise term, and returns that term (Ruiz de Angulo and
   * Torras, "Averaging over networks", eq. 33). With each layer's level, for one pattern it is:
   *
   * <pre>Lo (1 + Σ_j y_j²) + Lh P Σ_j V_j² s'_j²</pre>
   */
  double backward();

  void writeGradient(double[] gradient);
}
