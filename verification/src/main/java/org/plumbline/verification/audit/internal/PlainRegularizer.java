package org.plumbline.verification.audit.internal;

/**
 * The plain copy of R = Σ_m c_m T_m for one pattern, with its gradient through S_j and P_p (Ruiz de
 * Angulo and Torras, eq. 33, corrected for tanh outputs).
 */
final class PlainRegularizer implements PlainNoiseTerm {
  private static final double SLIGHTLY_MORE = 1.001;

  private final PlainPattern p;
  private final double hiddenShare;
  private final double outputShare;
  private final double[] c;

  /** The shares Lh and Lo are half of each layer's noise variance, or 1 for R itself. */
  PlainRegularizer(PlainPattern p, double hiddenShare, double outputShare) {
    double scale = p.fault == Fault.R_SLIGHTLY_OFF ? SLIGHTLY_MORE : 1;
    this.p = p;
    this.hiddenShare = scale * hiddenShare * p.norm();
    this.outputShare = scale * outputShare;
    c = new double[p.outputs];
    for (int m = 0; m < p.outputs; m++) {
      c[m] = outputFactor(m).value();
    }
  }

  @Override
  public Jet along() {
    Jet sum = Jet.ZERO;
    for (int m = 0; m < p.outputs; m++) {
      sum = sum.plus(outputFactor(m).times(sensitivity(m)));
    }
    return sum;
  }

  @Override
  public void addGradient(double[] sum) {
    double[] signals = new double[p.outputs];
    for (int m = 0; m < p.outputs; m++) {
      signals[m] = outputFactorSlope(m) * sensitivity(m).value();
      for (int j = 0; j <= p.hidden; j++) {
        double g = j == 0 && p.fault == Fault.OUTPUT_BIAS_REGULARIZED ? 1 : p.s1[j] * p.s1[j];
        sum[p.outputIndex(m, j)] += 2 * hiddenShare * c[m] * p.outputWeight(m, j) * g;
      }
    }
    p.addBack(signals, sum);
    for (int j = 1; j <= p.hidden; j++) {
      p.addToHiddenRow(j, unitSignal(j), sum);
    }
  }

  /** Returns S_j. */
  double unitSignal(int j) {
    double count = 0;
    for (double factor : c) {
      count += p.fault == Fault.S_WITHOUT_OUTPUT_COUNT ? factor / c.length : factor;
    }
    double q =
        switch (p.fault) {
          case S_WITHOUT_BEND -> 0;
          case S_FROM_FIRST_OUTPUT -> c[0] * p.outputWeight(0, j) * p.outputWeight(0, j);
          default -> p.sumOfSquaresDown(c, j);
        };
    double two =
        switch (p.fault) {
          case S_WITHOUT_TWO -> 1;
          case S_SLIGHTLY_OFF -> 2 * SLIGHTLY_MORE;
          default -> 2;
        };
    return two * p.s1[j] * (outputShare * count * p.y[j] + hiddenShare * q * p.s2[j]);
  }

  /** Returns T_m. */
  private Jet sensitivity(int m) {
    Jet sum = Jet.ZERO;
    for (int j = p.fault == Fault.R_WITHOUT_OUTPUT_BIAS ? 1 : 0; j <= p.hidden; j++) {
      sum = sum.plus(p.unit(j).squared().times(outputShare)).plus(p.gain(m, j).times(hiddenShare));
    }
    return sum;
  }

  private Jet outputFactor(int m) {
    return switch (p.fault) {
      case EQ33_FOR_TANH_OUTPUTS -> new Jet(1, 0, 0);
      case SQUARED_JACOBIAN_FOR_TANH_OUTPUTS -> p.lossBend(m).squared();
      default -> p.lossBend(m);
    };
  }

  private double outputFactorSlope(int m) {
    return switch (p.fault) {
      case EQ33_FOR_TANH_OUTPUTS, OUTPUT_SATURATION_HELD_FIXED -> 0;
      case SQUARED_JACOBIAN_FOR_TANH_OUTPUTS -> 2 * p.c[m] * p.c1[m];
      default -> p.c1[m];
    };
  }
}
