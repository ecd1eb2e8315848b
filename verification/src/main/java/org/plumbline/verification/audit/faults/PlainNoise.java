package org.plumbline.verification.audit.faults;

import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.plumbline.core.network.OutputKind;
import org.plumbline.verification.audit.oracle.NoiseKind;
import org.plumbline.verification.audit.oracle.NoiseLevels;

/**
 * The plain copy of one pattern's noise term Σ λ_k GN_kk, where λ_k = σ_k² / 2, at any depth.
 *
 * <p>With D = da/du for a unit, the term is the sum over units of Q G, where G = DᵀC D and Q = Σ_i
 * λ_i y_i² over the unit's weights. Under additive noise Q is α P_p.
 */
final class PlainNoise {
  private static final double SLIGHTLY_MORE = 1.001;

  private final PlainPass p;
  private final Fault fault;
  private final NoiseLevels noise;
  private final int outputs;
  private final Taylor[][] c;

  /** By layer and unit: da/dy and D, which have an entry for each output, and then Q and G. */
  private final Taylor[][][] z;

  private final Taylor[][][] d;
  private final Taylor[][] q;
  private final Taylor[][] g;

  PlainNoise(PlainPass p, NoiseLevels noise) {
    this.p = p;
    this.noise = noise;
    fault = p.fault;
    outputs = p.a.length;
    c = new Taylor[outputs][];
    Arrays.setAll(c, m -> Taylor.row(outputs, n -> lossBend(m, n)));
    z = new Taylor[p.top + 1][][];
    d = new Taylor[p.top + 1][][];
    q = new Taylor[p.top + 1][];
    g = new Taylor[p.top + 1][];
    for (int l = p.top; l >= 0; l--) {
      descendTo(l);
    }
  }

  private Taylor lossBend(int m, int n) {
    return switch (tanhFault()) {
      case EQ33_FOR_TANH_OUTPUTS -> Taylor.of(m == n ? 1 : 0);
      case SQUARED_JACOBIAN_FOR_TANH_OUTPUTS -> p.c[m][n].squared();
      default -> p.network.output() == OutputKind.LINEAR ? Taylor.of(m == n ? 1 : 0) : p.c[m][n];
    };
  }

  private Fault tanhFault() {
    return p.network.output() == OutputKind.TANH ? fault : Fault.NONE;
  }

  private void descendTo(int l) {
    int units = p.w[l].length;
    z[l] = new Taylor[units][];
    d[l] = new Taylor[units][];
    Arrays.setAll(z[l], j -> Taylor.row(outputs, m -> outputSlope(l, j, m)));
    Arrays.setAll(d[l], j -> Taylor.row(outputs, m -> z[l][j][m].times(slope(l, j))));
    g[l] = Taylor.row(units, j -> Taylor.dot(d[l][j], Taylor.product(c, d[l][j])));
    q[l] = Taylor.row(units, j -> variance(l, j));
  }

  private Taylor outputSlope(int l, int j, int m) {
    return l == p.top
        ? Taylor.of(j == m ? 1 : 0)
        : Taylor.sum(d[l + 1].length, r -> d[l + 1][r][m].times(p.w[l + 1][r][j + 1]));
  }

  private Taylor slope(int l, int j) {
    boolean flat = l < p.top - 1 && fault == Fault.JACOBIAN_SKIPS_LOWER_SLOPES;
    return l == p.top || flat ? Taylor.ONE : p.s1[l][j];
  }

  /** Returns Q. */
  private Taylor variance(int l, int j) {
    Taylor[] y = p.y[l];
    if (l == 0 && isSharedByLayer()) {
      return level(0, j, 1, 0).times(patternNorm(p));
    }
    return Taylor.sum(y.length, i -> level(l, j, i, p.w[l][j][i].first()).times(y[i].squared()));
  }

  private boolean isSharedByLayer() {
    return noise.kind() == NoiseKind.ADDITIVE || noise.kind() == NoiseKind.PER_LAYER;
  }

  /** Returns P_p. */
  static double patternNorm(PlainPass p) {
    double sum = Taylor.sum(p.y[0].length - 1, i -> p.y[0][i + 1].squared()).value();
    return (p.fault == Fault.P_NOT_SQUARED ? Math.sqrt(sum) : sum)
        + (p.fault == Fault.P_WITHOUT_ONE ? 0 : 1);
  }

  /** Returns λ of the weight from input i into unit j, as that weight moves at the given speed. */
  private Taylor level(int l, int j, int i, double speed) {
    boolean leftOut =
        switch (fault) {
          case R_WITHOUT_OUTPUT_BIAS -> i == 0 && l == p.top;
          case Q_WITHOUT_BIAS -> i == 0 && l < p.top && !isSharedByLayer();
          case DEEP_P_WITHOUT_ONE -> i == 0 && l > 0 && l < p.top;
          default -> false;
        };
    boolean swapped = fault == Fault.LAYER_VARIANCES_SWAPPED && noise.kind() == NoiseKind.PER_LAYER;
    double sigma =
        swapped ? noise.sigmas()[p.top - l] : noise.sigma(p.network, p.network.row(l, j) + i);
    // R is a quantity of its own, which holds no alpha to get wrong.
    boolean hasAlpha = noise.kind() == NoiseKind.ADDITIVE && !noise.equals(NoiseLevels.R);
    double level =
        switch (fault) {
          case ALPHA_IS_VARIANCE -> sigma * sigma / (hasAlpha ? 1 : 2);
          case ALPHA_FROM_SIGMA -> sigma * (hasAlpha ? 1 : sigma) / 2;
          case R_SLIGHTLY_OFF -> SLIGHTLY_MORE * sigma * sigma / 2;
          default -> leftOut ? 0 : sigma * sigma / 2;
        };
    Taylor weight =
        new Taylor(p.w[l][j][i].value(), fault == Fault.VARIANCE_HELD_FIXED ? 0 : speed, 0);
    return noise.kind() == NoiseKind.MULTIPLICATIVE
        ? weight.squared().times(level)
        : Taylor.of(level);
  }

  /** Returns the term with its derivatives along the direction. */
  Taylor term() {
    return Taylor.sum(q.length, l -> Taylor.dot(q[l], g[l]));
  }

  /** Returns the term's gradient, by one sweep up and the usual one down. */
  double[] gradient() {
    double[] gradient = new double[p.network.weightCount()];
    Taylor[][][] b = sweepUp();
    for (int l = 0, k = 0; l <= p.top; l++) {
      for (int j = 0; j < q[l].length; j++) {
        for (int i = 0; i < p.y[l].length; i++, k++) {
          gradient[k] = level(l, j, i, 1).first() * p.y[l][i].squared().times(g[l][j]).value();
          if (l > 0 && i > 0) {
            gradient[k] += Taylor.dot(d[l][j], b[l - 1][i - 1]).times(slope(l - 1, i - 1)).value();
          } else if (l == p.top && fault == Fault.OUTPUT_BIAS_REGULARIZED) {
            gradient[k] += 2 * q[0][0].times(g[l][j]).times(p.w[l][j][0]).value();
          }
        }
      }
    }
    Taylor[] down = p.back(Taylor.row(outputs, this::outputSignal), (l, j) -> unitSignal(b, l, j));
    Arrays.setAll(gradient, k -> gradient[k] + down[k].value());
    return gradient;
  }

  /** Returns B, the term's derivative in each hidden unit's D. */
  private Taylor[][][] sweepUp() {
    Taylor[][][] b = new Taylor[p.top][][];
    for (int l = 0; l < p.top; l++) {
      b[l] = new Taylor[q[l].length][];
      for (int j = 0; j < b[l].length; j++) {
        b[l][j] = Taylor.product(c, d[l][j]);
        for (int m = 0; m < outputs; m++) {
          b[l][j][m] = b[l][j][m].times(q[l][j]).times(2);
          for (int i = 0; l > 0 && i < b[l - 1].length && fault != Fault.SWEEP_UP_LOST; i++) {
            b[l][j][m] =
                b[l][j][m].plus(b[l - 1][i][m].times(slope(l - 1, i)).times(p.w[l][j][i + 1]));
          }
        }
      }
    }
    return b;
  }

  /** Returns S_j of each unit of the first hidden layer. */
  double[] unitSignals() {
    Taylor[][][] b = sweepUp();
    return IntStream.range(0, q[0].length).mapToDouble(j -> unitSignal(b, 0, j)).toArray();
  }

  /** With one hidden layer and linear outputs, this is S_j of eq. 33. */
  private double unitSignal(Taylor[][][] b, int l, int j) {
    double throughY =
        Taylor.sum(g[l + 1].length, r -> level(l + 1, r, j + 1, 0).times(g[l + 1][r]))
            .times(p.y[l + 1][j + 1].times(p.s1[l][j]).times(2))
            .value();
    double throughSlope = p.s2[l][j] * Taylor.dot(b[l][j], z[l][j]).value();
    return switch (fault) {
      case S_WITHOUT_OUTPUT_COUNT -> throughY / outputs + throughSlope;
      case S_WITHOUT_BEND -> throughY;
      case S_FROM_FIRST_OUTPUT -> throughY + p.s2[l][j] * b[l][j][0].times(z[l][j][0]).value();
      case S_WITHOUT_TWO -> (throughY + throughSlope) / 2;
      case S_SLIGHTLY_OFF -> SLIGHTLY_MORE * (throughY + throughSlope);
      default -> throughY + throughSlope;
    };
  }

  /** Returns the derivative of tr(C T) in a_m through C alone. */
  private Taylor outputSignal(int m) {
    return switch (p.network.output()) {
      case LINEAR -> Taylor.ZERO;
      case TANH -> {
        double power =
            switch (fault) {
              case EQ33_FOR_TANH_OUTPUTS, OUTPUT_SATURATION_HELD_FIXED -> 0;
              case SQUARED_JACOBIAN_FOR_TANH_OUTPUTS -> 2;
              default -> 1;
            };
        yield c[m][m].times(p.f[m]).times(covariance(m, m)).times(-2 * power);
      }
      case SOFTMAX -> {
        double cross = fault == Fault.SOFTMAX_SIGNAL_WITHOUT_CROSS_TERM ? 0 : -2;
        IntFunction<Taylor> mixed = n -> Taylor.sum(outputs, r -> covariance(n, r).times(p.f[r]));
        yield Taylor.sum(
            outputs, n -> c[m][n].times(covariance(n, n).plus(mixed.apply(n).times(cross))));
      }
    };
  }

  /** Returns an entry of T = Σ Q D Dᵀ. */
  private Taylor covariance(int m, int n) {
    return Taylor.sum(
        q.length, l -> Taylor.sum(q[l].length, j -> q[l][j].times(d[l][j][m]).times(d[l][j][n])));
  }

  /** Returns the diagonal of E's Hessian, for one hidden layer. */
  double[] hessianDiagonal() {
    DoubleStream.Builder diagonal = DoubleStream.builder();
    for (int l = 0; l <= 1; l++) {
      for (int j = 0; j < g[l].length; j++) {
        Taylor[] bent =
            fault == Fault.EQ38_FOR_TANH_OUTPUTS ? d[l][j] : Taylor.product(p.c, d[l][j]);
        double bend = Taylor.dot(d[l][j], bent).value();
        if (l == 0 && fault != Fault.DIAGONAL_WITHOUT_RESIDUAL) {
          bend += p.s2[0][j] * Taylor.dot(p.e, z[0][j]).value();
        }
        for (Taylor input : p.y[l]) {
          diagonal.add(input.squared().value() * bend);
        }
      }
    }
    return diagonal.build().toArray();
  }

  /** Returns ∇ tr H for one hidden layer, given the noise whose term is R. */
  double[] hessianTraceGradient() {
    double[] gradient = gradient();
    double norm = fault == Fault.TRACE_GRADIENT_IS_R_GRADIENT ? 0 : patternNorm(p);
    Taylor[] u =
        Taylor.row(outputs, m -> Taylor.sum(z[0].length, j -> z[0][j][m].times(p.s2[0][j])));
    Taylor[] rest =
        p.back(Taylor.product(p.c, u), (l, j) -> p.s3[0][j] * Taylor.dot(p.e, z[0][j]).value());
    Arrays.setAll(gradient, k -> gradient[k] + norm * rest[k].value());
    for (int m = 0; m < outputs; m++) {
      for (int j = 0; j < z[0].length; j++) {
        gradient[p.network.row(1, m) + 1 + j] += norm * p.e[m].value() * p.s2[0][j];
      }
    }
    return gradient;
  }
}
