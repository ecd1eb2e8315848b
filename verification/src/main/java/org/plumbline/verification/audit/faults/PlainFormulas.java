package org.plumbline.verification.audit.faults;

import static org.plumbline.verification.audit.oracle.HyperDual.ONE;
import static org.plumbline.verification.audit.oracle.HyperDual.ZERO;

import java.util.Arrays;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.plumbline.core.network.Activation;
import org.plumbline.verification.audit.oracle.AuditCase;
import org.plumbline.verification.audit.oracle.AuditCase.Example;
import org.plumbline.verification.audit.oracle.Definition;
import org.plumbline.verification.audit.oracle.DenseReference;
import org.plumbline.verification.audit.oracle.HyperDual;
import org.plumbline.verification.audit.oracle.Implementation;
import org.plumbline.verification.audit.oracle.NetworkQuantity;
import org.plumbline.verification.audit.oracle.ObjectiveTerms;
import org.plumbline.verification.audit.oracle.ObjectiveTerms.NoiseKind;

/**
 * The closed forms of docs/mathematics.md, in place of those steps of the {@link DenseReference}
 * that take N passes. Without a fault, it stands in for the reference, which it is checked against,
 * where that would be too slow. With one, it is what the audit must catch.
 *
 * <p>Derivatives follow from the values, so a mistake in a backward pass is planted as a number
 * that passes on the wrong share of a gradient.
 */
public final class PlainFormulas extends DenseReference {
  /** The copy without a fault. */
  public static final Implementation RIGHT = with(Fault.NONE);

  private static final double SLIGHTLY_MORE = 1.001;
  private static final int LANES = 8;

  private final Fault fault;
  private final int top;

  private PlainFormulas(Fault fault, AuditCase at) {
    super(at);
    this.fault = fault;
    top = network.top();
  }

  /** Returns the copy with one mistake. */
  public static Implementation with(Fault fault) {
    return (asked, at) ->
        new PlainFormulas(fault.reaches(asked, at) ? fault : Fault.NONE, at).compute(asked);
  }

  /** Returns 0, with the derivatives of x. */
  private static HyperDual change(HyperDual x) {
    return x.minus(HyperDual.of(x.value()));
  }

  /** Returns 0, with the gradient of x and no other derivative. */
  private static HyperDual gradientOf(HyperDual x) {
    return x.minus(x.gradientTimes(0));
  }

  @Override
  public double[] compute(NetworkQuantity quantity) {
    if (fault == Fault.CURVATURE_WITHOUT_RESIDUAL) {
      double rest = RIGHT.compute(quantity, at.with(at.terms().with(false, at.terms().mu())))[0];
      return new double[] {rest + RIGHT.compute(NetworkQuantity.GAUSS_NEWTON_CURVATURE, at)[0]};
    }
    return super.compute(quantity);
  }

  @Override
  protected Map<Example, Double> counts() {
    int given = at.patterns().size();
    Map<Example, Double> counts = super.counts();
    Consumer<Example> drop = p -> counts.merge(p, -1.0, Double::sum);
    Example padding = new Example(new double[network.inputs()], new double[network.outputs()]);
    switch (fault) {
      case RAGGED_TAIL_DROPPED -> at.patterns().subList(given - given % LANES, given).forEach(drop);
      case RAGGED_TAIL_OF_FOUR_DROPPED ->
          at.patterns().subList(given - given % 4, given).forEach(drop);
      case PADDING_COUNTED -> counts.put(padding, (double) Math.floorMod(-given, LANES));
      case MEAN_OVER_PATTERNS -> counts.replaceAll((p, count) -> count / given);
      default -> {}
    }
    return counts;
  }

  @Override
  protected HyperDual netInput(int l, int row, HyperDual[] w, HyperDual[] y) {
    return HyperDual.sum(y.length, i -> product(l, i == 0, w[row + i], y[i]));
  }

  private HyperDual product(int l, boolean bias, HyperDual w, HyperDual y) {
    HyperDual lost =
        switch (fault) {
          case HIDDEN_BIAS_NOT_TRAINED -> bias && l < top ? gradientOf(w) : ZERO;
          case CURVATURE_WITHOUT_TWO -> change(w).times(change(y)).times(0.5);
          case HESSIAN_VECTOR_WITHOUT_CROSS_TERM ->
              l == top ? gradientOf(w).times(change(y)) : ZERO;
          case TANGENT_STARTS_AFRESH -> l < top ? w.times(change(y.gradientTimes(0))) : ZERO;
          default -> ZERO;
        };
    return w.times(y).minus(lost);
  }

  @Override
  protected HyperDual activate(int l, HyperDual u) {
    boolean flat = l < top - 1 && fault == Fault.BACKWARD_SKIPS_LOWER_SLOPES;
    return flat ? activation(0, l, u).gradientTimes(0).plus(gradientOf(u)) : activation(0, l, u);
  }

  /** Returns the activation or its slope, or a sigmoid's second derivative. */
  private HyperDual activation(int order, int l, HyperDual u) {
    Activation kind = network.activations().get(l);
    if (kind == Activation.TANH || kind == Activation.LOGISTIC) {
      double[] s = sigmoid(kind == Activation.TANH, u.value());
      int known = fault == Fault.R_CURVATURE_WITHOUT_THIRD_DERIVATIVE ? 3 : 4;
      return u.through(k -> order + k < known ? s[order + k] : 0);
    }
    boolean leaks = fault == Fault.RELU_SLOPE_ALWAYS_ONE && u.value() <= 0;
    Definition s = v -> leaks ? change(v[0]) : super.activate(l, v[0]);
    return (order == 0 ? s : s.partial(0)).apply(new HyperDual[] {u});
  }

  /** Returns s and its three derivatives, for tanh or else for the logistic function. */
  private double[] sigmoid(boolean tanh, double net) {
    double exact = tanh ? Math.tanh(net) : 1 / (1 + Math.exp(-net));
    double s = fault == Fault.SINGLE_PRECISION_ACTIVATION ? (float) exact : exact;
    double otherSlope = tanh ? s * (1 - s) : 1 - s * s;
    double slope =
        fault == Fault.SLOPE_OF_OTHER_ACTIVATION ? otherSlope : tanh ? 1 - s * s : s * (1 - s);
    double bend =
        switch (fault) {
          case BEND_OF_OTHER_ACTIVATION -> otherSlope * (tanh ? 1 - 2 * s : -2 * s);
          case BEND_FACTOR_OF_OTHER_ACTIVATION -> slope * (tanh ? 1 - 2 * s : -2 * s);
          case BEND_WITH_WRONG_SIGN -> -slope * (tanh ? -2 * s : 1 - 2 * s);
          default -> slope * (tanh ? -2 * s : 1 - 2 * s);
        };
    boolean ofTanh = tanh != (fault == Fault.THIRD_DERIVATIVE_OF_OTHER_ACTIVATION);
    return new double[] {s, slope, bend, slope * (ofTanh ? 6 * s * s - 2 : 1 - 6 * slope)};
  }

  @Override
  protected HyperDual[] outputs(HyperDual[] a) {
    HyperDual[] f = super.outputs(a);
    boolean rounded = fault == Fault.SINGLE_PRECISION_OUTPUT;
    return rounded ? HyperDual.vector(f.length, m -> HyperDual.of((float) f[m].value())) : f;
  }

  @Override
  protected Definition loss(Example p) {
    Definition loss = super.loss(p);
    int o = network.outputs();
    return switch (fault) {
      case ERROR_WITHOUT_HALF -> loss.plus(loss);
      // At a = 0, the relative entropy is the targets' own term and ln 2 for each output.
      case ENTROPY_WITHOUT_CONSTANT ->
          loss.plus(a -> HyperDual.of(o * Math.log(2) - loss.at(new double[o])));
      case OUTPUT_SLOPE_APPLIED_TWICE ->
          a -> loss.apply(HyperDual.vector(o, m -> a[m].gradientTimes(tanhSlope(a[m]).value())));
      default -> loss;
    };
  }

  @Override
  protected HyperDual[] lossHessian(HyperDual[] a, Example p, int m) {
    HyperDual[] identity = HyperDual.axis(a.length, m);
    HyperDual[] row =
        switch (network.output()) {
          case LINEAR -> identity;
          case TANH -> HyperDual.vector(a.length, n -> n == m ? tanhSlope(a[m]) : ZERO);
          case SOFTMAX -> softmaxRow(outputs(a), m);
        };
    return switch (fault) {
      case EQ33_FOR_TANH_OUTPUTS, EQ38_FOR_TANH_OUTPUTS, NORMAL_MATRIX_WITHOUT_C -> identity;
      case SQUARED_JACOBIAN_FOR_TANH_OUTPUTS -> HyperDual.vector(a.length, n -> row[n].squared());
      case OUTPUT_SATURATION_HELD_FIXED -> HyperDual.vector(a.length, n -> row[n].gradientTimes(0));
      case SOFTMAX_WITHOUT_COUPLING -> HyperDual.vector(a.length, n -> row[n].times(identity[n]));
      default -> row;
    };
  }

  /** Returns c. As 1 − F² it would lose its digits at saturation, where its cofactor is largest. */
  private HyperDual tanhSlope(HyperDual a) {
    boolean rounded = fault == Fault.SINGLE_PRECISION_OUTPUT;
    double f = rounded ? (float) Math.tanh(a.value()) : Math.tanh(a.value());
    double c = rounded ? 1 - f * f : Math.pow(Math.cosh(a.value()), -2);
    return a.through(k -> k == 0 ? c : k == 1 ? -2 * f * c : c * (6 * f * f - 2));
  }

  /**
   * Returns a row of diag F − F Fᵀ. It sums to 0, which gives the diagonal without cancellation.
   */
  private HyperDual[] softmaxRow(HyperDual[] f, int m) {
    HyperDual[] row = HyperDual.vector(f.length, n -> n == m ? ZERO : f[m].times(f[n]).times(-1));
    row[m] = HyperDual.sum(f.length, n -> row[n]).times(-1);
    if (fault == Fault.SOFTMAX_SIGNAL_WITHOUT_CROSS_TERM) {
      Arrays.setAll(row, n -> row[n].plus(gradientOf(f[m].times(f[n]))));
    }
    return row;
  }

  /** With D = da/du for a unit, the term is the sum over the units of Q DᵀC D. */
  @Override
  protected HyperDual noiseTerm(HyperDual[] w, Example p, ObjectiveTerms terms) {
    HyperDual[][] u = netInputs(w, p);
    var form = form(u[top], p);
    HyperDual sum = ZERO;
    HyperDual[][] d = {};
    for (int l = top; l >= 0; l--) {
      d = unitJacobians(l, w, u[l], d);
      HyperDual[] y = inputs(l, u, p);
      Arrays.setAll(y, i -> y[i].gradientTimes(shareOfS(true, 0)).squared());
      for (int j = 0; j < d.length; j++) {
        sum = sum.plus(variance(l, j, w, y, p, terms).times(form.apply(d[j], d[j])));
      }
    }
    return sum;
  }

  /** Returns D for each unit of layer l, from that of the layer above. */
  private HyperDual[][] unitJacobians(int l, HyperDual[] w, HyperDual[] u, HyperDual[][] above) {
    HyperDual[][] d = new HyperDual[u.length][];
    if (l == top) {
      Arrays.setAll(d, j -> HyperDual.axis(u.length, j));
      return d;
    }
    boolean flat = l < top - 1 && fault == Fault.JACOBIAN_SKIPS_LOWER_SLOPES;
    for (int j = 0; j < u.length; j++) {
      HyperDual slope = flat ? ONE : activation(1, l, u[j]);
      int first = network.row(l + 1, 0) + 1 + j;
      d[j] = new HyperDual[network.outputs()];
      for (int m = 0; m < d[j].length; m++) {
        HyperDual z = ZERO;
        for (int r = 0; r < above.length; r++) {
          HyperDual carried =
              fault == Fault.SWEEP_UP_LOST ? above[r][m].gradientTimes(0) : above[r][m];
          z = z.plus(carried.times(w[first + r * (1 + u.length)]));
        }
        d[j][m] = z.times(slope.gradientTimes(shareOfS(false, m)));
      }
    }
    return d;
  }

  /** S_j has a term through y_j², and one through y'_j for each output m. Returns one's factor. */
  private double shareOfS(boolean throughY, int m) {
    return switch (fault) {
      case S_WITHOUT_OUTPUT_COUNT -> throughY ? 1.0 / network.outputs() : 1;
      case S_WITHOUT_BEND -> throughY ? 1 : 0;
      case S_FROM_FIRST_OUTPUT -> m == 0 ? 1 : 0;
      case S_WITHOUT_TWO -> 0.5;
      case S_SLIGHTLY_OFF -> SLIGHTLY_MORE;
      default -> 1;
    };
  }

  /** Returns Q = Σ σ_i² y_i² / 2 over a unit's weights, which is α P_p under additive noise. */
  private HyperDual variance(
      int l, int j, HyperDual[] w, HyperDual[] squares, Example p, ObjectiveTerms terms) {
    int row = network.row(l, j);
    boolean shared = terms.noise() == NoiseKind.ADDITIVE || terms.noise() == NoiseKind.PER_LAYER;
    boolean withoutBias =
        switch (fault) {
          case R_WITHOUT_OUTPUT_BIAS -> l == top;
          case Q_WITHOUT_BIAS -> l < top && !shared;
          case DEEP_P_WITHOUT_ONE -> l > 0 && l < top;
          default -> false;
        };
    IntFunction<HyperDual> input = i -> i == 0 && withoutBias ? ZERO : squares[i];
    HyperDual q =
        shared
            ? level(row, w, terms)
                .times(l == 0 ? HyperDual.of(patternNorm(p)) : HyperDual.sum(squares.length, input))
            : HyperDual.sum(squares.length, i -> level(row + i, w, terms).times(input.apply(i)));
    return l == top && fault == Fault.OUTPUT_BIAS_REGULARIZED
        ? q.plus(gradientOf(w[row].squared()).times(level(0, w, terms).value() * patternNorm(p)))
        : q;
  }

  /** Returns σ_k² / 2. */
  private HyperDual level(int k, HyperDual[] w, ObjectiveTerms terms) {
    int own = fault == Fault.LAYER_VARIANCES_SWAPPED ? network.row(top - network.layerOf(k), 0) : k;
    HyperDual sigma = terms.sigma(network, own, w[k]);
    return switch (fault) {
      case ALPHA_IS_VARIANCE -> sigma.squared();
      case ALPHA_FROM_SIGMA -> sigma.times(0.5);
      case R_SLIGHTLY_OFF -> sigma.squared().times(SLIGHTLY_MORE / 2);
      case VARIANCE_HELD_FIXED -> HyperDual.of(sigma.squared().value() / 2);
      default -> sigma.squared().times(0.5);
    };
  }

  /** For one hidden layer, H_kk = y_i² (DᵀC D + s'' e·V_j), by paper A's eq. 38 and 39. */
  @Override
  protected HyperDual[] hessianDiagonal(HyperDual[] w, Example p) {
    HyperDual[][] u = netInputs(w, p);
    var form = form(u[1], p);
    boolean exact =
        fault != Fault.DIAGONAL_WITHOUT_RESIDUAL && fault != Fault.TRACE_GRADIENT_IS_R_GRADIENT;
    HyperDual[] e = HyperDual.vector(exact ? u[1].length : 0, m -> loss(p).partial(m).apply(u[1]));
    HyperDual[] diagonal = new HyperDual[w.length];
    HyperDual[][] d = {};
    for (int l = 1; l >= 0; l--) {
      d = unitJacobians(l, w, u[l], d);
      HyperDual[] y = inputs(l, u, p);
      for (int j = 0; j < d.length; j++) {
        int from = 1 + j;
        HyperDual bend = form.apply(d[j], d[j]);
        if (l == 0) {
          HyperDual back = HyperDual.sum(e.length, m -> e[m].times(w[network.row(1, m) + from]));
          bend = bend.plus(activation(2, 0, u[0][j]).times(back));
        }
        for (int i = 0; i < y.length; i++) {
          diagonal[network.row(l, j) + i] = y[i].squared().times(bend);
        }
      }
    }
    return diagonal;
  }

  @Override
  protected HyperDual penalty(int k, HyperDual w) {
    HyperDual right = super.penalty(k, w);
    double square = w.value() * w.value();
    return switch (fault) {
      case PENALTY_SKIPS_BIASES -> network.isBias(k) ? ZERO : right;
      case SQUARED_PENALTY_WITHOUT_HALF -> right.times(2);
      case SIGN_OF_ZERO_IS_ONE -> w.value() == 0 ? w : right;
      case NORMALIZED_CURVATURE_WITHOUT_THREE ->
          right.plus(change(w).squared().times(square / Math.pow(1 + square, 3)));
      default -> right;
    };
  }

  @Override
  protected double patternNorm(Example p) {
    double squares = Arrays.stream(p.x()).map(x -> x * x).sum();
    return (fault == Fault.P_NOT_SQUARED ? Math.sqrt(squares) : squares)
        + (fault == Fault.P_WITHOUT_ONE ? 0 : 1);
  }

  @Override
  protected HyperDual[] tip(HyperDual[] w, int tip) {
    return super.tip(w, fault == Fault.CROSS_ERROR_ONE_SIDED ? tip - tip % 2 : tip);
  }
}
