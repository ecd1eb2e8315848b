package org.plumbline.verification.papers.experiments;

import static org.plumbline.core.objective.Penalty.ABSOLUTE;
import static org.plumbline.core.objective.Penalty.NORMALIZED;
import static org.plumbline.core.objective.Penalty.SQUARED;
import static org.plumbline.verification.papers.experiments.Claim.NEVER;

import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.plumbline.core.objective.Objective;
import org.plumbline.core.objective.Penalty;
import org.plumbline.core.optimize.Bpq;
import org.plumbline.core.optimize.Optimizer;
import org.plumbline.core.optimize.Optimizers;
import org.plumbline.core.optimize.Result;
import org.plumbline.core.optimize.StoppingRule;
import org.plumbline.core.problems.Problem;
import org.plumbline.core.problems.Problems;

/**
 * Paper B, Fig. 1 to 3: three penalties under BPQ and under BP. Costs are evaluations, where the
 * paper has seconds. Ratios pair the runs that share a data set and a start.
 *
 * @param first the first data set
 * @param patientBp BP with the squared penalty at the adequate μ, on a larger budget
 */
public record Penalties(Problem first, ByPenalty bpq, ByPenalty bp, List<Training> patientBp) {
  /** log₂ of the "reasonably adequate penalty factor" at which speeds are compared. */
  public static final double ADEQUATE = -6;

  /** "Frequently": in at least this share of the runs. */
  private static final double FREQUENTLY = 0.1;

  /** One minimization. Its cost is its evaluations, or the whole budget if it did not converge. */
  public record Training(Result result, double cost, double trainingRmse, double testRmse) {}

  /** One optimizer with each penalty, by log₂ μ, and with none. A data set has two starts. */
  public record ByPenalty(int budget, Map<Penalty, Sweep<Training>> sweeps, List<Training> none) {
    public Sweep<Training> with(Penalty penalty) {
      return Objects.requireNonNull(sweeps.get(penalty));
    }

    private List<Training> best(Penalty penalty) {
      return with(penalty).at(with(penalty).best(Training::testRmse));
    }

    /** Returns the deviation of ln(test RMSE) between a data set's two starts, averaged over μ. */
    private double unsteadiness(Penalty penalty, int dataSet) {
      List<Training> one = with(penalty).runs().get(2 * dataSet);
      List<Training> other = with(penalty).runs().get(2 * dataSet + 1);
      return Spread.ratios(one, other, Training::testRmse).stream()
          .collect(Collectors.averagingDouble(r -> Math.abs(StrictMath.log(r)) / Math.sqrt(2)));
    }
  }

  public static Penalties run(Lab lab) {
    List<Replicate> starts = lab.replicates(Problems::paperB, lab.size(20, 1), 2);
    Optimizer bp = Optimizers.named("bp");
    int patience = lab.size(1_000_000, 10_000);
    return new Penalties(
        starts.get(0).problem(),
        sweep(lab, "B, Fig. 2", starts, Bpq.original(), lab.size(20_000, 4_000)),
        sweep(lab, "B, Fig. 3", starts, bp, lab.size(50_000, 500)),
        lab.each("B, BP to convergence", starts, on -> train(on, SQUARED, ADEQUATE, bp, patience)));
  }

  public List<Claim> claims() {
    List<Training> squared = bpq.with(SQUARED).at(ADEQUATE);
    Function<List<Training>, Spread> slower = runs -> Spread.ratio(runs, squared, Training::cost);
    Spread normalized = slower.apply(bpq.with(NORMALIZED).at(ADEQUATE));
    Spread passes =
        Spread.ratio(patientBp, squared, t -> t.cost + (double) t.result.work().curvatures());
    Spread iterations = Spread.median(squared, t -> (double) t.result.iterations());
    Spread bestRmse = Spread.median(bpq.best(SQUARED), Training::testRmse);
    Spread lessFit = Spread.ratio(bp.none, bpq.none, Training::trainingRmse);
    Spread againstOthers =
        unsteadiness(
            bpq, k -> Math.max(bpq.unsteadiness(SQUARED, k), bpq.unsteadiness(ABSOLUTE, k)));
    Spread againstBpq = unsteadiness(bp, k -> bpq.unsteadiness(NORMALIZED, k));
    return List.of(
        Claim.of("B-converges", "BPQ with the squared penalty converges")
            .quoting("the squared penalty term drastically decreased the processing time")
            .atLeast(Claim.ALWAYS, "share converged, over every mu", converged(SQUARED, e -> true))
            .showing("iterations at mu = 2^-6", iterations),
        Claim.of("B-20x-bp", "It is 20 times faster than BP")
            .quoting("more than 20 times over the other combinations")
            .atLeast(20, "BP's evaluations over BPQ's at mu = 2^-6", slower.apply(patientBp))
            .atLeast(20, "the same, a curvature pass counting as one", passes),
        Claim.of("B-20x-bpq", "It is 20 times faster than BPQ with other penalties")
            .quoting("more than 20 times over the other combinations")
            .atLeast(20, "evaluations, normalized over squared, at mu = 2^-6", normalized)
            .atLeast(20, "absolute over squared", slower.apply(bpq.with(ABSOLUTE).at(ADEQUATE)))
            .atLeast(20, "no penalty over squared", slower.apply(bpq.none)),
        Claim.of("B-absolute", "The absolute penalty does not converge at large mu")
            .quoting("did not converge when mu was large")
            .atMost(NEVER, "share converged for mu >= 2^-8", converged(ABSOLUTE, e -> e >= -8))
            .showing("at mu = 2^-14", converged(ABSOLUTE, e -> e == -14)),
        Claim.of("B-generalization", "A penalty improves the test error")
            .quoting("for each penalty term, the generalization performance was improved")
            .showing("test RMSE at the best mu, squared penalty", bestRmse)
            .below(1, "that over the test RMSE without a penalty", testRatio(bpq.best(SQUARED)))
            .below(1, "the same for the absolute penalty", testRatio(bpq.best(ABSOLUTE)))
            .below(1, "the same for the normalized penalty", testRatio(bpq.best(NORMALIZED))),
        Claim.of("B-normalized", "The normalized penalty is unstable under BPQ")
            .quoting("the most unstable among the three, because it frequently got stuck")
            .atMost(
                1 - FREQUENTLY, "share converged at mu = 2^-4", converged(NORMALIZED, e -> e == -4))
            .above(1, "its spread of test RMSE over the larger of the other two", againstOthers),
        Claim.of("B-bp-steadier", "With the normalized penalty BP is steadier than BPQ")
            .quoting("worked more stably")
            .below(1, "BP's spread of test RMSE over BPQ's", againstBpq),
        Claim.of("B-early-stopping", "Without a penalty BP generalizes better than BPQ")
            .quoting("BP without a penalty term was better than that of BPQ without it")
            .showing("BP's test RMSE", Spread.median(bp.none, Training::testRmse))
            .below(1, "that over BPQ's", testRatio(bp.none))
            .above(1, "BP's training RMSE over BPQ's", lessFit));
  }

  private Spread testRatio(List<Training> runs) {
    return Spread.ratio(runs, bpq.none, Training::testRmse);
  }

  private Spread converged(Penalty penalty, Predicate<Double> exponents) {
    return Spread.share(bpq.with(penalty).where(exponents), run -> run.result.converged());
  }

  /** Returns the normalized penalty's unsteadiness over another, on each data set. */
  private static Spread unsteadiness(ByPenalty runs, IntToDoubleFunction other) {
    List<Integer> dataSets = IntStream.range(0, runs.none.size() / 2).boxed().toList();
    return Spread.median(dataSets, k -> runs.unsteadiness(NORMALIZED, k) / other.applyAsDouble(k));
  }

  /** Returns log₂ μ for the paper's μ from 2⁰ to 2⁻¹⁹, or every second one in a quick run. */
  static List<Double> exponents(Lab lab) {
    return Stream.iterate(0.0, e -> e > -20, e -> e - lab.size(1, 2)).toList();
  }

  private static ByPenalty sweep(
      Lab lab, String task, List<Replicate> starts, Optimizer by, int budget) {
    Map<Penalty, Sweep<Training>> sweeps = new EnumMap<>(Penalty.class);
    for (Penalty penalty : Penalty.values()) {
      String part = task + ", " + penalty.name().toLowerCase(Locale.ROOT);
      sweeps.put(
          penalty,
          lab.sweep(part, starts, exponents(lab), (on, e) -> train(on, penalty, e, by, budget)));
    }
    Function<Replicate, Training> none =
        on -> train(on, SQUARED, Double.NEGATIVE_INFINITY, by, budget);
    return new ByPenalty(budget, sweeps, lab.each(task + ", no penalty", starts, none));
  }

  private static Training train(
      Replicate on, Penalty penalty, double exponent, Optimizer by, int budget) {
    Objective objective = on.error().withPenalty(penalty, StrictMath.pow(2, exponent));
    Result end =
        by.minimize(objective, on.start(), StoppingRule.PAPER_B.withMaxEvaluations(budget));
    double cost = end.converged() ? (double) end.work().evaluations() : budget;
    Problem problem = on.problem();
    return new Training(
        end, cost, problem.trainingRmse(end.point()), problem.testRmse(end.point()));
  }
}
