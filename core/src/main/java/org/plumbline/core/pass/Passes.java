package org.plumbline.core.pass;

import org.jspecify.annotations.Nullable;
import org.plumbline.core.kernel.internal.Kernel;
import org.plumbline.core.kernel.internal.Kernels;
import org.plumbline.core.kernel.internal.SmallKernel;
import org.plumbline.core.network.Network;
import org.plumbline.core.network.Patterns;
import org.plumbline.core.network.internal.PatternBlock;
import org.plumbline.core.pass.Worker.Job;

/** Sums the {@link Terms} and their derivatives over a set of patterns. It checks no argument. */
public final class Passes {
  /** The point, which {@link #load} sets, and the direction, which the caller writes. */
  public final double[] weights;

  public final double[] direction;

  /** E and the noise term, from the last value or gradient. */
  public double error;

  public double noiseTerm;

  /** From the last {@link #curvature}: dᵀGd, what dᵀHd adds to it, and the noise term's. */
  public double gaussNewtonCurvature;

  public double residualCurvature;
  public double noiseCurvature;

  final Terms terms;
  private final boolean vector;
  final ForwardCache cache;
  private final int patterns;
  private final Worker worker;
  private final ChunkedSum chunkedSum;
  private final double[] totals;
  private @Nullable Worker shortRanges;
  private @Nullable HessianPasses hessian;
  private @Nullable Jacobian jacobian;

  /** Takes the kernel to use, the most threads, and the cap on cached forward passes. */
  public Passes(Terms terms, Patterns set, boolean vector, int threads, long cacheBytes) {
    this.terms = terms;
    this.vector = vector;
    Network network = terms.network();
    patterns = set.count();
    weights = new double[network.weightCount()];
    direction = new double[weights.length];
    PatternBlock[] blocks = PatternBlock.allOf(set);
    SmallKernel small =
        vector
                && terms.error()
                && terms.perLayer()
                && SmallKernel.suits(network, patterns, blocks[0].squaredNorms, terms.levels()[0])
            ? Kernels.small(network, blocks[0], weights, terms.levels())
            : null;
    cache = new ForwardCache(network, blocks, cacheBytes, small);
    worker = newWorker(patterns);
    totals = new double[worker.slots(Job.GRADIENT)];
    long work = (long) weights.length * patterns;
    chunkedSum = new ChunkedSum(blocks.length, work, threads, worker, () -> newWorker(patterns));
  }

  Kernel newKernel(int most, int slots) {
    return Kernels.of(vector && most > Kernel.FEW_PATTERNS, most, slots + weights.length);
  }

  private Worker newWorker(int most) {
    return FusedSweep.suits(terms) ? new FusedSweep(this, most) : new LayeredSums(this, most);
  }

  /** Copies the point at which the other methods work. */
  public void load(double[] point) {
    System.arraycopy(point, 0, weights, 0, weights.length);
    cache.invalidate();
  }

  /** Sums E and the noise term. */
  public void value() {
    SmallKernel small = cache.small();
    if (small == null) {
      chunkedSum.run(Job.VALUE, totals);
      readTerms();
    } else {
      error = small.error();
      noiseTerm = terms.noisy() ? small.backward() : 0;
    }
  }

  /** Sums them too, and writes their gradient. */
  public void gradient(double[] gradient) {
    SmallKernel small = cache.small();
    if (small == null) {
      chunkedSum.run(Job.GRADIENT, totals);
      readGradient(worker, gradient);
    } else {
      error = small.error();
      double term = small.backward();
      noiseTerm = terms.noisy() ? term : 0;
      small.writeGradient(gradient);
    }
  }

  /** Does the same for the patterns from {@code from} up to {@code to}. */
  public void rangeGradient(int from, int to, double[] gradient) {
    Worker summing = worker;
    if (to - from <= Kernel.FEW_PATTERNS) {
      if (shortRanges == null) {
        shortRanges = newWorker(Kernel.FEW_PATTERNS);
      }
      summing = shortRanges;
    }
    summing.sumRange(from, to, totals);
    readGradient(summing, gradient);
  }

  private void readTerms() {
    error = totals[Worker.ERROR] / 2;
    // For coupled outputs the term holds differences, which rounding can take below 0.
    noiseTerm = Math.max(0, totals[Worker.NOISE]);
  }

  private void readGradient(Worker summing, double[] gradient) {
    readTerms();
    System.arraycopy(totals, summing.gradientSlot, gradient, 0, gradient.length);
    summing.complete(totals, gradient);
  }

  /** Sums the parts of the curvature along the direction. */
  public void curvature() {
    cache.wanted = true;
    chunkedSum.run(Job.CURVATURE, totals);
    gaussNewtonCurvature = terms.error() ? totals[Worker.ERROR] : 0;
    residualCurvature = 2 * totals[Worker.RESIDUAL_CURVATURE];
    noiseCurvature = 2 * totals[Worker.NOISE];
  }

  /** Writes F, pattern by pattern. */
  public void predict(double[] outputs) {
    SmallKernel small = cache.small();
    if (small != null) {
      System.arraycopy(small.outputs(), 0, outputs, 0, patterns);
      return;
    }
    for (int block = 0; block < cache.blocks.length; block++) {
      interleave(worker.forward(block).outputs, block, outputs);
    }
  }

  /** Writes the first layer's δ, pattern by pattern, as the gradient's own pass leaves it. */
  public void deltas(double[] deltas) {
    worker.bind(Job.GRADIENT);
    for (int block = 0; block < cache.blocks.length; block++) {
      interleave(worker.addGradient(worker.forward(block)), block, deltas);
    }
    worker.foldAll(totals);
  }

  private void interleave(double[][] rows, int block, double[] out) {
    int count = cache.blocks[block].count();
    for (int r = 0; r < rows.length; r++) {
      double[] row = rows[r];
      for (int p = 0; p < count; p++) {
        out[(block * PatternBlock.CAPACITY + p) * rows.length + r] = row[p];
      }
    }
  }

  public HessianPasses hessian() {
    cache.wanted = true;
    if (hessian == null) {
      hessian = new HessianPasses(worker);
    }
    return hessian;
  }

  public Jacobian jacobian() {
    cache.wanted = true;
    if (jacobian == null) {
      jacobian = new Jacobian(new LayeredSums(this, patterns));
    }
    return jacobian;
  }
}
