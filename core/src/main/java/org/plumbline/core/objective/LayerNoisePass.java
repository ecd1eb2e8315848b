package org.plumbline.core.objective;

import java.util.Arrays;
import org.plumbline.core.kernel.internal.UnitNoise;

/**
 * The regularizer for linear outputs and one variance a layer (Ruiz de Angulo and Torras,
 * "Averaging over networks", eq. 33). Lh and Lo are half of each layer's variance, and n_O is the
 * number of outputs. For one pattern, with q_j = Σ_m V_mj²:
 *
 * <pre>
 * value    Lo n_O (1 + Σ_j y_j²) + Lh P Σ_j q_j s'_j²
 * V_mj     2 Lh P V_mj s'_j²
 * W_ji     x_i S_j,   S_j = 2 s'_j (Lo n_O y_j + Lh P q_j s''_j)
 * </pre>
 *
 * <p>S_j joins the unit's δ_j, so the regularizer adds no work for each weight.
 */
final class LayerNoisePass implements NoisePass, BackwardPass.UnitStep {
  private final Workspace space;
  private final BackwardPass backward;
  private final double hiddenLevel;
  private final double outputLevel;
  private final double[] outgoingSquares;
  private final UnitNoise unitNoise = new UnitNoise();

  LayerNoisePass(Workspace space, BackwardPass backward, double hiddenLevel, double outputLevel) {
    this.space = space;
    this.backward = backward;
    this.hiddenLevel = hiddenLevel;
    this.outputLevel = outputLevel;
    outgoingSquares = new double[space.hidden];
    unitNoise.outputFactor = 2 * outputLevel * space.outputs;
  }

  /** Each unit has two: Σ y², then Σ P s'². */
  @Override
  public int slots() {
    return 2 * space.hidden;
  }

  private static int slotOf(int unit) {
    return Sums.SCALARS + 2 * unit;
  }

  @Override
  public void bind() {
    Arrays.fill(outgoingSquares, 0);
    for (int m = 0; m < space.outputs; m++) {
      int first = space.outputWeight(m, 0);
      for (int j = 0; j < space.hidden; j++) {
        outgoingSquares[j] += space.weights[first + j] * space.weights[first + j];
      }
    }
  }

  @Override
  public void addValue(Activity activity, Sums sums) {
    aim(activity, sums);
    backward.stepUnits(activity, activity.residuals, this);
  }

  @Override
  public void addGradient(Activity activity, Sums sums, int slot) {
    aim(activity, sums);
    backward.add(activity, activity.residuals, this, sums, slot);
  }

  /** Writes S_j alone, one row a unit. */
  void unitSignals(Activity activity, Sums sums, double[][] signals) {
    aim(activity, sums);
    for (int j = 0; j < space.hidden; j++) {
      write(activity, j, signals[j], 0, signals[j]);
    }
  }

  private void aim(Activity activity, Sums sums) {
    unitNoise.norms = activity.block.norms;
    unitNoise.sums = sums.lanes;
  }

  @Override
  public void write(Activity activity, int unit, double[] signal, double scale, double[] delta) {
    unitNoise.hiddenFactor = 2 * hiddenLevel * outgoingSquares[unit];
    unitNoise.slot = slotOf(unit);
    space.kernel.backpropagateNoise(
        space.activation, activity.units[unit], signal, scale, unitNoise, delta, activity.width);
  }

  @Override
  public double value(double[] totals, int patterns) {
    double squares = patterns;
    double slopes = 0;
    for (int j = 0; j < space.hidden; j++) {
      squares += totals[slotOf(j)];
      slopes += outgoingSquares[j] * totals[slotOf(j) + 1];
    }
    return outputLevel * space.outputs * squares + hiddenLevel * slopes;
  }

  @Override
  public void completeGradient(double[] totals, double[] gradient) {
    for (int m = 0; m < space.outputs; m++) {
      int first = space.outputWeight(m, 0);
      for (int j = 0; j < space.hidden; j++) {
        gradient[first + j] += 2 * hiddenLevel * space.weights[first + j] * totals[slotOf(j) + 1];
      }
    }
  }

  @Override
  public NoiseCurvature newCurvature() {
    return new LayerNoiseCurvature(space, hiddenLevel, outputLevel);
  }
}
