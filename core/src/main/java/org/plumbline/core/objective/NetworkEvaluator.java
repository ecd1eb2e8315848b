package org.plumbline.core.objective;

import java.util.Arrays;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.plumbline.core.internal.Require;
import org.plumbline.core.network.internal.Block;
import org.plumbline.core.objective.Worker.Job;

/**
 * Evaluates a {@link NetworkObjective}, and gives the quantities that are particular to a network.
 *
 * <p>Every pass costs O(N) for a pattern, apart from the normal matrix. Once warm, the methods of
 * {@link Evaluator} and {@link #predict} allocate nothing. A weight or direction that is not finite
 * is refused.
 */
public final class NetworkEvaluator implements Evaluator {
  /** The noise whose term is R itself. */
  private static final WeightNoise UNIT_ALPHA = WeightNoise.additive(Math.sqrt(2));

  private final NetworkObjective objective;
  private final double[] weights;
  private final double[] direction;
  private final double[] totals;
  private final ActivityCache cache;
  private final Worker worker;
  private final ChunkedSum chunkedSum;
  private final FirstOrderSums firstOrder;
  private final WorkCounter counter = new WorkCounter();
  private @Nullable HessianPasses hessianPasses;
  private @Nullable NormalMatrix normalMatrix;
  private @Nullable NetworkEvaluator plainRegularizer;
  private boolean bound;

  NetworkEvaluator(NetworkObjective objective) {
    this.objective = objective;
    weights = new double[objective.dimension()];
    direction = new double[weights.length];
    cache = new ActivityCache(objective, weights);
    int patterns = objective.patternCount();
    worker = newWorker(patterns);
    totals = new double[worker.slots(Job.GRADIENT)];
    chunkedSum = new ChunkedSum(objective, cache.blocks.length, worker, () -> newWorker(patterns));
    firstOrder = new FirstOrderSums(objective, cache, worker, chunkedSum, this::newWorker);
  }

  private Worker newWorker(int patterns) {
    return new Worker(objective, cache, new Workspace(objective, patterns, weights, direction));
  }

  @Override
  public double value(double[] point) {
    load(point);
    counter.values++;
    bound = true;
    return firstOrder.value();
  }

  @Override
  public double valueAndGradient(double[] point, double[] gradient) {
    Require.length("gradient", gradient, weights.length);
    load(point);
    counter.gradients++;
    bound = true;
    return firstOrder.valueAndGradient(gradient);
  }

  @Override
  public double rangeGradient(double[] point, int from, int to, double[] gradient) {
    if (from < 0 || from >= to || to > objective.patternCount()) {
      throw new IllegalArgumentException(
          "the range from "
              + from
              + " to "
              + to
              + " is empty or leaves the "
              + objective.patternCount()
              + " patterns");
    }
    Require.length("gradient", gradient, weights.length);
    load(point);
    counter.rangePatterns += to - from;
    return firstOrder.rangeGradient(from, to, gradient);
  }

  /**
   * Runs the forward pass alone. Afterwards no point is bound.
   *
   * @param outputs receives F, pattern by pattern: patterns × outputs entries
   */
  public void predict(double[] point, double[] outputs) {
    Require.length("outputs", outputs, objective.patternCount() * worker.space.outputs);
    load(point);
    for (int block = 0; block < cache.blocks.length; block++) {
      interleave(worker.activity(block).outputs, block, outputs);
    }
  }

  @Override
  public double curvature(double[] along) {
    curvaturePass(along);
    return gaussNewton()
        + totals[Sums.RESIDUAL_CURVATURE]
        + totals[Sums.NOISE_CURVATURE]
        + penaltyCurvature();
  }

  @Override
  public double positiveCurvature(double[] along) {
    curvaturePass(along);
    return gaussNewton()
        + Math.max(0, totals[Sums.NOISE_CURVATURE])
        + Math.max(0, penaltyCurvature());
  }

  /** Returns dᵀGd at the bound point, for E's Gauss-Newton matrix G. */
  public double gaussNewtonCurvature(double[] along) {
    curvaturePass(along);
    return gaussNewton();
  }

  /** Returns dᵀ∇E at the bound point, by a forward pass along d. */
  public double slope(double[] along) {
    loadDirection(along);
    DirectionalPass pass = worker.directional();
    for (int block = 0; block < cache.blocks.length; block++) {
      Activity activity = worker.activity(block);
      pass.run(activity);
      pass.addSlope(activity, worker.sums);
    }
    foldAll();
    return totals[Sums.ERROR];
  }

  @Override
  public void hessianVector(double[] along, double[] product) {
    requirePlainError(Capability.HESSIAN_VECTOR);
    loadDirection(along);
    sumHessianPass(HessianPasses::addProduct, "product", product);
    counter.hessianVectors++;
    for (int k = 0; k < product.length; k++) {
      product[k] += penaltyDiagonal(k) * direction[k];
    }
  }

  @Override
  public void normalMatrix(double[] matrix) {
    requirePlainError(Capability.NORMAL_MATRIX);
    int n = weights.length;
    if ((long) n * n != matrix.length) {
      throw new IllegalArgumentException(
          "matrix must have length " + (long) n * n + ", but has length " + matrix.length);
    }
    startSecondOrder();
    counter.normalMatrices++;
    if (normalMatrix == null) {
      normalMatrix = new NormalMatrix(worker.space);
    }
    Arrays.fill(matrix, 0);
    for (int block = 0; block < cache.blocks.length; block++) {
      normalMatrix.add(worker.activity(block), matrix);
    }
    normalMatrix.mirror(matrix);
    for (int k = 0; k < n; k++) {
      matrix[k * n + k] += Math.max(0, penaltyDiagonal(k));
    }
  }

  /** Writes the diagonal of E's exact Hessian at the bound point. */
  public void hessianDiagonal(double[] diagonal) {
    requireError();
    sumHessianPass(HessianPasses::addDiagonal, "diagonal", diagonal);
  }

  /** Writes the gradient of the trace of E's exact Hessian at the bound point. */
  public void hessianTraceGradient(double[] gradient) {
    requireError();
    sumHessianPass(HessianPasses::addResidualTraceGradient, "gradient", gradient);
    // No direction is in use between calls, so its array can take R's gradient.
    plainRegularizer().valueAndGradient(weights, direction);
    for (int k = 0; k < gradient.length; k++) {
      gradient[k] += direction[k];
    }
  }

  /**
   * Writes S_j = 2 s'_j (n_O y_j + s''_j P_p Σ_m V_mj²) at the bound point (Ruiz de Angulo and
   * Torras, "Averaging over networks", eq. 33), as the backward pass uses it. It needs linear
   * outputs.
   *
   * @param signals receives S_j, pattern by pattern: patterns × hidden entries
   */
  public void unitSignals(double[] signals) {
    if (!worker.space.linear) {
      throw new UnsupportedOperationException("S_j is defined for linear outputs only");
    }
    prepareWorker();
    Require.length("signals", signals, objective.patternCount() * worker.space.hidden);
    LayerNoisePass pass = new LayerNoisePass(worker.space, worker.backward, 1, 1);
    pass.bind();
    Sums unused = new Sums(worker.space.kernel, Sums.SCALARS + pass.slots());
    double[][] rows = worker.space.rows(worker.space.hidden);
    for (int block = 0; block < cache.blocks.length; block++) {
      pass.unitSignals(worker.activity(block), unused, rows);
      interleave(rows, block, signals);
    }
  }

  /** Returns E at the bound point. */
  public double error() {
    requireBound();
    return firstOrder.error;
  }

  /** Returns the noise term at the bound point. */
  public double noiseTerm() {
    requireBound();
    return firstOrder.noiseTerm;
  }

  @Override
  public Work work() {
    return counter.snapshot();
  }

  private NetworkEvaluator plainRegularizer() {
    if (plainRegularizer == null) {
      plainRegularizer =
          objective
              .withoutError()
              .withPenalty(Penalty.SQUARED, 0)
              .withNoise(UNIT_ALPHA)
              .newEvaluator();
    }
    return plainRegularizer;
  }

  private void load(double[] point) {
    System.arraycopy(Require.finite("weights", point, weights.length), 0, weights, 0, point.length);
    cache.invalidate();
    bound = false;
  }

  private void loadDirection(double[] along) {
    startSecondOrder();
    Require.finite("direction", along, direction.length);
    System.arraycopy(along, 0, direction, 0, along.length);
  }

  private void startSecondOrder() {
    prepareWorker();
    cache.startKeeping();
  }

  /** Other passes use what the first-order ones derive from the weights; a small pass skips it. */
  private void prepareWorker() {
    requireBound();
    if (cache.small != null) {
      worker.prepare(Job.VALUE);
    }
  }

  private void curvaturePass(double[] along) {
    loadDirection(along);
    counter.curvatures++;
    chunkedSum.run(Job.CURVATURE, totals);
  }

  private void sumHessianPass(BiConsumer<HessianPasses, Activity> pass, String name, double[] out) {
    startSecondOrder();
    Require.length(name, out, weights.length);
    if (hessianPasses == null) {
      hessianPasses = new HessianPasses(worker);
    }
    for (int block = 0; block < cache.blocks.length; block++) {
      pass.accept(hessianPasses, worker.activity(block));
    }
    foldAll();
    System.arraycopy(totals, worker.gradientSlot, out, 0, out.length);
  }

  private void foldAll() {
    Arrays.fill(totals, 0);
    worker.sums.foldInto(totals, totals.length);
  }

  private double gaussNewton() {
    return objective.hasError() ? totals[Sums.ERROR] : 0;
  }

  private double penaltyCurvature() {
    return objective.mu() == 0
        ? 0
        : objective.mu() * objective.penalty().curvature(weights, direction);
  }

  private double penaltyDiagonal(int index) {
    return objective.mu() * objective.penalty().secondDerivative(weights[index]);
  }

  private void interleave(double[][] rows, int block, double[] out) {
    for (int r = 0; r < rows.length; r++) {
      for (int p = 0; p < cache.blocks[block].count(); p++) {
        out[(block * Block.CAPACITY + p) * rows.length + r] = rows[r][p];
      }
    }
  }

  private void requireBound() {
    if (!bound) {
      throw new IllegalStateException("no point is bound: call value or valueAndGradient first");
    }
  }

  private void requireError() {
    if (!objective.hasError()) {
      throw new UnsupportedOperationException("this objective has no error term");
    }
  }

  private void requirePlainError(Capability capability) {
    requireError();
    if (worker.noisePass != null) {
      throw new UnsupportedOperationException("a noise term does not offer " + capability);
    }
  }
}
