package org.plumbline.verification.audit.internal;

/**
 * The plain copy of Σ λ_k GN_kk for one pattern, where λ_k is half of weight k's noise variance: a
 * constant for per-weight noise, and σ² w_k² / 2 for multiplicative noise.
 */
final class PlainWeightedNoise implements PlainNoiseTerm {
  private final PlainPattern p;
  private final Noise noise;
  private final int firstNoisyInput;
  private final Jet[] q;

  PlainWeightedNoise(PlainPattern p, Noise noise) {
    this.p = p;
    this.noise = noise;
    firstNoisyInput = p.fault == Fault.Q_WITHOUT_BIAS ? 1 : 0;
    q = new Jet[p.hidden + 1];
    q[0] = Jet.ZERO;
    for (int j = 1; j <= p.hidden; j++) {
      q[j] = Jet.ZERO;
      for (int i = firstNoisyInput; i <= p.inputs; i++) {
        q[j] = q[j].plus(shareAlong(p.hiddenIndex(j, i)).times(p.x[i] * p.x[i]));
      }
    }
  }

  @Override
  public Jet along() {
    Jet sum = Jet.ZERO;
    for (int m = 0; m < p.outputs; m++) {
      sum = sum.plus(p.lossBend(m).times(sensitivity(m)));
    }
    return sum;
  }

  @Override
  public void addGradient(double[] sum) {
    double[] signals = new double[p.outputs];
    double[] outputShares = new double[p.hidden + 1];
    for (int m = 0; m < p.outputs; m++) {
      signals[m] = p.c1[m] * sensitivity(m).value();
      for (int j = 0; j <= p.hidden; j++) {
        int k = p.outputIndex(m, j);
        Jet share = share(k, 1);
        outputShares[j] += p.c[m] * share.value();
        sum[k] += p.c[m] * share.first() * p.y[j] * p.y[j];
        sum[k] += 2 * p.c[m] * p.weights[k] * p.s1[j] * p.s1[j] * q[j].value();
      }
    }
    p.addBack(signals, sum);
    for (int j = 1; j <= p.hidden; j++) {
      double down = p.sumOfSquaresDown(p.c, j);
      double signal = 2 * p.s1[j] * (outputShares[j] * p.y[j] + down * q[j].value() * p.s2[j]);
      p.addToHiddenRow(j, signal, sum);
      for (int i = firstNoisyInput; i <= p.inputs; i++) {
        int k = p.hiddenIndex(j, i);
        sum[k] += down * p.s1[j] * p.s1[j] * share(k, 1).first() * p.x[i] * p.x[i];
      }
    }
  }

  /** Returns K_m. */
  private Jet sensitivity(int m) {
    Jet sum = Jet.ZERO;
    for (int j = 0; j <= p.hidden; j++) {
      Jet own = shareAlong(p.outputIndex(m, j)).times(p.unit(j).squared());
      sum = sum.plus(own).plus(p.gain(m, j).times(q[j]));
    }
    return sum;
  }

  private Jet shareAlong(int k) {
    return share(k, p.direction[k]);
  }

  /** Returns λ_k as weight k moves at the given speed. */
  private Jet share(int k, double speed) {
    if (noise.kind() == Noise.Kind.PER_WEIGHT) {
      return new Jet(noise.sigmas()[k] * noise.sigmas()[k] / 2, 0, 0);
    }
    Jet weight = new Jet(p.weights[k], p.fault == Fault.VARIANCE_HELD_FIXED ? 0 : speed, 0);
    return weight.times(noise.sigmas()[0]).squared().times(0.5);
  }
}
