package org.plumbline.benchmarks.race;

import org.apache.commons.math3.fitting.leastsquares.ValueAndJacobianFunction;
import org.apache.commons.math3.linear.Array2DRowRealMatrix;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.RealVector;
import org.apache.commons.math3.util.Pair;
import org.plumbline.core.network.Network;
import org.plumbline.core.network.Patterns;
import org.plumbline.core.objective.NetworkEvaluator;
import org.plumbline.core.objective.NetworkObjective;

/**
 * E + μ Σ w² / 2 as half a sum of squares, for Commons Math: one residual for each pattern and
 * output, and then √μ w for each weight. The activations are the objective's kernel's.
 */
final class NetworkResiduals implements ValueAndJacobianFunction {
  private final NetworkObjective objective;
  private final NetworkEvaluator evaluator;
  private final Meter meter;
  private final Network network;
  private final Patterns patterns;
  private final int errors;

  NetworkResiduals(NetworkObjective objective, Meter meter) {
    this.objective = objective;
    this.meter = meter;
    evaluator = objective.newEvaluator();
    network = objective.network();
    patterns = objective.patterns();
    errors = patterns.count() * network.outputs();
  }

  int count() {
    return errors + network.weightCount();
  }

  @Override
  public RealVector computeValue(double[] weights) {
    meter.chargeValue();
    double[] outputs = new double[errors];
    evaluator.predict(weights, outputs);
    double[] residuals = new double[count()];
    for (int r = 0; r < errors; r++) {
      residuals[r] = outputs[r] - patterns.target(r / network.outputs(), r % network.outputs());
    }
    for (int k = 0; k < weights.length; k++) {
      residuals[errors + k] = Math.sqrt(objective.mu()) * weights[k];
    }
    return new ArrayRealVector(residuals, false);
  }

  @Override
  public RealMatrix computeJacobian(double[] weights) {
    meter.chargeNormalMatrix();
    double[][] rows = new double[count()][weights.length];
    double[] units = new double[network.hidden()];
    for (int p = 0; p < patterns.count(); p++) {
      double[] input = patterns.inputRow(p);
      for (int j = 0; j < units.length; j++) {
        units[j] = weights[network.hiddenRow(j)];
        for (int i = 0; i < input.length; i++) {
          units[j] += weights[network.hiddenRow(j) + 1 + i] * input[i];
        }
      }
      objective.kernel().activate(network.activation(), units);
      for (int m = 0; m < network.outputs(); m++) {
        fill(rows[p * network.outputs() + m], weights, network.outputRow(m), input, units);
      }
    }
    for (int k = 0; k < weights.length; k++) {
      rows[errors + k][k] = Math.sqrt(objective.mu());
    }
    return new Array2DRowRealMatrix(rows, false);
  }

  @Override
  public Pair<RealVector, RealMatrix> value(RealVector point) {
    return Pair.create(computeValue(point.toArray()), computeJacobian(point.toArray()));
  }

  private void fill(double[] row, double[] weights, int output, double[] input, double[] units) {
    row[output] = 1;
    for (int j = 0; j < units.length; j++) {
      row[output + 1 + j] = units[j];
      double signal = weights[output + 1 + j] * network.activation().slope(units[j]);
      row[network.hiddenRow(j)] = signal;
      for (int i = 0; i < input.length; i++) {
        row[network.hiddenRow(j) + 1 + i] = signal * input[i];
      }
    }
  }
}
