package org.plumbline.core.pass;

import static org.plumbline.core.kernel.internal.Kernel.ONE;

/**
 * v̄ = V*ᵀ F, which coupled outputs subtract from each output's weights. At saturation v̄ all but
 * equals the weights of one output, the peak, and the difference would lose its digits. So it is
 * kept in two parts, as jets:
 *
 * <pre>v̄ = V*ᵀ h + V*ᵀ r        h = 1 for an output of 3/4 or more, else 0        r = F - h</pre>
 *
 * <p>The peak's r is minus the sum of the other outputs, which keeps all its digits.
 */
final class MeanWeights extends Pass {
  /** F (1 - h), and r. */
  final Jet others;

  final Jet excess;

  /** V*ᵀ h and V*ᵀ r. */
  final Jet peak;

  final Jet shift;

  private final Tangent tangent;
  private final Jet isPeak;
  private final double[][] sum;

  /** It has no rows unless the outputs are coupled. */
  MeanWeights(Tangent tangent) {
    super(tangent);
    this.tangent = tangent;
    int outputs = coupled ? network.outputs() : 0;
    int units = coupled && last > 0 ? network.fanIn(last) : 0;
    isPeak = new Jet(kernel, 0, outputs);
    others = new Jet(kernel, tangent.order, outputs);
    excess = new Jet(kernel, tangent.outputs.terms.clone());
    excess.terms[0] = kernel.create(outputs);
    peak = new Jet(kernel, tangent.order, units);
    shift = new Jet(kernel, tangent.order, units);
    sum = kernel.create(1);
  }

  void run() {
    if (!coupled) {
      return;
    }
    double[][] h = isPeak.value();
    for (int m = 0; m < h.length; m++) {
      double[] output = tangent.at.outputs[m];
      for (int p = 0; p < kernel.width; p++) {
        h[m][p] = Math.floor(output[p] + 0.25);
      }
    }
    for (int k = 0; k <= tangent.order; k++) {
      kernel.set(others.terms[k], tangent.outputs.terms[k], -1, h, tangent.outputs.terms[k], ONE);
    }
    kernel.set(sum, 1, others.value(), ONE);
    kernel.set(excess.value(), others.value(), -1, h, sum, ONE);

    if (last > 0) {
      peak.multiply(0, transposes[last], 0, isPeak);
      shift.multiply(0, transposes[last], 0, excess);
    }
  }
}
