package org.plumbline.verification.papers.experiments;

import static org.plumbline.verification.papers.experiments.Claim.ALMOST;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.plumbline.core.noise.CrossError;
import org.plumbline.core.noise.NoiseTraining;
import org.plumbline.core.noise.NoiseTraining.Method;
import org.plumbline.core.noise.RateSchedule;
import org.plumbline.core.objective.Evaluator;
import org.plumbline.core.objective.Objective;
import org.plumbline.core.optimize.Bpq;
import org.plumbline.core.optimize.Result;
import org.plumbline.core.optimize.StoppingRule;
import org.plumbline.core.problems.Problems;

/**
 * Paper A, Fig. 3: on-line learning on 2-7-1 at σ = 0.2, by initial rate.
 *
 * @param unrestored the stochastic algorithm when the noise stays in the weights
 */
public record OnlineLearning(
    Sweep<Learning> deterministic, Sweep<Learning> stochastic, Sweep<Learning> unrestored) {
  /** The rates that the paper shows. */
  public static final List<Double> PAPER_RATES = List.of(0.02, 0.06, 0.08);

  private static final List<Double> RATES = List.of(0.02, 0.06, 0.08, 0.12, 0.16, 0.2, 0.24, 0.32);
  private static final double SIGMA = 0.2;
  private static final int EPOCHS = 300;
  private static final int HELD_EPOCHS = 100;
  private static final int STRIDE = 5;

  /** The epochs after which the errors are recorded. */
  public static final List<Double> RECORDED = Sweep.steps(0, EPOCHS, EPOCHS / STRIDE);

  /** "Fails completely, remaining at a high level of error": this many times the error. */
  private static final double FAILS_COMPLETELY = 2;

  /**
   * One run's E and error(z) per pattern by epoch, infinite after a divergence or an overflow.
   *
   * @param failed whether it ends with a higher error(z) than the network of zero weights has
   */
  public record Learning(List<Double> errors, List<Double> cross, boolean failed, Replicate end) {
    /** Returns the final error(z). */
    public double last() {
      return cross.get(cross.size() - 1);
    }

    /** Bisects for the σ, within a factor of 8, whose minimum near the end has the end's E. */
    private double apparentSigma() {
      Evaluator plain = end.error().newEvaluator();
      double reached = plain.value(end.start());
      StoppingRule rule = StoppingRule.PAPER_B.withMeanSquareGradient(1e-10);
      double sigma = SIGMA;
      for (double factor = Math.sqrt(8); factor > 1.002; factor = Math.sqrt(factor)) {
        Result minimum = Bpq.original().minimize(end.regularized(sigma), end.start(), rule);
        sigma = plain.value(minimum.point()) < reached ? sigma * factor : sigma / factor;
      }
      return sigma;
    }
  }

  public static OnlineLearning run(Lab lab) {
    List<Replicate> seeds = lab.replicates(Problems::paperA2x7, lab.size(30, 1), 1);
    Function<Method, Sweep<Learning>> by =
        method -> lab.sweep("A, Fig. 3", seeds, RATES, (on, rate) -> train(on, method, rate));
    return new OnlineLearning(
        by.apply(Method.DETERMINISTIC),
        by.apply(Method.STOCHASTIC),
        by.apply(Method.STOCHASTIC_UNRESTORED));
  }

  public List<Claim> claims() {
    Spread kept = failed(unrestored.where(PAPER_RATES::contains));
    Spread removed = failed(stochastic.where(PAPER_RATES::contains));
    Spread excess = Spread.ratio(stochastic.at(0.08), deterministic.at(0.08), Learning::last);
    List<Double> ends = Spread.ratios(stochastic.at(0.24), deterministic.at(0.24), Learning::last);
    Spread worse = Spread.share(ends, ratio -> ratio > 1);
    Spread overTrue = stochastic.median(0.08, run -> run.apparentSigma() / SIGMA);
    Spread overOther =
        Spread.ratio(stochastic.at(0.08), deterministic.at(0.08), Learning::apparentSigma);
    return List.of(
        Claim.of("A-restoration", "The noise must be taken out again after each step")
            .quoting("learning might even be prevented with any learning rate")
            .atLeast(Claim.ALWAYS, "share of runs that fail without restoration", kept)
            .atMost(Claim.NEVER, "share that fail with it", removed),
        Claim.of("A-stochastic", "The stochastic method fails at rate 0.08 (Fig. 3)")
            .quoting("fails completely to converge, remaining at a high level of error")
            .atLeast(FAILS_COMPLETELY, "its final error(z) over the deterministic one's", excess),
        Claim.of("A-stability", "It is the less stable of the two methods")
            .quoting("begins to suffer unstability problems")
            .above(0.5, "share of seeds where it ends worse at rate 0.24", worse)
            .showing("share of its runs that fail at rate 0.32", failed(stochastic.at(0.32)))
            .showing("the same for the deterministic method", failed(deterministic.at(0.32))),
        Claim.of("A-variance", "The stochastic method acts as if the noise were larger")
            .quoting("a variance higher than that of the noise really introduced")
            .above(
                1 + ALMOST,
                "sigma whose deterministic minimum has its E, over the true one",
                overTrue)
            .above(1 + ALMOST, "that sigma over the on-line deterministic method's", overOther));
  }

  public static Spread failed(List<Learning> runs) {
    return Spread.share(runs, Learning::failed);
  }

  private static Learning train(Replicate on, Method method, double rate) {
    double decay = StrictMath.pow(0.01, 1.0 / (EPOCHS - HELD_EPOCHS));
    List<double[]> history = new ArrayList<>(List.of(on.start()));
    NoiseTraining.of(on.regularized(SIGMA), new RateSchedule(rate, HELD_EPOCHS, decay, EPOCHS))
        .withMethod(method)
        .run(on.start(), on.noiseSeed(), (weights, epochs) -> history.add(weights));
    Objective cross = on.cross(CrossError.armFor(on.network(), SIGMA));
    List<Double> errors = along(history, cross, on.patterns());
    double untrained = on.perPattern(cross, new double[on.start().length]);
    return new Learning(
        along(history, on.error(), on.patterns()),
        errors,
        errors.get(EPOCHS / STRIDE) > untrained,
        on.from(history.get(history.size() - 1)));
  }

  private static List<Double> along(List<double[]> history, Objective objective, int patterns) {
    Evaluator error = objective.newEvaluator();
    return RECORDED.stream()
        .map(Double::intValue)
        .map(epoch -> epoch < history.size() ? error.value(history.get(epoch)) : Double.NaN)
        .map(value -> value.isNaN() ? Double.POSITIVE_INFINITY : value / patterns)
        .toList();
  }
}
