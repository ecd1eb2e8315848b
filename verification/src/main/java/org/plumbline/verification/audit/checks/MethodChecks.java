package org.plumbline.verification.audit.checks;

import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.plumbline.core.compose.RestrictedObjective;
import org.plumbline.core.compose.SumObjective;
import org.plumbline.core.network.Patterns;
import org.plumbline.core.noise.CrossError;
import org.plumbline.core.noise.NoiseForecast;
import org.plumbline.core.objective.Evaluator;
import org.plumbline.core.objective.NetworkObjective;
import org.plumbline.core.objective.Objective;
import org.plumbline.core.rbf.RbfNetwork;
import org.plumbline.core.rbf.RbfObjective;
import org.plumbline.verification.audit.oracle.AuditCase;
import org.plumbline.verification.audit.oracle.AuditCase.Example;
import org.plumbline.verification.audit.oracle.Definition;
import org.plumbline.verification.audit.oracle.DenseReference;
import org.plumbline.verification.audit.oracle.HyperDual;
import org.plumbline.verification.audit.oracle.ObjectiveTerms;
import org.plumbline.verification.audit.oracle.ObjectiveTerms.NoiseKind;
import org.plumbline.verification.audit.oracle.Topology;

/** error(z), radial units, composed objectives and the forecast, against the reference. */
record MethodChecks(CoreFormulas core) {
  Discrepancy crossError(AuditCase at) {
    NetworkObjective error = core.objective(at);
    Objective cross = CrossError.of(error.network(), error.patterns(), at.z());
    return compare(cross.newEvaluator(), new DenseReference(at).crossError(), at.weights(), at);
  }

  /** The case's first three standard deviations are the centres', the widths' and the outputs'. */
  static Discrepancy rbf(AuditCase at) {
    Topology shape = at.network();
    double[] drawn = at.terms().sigmas();
    double[] point = at.weights().clone();
    double[] sigmas = new double[point.length];
    for (int k = 0; k < point.length; k++) {
      int role = shape.layerOf(k) > 0 ? 2 : shape.isBias(k) ? 1 : 0;
      sigmas[k] = drawn[role];
      point[k] += role == 1 ? Math.copySign(0.5, point[k]) : 0;
    }
    RbfNetwork network = new RbfNetwork(shape.inputs(), shape.units(0), shape.outputs());
    Objective objective =
        RbfObjective.of(network, Patterns.of(at.x(), at.targets()))
            .withNoise(drawn[0], drawn[1], drawn[2]);
    AuditCase noisy = at.with(ObjectiveTerms.E.with(NoiseKind.PER_WEIGHT, sigmas));
    return compare(
        objective.newEvaluator(), DenseReference.ofRadialUnits(noisy).objective(), point, at);
  }

  Discrepancy restricted(AuditCase at) {
    return sum(at, k -> at.direction()[k] > 0);
  }

  Discrepancy unlabelled(AuditCase at) {
    return sum(at.with(at.terms().noiseAlone()), k -> true);
  }

  /** The case's objective plus E on its first pattern, in the last weight and the chosen ones. */
  private Discrepancy sum(AuditCase at, IntPredicate chosen) {
    int last = at.weights().length - 1;
    IntStream backwards = IntStream.iterate(last, k -> k >= 0, k -> k - 1);
    int[] trained = backwards.filter(chosen.or(k -> k == last)).toArray();
    AuditCase first = at.range(0, 1).with(ObjectiveTerms.E);
    Definition whole = new DenseReference(at).objective().plus(new DenseReference(first).error());
    Definition part =
        free -> {
          HyperDual[] all = HyperDual.of(at.weights());
          IntStream.range(0, trained.length).forEach(k -> all[trained[k]] = free[k]);
          return whole.apply(all);
        };
    Objective sum = SumObjective.of(core.objective(at), core.objective(first));
    Evaluator evaluator = RestrictedObjective.of(sum, at.weights(), trained).newEvaluator();
    double[] point = Arrays.stream(trained).mapToDouble(k -> at.weights()[k]).toArray();
    double[] d = Arrays.stream(trained).mapToDouble(k -> at.direction()[k]).toArray();
    return compare(evaluator, part, point, at)
        .worse(Discrepancy.of(evaluator.curvature(d), part.curvature(point, d), at.name()));
  }

  /** The mean over patterns of (F − t + Σ σ_k² F_kk / 2)² + Σ σ_k² F_k². */
  Discrepancy forecast(AuditCase at) {
    double[] w = at.weights();
    double[] expected = new double[at.network().outputs()];
    for (Example p : at.patterns()) {
      for (int m = 0; m < expected.length; m++) {
        Definition output = new DenseReference(at).output(p, m);
        double bias = output.at(w) - p.target()[m];
        double variance = 0;
        for (int k = 0; k < w.length; k++) {
          double sigma = at.terms().sigma(at.network(), k, HyperDual.of(w[k])).value();
          bias += sigma * sigma * output.partial(k).partial(k).at(w) / 2;
          variance += Math.pow(sigma * output.partial(k).at(w), 2);
        }
        expected[m] += (bias * bias + variance) / at.patterns().size();
      }
    }
    NetworkObjective noisy = core.objective(at);
    var claimed =
        NoiseForecast.of(noisy.network(), noisy.patterns(), w, noisy.noise()).meanSquares();
    return Discrepancy.of(claimed.stream().mapToDouble(v -> v).toArray(), expected, at.name());
  }

  private static Discrepancy compare(Evaluator evaluator, Definition f, double[] w, AuditCase at) {
    double[] gradient = new double[w.length];
    return Discrepancy.of(evaluator.valueAndGradient(w, gradient), f.at(w), at.name() + ", value")
        .worse(Discrepancy.of(gradient, f.gradient(w), at.name() + ", gradient"))
        .worse(Discrepancy.of(evaluator.value(w), f.at(w), at.name() + ", value"));
  }
}
