package org.plumbline.verification.audit.checks;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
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
import org.plumbline.verification.audit.oracle.Definition;
import org.plumbline.verification.audit.oracle.DenseReference;
import org.plumbline.verification.audit.oracle.HyperDual;
import org.plumbline.verification.audit.oracle.NoiseKind;
import org.plumbline.verification.audit.oracle.NoiseLevels;
import org.plumbline.verification.audit.oracle.ObjectiveTerms;
import org.plumbline.verification.audit.oracle.Topology;

/** error(z), radial units, composed objectives and the forecast, against the reference. */
final class MethodChecks {
  private static final CaseSpace ANY = CaseSpace.upTo(3, 2, 3, 3, 1, 2, 3);
  private static final CaseSpace PAPERS = ANY.ofThePapers();

  private final CoreFormulas core;

  private MethodChecks(CoreFormulas core) {
    this.core = core;
  }

  static List<Check<AuditCase>> on(CoreFormulas core) {
    MethodChecks of = new MethodChecks(core);
    CaseSpace radial = PAPERS.linear().with(NoiseKind.PER_WEIGHT).plain(0);
    return List.of(
        check("cross-error", "∇ error(z) (A eq. 28)", PAPERS, of::crossError),
        check("rbf", "E + R of radial units", radial, MethodChecks::rbf),
        check("unlabelled-inputs", "E, and R on other inputs", ANY, of::unlabelled),
        check("trained-weights", "a sum in some weights", ANY, of::restricted),
        check("forecast", "outputs' errors in noise", ANY, of::forecast));
  }

  private static Check<AuditCase> check(
      String name, String formula, CaseSpace cases, Function<AuditCase, Discrepancy> claim) {
    return new Check<>("papers/" + name, formula, "hyper-dual", 18, cases, claim);
  }

  private Discrepancy crossError(AuditCase at) {
    NetworkObjective error = core.objective(at);
    Objective cross = CrossError.of(error.network(), error.patterns(), at.z());
    return compare(cross, DenseReference.of(at).crossError(), at.weights(), at);
  }

  /** The case's first three standard deviations are the centres', the widths' and the outputs'. */
  private static Discrepancy rbf(AuditCase at) {
    Topology shape = at.network();
    double[] drawn = at.terms().noise().sigmas();
    double[] point = at.weights().clone();
    double[] sigmas = new double[point.length];
    for (int k = 0; k < point.length; k++) {
      boolean hidden = shape.layerOf(k) == 0;
      boolean width = hidden && k % shape.fanIn(0) == 0;
      sigmas[k] = drawn[width ? 1 : hidden ? 0 : 2];
      point[k] += width ? Math.copySign(0.5, point[k]) : 0;
    }
    NoiseLevels noise = NoiseLevels.of(NoiseKind.PER_WEIGHT, sigmas);
    RbfNetwork network = new RbfNetwork(shape.inputs(), shape.units(0), shape.outputs());
    return compare(
        RbfObjective.of(network, Patterns.of(at.x(), at.targets()))
            .withNoise(drawn[0], drawn[1], drawn[2]),
        DenseReference.ofRadialUnits(at.with(ObjectiveTerms.ERROR.with(noise))).objective(),
        point,
        at);
  }

  private Discrepancy unlabelled(AuditCase at) {
    AuditCase labelled = at.withPatterns(0, 1).with(ObjectiveTerms.ERROR);
    AuditCase others = at.with(ObjectiveTerms.only(at.terms().noise()));
    return compare(
        SumObjective.of(core.objective(labelled), core.objective(others)),
        DenseReference.of(labelled).objective().plus(DenseReference.of(others).objective()),
        at.weights(),
        at);
  }

  /** The last weight is trained, and those whose entry of the direction is positive. */
  private Discrepancy restricted(AuditCase at) {
    int last = at.weights().length - 1;
    int[] trained =
        IntStream.iterate(last, k -> k >= 0, k -> k - 1)
            .filter(k -> k == last || at.direction()[k] > 0)
            .toArray();
    AuditCase first = at.withPatterns(0, 1).with(ObjectiveTerms.ERROR);
    Definition sum = DenseReference.of(at).objective().plus(DenseReference.of(first).objective());
    Definition part =
        free -> {
          HyperDual[] all = HyperDual.of(at.weights());
          IntStream.range(0, trained.length).forEach(k -> all[trained[k]] = free[k]);
          return sum.apply(all);
        };
    Objective objective =
        RestrictedObjective.of(
            SumObjective.of(core.objective(at), core.objective(first)), at.weights(), trained);
    double[] point = Arrays.stream(trained).mapToDouble(k -> at.weights()[k]).toArray();
    double[] d = Arrays.stream(trained).mapToDouble(k -> at.direction()[k]).toArray();
    Evaluator evaluator = objective.newEvaluator();
    evaluator.value(point);
    return compare(objective, part, point, at)
        .worse(Discrepancy.of(evaluator.curvature(d), part.along(d).along(d).at(point), at.name()));
  }

  /** The mean over patterns of (F − t + Σ σ_k² F_kk / 2)² + Σ σ_k² F_k². */
  private Discrepancy forecast(AuditCase at) {
    double[] w = at.weights();
    NoiseLevels noise = at.terms().noise();
    double[] expected = new double[at.network().outputs()];
    for (int p = 0; p < at.x().length; p++) {
      for (int m = 0; m < expected.length; m++) {
        Definition output = DenseReference.of(at).output(p, m);
        double bias = output.at(w) - at.targets()[p][m];
        double variance = 0;
        for (int k = 0; k < w.length; k++) {
          double scale = noise.kind() == NoiseKind.MULTIPLICATIVE ? w[k] : 1;
          double sigma = scale * noise.sigma(at.network(), k);
          bias += sigma * sigma * output.partial(k).partial(k).at(w) / 2;
          variance += Math.pow(sigma * output.partial(k).at(w), 2);
        }
        expected[m] += (bias * bias + variance) / at.x().length;
      }
    }
    NetworkObjective noisy = core.objective(at);
    List<Double> claimed =
        NoiseForecast.of(noisy.network(), noisy.patterns(), w, noisy.noise()).meanSquares();
    return Discrepancy.of(claimed.stream().mapToDouble(v -> v).toArray(), expected, at.name());
  }

  private static Discrepancy compare(
      Objective objective, Definition definition, double[] point, AuditCase at) {
    double[] gradient = new double[point.length];
    double value = objective.newEvaluator().valueAndGradient(point, gradient);
    return Discrepancy.of(value, definition.at(point), at.name() + ", value")
        .worse(Discrepancy.of(gradient, definition.gradient(point), at.name() + ", gradient"));
  }
}
