package org.plumbline.verification.audit.checks;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.sampling.ArraySampler;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;
import org.ejml.interfaces.decomposition.EigenDecomposition_F64;
import org.plumbline.core.Seeds;
import org.plumbline.core.network.Network;
import org.plumbline.core.objective.LeastSquares;
import org.plumbline.core.objective.NetworkEvaluator;
import org.plumbline.core.objective.NetworkObjective;
import org.plumbline.core.objective.Objective;
import org.plumbline.core.objective.Penalty;
import org.plumbline.verification.audit.faults.PlainFormulas;
import org.plumbline.verification.audit.oracle.AuditCase;
import org.plumbline.verification.audit.oracle.DenseReference;
import org.plumbline.verification.audit.oracle.Implementation;
import org.plumbline.verification.audit.oracle.NetworkQuantity;
import org.plumbline.verification.audit.oracle.NoiseLevels;
import org.plumbline.verification.audit.oracle.ObjectiveTerms;

/** What an evaluator promises beyond the formulas: its state, its cache and its threads. */
final class EvaluatorChecks {
  private static final CaseSpace CASES = CaseSpace.upTo(3, 2, 3, 2, 1, 7, 17, 33, 150);

  /** Three blocks, and room for one or two of them. */
  private static final CaseSpace THREE_BLOCKS = CaseSpace.upTo(2, 2, 3, 2, 290);

  private static final long PARTIAL_CACHE = 11 * 1024;

  /** Over 3 million weights × patterns, which core shares among three threads. */
  private static final CaseSpace SHARED =
      BlockChecks.sized(23, List.of(1), 20, 2, 6_000).ofThePapers();

  private static final Set<NetworkQuantity> AT_BOUND_POINT =
      EnumSet.range(NetworkQuantity.CURVATURE, NetworkQuantity.UNIT_SIGNALS);

  private final CoreFormulas core;

  private EvaluatorChecks(CoreFormulas core) {
    this.core = core;
  }

  static List<Check<AuditCase>> on(CoreFormulas core) {
    EvaluatorChecks of = new EvaluatorChecks(core);
    CaseSpace squares = DenseChecks.SMALL.linear();
    return List.of(
        check("ranges", "a range's share of F, ∇F", "plain loops", 18, CASES, of::ranges),
        check("rebinding", "any pass after any other", "plain loops", 18, CASES, of::rebinding),
        check("cache", "a partial cache, or none", "unequal bits", 9, THREE_BLOCKS, of::cache),
        check("threads", "F, ∇, ∇² on 3 threads", "unequal bits", 2, SHARED, of::threads),
        check("least-squares", "residuals and Jacobian", "hyper-dual", 12, squares, of::squares),
        check(
            "noisy-normal-matrix",
            "noise adds a matrix ≥ 0",
            "eigenvalues",
            36,
            DenseChecks.SMALL,
            of::noisyMatrix),
        check("portable", "Network.predict", "hyper-dual", 36, DenseChecks.SMALL, of::portable));
  }

  private static Check<AuditCase> check(
      String name,
      String formula,
      String oracle,
      int trials,
      CaseSpace cases,
      Function<AuditCase, Discrepancy> claim) {
    return new Check<>("evaluator/" + name, formula, oracle, trials, cases, claim);
  }

  private static UniformRandomProvider randomOf(AuditCase at) {
    return Seeds.stream(Arrays.hashCode(at.weights()));
  }

  /** One evaluator takes all the patterns, then some, then one, so leftovers would show. */
  private Discrepancy ranges(AuditCase at) {
    NetworkEvaluator evaluator = core.objective(at).newEvaluator();
    UniformRandomProvider random = randomOf(at);
    int count = at.x().length;
    int from = random.nextInt(count);
    int single = random.nextInt(count);
    return range(evaluator, at, 0, count)
        .worse(range(evaluator, at, from, random.nextInt(from, count) + 1))
        .worse(range(evaluator, at, single, single + 1));
  }

  private static Discrepancy range(NetworkEvaluator evaluator, AuditCase at, int from, int to) {
    double[] gradient = at.direction().clone();
    double[] value = {evaluator.rangeGradient(at.weights(), from, to, gradient)};
    ObjectiveTerms terms = at.terms();
    double mu = terms.mu() * (to - from) / at.x().length;
    return Discrepancy.between(
        (quantity, unused) -> quantity == NetworkQuantity.VALUE ? value : gradient,
        PlainFormulas.RIGHT,
        at.withPatterns(from, to)
            .with(new ObjectiveTerms(true, terms.penalty(), mu, terms.noise())),
        NetworkQuantity.VALUE,
        NetworkQuantity.GRADIENT);
  }

  /** Binds the point after others, in either way, and asks for everything in a random order. */
  private Discrepancy rebinding(AuditCase given) {
    UniformRandomProvider random = randomOf(given);
    ObjectiveTerms terms = given.terms();
    AuditCase at =
        given.with(
            new ObjectiveTerms(random.nextInt(4) > 0, terms.penalty(), terms.mu(), terms.noise()));
    NetworkObjective objective = core.objective(at);
    NetworkEvaluator evaluator = objective.newEvaluator();
    Implementation bound = (quantity, on) -> CoreFormulas.ask(objective, evaluator, quantity, on);
    AuditCase other = at.withWeights(at.direction());
    List<Discrepancy> found = new ArrayList<>();
    for (NetworkQuantity binding : List.of(NetworkQuantity.VALUE, NetworkQuantity.GRADIENT)) {
      answers(objective, evaluator, other, AT_BOUND_POINT);
      if (random.nextBoolean()) {
        bound.compute(NetworkQuantity.OUTPUTS, other);
        evaluator.rangeGradient(other.weights(), 0, 1, at.weights().clone());
      }
      double[] point = at.weights().clone();
      found.add(Discrepancy.between(bound, PlainFormulas.RIGHT, at.withWeights(point), binding));
      Arrays.fill(point, 7);
      NetworkQuantity[] asked =
          ArraySampler.shuffle(random, AT_BOUND_POINT.toArray(NetworkQuantity[]::new));
      bound.compute(NetworkQuantity.CURVATURE, at.withDirection(at.weights()));
      found.add(Discrepancy.between(bound, PlainFormulas.RIGHT, at, asked));
    }
    return Discrepancy.worst(found.stream());
  }

  private Discrepancy cache(AuditCase at) {
    NetworkObjective whole = core.objective(at);
    return sameBits(whole, whole.withCacheLimit(0), at, AT_BOUND_POINT)
        .worse(sameBits(whole, whole.withCacheLimit(PARTIAL_CACHE), at, AT_BOUND_POINT));
  }

  private Discrepancy threads(AuditCase at) {
    NetworkObjective alone = core.objective(at);
    return sameBits(alone, alone.withThreads(3), at, Set.of(NetworkQuantity.CURVATURE));
  }

  /** Returns the number of entries that differ in any bit, against a tolerance of none. */
  private static Discrepancy sameBits(
      NetworkObjective one, NetworkObjective other, AuditCase at, Set<NetworkQuantity> asked) {
    double[] expected = answers(one, one.newEvaluator(), at, asked);
    double[] claimed = answers(other, other.newEvaluator(), at, asked);
    long different =
        IntStream.range(0, expected.length)
            .filter(k -> Double.compare(claimed[k], expected[k]) != 0)
            .count();
    return new Discrepancy((double) different, 0, at.name());
  }

  private static double[] answers(
      NetworkObjective objective,
      NetworkEvaluator evaluator,
      AuditCase at,
      Set<NetworkQuantity> asked) {
    DoubleStream.Builder all = DoubleStream.builder();
    Stream.concat(Stream.of(NetworkQuantity.VALUE, NetworkQuantity.GRADIENT), asked.stream())
        .filter(quantity -> quantity.isOffered(at))
        .forEach(q -> Arrays.stream(CoreFormulas.ask(objective, evaluator, q, at)).forEach(all));
    return all.build().toArray();
  }

  /** Whatever the residuals' order, |r|² / 2, Jᵀr and JᵀJ are F, ∇F and the normal matrix. */
  private Discrepancy squares(AuditCase given) {
    double mu = given.terms().penalty() == Penalty.SQUARED ? given.terms().mu() : 0;
    AuditCase at = given.with(new ObjectiveTerms(true, Penalty.SQUARED, mu, NoiseLevels.NONE));
    Objective objective = core.objective(at);
    LeastSquares evaluator = (LeastSquares) objective.newEvaluator();
    evaluator.value(at.weights());
    int size = at.weights().length;
    DMatrixRMaj r = new DMatrixRMaj(evaluator.residualCount(), 1);
    evaluator.residuals(r.data);
    DoubleStream.Builder rows = DoubleStream.builder();
    evaluator.jacobian(
        (columns, count) ->
            IntStream.range(0, count * size)
                .forEach(ik -> rows.add(columns[ik % size][ik / size])));
    DMatrixRMaj jacobian = new DMatrixRMaj(r.numRows, size, true, rows.build().toArray());
    Map<NetworkQuantity, double[]> claims =
        Map.of(
            NetworkQuantity.VALUE, new double[] {CommonOps_DDRM.dot(r, r) / 2},
            NetworkQuantity.GRADIENT, CommonOps_DDRM.multTransA(jacobian, r, null).data,
            NetworkQuantity.NORMAL_MATRIX,
                CommonOps_DDRM.multTransA(jacobian, jacobian, null).data);
    return Discrepancy.between(
        (quantity, unused) -> claims.getOrDefault(quantity, new double[0]),
        DenseReference.FORMULAS,
        at,
        NetworkQuantity.VALUE,
        NetworkQuantity.GRADIENT,
        NetworkQuantity.NORMAL_MATRIX);
  }

  /** Levenberg-Marquardt needs no exact model of the noise term, but one that bends upward. */
  private Discrepancy noisyMatrix(AuditCase at) {
    int size = at.weights().length;
    double[] exact =
        PlainFormulas.RIGHT.compute(
            NetworkQuantity.NORMAL_MATRIX, at.with(at.terms().with(NoiseLevels.NONE)));
    DMatrixRMaj noisy =
        DMatrixRMaj.wrap(size, size, core.compute(NetworkQuantity.NORMAL_MATRIX, at));
    DMatrixRMaj added = CommonOps_DDRM.subtract(noisy, DMatrixRMaj.wrap(size, size, exact), null);
    EigenDecomposition_F64<DMatrixRMaj> eigen = DecompositionFactory_DDRM.eig(size, false, true);
    eigen.decompose(added);
    double least =
        IntStream.range(0, size).mapToDouble(k -> eigen.getEigenvalue(k).real).min().orElseThrow();
    double downward = Math.max(0, -least) / Math.max(1, CommonOps_DDRM.trace(noisy));
    return new Discrepancy(downward, Discrepancy.ROUNDING, at.name())
        .worse(Discrepancy.of(noisy.data, CommonOps_DDRM.transpose(noisy, null).data, at.name()));
  }

  private Discrepancy portable(AuditCase at) {
    Network network = core.objective(at).network();
    double[] outputs =
        Arrays.stream(at.x())
            .flatMapToDouble(input -> Arrays.stream(network.predict(at.weights(), input)))
            .toArray();
    return Discrepancy.of(
        outputs, DenseReference.FORMULAS.compute(NetworkQuantity.OUTPUTS, at), at.name());
  }
}
