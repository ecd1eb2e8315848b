package org.plumbline.verification.audit.internal;

import static org.ejml.dense.row.CommonOps_DDRM.addEquals;
import static org.ejml.dense.row.CommonOps_DDRM.diag;
import static org.ejml.dense.row.CommonOps_DDRM.dot;
import static org.ejml.dense.row.CommonOps_DDRM.elementMult;
import static org.ejml.dense.row.CommonOps_DDRM.extractRow;
import static org.ejml.dense.row.CommonOps_DDRM.mult;
import static org.ejml.dense.row.CommonOps_DDRM.multAdd;
import static org.ejml.dense.row.CommonOps_DDRM.multRows;
import static org.ejml.dense.row.CommonOps_DDRM.multTransA;
import static org.ejml.dense.row.CommonOps_DDRM.transpose;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;

/**
 * Each quantity from its definition, by dense algebra in O(N²) a pattern: GN = JᵀCJ, H = GN + Σ e_r
 * ∇²a_r, and the noise term Σ σ_k² GN_kk / 2. It has no third derivatives of the units, so it
 * cannot give a noise term's curvature or ∇ tr H.
 */
final class DenseOracle {
  static final Implementation INSTANCE =
      (subject, terms) ->
          (quantity, weights, direction) ->
              new DenseOracle(subject.withPoint(weights, direction), terms).get(quantity);

  private final Case at;
  private final Terms terms;
  private final int size;
  private final DenseNetwork net;
  private final DMatrixRMaj jacobian;
  private final DMatrixRMaj direction;

  private DenseOracle(Case at, Terms terms) {
    this.at = at;
    this.terms = terms;
    size = at.weights().length;
    net = new DenseNetwork(at, at.weights());
    jacobian = net.jacobian();
    direction = new DMatrixRMaj(at.direction());
  }

  private double[] get(Quantity quantity) {
    return switch (quantity) {
      case OUTPUTS -> net.column(net::output).data;
      case PATTERN_NORMS -> diagonal(net.inputProducts()).data;
      case UNIT_SIGNALS -> unitSignals();
      case VALUE -> new double[] {errorWeight() * net.error() + penaltyValue() + noiseTerm()};
      case GRADIENT -> gradient().data;
      case CURVATURE -> new double[] {form(hessian())};
      case POSITIVE_CURVATURE ->
          new double[] {errorWeight() * form(gaussNewton()) + Math.max(0, form(penaltyHessian()))};
      case HESSIAN_VECTOR -> mult(hessian(), direction, null).data;
      case NORMAL_MATRIX -> normalMatrix().data;
      case ERROR -> new double[] {net.error()};
      case NOISE_TERM -> new double[] {noiseTerm()};
      case SLOPE -> new double[] {dot(errorGradient(), direction)};
      case GAUSS_NEWTON_CURVATURE -> new double[] {form(gaussNewton())};
      case HESSIAN_DIAGONAL -> diagonal(errorHessian()).data;
      case CROSS_ERROR -> new double[] {crossError()};
      case HESSIAN_TRACE_GRADIENT -> throw new UnsupportedOperationException("∇ tr H");
    };
  }

  private double errorWeight() {
    return terms.error() ? 1 : 0;
  }

  private DMatrixRMaj errorGradient() {
    return multTransA(jacobian, net.column(net::lossSlope), null);
  }

  private DMatrixRMaj gaussNewton() {
    DMatrixRMaj weighted = jacobian.copy();
    multRows(net.column(net::lossBend).data, weighted);
    return multTransA(jacobian, weighted, null);
  }

  private DMatrixRMaj errorHessian() {
    DMatrixRMaj hessian = gaussNewton();
    for (int r = 0; r < net.rows(); r++) {
      addEquals(hessian, net.lossSlope(r), net.netInputHessian(r));
    }
    return hessian;
  }

  private DMatrixRMaj hessian() {
    DMatrixRMaj hessian = penaltyHessian();
    addEquals(hessian, errorWeight(), errorHessian());
    return hessian;
  }

  private DMatrixRMaj normalMatrix() {
    DMatrixRMaj matrix = diag(column(k -> Math.max(0, penalty(k).second())).data);
    addEquals(matrix, errorWeight(), gaussNewton());
    return matrix;
  }

  private DMatrixRMaj halfVariances() {
    return column(k -> Math.pow(terms.noise().sigma(at.network(), k, at.weights()[k]), 2) / 2);
  }

  private double noiseTerm() {
    return dot(halfVariances(), diagonal(gaussNewton()));
  }

  /** Differentiates Σ_r c_r J_r Λ J_rᵀ by the product rule, where Λ holds the half variances. */
  private DMatrixRMaj gradient() {
    DMatrixRMaj gradient = column(k -> penalty(k).first());
    addEquals(gradient, errorWeight(), errorGradient());
    DMatrixRMaj halfVariances = halfVariances();
    for (int r = 0; r < net.rows(); r++) {
      DMatrixRMaj row = jacobianRow(r);
      DMatrixRMaj weighted = elementMult(row, halfVariances, null);
      addEquals(gradient, net.lossThird(r) * dot(row, weighted), row);
      multAdd(2 * net.lossBend(r), net.netInputHessian(r), weighted, gradient);
    }
    if (terms.noise().kind() == Noise.Kind.MULTIPLICATIVE) {
      DMatrixRMaj scaled = elementMult(diagonal(gaussNewton()), column(k -> at.weights()[k]), null);
      addEquals(gradient, Math.pow(terms.noise().sigmas()[0], 2), scaled);
    }
    return gradient;
  }

  /** S_j is the derivative of one pattern's Σ_m |J_m|² in unit j's bias. */
  private double[] unitSignals() {
    int hidden = at.network().hidden();
    double[] signals = new double[at.x().length * hidden];
    for (int r = 0; r < net.rows(); r++) {
      DMatrixRMaj half = mult(net.netInputHessian(r), jacobianRow(r), null);
      for (int j = 0; j < hidden; j++) {
        signals[r / at.network().outputs() * hidden + j] +=
            2 * half.get(j * (at.network().inputs() + 1));
      }
    }
    return signals;
  }

  private double crossError() {
    double sum = 0;
    for (int k = 0; k < size; k++) {
      for (int sign = -1; sign <= 1; sign += 2) {
        double[] moved = at.weights().clone();
        moved[k] += sign * at.z();
        sum += new DenseNetwork(at, moved).error();
      }
    }
    return sum / (2 * size);
  }

  private double penaltyValue() {
    return IntStream.range(0, size).mapToDouble(k -> penalty(k).value()).sum();
  }

  private DMatrixRMaj penaltyHessian() {
    return diag(column(k -> penalty(k).second()).data);
  }

  /** The normalized penalty is taken as sin²θ / 2 with θ = atan w, apart from its usual form. */
  private Jet penalty(int k) {
    double w = at.weights()[k];
    double cos = 1 / Math.hypot(1, w);
    double sin = w * cos;
    Jet term =
        switch (terms.penalty()) {
          case SQUARED -> new Jet(w * w / 2, w, 1);
          case ABSOLUTE -> new Jet(Math.max(w, -w), (w > 0 ? 1 : 0) - (w < 0 ? 1 : 0), 0);
          case NORMALIZED ->
              new Jet(
                  sin * sin / 2,
                  sin * Math.pow(cos, 3),
                  Math.pow(cos, 4) * (cos * cos - 3 * sin * sin));
        };
    return term.times(terms.mu());
  }

  private DMatrixRMaj jacobianRow(int r) {
    return transpose(extractRow(jacobian, r, null), null);
  }

  private double form(DMatrixRMaj matrix) {
    return dot(direction, mult(matrix, direction, null));
  }

  private DMatrixRMaj column(IntToDoubleFunction entry) {
    DMatrixRMaj column = new DMatrixRMaj(size, 1);
    Arrays.setAll(column.data, entry);
    return column;
  }

  private static DMatrixRMaj diagonal(DMatrixRMaj matrix) {
    DMatrixRMaj diagonal = new DMatrixRMaj(matrix.numRows, 1);
    Arrays.setAll(diagonal.data, k -> matrix.get(k, k));
    return diagonal;
  }
}
