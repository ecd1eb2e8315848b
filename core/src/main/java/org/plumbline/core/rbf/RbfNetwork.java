package org.plumbline.core.rbf;

import org.plumbline.core.internal.Require;
import org.plumbline.core.network.Network;

/**
 * The shape of a network of Gaussian radial units and linear outputs. It holds no parameters.
 *
 * <pre>Fₘ = Vₘ₀ + Σⱼ Vₘⱼ exp(-|x - zⱼ|² / (2 tⱼ²))</pre>
 *
 * <p>Parameters are one flat array: {@code units} rows of (width t, centre z), then {@code outputs}
 * rows of (bias, weights). A width must not be 0; its sign does not matter.
 */
public record RbfNetwork(int inputs, int units, int outputs) {
  /** Checks the sizes, with the limits of a {@link Network} of the same shape. */
  public RbfNetwork {
    Network.of(inputs, units, outputs);
  }

  public int parameterCount() {
    return outputRow(outputs);
  }

  /** Returns the index of a unit's width (units count from 0). Its centre follows it. */
  public int unitRow(int unit) {
    return unit * (inputs + 1);
  }

  /** Returns the index of an output's bias (outputs count from 0). Its weights follow it. */
  public int outputRow(int output) {
    return unitRow(units) + output * (units + 1);
  }

  /** Returns the outputs F for one input. */
  public double[] predict(double[] parameters, double[] input) {
    Require.finite("parameters", parameters, parameterCount());
    Require.finite("input", input, inputs);
    double[] result = new double[outputs];
    forward(parameters, input, new double[units], new double[units], result);
    return result;
  }

  /** Writes ρⱼ = |x - zⱼ|² / tⱼ², fⱼ = exp(-ρⱼ / 2) and the outputs. */
  void forward(double[] parameters, double[] input, double[] rho, double[] f, double[] result) {
    for (int j = 0; j < units; j++) {
      int row = unitRow(j);
      double distance = 0;
      for (int i = 0; i < inputs; i++) {
        double offset = input[i] - parameters[row + 1 + i];
        distance += offset * offset;
      }
      rho[j] = distance / (parameters[row] * parameters[row]);
      f[j] = StrictMath.exp(-rho[j] / 2);
    }
    for (int m = 0; m < outputs; m++) {
      int row = outputRow(m);
      result[m] = parameters[row];
      for (int j = 0; j < units; j++) {
        result[m] += parameters[row + 1 + j] * f[j];
      }
    }
  }
}
