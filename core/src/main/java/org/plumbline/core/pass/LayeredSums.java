package org.plumbline.core.pass;

import org.jspecify.annotations.Nullable;
import org.plumbline.core.kernel.internal.Kernel;

/** The sums for any network and noise, from the passes over layers. */
final class LayeredSums extends Worker {
  final Tangent point;
  final Backward backward;
  final @Nullable NoiseGradient noise;

  private final Jet signals;
  private @Nullable Tangent along;
  private @Nullable NoiseTerm noiseAlong;

  LayeredSums(Passes passes, int patterns) {
    super(passes, patterns, passes.weights.length - NoiseGradient.firstSquared(passes.terms));
    point = new Tangent(this, 0);
    noise = terms.noisy() ? new NoiseGradient(point, gradientSlot) : null;
    backward = noise == null ? new Backward(point) : noise.term.diagonal.backward;
    signals = new Jet(kernel, Kernel.ZERO);
  }

  @Override
  void bind(Job job) {
    bindWeights(job == Job.CURVATURE ? 2 : 0);
    if (noise == null) {
      return;
    }
    if (job != Job.CURVATURE) {
      noise.bind();
      return;
    }
    if (noiseAlong == null) {
      noiseAlong = new NoiseTerm(along());
    }
    noiseAlong.bind();
  }

  private Tangent along() {
    if (along == null) {
      along = new Tangent(this, 2);
    }
    return along;
  }

  @Override
  void addValue(Forward at) {
    if (noise != null) {
      point.run(at);
      noise.term.add(NoiseTerm.NO_LISTENER);
    }
  }

  @Override
  double[][] addGradient(Forward at) {
    point.run(at);
    signals.terms[0] = at.residuals;
    if (noise != null) {
      signals.terms[0] = noise.add();
      noise.writeExtras();
    }
    backward.add(signals, gradientSlot);
    return (backward.deltas.length > 0 ? backward.deltas[0] : signals).value();
  }

  @Override
  void complete(double[] totals, double[] gradient) {
    if (noise != null) {
      noise.complete(totals, gradient);
    }
  }

  /** dᵀGd = a'ᵀ C a', and dᵀHd = dᵀGd + e · a''. */
  @Override
  void addCurvature(Forward at) {
    Tangent tangent = along();
    tangent.run(at);
    double[][][] a = tangent.nets[last].terms;
    kernel.addDots(ERROR, loss.timesHessian(at, a[1]), a[1]);
    kernel.addDots(RESIDUAL_CURVATURE, at.residuals, a[2]);
    if (noiseAlong != null) {
      tangent.expandSlopes();
      noiseAlong.add(NoiseTerm.NO_LISTENER);
    }
  }
}
