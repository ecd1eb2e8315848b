package org.plumbline.verification.audit.checks;

import static org.plumbline.verification.audit.oracle.NetworkQuantity.GRADIENT;
import static org.plumbline.verification.audit.oracle.NetworkQuantity.NORMAL_MATRIX;
import static org.plumbline.verification.audit.oracle.NetworkQuantity.VALUE;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.sampling.ArraySampler;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.plumbline.core.Seeds;
import org.plumbline.core.network.Network;
import org.plumbline.core.objective.NetworkEvaluator;
import org.plumbline.core.objective.NetworkObjective;
import org.plumbline.core.objective.Penalty;
import org.plumbline.verification.audit.faults.PlainFormulas;
import org.plumbline.verification.audit.oracle.AuditCase;
import org.plumbline.verification.audit.oracle.DenseReference;
import org.plumbline.verification.audit.oracle.Implementation;
import org.plumbline.verification.audit.oracle.NetworkQuantity;
import org.plumbline.verification.audit.oracle.NoisyNormalMatrix;
import org.plumbline.verification.audit.oracle.ObjectiveTerms;

/** What an evaluator promises beyond the formulas: its state, its cache and its threads. */
record EvaluatorChecks(CoreFormulas core) {
  /** The two ways to bind a point, and then all that refers to the bound point. */
  private static final NetworkQuantity[] PASSES =
      EnumSet.range(VALUE, NetworkQuantity.UNIT_SIGNALS).toArray(NetworkQuantity[]::new);

  /** One evaluator takes all the patterns, then some, then one, so leftovers would show. */
  Discrepancy ranges(AuditCase at) {
    NetworkEvaluator evaluator = core.objective(at).newEvaluator();
    UniformRandomProvider random = Seeds.stream(at.seed());
    int count = at.patterns().size();
    int from = random.nextInt(count);
    int single = random.nextInt(count);
    return range(evaluator, at, 0, count)
        .worse(range(evaluator, at, from, random.nextInt(from, count) + 1))
        .worse(range(evaluator, at, single, single + 1));
  }

  private static Discrepancy range(NetworkEvaluator evaluator, AuditCase at, int from, int to) {
    double[] gradient = at.direction().clone();
    double[] value = {evaluator.rangeGradient(at.weights(), from, to, gradient)};
    double mu = at.terms().mu() * (to - from) / at.patterns().size();
    AuditCase part = at.range(from, to).with(at.terms().with(true, mu));
    Implementation claims = (asked, unused) -> asked == VALUE ? value : gradient;
    return Discrepancy.between(claims, PlainFormulas.RIGHT, part, VALUE, GRADIENT);
  }

  /** Binds the point after others, in either way, and asks for everything in a random order. */
  Discrepancy rebinding(AuditCase given) {
    UniformRandomProvider random = Seeds.stream(given.seed());
    AuditCase at = given.with(given.terms().with(random.nextInt(4) > 0, given.terms().mu()));
    AuditCase other = at.moved(at.direction(), at.weights());
    NetworkObjective objective = core.objective(at);
    NetworkEvaluator evaluator = objective.newEvaluator();
    Implementation bound = CoreFormulas.bound(objective, evaluator);
    Discrepancy worst = Discrepancy.undecided(at.name());
    for (NetworkQuantity binding : List.of(VALUE, GRADIENT)) {
      Stream.of(PASSES).filter(q -> q.isOffered(at)).forEach(q -> bound.compute(q, other));
      if (random.nextBoolean()) {
        bound.compute(NetworkQuantity.OUTPUTS, other);
        evaluator.rangeGradient(other.weights(), 0, 1, at.weights().clone());
      }
      AuditCase copy = at.moved(at.weights().clone(), at.direction());
      worst = worst.worse(Discrepancy.between(bound, PlainFormulas.RIGHT, copy, binding));
      Arrays.fill(copy.weights(), 7);
      bound.compute(NetworkQuantity.CURVATURE, other);
      NetworkQuantity[] asked =
          ArraySampler.shuffle(random, Arrays.copyOfRange(PASSES, 2, PASSES.length));
      worst = worst.worse(Discrepancy.between(bound, PlainFormulas.RIGHT, at, asked));
    }
    return worst;
  }

  /** The larger limit has room for one or two of the three blocks. */
  Discrepancy cache(AuditCase at) {
    return sameBits(at, whole -> whole.withCacheLimit(0), PASSES)
        .worse(sameBits(at, whole -> whole.withCacheLimit(22 * 1024), PASSES));
  }

  Discrepancy threads(AuditCase at) {
    return sameBits(at, alone -> alone.withThreads(3), VALUE, GRADIENT, NetworkQuantity.CURVATURE);
  }

  /** Returns the number of quantities in which a setting changes a bit, against none allowed. */
  private Discrepancy sameBits(
      AuditCase at, UnaryOperator<NetworkObjective> setting, NetworkQuantity... asked) {
    NetworkObjective objective = core.objective(at);
    Implementation one = CoreFormulas.bound(objective, objective.newEvaluator());
    Implementation other = CoreFormulas.bound(objective, setting.apply(objective).newEvaluator());
    Predicate<NetworkQuantity> differs =
        q -> q.isOffered(at) && !Arrays.equals(one.compute(q, at), other.compute(q, at));
    return new Discrepancy((double) Stream.of(asked).filter(differs).count(), 0, at.name());
  }

  /** Whatever the residuals' order, |r|² / 2, Jᵀr and JᵀJ are F, ∇F and the normal matrix. */
  Discrepancy leastSquares(AuditCase given) {
    // Only the squared penalty has residuals. Two cases in three get it.
    double mu = given.terms().penalty() == Penalty.ABSOLUTE ? 0 : given.terms().mu();
    AuditCase at = given.with(ObjectiveTerms.E.with(true, mu));
    NetworkEvaluator evaluator = core.objective(at).newEvaluator();
    evaluator.value(at.weights());
    int size = at.weights().length;
    DMatrixRMaj r = new DMatrixRMaj(evaluator.residualCount(), 1);
    evaluator.residuals(r.data);
    DoubleStream.Builder rows = DoubleStream.builder();
    evaluator.jacobian(
        (columns, count) ->
            IntStream.range(0, count * size).forEach(k -> rows.add(columns[k % size][k / size])));
    DMatrixRMaj jacobian = new DMatrixRMaj(r.numRows, size, true, rows.build().toArray());
    Implementation claims =
        (asked, unused) ->
            asked == VALUE
                ? new double[] {CommonOps_DDRM.dot(r, r) / 2}
                : CommonOps_DDRM.multTransA(jacobian, asked == GRADIENT ? r : jacobian, null).data;
    return Discrepancy.between(claims, DenseReference.FORMULAS, at, VALUE, GRADIENT, NORMAL_MATRIX);
  }

  Discrepancy noisyNormalMatrix(AuditCase at) {
    double[] expected = new NoisyNormalMatrix(at).entries();
    return Discrepancy.of(core.compute(NORMAL_MATRIX, at), expected, at.name());
  }

  Discrepancy portable(AuditCase at) {
    Network network = core.objective(at).network();
    Stream<double[]> rows = Stream.of(at.x()).map(x -> network.predict(at.weights(), x));
    double[] expected = new DenseReference(at).compute(NetworkQuantity.OUTPUTS);
    return Discrepancy.of(rows.flatMapToDouble(Arrays::stream).toArray(), expected, at.name());
  }
}
