package org.plumbline.verification.audit.checks;

import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.plumbline.core.kernel.KernelKind;
import org.plumbline.core.network.Layer;
import org.plumbline.core.network.Network;
import org.plumbline.core.network.Patterns;
import org.plumbline.core.noise.CrossError;
import org.plumbline.core.objective.NetworkEvaluator;
import org.plumbline.core.objective.NetworkObjective;
import org.plumbline.core.objective.WeightNoise;
import org.plumbline.verification.audit.oracle.AuditCase;
import org.plumbline.verification.audit.oracle.Implementation;
import org.plumbline.verification.audit.oracle.NetworkQuantity;
import org.plumbline.verification.audit.oracle.Topology;

/** Core on one kernel, through its public interface. */
public record CoreFormulas(KernelKind kernel) implements Implementation {
  /** Returns core's network of a topology. */
  public static Network network(Topology shape) {
    List<Layer> hidden =
        IntStream.range(0, shape.top())
            .mapToObj(l -> new Layer(shape.units(l), shape.activations().get(l)))
            .toList();
    return new Network(shape.inputs(), hidden, shape.outputs(), shape.output());
  }

  private static WeightNoise noise(AuditCase at) {
    double[] sigmas = at.terms().sigmas();
    return switch (at.terms().noise()) {
      case NO_NOISE -> WeightNoise.NONE;
      case ADDITIVE -> WeightNoise.additive(sigmas[0]);
      case PER_LAYER -> WeightNoise.perLayer(sigmas);
      case MULTIPLICATIVE -> WeightNoise.multiplicative(sigmas[0]);
      case PER_WEIGHT -> WeightNoise.perWeight(sigmas);
    };
  }

  /** Returns core's objective of a case, which core refuses if the targets do not suit it. */
  public NetworkObjective objective(AuditCase at) {
    NetworkObjective objective =
        NetworkObjective.of(network(at.network()), Patterns.of(at.x(), at.targets()))
            .withKernel(kernel)
            .withPenalty(at.terms().penalty(), at.terms().mu())
            .withNoise(noise(at));
    return at.terms().error() ? objective : objective.withoutError();
  }

  /** It asks at another point first, so that whatever a pass leaves behind spoils the answer. */
  @Override
  public double[] compute(NetworkQuantity quantity, AuditCase at) {
    return Stream.of(at.direction(), at.weights()).map(function(quantity, at)).toList().get(1);
  }

  @Override
  public UnaryOperator<double[]> function(NetworkQuantity quantity, AuditCase at) {
    NetworkObjective objective = objective(at);
    Implementation bound = bound(objective, objective.newEvaluator());
    return weights -> {
      AuditCase moved = at.moved(weights, at.direction());
      if (quantity != NetworkQuantity.VALUE && quantity != NetworkQuantity.GRADIENT) {
        bound.compute(NetworkQuantity.VALUE, moved);
      }
      return bound.compute(quantity, moved);
    };
  }

  /** Asks one evaluator. Its quantities of second order refer to the point that it has bound. */
  static Implementation bound(NetworkObjective objective, NetworkEvaluator evaluator) {
    return (quantity, at) -> {
      double[] w = at.weights();
      double[] d = at.direction();
      Patterns patterns = objective.patterns();
      // An entry that is added to, or left alone, stays NaN.
      double[] out = new double[quantity.length(at)];
      Arrays.fill(out, Double.NaN);
      switch (quantity) {
        case OUTPUTS -> evaluator.predict(w, out);
        case VALUE -> out[0] = evaluator.value(w);
        case GRADIENT -> evaluator.valueAndGradient(w, out);
        case CURVATURE -> out[0] = evaluator.curvature(d);
        case POSITIVE_CURVATURE -> out[0] = evaluator.positiveCurvature(d);
        case HESSIAN_VECTOR -> evaluator.hessianVector(d, out);
        case NORMAL_MATRIX -> evaluator.normalMatrix(out);
        case ERROR -> out[0] = evaluator.error();
        case NOISE_TERM -> out[0] = evaluator.noiseTerm();
        case SLOPE -> out[0] = evaluator.slope(d);
        case GAUSS_NEWTON_CURVATURE -> out[0] = evaluator.gaussNewtonCurvature(d);
        case HESSIAN_DIAGONAL -> evaluator.hessianDiagonal(out);
        case HESSIAN_TRACE_GRADIENT -> evaluator.hessianTraceGradient(out);
        case UNIT_SIGNALS -> evaluator.unitSignals(out);
        case PATTERN_NORMS -> Arrays.setAll(out, patterns::squaredNorm);
        case CROSS_ERROR ->
            out[0] = CrossError.of(objective.network(), patterns, at.z()).newEvaluator().value(w);
      }
      return out;
    };
  }
}
