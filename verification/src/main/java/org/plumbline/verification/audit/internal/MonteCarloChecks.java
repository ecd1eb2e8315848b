package org.plumbline.verification.audit.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleSupplier;
import java.util.function.LongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.plumbline.core.Seeds;
import org.plumbline.core.noise.NoiseDistribution;
import org.plumbline.verification.montecarlo.MonteCarloCheck;

/**
 * The noise terms against what they stand for: means over networks whose weights really are noisy.
 * The dense oracle evaluates those networks, and the subject gives only the closed form.
 *
 * <p>The noise drawn is {@link #SCALE} times the noise that the subject is told of, and the mean is
 * divided by SCALE², which is exact up to the σ⁴ remainder. The tolerance is the sum of the {@link
 * MonteCarloCheck}'s standard errors, three times that remainder, and rounding.
 */
final class MonteCarloChecks {
  /** The remainder grows as its square and rounding as its inverse square: both are near 1e-7. */
  private static final double SCALE = 2e-4;

  /** The remainder is measured at so many times the scale, where it stands clear of rounding. */
  private static final double PILOT = 10;

  private static final double REMAINDERS = 3;

  /** The rounding of f(w), which is common to all draws and so does not average out. */
  private static final double ROUNDING = 16 * Math.ulp(1.0);

  private static final int PLAIN_DRAWS = 15_000;

  /** A thousand times the usual remainder at this scale, and far below the standard error. */
  private static final double PLAIN_REMAINDER = 1e-4;

  private final Implementation subject;
  private final List<Check> checks = new ArrayList<>();

  private MonteCarloChecks(Implementation subject) {
    this.subject = subject;
  }

  static List<Check> on(Implementation subject) {
    MonteCarloChecks of = new MonteCarloChecks(subject);
    for (NoiseDistribution draws : NoiseDistribution.values()) {
      String suffix = "-" + draws.name().toLowerCase(Locale.ROOT).replace('_', '-');
      of.add("trace" + suffix, "α tr H", "ΔE", 4, seed -> of.trace(seed, draws));
      of.add("trace-gradient" + suffix, "α ∇ tr H", "Δ∇E", 4, s -> of.traceGradient(s, draws));
      of.add("r" + suffix, "αR", "|ΔF|² / 2", 4, s -> of.term(s, Noise.Kind.ADDITIVE, draws));
      of.add("r-gradient" + suffix, "α∇R", "ΔJᵀΔF", 2, seed -> of.termGradient(seed, draws));
    }
    of.add("unit-signals", "α S_j", "ΔJᵀΔF in the biases", 3, of::unitSignals);
    for (Noise.Kind kind : Noise.Kind.NOISY.subList(1, Noise.Kind.NOISY.size())) {
      of.add(kind.label, kind.term, "|ΔF|² / 2", 4, s -> of.term(s, kind, distribution(s)));
    }
    of.add("independent-draws", "αR", "|ΔF|² / 2, plain draws", 3, of::independentDraws);
    return of.checks;
  }

  private void add(
      String name, String formula, String mean, int trials, LongFunction<Measurement> trial) {
    checks.add(new Check("monte-carlo/" + name, formula, "mean of " + mean, trials, trial));
  }

  private static NoiseDistribution distribution(long seed) {
    return NoiseDistribution.values()[Math.floorMod(seed, NoiseDistribution.values().length)];
  }

  private Measurement trace(long seed, NoiseDistribution draws) {
    Case at = Cases.tiny(seed);
    double trace = Arrays.stream(subject.compute(Quantity.HESSIAN_DIAGONAL, at, Terms.ERROR)).sum();
    return measure(new double[] {trace}, error(at), at, Noise.R, draws, seed);
  }

  private Measurement traceGradient(long seed, NoiseDistribution draws) {
    Case at = Cases.tiny(seed);
    double[] claimed = subject.compute(Quantity.HESSIAN_TRACE_GRADIENT, at, Terms.ERROR);
    UnaryOperator<double[]> gradient =
        w -> {
          DenseNetwork net = new DenseNetwork(at, w);
          return CommonOps_DDRM.multTransA(net.jacobian(), net.column(net::lossSlope), null).data;
        };
    return measure(claimed, gradient, at, Noise.R, draws, seed);
  }

  /** With F(w) as the targets, E is |ΔF|² / 2, or for tanh outputs the relative entropy. */
  private Measurement term(long seed, Noise.Kind kind, NoiseDistribution draws) {
    Case at = Cases.tiny(seed);
    Noise noise = Cases.noise(seed, kind, at);
    double[] claimed = subject.compute(Quantity.VALUE, at, Terms.only(noise));
    return measure(claimed, error(DenseNetwork.withoutResiduals(at)), at, noise, draws, seed);
  }

  private Measurement termGradient(long seed, NoiseDistribution draws) {
    Case at = Cases.tiny(Cases.linear(seed));
    Noise noise = Cases.noise(seed, Noise.Kind.ADDITIVE, at);
    double[] claimed = subject.compute(Quantity.GRADIENT, at, Terms.only(noise));
    return measure(claimed, changeProduct(at), at, noise, draws, seed);
  }

  private Measurement unitSignals(long seed) {
    Case at = Cases.within(Cases.linear(seed), 2, 2, 2, 1, Cases.Regime.PLAIN);
    UnaryOperator<double[]> product = changeProduct(at);
    UnaryOperator<double[]> inBiases =
        w -> {
          double[] all = product.apply(w);
          return IntStream.range(0, at.network().hidden())
              .mapToDouble(j -> all[j * (at.network().inputs() + 1)])
              .toArray();
        };
    double[] claimed = subject.compute(Quantity.UNIT_SIGNALS, at, Terms.ERROR);
    return measure(claimed, inBiases, at, Noise.R, distribution(seed), seed);
  }

  /** No design and no pairs: coarse, but it assumes nothing about which terms cancel. */
  private Measurement independentDraws(long seed) {
    Case at = Cases.within(Cases.linear(seed), 2, 2, 2, 3, Cases.Regime.PLAIN);
    Noise noise = Cases.noise(seed, Noise.Kind.ADDITIVE, at);
    Case fitted = DenseNetwork.withoutResiduals(at);
    double[] moved = new double[at.weights().length];
    return Measurement.of(
        MonteCarloCheck.defaults()
            .withSeed(seed)
            .withDraws(PLAIN_DRAWS)
            .withRelativeAllowance(PLAIN_REMAINDER)
            .mean(
                subject.compute(Quantity.VALUE, at, Terms.only(noise))[0],
                random -> {
                  DoubleSupplier r = distribution(seed).sampler(random);
                  double sigma = SCALE * noise.sigmas()[0];
                  Arrays.setAll(moved, k -> at.weights()[k] + sigma * r.getAsDouble());
                  return new DenseNetwork(fitted, moved).error() / (SCALE * SCALE);
                }),
        at.name());
  }

  static UnaryOperator<double[]> error(Case at) {
    return w -> new double[] {new DenseNetwork(at, w).error()};
  }

  /** Returns (J(w + r) − J(w))ᵀ (F(w + r) − F(w)) as a function of w + r, for linear outputs. */
  private static UnaryOperator<double[]> changeProduct(Case at) {
    DenseNetwork base = new DenseNetwork(at, at.weights());
    DMatrixRMaj baseJacobian = base.jacobian();
    return w -> {
      DenseNetwork net = new DenseNetwork(at, w);
      DMatrixRMaj change = CommonOps_DDRM.subtract(net.jacobian(), baseJacobian, null);
      DMatrixRMaj shift = net.column(r -> net.output(r) - base.output(r));
      return CommonOps_DDRM.multTransA(change, shift, null).data;
    };
  }

  private static Measurement measure(
      double[] claimed,
      UnaryOperator<double[]> f,
      Case at,
      Noise noise,
      NoiseDistribution draws,
      long seed) {
    double[] sigmas = new double[at.weights().length];
    Arrays.setAll(sigmas, k -> noise.sigma(at.network(), k, at.weights()[k]));
    NoiseDesign design = new NoiseDesign(f, at.weights(), sigmas, draws);
    double[] near = design.mean(SCALE, Seeds.stream(seed, 3));
    double[] far = design.mean(PILOT * SCALE, Seeds.stream(seed, 3));
    double[] base = f.apply(at.weights());
    double remainder = 0;
    double size = at.x().length;
    for (int k = 0; k < near.length; k++) {
      remainder = Math.max(remainder, Math.abs(far[k] - near[k]) / (PILOT * PILOT - 1));
      size = Math.max(size, Math.abs(base[k]));
    }
    return Measurement.of(
        MonteCarloCheck.defaults()
            .withSeed(seed)
            .withDraws(MonteCarloCheck.LEAST_DRAWS)
            .withAllowance(REMAINDERS * remainder + ROUNDING * size / (SCALE * SCALE))
            .means(claimed, random -> design.mean(SCALE, random)),
        at.name());
  }
}
