package org.plumbline.verification.audit.oracle;

import java.util.Arrays;
import java.util.List;
import org.plumbline.verification.audit.oracle.AuditCase.Example;
import org.plumbline.verification.audit.oracle.ObjectiveTerms.NoiseKind;

/**
 * The normal matrix with its model of the noise term N, which is a sum of squares.
 *
 * <p>A hidden unit adds ω x xᵀ in its own weights, with ω = 2 s'² ∂N/∂(y²) + (s''/s')² (s'
 * ∂N/∂s')₊. A weight that N holds as a square adds 2 ∂N/∂(w²) to the diagonal: every weight under
 * multiplicative noise, and the outputs' weights above a single hidden layer.
 */
public final class NoisyNormalMatrix extends DenseReference {
  private final double[] w;
  private final double[] sigmas;

  public NoisyNormalMatrix(AuditCase at) {
    super(at);
    w = at.weights();
    sigmas = new double[w.length];
    Arrays.setAll(sigmas, k -> at.terms().sigma(network, k, HyperDual.of(w[k])).value());
  }

  /** Returns the matrix, row by row. */
  public double[] entries() {
    return add(compute(NetworkQuantity.NORMAL_MATRIX), this::model);
  }

  private double[] model(Example p) {
    AuditCase alone = at.with(List.of(p)).with(ObjectiveTerms.E);
    double[] g = FORMULAS.compute(NetworkQuantity.NORMAL_MATRIX, alone);
    double[] model = new double[g.length];
    if (at.terms().noise() == NoiseKind.MULTIPLICATIVE) {
      double variance = Math.pow(at.terms().sigmas()[0], 2);
      Arrays.setAll(model, k -> k % (w.length + 1) == 0 ? variance * g[k] : 0);
    }
    HyperDual[][] u = netInputs(HyperDual.of(w), p);
    for (int l = 0; l < network.top(); l++) {
      for (int j = 0; j < u[l].length; j++) {
        addUnit(l, j, u, p, g, model);
      }
    }
    return model;
  }

  private void addUnit(int l, int j, HyperDual[][] u, Example p, double[] g, double[] model) {
    int n = w.length;
    Definition s = v -> activate(l, v[0]);
    double[] net = {u[l][j].value()};
    double slope = s.partial(0).at(net);
    double bend = slope == 0 ? 0 : s.partial(0).partial(0).at(net) / slope;
    // Growing the outgoing weights, while the biases make up for them, changes s' alone.
    double[] steeper = new double[n];
    double bySquare = 0;
    for (int r = 0; r < network.units(l + 1); r++) {
      int bias = network.row(l + 1, r);
      steeper[bias + 1 + j] = w[bias + 1 + j];
      steeper[bias] = -w[bias + 1 + j] * s.at(net);
      bySquare += Math.pow(sigmas[bias + 1 + j], 2) / 2 * g[bias * (n + 1)];
    }
    Definition term = v -> noiseTerm(v, p, at.terms().with(NoiseKind.PER_WEIGHT, sigmas));
    double bySlope = term.along(HyperDual.of(steeper)).at(w);
    double omega = 2 * slope * slope * bySquare + bend * bend * Math.max(0, bySlope);
    double[] x = values(inputs(l, u, p));
    double varianceOfY = 0;
    for (int i = 0, row = network.row(l, j); i < x.length; i++) {
      varianceOfY += Math.pow(sigmas[row + i] * slope * x[i], 2);
      for (int k = 0; k < x.length; k++) {
        model[(row + i) * n + row + k] += omega * x[i] * x[k];
      }
    }
    for (int m = 0; m < network.outputs() && network.top() == 1; m++) {
      double f = outputs(u[1])[m].value();
      double c =
          switch (network.output()) {
            case LINEAR, TANH -> lossHessian(u[1], p, m)[m].value();
            // The model leaves out the coupling, and an output that is near saturation.
            case SOFTMAX -> f < 0.75 ? f : 0;
          };
      model[(network.row(1, m) + 1 + j) * (n + 1)] += c * varianceOfY;
    }
  }
}
