package org.plumbline.verification.audit.oracle;

import static org.plumbline.verification.audit.oracle.HyperDual.ONE;
import static org.plumbline.verification.audit.oracle.HyperDual.ZERO;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.plumbline.verification.audit.oracle.AuditCase.Example;
import org.plumbline.verification.audit.oracle.ObjectiveTerms.NoiseKind;

/**
 * Every quantity from its definition: a naive forward pass in {@link HyperDual} numbers. It holds
 * no derivative of a layer, an activation or a loss, and takes up to N passes a pattern. The
 * protected steps are those that a subclass may take differently.
 */
public class DenseReference {
  /** The reference, as one more implementation. */
  public static final Implementation FORMULAS =
      (asked, at) -> new DenseReference(at).compute(asked);

  protected final AuditCase at;
  protected final Topology network;
  private final int size;

  public DenseReference(AuditCase at) {
    this.at = at;
    network = at.network();
    size = at.weights().length;
  }

  /** Returns the same for one layer of Gaussian radial units, whose rows are (width, centre). */
  public static DenseReference ofRadialUnits(AuditCase at) {
    return new DenseReference(at) {
      @Override
      protected HyperDual netInput(int l, int row, HyperDual[] w, HyperDual[] y) {
        return l > 0
            ? super.netInput(l, row, w, y)
            : HyperDual.sum(y.length - 1, i -> w[row + 1 + i].minus(y[1 + i]).squared())
                .times(w[row].squared().inverse());
      }

      @Override
      protected HyperDual activate(int l, HyperDual u) {
        return u.times(-0.5).exp();
      }
    };
  }

  /** Returns u, the net inputs of every layer. */
  public final HyperDual[][] netInputs(HyperDual[] w, Example p) {
    HyperDual[][] u = new HyperDual[network.top() + 1][];
    for (int l = 0; l < u.length; l++) {
      HyperDual[] y = inputs(l, u, p);
      u[l] = new HyperDual[network.units(l)];
      for (int j = 0, row = network.row(l, 0); j < u[l].length; j++, row += y.length) {
        u[l][j] = netInput(l, row, w, y);
      }
    }
    return u;
  }

  /** Returns y, the inputs of layer l after a leading 1. */
  protected final HyperDual[] inputs(int l, HyperDual[][] u, Example p) {
    return HyperDual.vector(
        network.fanIn(l),
        i -> i == 0 ? ONE : l == 0 ? HyperDual.of(p.x()[i - 1]) : activate(l - 1, u[l - 1][i - 1]));
  }

  protected HyperDual netInput(int l, int row, HyperDual[] w, HyperDual[] y) {
    return HyperDual.sum(y.length, i -> w[row + i].times(y[i]));
  }

  protected HyperDual activate(int l, HyperDual u) {
    return switch (network.activations().get(l)) {
      case TANH -> tanh(u);
      case LOGISTIC -> logistic(u);
      case RELU -> u.value() > 0 ? u : ZERO;
    };
  }

  /** Returns 1 / (1 + exp(−u)), from whichever exponential is below 1. */
  private static HyperDual logistic(HyperDual u) {
    HyperDual small = u.times(u.value() < 0 ? 1 : -1).exp();
    return small.plus(ONE).inverse().times(u.value() < 0 ? small : ONE);
  }

  private static HyperDual tanh(HyperDual u) {
    return logistic(u.times(2)).times(2).minus(ONE);
  }

  private static HyperDual logSumExp(HyperDual... a) {
    HyperDual top = Collections.max(List.of(a), Comparator.comparingDouble(HyperDual::value));
    return HyperDual.sum(a.length, m -> a[m].minus(top).exp()).log().plus(top);
  }

  /** Returns a, the outputs' net inputs. */
  private HyperDual[] forward(HyperDual[] w, Example p) {
    return netInputs(w, p)[network.top()];
  }

  /** Returns F. */
  protected HyperDual[] outputs(HyperDual[] a) {
    return switch (network.output()) {
      case LINEAR -> a;
      case TANH -> HyperDual.vector(a.length, m -> tanh(a[m]));
      case SOFTMAX -> {
        HyperDual scale = logSumExp(a);
        yield HyperDual.vector(a.length, m -> a[m].minus(scale).exp());
      }
    };
  }

  /** Returns output m on a pattern. */
  public final Definition output(Example p, int m) {
    return w -> outputs(forward(w, p))[m];
  }

  /** Returns the error of a pattern, as a function of a. */
  protected Definition loss(Example p) {
    double[] t = p.target();
    return a ->
        HyperDual.sum(
            a.length,
            m ->
                switch (network.output()) {
                  case LINEAR -> a[m].minus(HyperDual.of(t[m])).squared().times(0.5);
                  case TANH -> entropy(t[m], a[m]).plus(entropy(-t[m], a[m].times(-1)));
                  case SOFTMAX -> logSumExp(a).minus(a[m]).times(t[m]);
                });
  }

  /** Returns p ln(p / q), for p = (1 + target) / 2 and q = (1 + tanh a) / 2. */
  private static HyperDual entropy(double target, HyperDual a) {
    double p = (1 + target) / 2;
    return p == 0 ? ZERO : logSumExp(ZERO, a.times(-2)).plus(HyperDual.of(Math.log(p))).times(p);
  }

  /** Returns row m of C, the loss's Hessian in a. */
  protected HyperDual[] lossHessian(HyperDual[] a, Example p, int m) {
    return HyperDual.vector(a.length, n -> loss(p).partial(m).partial(n).apply(a));
  }

  /** Returns the form uᵀC v. On the changes of a along two directions, it is Gauss-Newton's. */
  protected final BiFunction<HyperDual[], HyperDual[], HyperDual> form(HyperDual[] a, Example p) {
    int o = a.length;
    List<HyperDual[]> c = IntStream.range(0, o).mapToObj(m -> lossHessian(a, p, m)).toList();
    return (u, v) ->
        HyperDual.sum(o, m -> u[m].times(HyperDual.sum(o, n -> c.get(m)[n].times(v[n]))));
  }

  /** Returns the change of a along a direction. */
  private HyperDual[] tangent(HyperDual[] w, Example p, HyperDual[] direction) {
    return HyperDual.derivative(point -> forward(point, p), w, direction);
  }

  /** Returns Σ σ_k² GN_kk / 2 of a pattern. */
  protected HyperDual noiseTerm(HyperDual[] w, Example p, ObjectiveTerms terms) {
    var form = form(forward(w, p), p);
    HyperDual sum = ZERO;
    for (int k = 0; k < size; k++) {
      HyperDual[] change = tangent(w, p, HyperDual.axis(size, k));
      sum = sum.plus(terms.sigma(network, k, w[k]).squared().times(form.apply(change, change)));
    }
    return sum.times(0.5);
  }

  /** Returns H_kk of a pattern, for each k. */
  protected HyperDual[] hessianDiagonal(HyperDual[] w, Example p) {
    return HyperDual.vector(size, k -> error(p).partial(k).partial(k).apply(w));
  }

  /** Returns the share in Ω of weight k. */
  protected HyperDual penalty(int k, HyperDual w) {
    return switch (at.terms().penalty()) {
      case SQUARED -> w.squared().times(0.5);
      case ABSOLUTE -> w.times(Math.signum(w.value()));
      case NORMALIZED -> w.squared().times(w.squared().plus(ONE).inverse()).times(0.5);
    };
  }

  /** Returns P_p. */
  protected double patternNorm(Example p) {
    return 1 + Arrays.stream(p.x()).map(x -> x * x).sum();
  }

  /** Returns how often each pattern counts. */
  protected Map<Example, Double> counts() {
    Map<Example, Double> counts = new LinkedHashMap<>();
    at.patterns().forEach(p -> counts.merge(p, 1.0, Double::sum));
    return counts;
  }

  private Definition total(Function<Example, Definition> term) {
    List<Map.Entry<Example, Double>> all = List.copyOf(counts().entrySet());
    return w ->
        HyperDual.sum(
            all.size(), p -> term.apply(all.get(p).getKey()).apply(w).times(all.get(p).getValue()));
  }

  private Definition error(Example p) {
    return w -> at.terms().error() ? loss(p).apply(forward(w, p)) : ZERO;
  }

  private Definition noiseTerm(Example p) {
    return w -> at.terms().noise() == NoiseKind.NO_NOISE ? ZERO : noiseTerm(w, p, at.terms());
  }

  /** Returns the share of a pattern in F. */
  private Definition share(Example p) {
    return error(p).plus(noiseTerm(p));
  }

  private Definition penalty() {
    return w -> HyperDual.sum(size, k -> penalty(k, w[k])).times(at.terms().mu());
  }

  /** Returns E. */
  public final Definition error() {
    return total(this::error);
  }

  /** Returns F, the sum of the case's terms. */
  public final Definition objective() {
    return total(this::share).plus(penalty());
  }

  /** Returns error(z), the mean of E over the 2N points w ± z e_k. */
  public final Definition crossError() {
    Definition error = error();
    return w -> HyperDual.sum(2 * size, tip -> error.apply(tip(w, tip))).times(0.5 / size);
  }

  protected HyperDual[] tip(HyperDual[] w, int tip) {
    HyperDual[] moved = w.clone();
    moved[tip / 2] = w[tip / 2].plus(HyperDual.of(tip % 2 == 0 ? at.z() : -at.z()));
    return moved;
  }

  /**
   * Returns ΔE, when each weight k moves by σ_k r_k.
   *
   * @param whole false leaves out the part of first order in the change of a. The rest does not
   *     depend on the targets: it is |ΔF|² / 2, or the outputs' relative entropy.
   */
  public final Definition errorRise(double[] r, boolean whole) {
    return total(p -> w -> errorRise(w, p, r, whole));
  }

  private HyperDual errorRise(HyperDual[] w, Example p, double[] r, boolean whole) {
    IntFunction<HyperDual> moved = k -> w[k].plus(at.terms().sigma(network, k, w[k]).times(r[k]));
    HyperDual[] a = forward(w, p);
    HyperDual[] noisy = forward(HyperDual.vector(size, moved), p);
    HyperDual[] change = HyperDual.vector(a.length, m -> noisy[m].minus(a[m]));
    Definition before = whole ? loss(p) : loss(p).plus(loss(p).along(change));
    return loss(p).apply(noisy).minus(before.apply(a));
  }

  /** Returns a quantity, as {@link Implementation#compute} does. */
  public double[] compute(NetworkQuantity quantity) {
    double[] w = at.weights();
    double[] d = at.direction();
    HyperDual[] point = HyperDual.of(w);
    HyperDual[] direction = HyperDual.of(d);
    return switch (quantity) {
      case OUTPUTS -> each(p -> values(outputs(forward(point, p))));
      case VALUE -> new double[] {objective().at(w)};
      case GRADIENT -> gradient(f -> f);
      case CURVATURE -> new double[] {objective().curvature(w, d)};
      case POSITIVE_CURVATURE ->
          new double[] {
            compute(NetworkQuantity.GAUSS_NEWTON_CURVATURE)[0]
                + Math.max(0, penalty().curvature(w, d))
                + Math.max(0, total(this::noiseTerm).curvature(w, d))
          };
      case HESSIAN_VECTOR -> gradient(f -> f.along(direction));
      case NORMAL_MATRIX -> {
        double[] matrix = new double[size * size];
        for (int k = 0; k < size; k++) {
          matrix[k * size + k] = Math.max(0, penalty().partial(k).partial(k).at(w));
        }
        yield add(matrix, p -> gaussNewton(point, p, size, k -> HyperDual.axis(size, k)));
      }
      case ERROR -> new double[] {error().at(w)};
      case NOISE_TERM -> new double[] {total(this::noiseTerm).at(w)};
      case SLOPE -> new double[] {error().along(direction).at(w)};
      case GAUSS_NEWTON_CURVATURE ->
          add(new double[1], p -> gaussNewton(point, p, 1, k -> direction));
      case HESSIAN_DIAGONAL -> add(new double[size], p -> values(hessianDiagonal(point, p)));
      case HESSIAN_TRACE_GRADIENT ->
          add(new double[size], p -> HyperDual.gradient(v -> trace(v, p), w));
      case UNIT_SIGNALS -> each(this::unitSignals);
      case PATTERN_NORMS -> each(p -> new double[] {patternNorm(p)});
      case CROSS_ERROR -> new double[] {crossError().at(w)};
    };
  }

  /** A bias's input is 1, so S_j is the derivative of one pattern's R in unit j's bias. */
  private double[] unitSignals(Example p) {
    Definition regularizer = w -> noiseTerm(w, p, ObjectiveTerms.R);
    return network.firstBiases(regularizer.gradient(at.weights()));
  }

  private HyperDual trace(HyperDual[] w, Example p) {
    return Stream.of(hessianDiagonal(w, p)).reduce(ZERO, HyperDual::plus);
  }

  /** Returns the Gauss-Newton form on every pair of n directions. */
  private double[] gaussNewton(HyperDual[] w, Example p, int n, IntFunction<HyperDual[]> d) {
    var form = form(forward(w, p), p);
    List<HyperDual[]> j = IntStream.range(0, n).mapToObj(k -> tangent(w, p, d.apply(k))).toList();
    IntFunction<HyperDual> entry = kl -> form.apply(j.get(kl / n), j.get(kl % n));
    return at.terms().error() ? values(HyperDual.vector(n * n, entry)) : new double[n * n];
  }

  /** Returns the gradient of a derivative of F. A tape holds one pattern, to stay short. */
  private double[] gradient(UnaryOperator<Definition> derivative) {
    double[] w = at.weights();
    return add(
        derivative.apply(penalty()).gradient(w), p -> derivative.apply(share(p)).gradient(w));
  }

  final double[] add(double[] sum, Function<Example, double[]> term) {
    for (Map.Entry<Example, Double> count : counts().entrySet()) {
      double[] part = term.apply(count.getKey());
      Arrays.setAll(sum, k -> sum[k] + count.getValue() * part[k]);
    }
    return sum;
  }

  private double[] each(Function<Example, double[]> row) {
    Map<Example, double[]> rows = new HashMap<>();
    return at.patterns().stream()
        .flatMapToDouble(p -> Arrays.stream(rows.computeIfAbsent(p, row)))
        .toArray();
  }

  static double[] values(HyperDual[] numbers) {
    return Stream.of(numbers).mapToDouble(HyperDual::value).toArray();
  }
}
