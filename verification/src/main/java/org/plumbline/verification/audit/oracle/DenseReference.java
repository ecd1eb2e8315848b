package org.plumbline.verification.audit.oracle;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Every quantity from its definition: a naive forward pass in {@link HyperDual} numbers. It holds
 * no backward pass and no derivative of an activation or a loss, and takes up to N² passes.
 */
public final class DenseReference {
  /** The reference, as one more implementation. */
  public static final Implementation FORMULAS = (quantity, at) -> of(at).compute(quantity);

  private final AuditCase at;
  private final Topology network;
  private final int size;
  private final BiFunction<HyperDual[], double[], HyperDual[]> forward;

  private DenseReference(AuditCase at, BiFunction<HyperDual[], double[], HyperDual[]> forward) {
    this.at = at;
    this.forward = forward;
    network = at.network();
    size = at.weights().length;
  }

  /** Returns the definitions on a case's network, patterns and terms. */
  public static DenseReference of(AuditCase at) {
    return new DenseReference(
        at, (w, x) -> netInputs(at.network(), w, x, at.network().layers() - 1));
  }

  /** Returns the same for Gaussian radial units, whose rows are (width, centre). */
  public static DenseReference ofRadialUnits(AuditCase at) {
    return new DenseReference(
        at,
        (w, x) -> {
          HyperDual[] bumps = new HyperDual[at.network().units(0)];
          for (int j = 0; j < bumps.length; j++) {
            int row = at.network().row(0, j);
            HyperDual distance = HyperDual.sum(x.length, i -> w[row + 1 + i].plus(-x[i]).squared());
            bumps[j] = distance.times(w[row].squared().inverse()).times(-0.5).exp();
          }
          return layer(at.network(), 1, w, bumps);
        });
  }

  /** Returns the net inputs of one layer, for the input x. */
  public static HyperDual[] netInputs(Topology network, HyperDual[] w, double[] x, int layer) {
    if (layer == 0) {
      return layer(network, 0, w, HyperDual.of(x));
    }
    HyperDual[] below = netInputs(network, w, x, layer - 1);
    for (int j = 0; j < below.length; j++) {
      HyperDual u = below[j];
      below[j] =
          switch (network.activations().get(layer - 1)) {
            case TANH -> u.tanh();
            case LOGISTIC -> u.logistic();
            case RELU -> u.value() > 0 ? u : HyperDual.ZERO;
          };
    }
    return layer(network, layer, w, below);
  }

  private static HyperDual[] layer(Topology network, int layer, HyperDual[] w, HyperDual[] y) {
    HyperDual[] u = new HyperDual[network.units(layer)];
    for (int j = 0, row = network.row(layer, 0); j < u.length; j++, row += 1 + y.length) {
      u[j] = w[row];
      for (int i = 0; i < y.length; i++) {
        u[j] = u[j].plus(w[row + 1 + i].times(y[i]));
      }
    }
    return u;
  }

  /** Returns output m on pattern p. */
  public Definition output(int p, int m) {
    return w -> {
      HyperDual[] a = forward.apply(w, at.x()[p]);
      return switch (network.output()) {
        case LINEAR -> a[m];
        case TANH -> a[m].tanh();
        case SOFTMAX -> a[m].minus(logSumExp(a)).exp();
      };
    };
  }

  /** Returns the outputs at the case's weights, a row for each pattern. */
  public double[][] outputs() {
    double[][] outputs = new double[at.x().length][];
    Arrays.setAll(outputs, p -> each(network.outputs(), m -> output(p, m).at(at.weights())));
    return outputs;
  }

  /** Returns the error of pattern p, as a function of the outputs' net inputs. */
  private Definition loss(int p) {
    double[] t = at.targets()[p];
    return a ->
        HyperDual.sum(
            a.length,
            m ->
                switch (network.output()) {
                  case LINEAR -> a[m].plus(-t[m]).squared().times(0.5);
                  case TANH ->
                      divergence((1 + t[m]) / 2, a[m].times(2))
                          .plus(divergence((1 - t[m]) / 2, a[m].times(-2)));
                  case SOFTMAX -> logSumExp(a).minus(a[m]).times(t[m]);
                });
  }

  /** Returns p ln(p / q) for q = 1 / (1 + exp(−logit)). */
  private static HyperDual divergence(double p, HyperDual logit) {
    return p == 0
        ? HyperDual.ZERO
        : logSumExp(HyperDual.ZERO, logit.times(-1)).plus(Math.log(p)).times(p);
  }

  private static HyperDual logSumExp(HyperDual... a) {
    HyperDual top = Collections.max(List.of(a), Comparator.comparingDouble(HyperDual::value));
    return HyperDual.sum(a.length, m -> a[m].minus(top).exp()).log().plus(top);
  }

  /** Returns E. */
  public Definition error() {
    return w -> HyperDual.sum(at.x().length, p -> loss(p).apply(forward.apply(w, at.x()[p])));
  }

  /** Returns uᵀ GN v: the loss's second derivative along the net inputs' changes J u and J v. */
  private Definition gaussNewton(HyperDual[] u, HyperDual[] v) {
    return w ->
        HyperDual.sum(
            at.x().length,
            p -> {
              UnaryOperator<HyperDual[]> a = point -> forward.apply(point, at.x()[p]);
              HyperDual[] first = HyperDual.derivative(a, w, u);
              HyperDual[] second = Arrays.equals(u, v) ? first : HyperDual.derivative(a, w, v);
              return loss(p).along(first).along(second).apply(a.apply(w));
            });
  }

  /** Returns the standard deviation of weight k, up to its sign. */
  private HyperDual sigma(HyperDual[] w, int k) {
    NoiseLevels noise = at.terms().noise();
    HyperDual scale = noise.kind() == NoiseKind.MULTIPLICATIVE ? w[k] : HyperDual.of(1);
    return scale.times(noise.sigma(network, k));
  }

  /** Returns Σ σ_k² GN_kk / 2. */
  private Definition noiseTerm() {
    return w ->
        HyperDual.sum(
            at.terms().noise().kind() == NoiseKind.NO_NOISE ? 0 : size,
            k -> {
              HyperDual[] axis = Definition.axis(size, k);
              return sigma(w, k).squared().times(0.5).times(gaussNewton(axis, axis).apply(w));
            });
  }

  /** Returns μ Ω. */
  private Definition penalty() {
    return w ->
        HyperDual.sum(
                size,
                k ->
                    switch (at.terms().penalty()) {
                      case SQUARED -> w[k].squared().times(0.5);
                      case ABSOLUTE -> w[k].times(Math.signum(w[k].value()));
                      case NORMALIZED ->
                          w[k].squared().times(w[k].squared().plus(1).inverse()).times(0.5);
                    })
            .times(at.terms().mu());
  }

  /** Returns F, the sum of the case's terms. */
  public Definition objective() {
    Definition others = penalty().plus(noiseTerm());
    return at.terms().error() ? error().plus(others) : others;
  }

  /** Returns error(z), the mean of E over the 2N points w ± z e_k. */
  public Definition crossError() {
    return w ->
        HyperDual.sum(
                2 * size,
                tip -> {
                  HyperDual[] moved = w.clone();
                  moved[tip / 2] = w[tip / 2].plus(tip % 2 == 0 ? at.z() : -at.z());
                  return error().apply(moved);
                })
            .times(0.5 / size);
  }

  /** Returns ΔE, when each weight k moves by σ_k r_k. */
  public Definition errorRise(double[] r) {
    return w -> error().apply(perturbed(w, r)).minus(error().apply(w));
  }

  /**
   * Returns ΔE without its part of first order in the net inputs' change. It does not depend on the
   * targets: for linear outputs it is |ΔF|² / 2, and otherwise the outputs' relative entropy.
   */
  public Definition outputChange(double[] r) {
    return w -> {
      HyperDual[] noisy = perturbed(w, r);
      return HyperDual.sum(
          at.x().length,
          p -> {
            HyperDual[] a = forward.apply(w, at.x()[p]);
            HyperDual[] moved = forward.apply(noisy, at.x()[p]);
            HyperDual[] change = new HyperDual[a.length];
            Arrays.setAll(change, m -> moved[m].minus(a[m]));
            return loss(p).apply(moved).minus(loss(p).plus(loss(p).along(change)).apply(a));
          });
    };
  }

  private HyperDual[] perturbed(HyperDual[] w, double[] r) {
    HyperDual[] noisy = new HyperDual[size];
    Arrays.setAll(noisy, k -> w[k].plus(sigma(w, k).times(r[k])));
    return noisy;
  }

  private double[] compute(NetworkQuantity quantity) {
    double[] w = at.weights();
    HyperDual[] d = HyperDual.of(at.direction());
    Definition trace = v -> HyperDual.sum(size, k -> error().partial(k).partial(k).apply(v));
    double share = at.terms().error() ? 1 : 0;
    return switch (quantity) {
      case OUTPUTS -> Arrays.stream(outputs()).flatMapToDouble(Arrays::stream).toArray();
      case VALUE -> new double[] {objective().at(w)};
      case GRADIENT -> objective().gradient(w);
      case CURVATURE -> new double[] {objective().along(d).along(d).at(w)};
      case POSITIVE_CURVATURE ->
          new double[] {
            share * gaussNewton(d, d).at(w)
                + Math.max(0, penalty().along(d).along(d).at(w))
                + Math.max(0, noiseTerm().along(d).along(d).at(w))
          };
      case HESSIAN_VECTOR -> objective().along(d).gradient(w);
      case NORMAL_MATRIX -> each(size * size, kl -> normalEntry(kl / size, kl % size));
      case ERROR -> new double[] {error().at(w)};
      case NOISE_TERM -> new double[] {noiseTerm().at(w)};
      case SLOPE -> new double[] {error().along(d).at(w)};
      case GAUSS_NEWTON_CURVATURE -> new double[] {gaussNewton(d, d).at(w)};
      case HESSIAN_DIAGONAL -> each(size, k -> error().partial(k).partial(k).at(w));
      case HESSIAN_TRACE_GRADIENT -> trace.gradient(w);
      case UNIT_SIGNALS -> each(at.x().length * network.units(0), this::unitSignal);
      case PATTERN_NORMS ->
          each(at.x().length, p -> 1 + Arrays.stream(at.x()[p]).map(x -> x * x).sum());
      case CROSS_ERROR -> new double[] {crossError().at(w)};
    };
  }

  private double normalEntry(int k, int l) {
    double[] w = at.weights();
    return gaussNewton(Definition.axis(size, k), Definition.axis(size, l)).at(w)
        + (k == l ? Math.max(0, penalty().partial(k).partial(k).at(w)) : 0);
  }

  /** A bias's input is 1, so S_j is the derivative of one pattern's R in unit j's bias. */
  private double unitSignal(int index) {
    int p = index / network.units(0);
    return of(at.withPatterns(p, p + 1).with(ObjectiveTerms.only(NoiseLevels.R)))
        .noiseTerm()
        .partial(network.row(0, index % network.units(0)))
        .at(at.weights());
  }

  private static double[] each(int count, IntToDoubleFunction entry) {
    return IntStream.range(0, count).mapToDouble(entry).toArray();
  }
}
