package org.plumbline.verification.audit.internal;

import java.util.Arrays;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.plumbline.core.kernel.KernelKind;
import org.plumbline.core.network.Network;
import org.plumbline.core.network.Patterns;
import org.plumbline.core.noise.CrossError;
import org.plumbline.core.objective.NetworkEvaluator;
import org.plumbline.core.objective.NetworkObjective;
import org.plumbline.core.objective.WeightNoise;

/** Core, through its public interface. */
final class CoreImplementation implements Implementation {
  private final KernelKind kernel;

  CoreImplementation(KernelKind kernel) {
    this.kernel = kernel;
  }

  NetworkObjective objective(Case subject, Terms terms) {
    NetworkObjective objective =
        NetworkObjective.of(subject.network(), Patterns.of(subject.x(), subject.targets()))
            .withKernel(kernel)
            .withPenalty(terms.penalty(), terms.mu())
            .withNoise(weightNoise(terms.noise()));
    return terms.error() ? objective : objective.withoutError();
  }

  @Override
  public Model prepare(Case subject, Terms terms) {
    return model(objective(subject, terms), subject);
  }

  static Model model(NetworkObjective objective, Case subject) {
    NetworkEvaluator evaluator = objective.newEvaluator();
    Network network = subject.network();
    Patterns patterns = objective.patterns();
    return (quantity, weights, direction) ->
        switch (quantity) {
          case OUTPUTS ->
              written(patterns.count() * network.outputs(), f -> evaluator.predict(weights, f));
          case PATTERN_NORMS ->
              IntStream.range(0, patterns.count()).mapToDouble(patterns::squaredNorm).toArray();
          case CROSS_ERROR ->
              scalar(CrossError.of(network, patterns, subject.z()).newEvaluator().value(weights));
          case VALUE -> scalar(evaluator.value(weights));
          case GRADIENT -> written(weights.length, g -> evaluator.valueAndGradient(weights, g));
          default -> {
            evaluator.value(weights);
            yield atBoundPoint(evaluator, quantity, subject, direction);
          }
        };
  }

  /** Returns a quantity that refers to the point which the evaluator has bound. */
  static double[] atBoundPoint(
      NetworkEvaluator evaluator, Quantity quantity, Case subject, double[] direction) {
    int size = direction.length;
    return switch (quantity) {
      case CURVATURE -> scalar(evaluator.curvature(direction));
      case POSITIVE_CURVATURE -> scalar(evaluator.positiveCurvature(direction));
      case HESSIAN_VECTOR -> written(size, out -> evaluator.hessianVector(direction, out));
      case NORMAL_MATRIX -> written(size * size, evaluator::normalMatrix);
      case ERROR -> scalar(evaluator.error());
      case NOISE_TERM -> scalar(evaluator.noiseTerm());
      case SLOPE -> scalar(evaluator.slope(direction));
      case GAUSS_NEWTON_CURVATURE -> scalar(evaluator.gaussNewtonCurvature(direction));
      case HESSIAN_DIAGONAL -> written(size, evaluator::hessianDiagonal);
      case HESSIAN_TRACE_GRADIENT -> written(size, evaluator::hessianTraceGradient);
      case UNIT_SIGNALS ->
          written(subject.x().length * subject.network().hidden(), evaluator::unitSignals);
      default -> throw new IllegalArgumentException(quantity + " does not refer to a bound point");
    };
  }

  private static WeightNoise weightNoise(Noise noise) {
    double[] sigmas = noise.sigmas();
    return switch (noise.kind()) {
      case NONE -> WeightNoise.NONE;
      case ADDITIVE -> WeightNoise.additive(sigmas[0]);
      case PER_LAYER -> WeightNoise.perLayer(sigmas[0], sigmas[1]);
      case MULTIPLICATIVE -> WeightNoise.multiplicative(sigmas[0]);
      case PER_WEIGHT -> WeightNoise.perWeight(sigmas);
    };
  }

  /** The array starts as NaN, so an entry that is added to, or left alone, shows. */
  private static double[] written(int length, Consumer<double[]> writer) {
    double[] out = new double[length];
    Arrays.fill(out, Double.NaN);
    writer.accept(out);
    return out;
  }

  private static double[] scalar(double value) {
    return new double[] {value};
  }
}
