package org.plumbline.core.objective;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.plumbline.core.internal.Require;
import org.plumbline.core.internal.Vectors;
import org.plumbline.core.network.Network;
import org.plumbline.core.network.OutputKind;
import org.plumbline.core.pass.Passes;

/**
 * Evaluates a {@link NetworkObjective}, and gives the quantities that are particular to a network.
 *
 * <p>Apart from the Jacobian and the normal matrix, a pass costs O(N) for a pattern; with several
 * hidden layers, the noise term costs that for each output. Once warm, the methods of {@link
 * Evaluator} and {@link #predict} allocate nothing. A weight or direction that is not finite is
 * refused.
 */
public final class NetworkEvaluator implements LeastSquares {
  /** The noise whose term is R itself. */
  private static final WeightNoise UNIT_ALPHA = WeightNoise.additive(Math.sqrt(2));

  private final NetworkObjective objective;
  private final Network network;
  private final Passes passes;
  private final double[] weights;
  private @Nullable Passes regularizer;
  private boolean bound;

  /** Whether the passes hold the curvature at the bound point along their direction. */
  private boolean curved;

  NetworkEvaluator(NetworkObjective objective) {
    this.objective = objective;
    network = objective.network();
    passes = objective.newPasses();
    weights = passes.weights;
  }

  @Override
  public double value(double[] point) {
    load(point);
    passes.value();
    bound = true;
    return total(objective.mu());
  }

  @Override
  public double valueAndGradient(double[] point, double[] gradient) {
    Require.length("gradient", gradient, weights.length);
    load(point);
    passes.gradient(gradient);
    bound = true;
    return addPenalty(objective.mu(), gradient);
  }

  @Override
  public double rangeGradient(double[] point, int from, int to, double[] gradient) {
    int count = objective.patternCount();
    if (from < 0 || from >= to || to > count) {
      throw new IllegalArgumentException(
          ("the range from " + from + " to " + to)
              + (" is empty or leaves the " + count + " patterns"));
    }
    Require.length("gradient", gradient, weights.length);
    load(point);
    passes.rangeGradient(from, to, gradient);
    return addPenalty(objective.mu() * ((double) (to - from) / count), gradient);
  }

  private double addPenalty(double mu, double[] gradient) {
    if (mu != 0) {
      objective.penalty().addGradient(weights, mu, gradient);
    }
    return total(mu);
  }

  private double total(double mu) {
    double penalty = mu == 0 ? 0 : mu * objective.penalty().value(weights);
    return passes.error + passes.noiseTerm + penalty;
  }

  /**
   * Runs the forward pass alone. Afterwards no point is bound.
   *
   * @param outputs receives F, pattern by pattern: patterns × outputs entries
   */
  public void predict(double[] point, double[] outputs) {
    Require.length("outputs", outputs, objective.patternCount() * network.outputs());
    load(point);
    passes.predict(outputs);
  }

  /** Returns E at the bound point. */
  public double error() {
    requireBound();
    return passes.error;
  }

  /** Returns the noise term at the bound point. */
  public double noiseTerm() {
    requireBound();
    return passes.noiseTerm;
  }

  @Override
  public double curvature(double[] direction) {
    sumCurvature(direction);
    return passes.gaussNewtonCurvature
        + passes.residualCurvature
        + passes.noiseCurvature
        + penaltyCurvature();
  }

  /** After {@link #curvature} along the same direction, this needs no pass of its own. */
  @Override
  public double positiveCurvature(double[] direction) {
    return gaussNewtonCurvature(direction)
        + Math.max(0, passes.noiseCurvature)
        + Math.max(0, penaltyCurvature());
  }

  /** Returns dᵀGd at the bound point, for E's Gauss-Newton matrix G. */
  public double gaussNewtonCurvature(double[] direction) {
    if (!curved || !Arrays.equals(direction, passes.direction)) {
      sumCurvature(direction);
    }
    return passes.gaussNewtonCurvature;
  }

  private void sumCurvature(double[] direction) {
    loadDirection(direction);
    passes.curvature();
    curved = true;
  }

  private double penaltyCurvature() {
    double mu = objective.mu();
    return mu == 0 ? 0 : mu * objective.penalty().curvature(weights, passes.direction);
  }

  /** Returns dᵀ∇E at the bound point, by a forward pass along d. */
  public double slope(double[] direction) {
    loadDirection(direction);
    return passes.hessian().slope();
  }

  @Override
  public void hessianVector(double[] direction, double[] product) {
    require(Capability.HESSIAN_VECTOR);
    loadDirection(direction);
    passes.hessian().product(Require.length("product", product, weights.length));
    for (int k = 0; k < product.length; k++) {
      product[k] += penaltyDiagonal(k) * passes.direction[k];
    }
  }

  /** A noise term adds the Gauss-Newton form of each unit's share, in that unit's own weights. */
  @Override
  public void normalMatrix(double[] matrix) {
    int n = weights.length;
    Require.length("matrix", matrix, (int) Math.min(Integer.MAX_VALUE, (long) n * n));
    requireBound();
    passes.jacobian().normalMatrix(matrix);
    for (int k = 0; k < n; k++) {
      matrix[k * n + k] += Math.max(0, penaltyDiagonal(k));
    }
  }

  private double penaltyDiagonal(int index) {
    return objective.mu() * objective.penalty().secondDerivative(weights[index]);
  }

  /** Each pattern has F - t for each output. If μ is above 0, each weight then has √μ w. */
  @Override
  public int residualCount() {
    require(Capability.LEAST_SQUARES);
    int errors = Math.multiplyExact(objective.patternCount(), network.outputs());
    return errors + (objective.mu() > 0 ? weights.length : 0);
  }

  @Override
  public void residuals(double[] residuals) {
    Require.length("residuals", residuals, residualCount());
    requireBound();
    passes.jacobian().residuals(residuals);
    int errors = objective.patternCount() * network.outputs();
    for (int r = errors; r < residuals.length; r++) {
      residuals[r] = Math.sqrt(objective.mu()) * weights[r - errors];
    }
  }

  @Override
  public void jacobian(Block block) {
    require(Capability.LEAST_SQUARES);
    requireBound();
    passes.jacobian().forEachBlock(block::accept);
    double[][] columns = new double[objective.mu() > 0 ? weights.length : 0][1];
    for (double[] column : columns) {
      column[0] = Math.sqrt(objective.mu());
      block.accept(columns, 1);
      column[0] = 0;
    }
  }

  /** Writes the diagonal of E's exact Hessian at the bound point. It needs one hidden layer. */
  public void hessianDiagonal(double[] diagonal) {
    requireShallow("the Hessian's diagonal", objective.hasError(), "an error term");
    passes.hessian().shallow().diagonal(Require.length("diagonal", diagonal, weights.length));
  }

  /** Writes the gradient of that diagonal's sum at the bound point. It needs one hidden layer. */
  public void hessianTraceGradient(double[] gradient) {
    requireShallow("the gradient of the Hessian's trace", objective.hasError(), "an error term");
    Require.length("gradient", gradient, weights.length);
    passes.hessian().shallow().residualTraceGradient(gradient);
    Passes plain = regularizer();
    // Those passes use no direction, so its array can take R's gradient.
    plain.gradient(plain.direction);
    Vectors.add(1, plain.direction, gradient);
  }

  /**
   * Writes S_j = 2 s'_j (n_O y_j + s''_j P_p Σ_m V_mj²) at the bound point (Ruiz de Angulo and
   * Torras, "Averaging over networks", eq. 33), as the backward pass uses it. It needs one hidden
   * layer and linear outputs.
   *
   * @param signals receives S_j, pattern by pattern: patterns × hidden entries
   */
  public void unitSignals(double[] signals) {
    requireShallow("S_j", network.output() == OutputKind.LINEAR, "linear outputs");
    Require.length("signals", signals, objective.patternCount() * network.hidden());
    regularizer().deltas(signals);
  }

  /** Returns the passes of R alone, at the bound point. */
  private Passes regularizer() {
    if (regularizer == null) {
      regularizer = objective.withoutError().withNoise(UNIT_ALPHA).newPasses();
    }
    regularizer.load(weights);
    return regularizer;
  }

  private void load(double[] point) {
    passes.load(Require.finite("weights", point, weights.length));
    bound = false;
    curved = false;
  }

  private void loadDirection(double[] direction) {
    requireBound();
    Require.finite("direction", direction, weights.length);
    System.arraycopy(direction, 0, passes.direction, 0, direction.length);
    curved = false;
  }

  private void requireBound() {
    if (!bound) {
      throw new IllegalStateException("no point is bound: call value or valueAndGradient first");
    }
  }

  private void require(Capability capability) {
    if (!objective.offers(capability)) {
      throw capability.missing();
    }
  }

  private void requireShallow(String quantity, boolean met, String need) {
    if (network.layerCount() != 2) {
      throw new UnsupportedOperationException(
          quantity + " needs exactly one hidden layer, but the network is " + network);
    }
    if (!met) {
      throw new UnsupportedOperationException(quantity + " needs " + need);
    }
    requireBound();
  }
}
