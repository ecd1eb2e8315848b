package org.plumbline.verification.audit.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.plumbline.core.network.Network;

/**
 * A second copy of every closed form, pattern by pattern in plain loops. It shares no code with
 * core. Without a fault it is the reference for large shapes and for ports; with one, it is what
 * the audit must catch.
 */
final class PlainFormulas {
  /** The copy without a fault. */
  static final Implementation RIGHT = with(Fault.NONE);

  private static final int LANES = 8;

  private final Fault fault;
  private final Case at;
  private final Terms terms;
  private final int size;
  private final List<PlainPattern> patterns = new ArrayList<>();

  private PlainFormulas(Fault fault, Case at, Terms terms) {
    this.fault = fault;
    this.at = at;
    this.terms = terms;
    size = at.weights().length;
    Network network = at.network();
    int given = at.x().length;
    int count = fault == Fault.PADDING_COUNTED ? (given + LANES - 1) / LANES * LANES : given;
    for (int p = 0; p < count; p++) {
      double[] input = p < given ? at.x()[p] : new double[network.inputs()];
      double[] target = p < given ? at.targets()[p] : new double[network.outputs()];
      patterns.add(new PlainPattern(fault, network, at.weights(), at.direction(), input, target));
    }
  }

  static Implementation with(Fault fault) {
    return (subject, terms) ->
        (quantity, weights, direction) ->
            new PlainFormulas(fault, subject.withPoint(weights, direction), terms).get(quantity);
  }

  private double[] get(Quantity quantity) {
    return switch (quantity) {
      case OUTPUTS -> each(p -> p.f);
      case PATTERN_NORMS -> each(p -> new double[] {p.norm()});
      case UNIT_SIGNALS -> each(PlainFormulas::unitSignals);
      case VALUE -> scalar(ofError(p -> p.error) + penalty().value() + noise().value());
      case GRADIENT -> gradient();
      case CURVATURE ->
          scalar(ofError(PlainError::curvature) + penalty().second() + noise().second());
      case POSITIVE_CURVATURE ->
          scalar(
              ofError(PlainError::gaussNewtonCurvature)
                  + Math.max(0, penalty().second())
                  + Math.max(0, noise().second()));
      case HESSIAN_VECTOR -> hessianVector();
      case NORMAL_MATRIX -> normalMatrix();
      case ERROR -> scalar(ofError(p -> p.error));
      case NOISE_TERM -> scalar(noise().value());
      case SLOPE -> scalar(ofError(PlainError::slope));
      case GAUSS_NEWTON_CURVATURE -> scalar(ofError(PlainError::gaussNewtonCurvature));
      case HESSIAN_DIAGONAL -> ofError(size, PlainError::addHessianDiagonal);
      case HESSIAN_TRACE_GRADIENT -> ofError(size, PlainError::addHessianTraceGradient);
      case CROSS_ERROR -> scalar(crossError());
    };
  }

  private double[] gradient() {
    double[] gradient = ofError(size, (p, sum) -> p.addBack(p.e, sum));
    double[] noise =
        terms.noise().kind() == Noise.Kind.NONE
            ? new double[size]
            : sum(size, (p, sum) -> noiseTerm(p).addGradient(sum));
    Arrays.setAll(gradient, k -> gradient[k] + noise[k] + penalty(k).first());
    return gradient;
  }

  private double[] hessianVector() {
    double[] product = ofError(size, PlainError::addHessianVector);
    Arrays.setAll(product, k -> product[k] + penalty(k).second() * at.direction()[k]);
    return product;
  }

  private double[] normalMatrix() {
    double[] matrix = ofError(size * size, PlainError::addGaussNewtonMatrix);
    for (int k = 0; k < size; k++) {
      matrix[k * size + k] += Math.max(0, penalty(k).second());
    }
    return matrix;
  }

  private static double[] unitSignals(PlainPattern p) {
    PlainRegularizer regularizer = new PlainRegularizer(p, 1, 1);
    return IntStream.rangeClosed(1, p.hidden).mapToDouble(regularizer::unitSignal).toArray();
  }

  private double crossError() {
    int points = fault == Fault.CROSS_ERROR_ONE_SIDED ? size : 2 * size;
    double sum = 0;
    for (int point = 0; point < points; point++) {
      double[] moved = at.weights().clone();
      moved[point % size] += point < size ? at.z() : -at.z();
      sum += new PlainFormulas(fault, at.withPoint(moved, moved), terms).ofError(p -> p.error);
    }
    return sum / points;
  }

  private Jet noise() {
    if (terms.noise().kind() == Noise.Kind.NONE) {
      return Jet.ZERO;
    }
    return counted().stream()
        .map(p -> noiseTerm(p).along())
        .reduce(Jet.ZERO, Jet::plus)
        .times(patternWeight());
  }

  private PlainNoiseTerm noiseTerm(PlainPattern p) {
    double[] sigmas = terms.noise().sigmas();
    int first = fault == Fault.LAYER_VARIANCES_SWAPPED ? 1 : 0;
    return switch (terms.noise().kind()) {
      case ADDITIVE -> new PlainRegularizer(p, alpha(sigmas[0]), alpha(sigmas[0]));
      case PER_LAYER -> new PlainRegularizer(p, alpha(sigmas[first]), alpha(sigmas[1 - first]));
      default -> new PlainWeightedNoise(p, terms.noise());
    };
  }

  private double alpha(double sigma) {
    if (terms.noise().equals(Noise.R)) {
      return 1;
    }
    return switch (fault) {
      case ALPHA_IS_VARIANCE -> sigma * sigma;
      case ALPHA_FROM_SIGMA -> sigma / 2;
      default -> sigma * sigma / 2;
    };
  }

  /** Returns μΩ along the direction. */
  private Jet penalty() {
    Jet sum = Jet.ZERO;
    for (int k = 0; k < size; k++) {
      Jet term = penalty(k);
      double d = at.direction()[k];
      sum = sum.plus(new Jet(term.value(), term.first() * d, term.second() * d * d));
    }
    return sum;
  }

  /** Returns weight k's share of μΩ, with its derivatives in that weight. */
  private Jet penalty(int k) {
    if (fault == Fault.PENALTY_SKIPS_BIASES && isBias(k)) {
      return Jet.ZERO;
    }
    double w = at.weights()[k];
    double sign = w == 0 && fault == Fault.SIGN_OF_ZERO_IS_ONE ? 1 : Math.signum(w);
    double three = fault == Fault.NORMALIZED_CURVATURE_WITHOUT_THREE ? 1 : 3;
    double r = 1 / (1 + w * w);
    Jet term =
        switch (terms.penalty()) {
          case SQUARED ->
              new Jet(w * w, 2 * w, 2).times(fault == Fault.SQUARED_PENALTY_WITHOUT_HALF ? 1 : 0.5);
          case ABSOLUTE -> new Jet(sign * w, sign, 0);
          case NORMALIZED -> new Jet(w * w * r / 2, w * r * r, (1 - three * w * w) * r * r * r);
        };
    return term.times(terms.mu());
  }

  private boolean isBias(int k) {
    int row = at.network().inputs() + 1;
    int firstOutput = at.network().hidden() * row;
    return k < firstOutput ? k % row == 0 : (k - firstOutput) % (at.network().hidden() + 1) == 0;
  }

  private double ofError(ToDoubleFunction<PlainPattern> term) {
    return ofError(1, (p, sum) -> sum[0] += term.applyAsDouble(p))[0];
  }

  private double[] ofError(int length, BiConsumer<PlainPattern, double[]> add) {
    return terms.error() ? sum(length, add) : new double[length];
  }

  private double[] sum(int length, BiConsumer<PlainPattern, double[]> add) {
    double[] sum = new double[length];
    counted().forEach(p -> add.accept(p, sum));
    Arrays.setAll(sum, k -> sum[k] * patternWeight());
    return sum;
  }

  private List<PlainPattern> counted() {
    int whole =
        switch (fault) {
          case RAGGED_TAIL_DROPPED -> LANES;
          case RAGGED_TAIL_OF_FOUR_DROPPED -> LANES / 2;
          default -> 1;
        };
    return patterns.subList(0, patterns.size() / whole * whole);
  }

  private double patternWeight() {
    return fault == Fault.MEAN_OVER_PATTERNS ? 1.0 / patterns.size() : 1;
  }

  private double[] each(Function<PlainPattern, double[]> row) {
    return patterns.stream()
        .limit(at.x().length)
        .map(row)
        .flatMapToDouble(Arrays::stream)
        .toArray();
  }

  private static double[] scalar(double value) {
    return new double[] {value};
  }
}
