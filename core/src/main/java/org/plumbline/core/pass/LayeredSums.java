package org.plumbline.core.pass;

import org.jspecify.annotations.Nullable;
import org.plumbline.core.kernel.internal.Kernel;

/** The sums for any network and noise, from the passes over layers. */
final class LayeredSums implements BlockSums {
  final Tangent point;
  final Backward backward;
  final @Nullable NoiseGradient noise;

  private final Terms terms;
  private final Kernel kernel;
  private final Jet signals;
  private @Nullable Tangent along;
  private @Nullable NoiseTerm noiseAlong;

  /** Takes the tangent of order 0. */
  LayeredSums(Terms terms, Tangent point) {
    this.terms = terms;
    this.point = point;
    kernel = point.kernel;
    noise = terms.noisy ? new NoiseGradient(terms, point, gradientSlot(terms)) : null;
    backward = noise == null ? new Backward(point) : noise.term.diagonal.backward;
    signals = new Jet(kernel, Kernel.ZERO);
  }

  /** Returns the slot of the gradient's first entry. */
  static int gradientSlot(Terms terms) {
    int squares = terms.network.weightCount() - NoiseGradient.firstSquared(terms);
    return SCALARS + (terms.noisy ? squares : 0);
  }

  @Override
  public void bind(Job job) {
    point.weights.bind(job == Job.CURVATURE ? 2 : 0);
    if (noise == null) {
      return;
    }
    if (job != Job.CURVATURE) {
      noise.bind();
      return;
    }
    if (noiseAlong == null) {
      noiseAlong = new NoiseTerm(terms, along());
    }
    noiseAlong.bind();
  }

  private Tangent along() {
    if (along == null) {
      along = new Tangent(kernel, point.weights, point.loss, point.at, 2);
    }
    return along;
  }

  @Override
  public void addValue(Forward at) {
    if (noise != null) {
      point.run(at);
      noise.term.add(NoiseTerm.NO_LISTENER);
    }
  }

  @Override
  public double[][] addGradient(Forward at, int slot) {
    point.run(at);
    signals.terms[0] = at.residuals;
    if (noise != null) {
      signals.terms[0] = noise.add();
      noise.writeExtras();
    }
    backward.add(signals, slot);
    return (backward.deltas.length > 0 ? backward.deltas[0] : signals).value();
  }

  @Override
  public void complete(double[] totals, double[] gradient) {
    if (noise != null) {
      noise.complete(totals, gradient);
    }
  }

  /** dᵀGd = a'ᵀ C a', and dᵀHd = dᵀGd + e · a''. */
  @Override
  public void addCurvature(Forward at) {
    Tangent tangent = along();
    tangent.run(at);
    double[][][] a = tangent.nets[tangent.weights.last].terms;
    kernel.addDots(ERROR, tangent.loss.timesHessian(at, a[1]), a[1]);
    kernel.addDots(RESIDUAL_CURVATURE, at.residuals, a[2]);
    if (noiseAlong != null) {
      tangent.expandSlopes();
      noiseAlong.add(NoiseTerm.NO_LISTENER);
    }
  }
}
