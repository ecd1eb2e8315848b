package org.plumbline.core.objective;

import org.plumbline.core.network.Activation;

/**
 * The term Σ_m c_m T_m of {@link NoiseSpread}, for any noise and either kind of output.
 *
 * <p>It extends eq. 33 of Ruiz de Angulo and Torras, "Averaging over networks", which does not hold
 * for tanh outputs, because there c depends on the weights: c' = dc/da = -2 F c. With l_j = Σ_m c_m
 * Λ_mj, q_j = Σ_m c_m V_mj², and Λ' = dΛ/dw, which only multiplicative noise has:
 *
 * <pre>
 * gradient = the backward pass of c' T, plus
 *   V_mj     c_m (Λ'_mj y_j² + 2 V_mj Q_j g_j)
 *   W_ji     2 x_i s'_j (l_j y_j + q_j Q_j s''_j) + Λ'_ji q_j g_j x_i²
 * </pre>
 */
final class GeneralNoisePass implements NoisePass, BackwardPass.UnitStep {
  private final Workspace space;
  private final BackwardPass backward;
  private final NoiseSpread spread;
  private final double growth;
  private final double[] transposed;

  /** l_j and q_j, in the places of the parts that they multiply. */
  private final double[][] partGains;

  /** q_j g_j. */
  private final double[][] netGains;

  /** e + c' T. */
  private final double[][] signals;

  GeneralNoisePass(Workspace space, BackwardPass backward, WeightNoise noise) {
    this.space = space;
    this.backward = backward;
    spread = new NoiseSpread(space, noise);
    growth = noise.growth();
    transposed = new double[spread.matrix.length];
    partGains = space.rows(spread.partCount);
    netGains = space.rows(growth > 0 ? space.hidden : 0);
    signals = space.rows(space.outputs);
  }

  /** Σ c_m · part for each entry of the matrix; then, if Λ varies, Σ q_j g_j x_i² for each of W. */
  @Override
  public int slots() {
    return spread.matrix.length + netGains.length * (space.network.inputs() + 1);
  }

  @Override
  public void bind() {
    spread.bind();
    for (int m = 0; m < space.outputs; m++) {
      for (int part = 0; part < spread.partCount; part++) {
        transposed[part * space.outputs + m] = spread.matrix[m * spread.partCount + part];
      }
    }
  }

  @Override
  public void addValue(Activity activity, Sums sums) {
    spread.run(activity);
    sums.addProducts(Sums.SCALARS, activity.gains, spread.parts, activity.width);
  }

  @Override
  public void addGradient(Activity activity, Sums sums, int slot) {
    int width = activity.width;
    addValue(activity, sums);
    double[][] k = space.linear ? activity.residuals : withGainChange(activity);

    space.kernel.multiply(transposed, 0, activity.gains, partGains, width);
    backward.add(activity, k, this, sums, slot);
    for (int j = 0; j < netGains.length; j++) {
      spread.timesSlopeSquared(
          partGains[spread.slopePart(j)], activity.units[j], netGains[j], width);
    }
    sums.addProducts(Sums.SCALARS + spread.matrix.length, netGains, spread.features, width);
  }

  private double[][] withGainChange(Activity activity) {
    space.kernel.multiply(spread.matrix, 0, spread.parts, signals, activity.width);
    for (int m = 0; m < space.outputs; m++) {
      double[] signal = signals[m];
      double[] residual = activity.residuals[m];
      double[] output = activity.outputs[m];
      double[] gain = activity.gains[m];
      for (int p = 0; p < activity.width; p++) {
        signal[p] = residual[p] - 2 * output[p] * gain[p] * signal[p];
      }
    }
    return signals;
  }

  /** Adds 2 (l y s' + q Q g s''/s') to δ. */
  @Override
  public void write(Activity activity, int unit, double[] signal, double scale, double[] delta) {
    backward.plainStep.write(activity, unit, signal, scale, delta);
    int width = activity.width;
    double[] y = activity.units[unit];
    Activation activation = space.activation;
    double[] l = partGains[NoiseSpread.squarePart(unit)];
    double[] q = partGains[spread.slopePart(unit)];
    double[] slopePart = spread.parts[spread.slopePart(unit)];

    for (int p = 0; p < width; p++) {
      double viaSquare = l[p] * y[p] * activation.slope(y[p]);
      delta[p] += 2 * (viaSquare + q[p] * slopePart[p] * activation.bend(y[p]));
    }
  }

  @Override
  public double value(double[] totals, int patterns) {
    double sum = 0;
    for (int entry = 0; entry < spread.matrix.length; entry++) {
      sum += spread.matrix[entry] * totals[Sums.SCALARS + entry];
    }
    return sum;
  }

  @Override
  public void completeGradient(double[] totals, double[] gradient) {
    double[] weights = space.weights;
    for (int m = 0; m < space.outputs; m++) {
      int row = Sums.SCALARS + m * spread.partCount;
      int bias = space.network.outputRow(m);
      gradient[bias] += growth * weights[bias] * totals[row];
      for (int j = 0; j < space.hidden; j++) {
        double squares = totals[row + NoiseSpread.squarePart(j)];
        double slopes = totals[row + spread.slopePart(j)];
        gradient[bias + 1 + j] += weights[bias + 1 + j] * (growth * squares + 2 * slopes);
      }
    }
    int first = Sums.SCALARS + spread.matrix.length;
    for (int k = 0; k < slots() - spread.matrix.length; k++) {
      gradient[k] += growth * weights[k] * totals[first + k];
    }
  }

  @Override
  public NoiseCurvature newCurvature() {
    return new GeneralNoiseCurvature(space, spread.noise);
  }
}
