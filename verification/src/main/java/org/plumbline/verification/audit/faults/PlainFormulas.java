package org.plumbline.verification.audit.faults;

import java.util.Arrays;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.plumbline.verification.audit.oracle.AuditCase;
import org.plumbline.verification.audit.oracle.DenseReference;
import org.plumbline.verification.audit.oracle.Implementation;
import org.plumbline.verification.audit.oracle.NetworkQuantity;
import org.plumbline.verification.audit.oracle.NoiseKind;
import org.plumbline.verification.audit.oracle.NoiseLevels;
import org.plumbline.verification.audit.oracle.ObjectiveTerms;
import org.plumbline.verification.audit.oracle.Topology;

/**
 * A second copy of every closed form, pattern by pattern in plain loops. It shares no code with
 * core. Without a fault it stands in for the {@link DenseReference}, which it is checked against,
 * where that would be too slow. With one, it is what the audit must catch.
 */
public final class PlainFormulas {
  /** The copy without a fault. */
  public static final Implementation RIGHT = with(Fault.NONE);

  private static final int LANES = 8;

  private final Fault fault;
  private final AuditCase at;
  private final ObjectiveTerms terms;
  private final int size;
  private final Taylor[][][] weights;

  private PlainFormulas(Fault fault, AuditCase at) {
    this.fault = fault;
    this.at = at;
    terms = at.terms();
    size = at.weights().length;
    Topology network = at.network();
    weights = new Taylor[network.layers()][][];
    for (int l = 0; l < weights.length; l++) {
      weights[l] = new Taylor[network.units(l)][];
      for (int j = 0; j < weights[l].length; j++) {
        int row = network.row(l, j);
        weights[l][j] =
            Taylor.row(
                network.fanIn(l),
                i -> new Taylor(at.weights()[row + i], at.direction()[row + i], 0));
      }
    }
  }

  /** Returns the copy with one mistake. */
  public static Implementation with(Fault fault) {
    return (quantity, at) -> new PlainFormulas(fault, at).compute(quantity);
  }

  private double[] compute(NetworkQuantity quantity) {
    return switch (quantity) {
      case OUTPUTS -> each(p -> values(p.f));
      case PATTERN_NORMS -> each(p -> new double[] {PlainNoise.patternNorm(p)});
      case UNIT_SIGNALS -> each(p -> regularizer(p).unitSignals());
      case VALUE -> new double[] {objective(Taylor::value)};
      case GRADIENT -> gradient();
      case CURVATURE -> new double[] {objective(Taylor::second)};
      case POSITIVE_CURVATURE ->
          new double[] {
            ofError(PlainPass::gaussNewtonCurvature)
                + Math.max(0, penalty().second())
                + Math.max(0, noise(Taylor::second))
          };
      case HESSIAN_VECTOR -> hessianVector();
      case NORMAL_MATRIX -> normalMatrix();
      case ERROR -> new double[] {ofError(p -> p.error().value())};
      case NOISE_TERM -> new double[] {noise(Taylor::value)};
      case SLOPE -> new double[] {ofError(p -> p.error().first())};
      case GAUSS_NEWTON_CURVATURE -> new double[] {ofError(PlainPass::gaussNewtonCurvature)};
      case HESSIAN_DIAGONAL -> sum(true, size, p -> regularizer(p).hessianDiagonal());
      case HESSIAN_TRACE_GRADIENT -> sum(true, size, p -> regularizer(p).hessianTraceGradient());
      case CROSS_ERROR -> new double[] {crossError()};
    };
  }

  private static PlainNoise regularizer(PlainPass p) {
    return new PlainNoise(p, NoiseLevels.R);
  }

  private double objective(ToDoubleFunction<Taylor> part) {
    return ofError(p -> part.applyAsDouble(p.error()))
        + part.applyAsDouble(penalty())
        + noise(part);
  }

  private double[] gradient() {
    double[] error = sum(terms.error(), size, p -> values(p.back(p.e)));
    double[] noise = sum(isNoisy(), size, p -> new PlainNoise(p, terms.noise()).gradient());
    Arrays.setAll(error, k -> error[k] + noise[k] + penalty(k).first());
    return error;
  }

  private double[] hessianVector() {
    double[] product =
        sum(true, size, p -> Arrays.stream(p.back(p.e)).mapToDouble(Taylor::first).toArray());
    Arrays.setAll(product, k -> product[k] + penalty(k).second() * at.direction()[k]);
    return product;
  }

  private double[] normalMatrix() {
    double[] matrix = sum(true, size * size, this::gaussNewtonMatrix);
    for (int k = 0; k < size; k++) {
      matrix[k * size + k] += Math.max(0, penalty(k).second());
    }
    return matrix;
  }

  /** Returns JᵀC J. */
  private double[] gaussNewtonMatrix(PlainPass p) {
    double[] matrix = new double[size * size];
    for (int m = 0; m < p.a.length; m++) {
      Taylor[] unit = Taylor.row(p.a.length, n -> Taylor.ZERO);
      unit[m] = Taylor.ONE;
      double[] left = values(p.back(unit));
      double[] right = values(p.back(fault == Fault.NORMAL_MATRIX_WITHOUT_C ? unit : p.c[m]));
      Arrays.setAll(matrix, kl -> matrix[kl] + left[kl / size] * right[kl % size]);
    }
    return matrix;
  }

  private double crossError() {
    int points = fault == Fault.CROSS_ERROR_ONE_SIDED ? size : 2 * size;
    double sum = 0;
    for (int point = 0; point < points; point++) {
      double[] moved = at.weights().clone();
      moved[point % size] += point < size ? at.z() : -at.z();
      sum += new PlainFormulas(fault, at.withWeights(moved)).ofError(p -> p.error().value());
    }
    return sum / points;
  }

  private boolean isNoisy() {
    return terms.noise().kind() != NoiseKind.NO_NOISE;
  }

  private double noise(ToDoubleFunction<Taylor> part) {
    return sum(isNoisy(), p -> part.applyAsDouble(new PlainNoise(p, terms.noise()).term()));
  }

  /** Returns μΩ along the direction. */
  private Taylor penalty() {
    return Taylor.sum(
        size,
        k -> {
          Taylor term = penalty(k);
          return new Taylor(0, at.direction()[k], 0)
              .through(term.value(), term.first(), term.second());
        });
  }

  /** Returns weight k's share of μΩ, with its derivatives in that weight. */
  private Taylor penalty(int k) {
    int layer = at.network().layerOf(k);
    boolean bias = (k - at.network().row(layer, 0)) % at.network().fanIn(layer) == 0;
    double w = at.weights()[k];
    double sign = w == 0 && fault == Fault.SIGN_OF_ZERO_IS_ONE ? 1 : Math.signum(w);
    double three = fault == Fault.NORMALIZED_CURVATURE_WITHOUT_THREE ? 1 : 3;
    double r = 1 / (1 + w * w);
    Taylor term =
        switch (terms.penalty()) {
          case SQUARED ->
              new Taylor(w * w, 2 * w, 2)
                  .times(fault == Fault.SQUARED_PENALTY_WITHOUT_HALF ? 1 : 0.5);
          case ABSOLUTE -> new Taylor(sign * w, sign, 0);
          case NORMALIZED -> new Taylor(w * w * r / 2, w * r * r, (1 - three * w * w) * r * r * r);
        };
    return term.times(bias && fault == Fault.PENALTY_SKIPS_BIASES ? 0 : terms.mu());
  }

  private double ofError(ToDoubleFunction<PlainPass> term) {
    return sum(terms.error(), term);
  }

  private double sum(boolean present, ToDoubleFunction<PlainPass> term) {
    return sum(present, 1, p -> new double[] {term.applyAsDouble(p)})[0];
  }

  /** Returns the sum of a term over the patterns, or zeros if the objective lacks that term. */
  private double[] sum(boolean present, int length, Function<PlainPass, double[]> term) {
    int given = at.x().length;
    int count =
        switch (fault) {
          case RAGGED_TAIL_DROPPED -> given - given % LANES;
          case RAGGED_TAIL_OF_FOUR_DROPPED -> given - given % (LANES / 2);
          case PADDING_COUNTED -> given + Math.floorMod(-given, LANES);
          default -> given;
        };
    double share = fault == Fault.MEAN_OVER_PATTERNS ? 1.0 / given : 1;
    double[] sum = new double[length];
    for (int p = 0; p < count && present; p++) {
      double[] part = term.apply(pass(p));
      Arrays.setAll(sum, k -> sum[k] + share * part[k]);
    }
    return sum;
  }

  private double[] each(Function<PlainPass, double[]> row) {
    return IntStream.range(0, at.x().length)
        .mapToObj(p -> row.apply(pass(p)))
        .flatMapToDouble(Arrays::stream)
        .toArray();
  }

  /** Patterns past the last are padding, and all zeros. */
  private PlainPass pass(int p) {
    boolean given = p < at.x().length;
    double[] x = given ? at.x()[p] : new double[at.network().inputs()];
    double[] target = given ? at.targets()[p] : new double[at.network().outputs()];
    return new PlainPass(fault, at.network(), weights, x, target);
  }

  private static double[] values(Taylor[] numbers) {
    return Arrays.stream(numbers).mapToDouble(Taylor::value).toArray();
  }
}
