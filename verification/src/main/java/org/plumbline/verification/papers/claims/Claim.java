package org.plumbline.verification.papers.claims;

import static org.plumbline.verification.papers.claims.ClaimCriterion.above;
import static org.plumbline.verification.papers.claims.ClaimCriterion.atLeast;
import static org.plumbline.verification.papers.claims.ClaimCriterion.atMost;
import static org.plumbline.verification.papers.claims.ClaimCriterion.below;
import static org.plumbline.verification.papers.claims.ClaimCriterion.shown;
import static org.plumbline.verification.papers.claims.Thresholds.ABRUPTLY;
import static org.plumbline.verification.papers.claims.Thresholds.ALMOST;
import static org.plumbline.verification.papers.claims.Thresholds.ALWAYS;
import static org.plumbline.verification.papers.claims.Thresholds.EXACTLY;
import static org.plumbline.verification.papers.claims.Thresholds.FAILS_COMPLETELY;
import static org.plumbline.verification.papers.claims.Thresholds.FREQUENTLY;
import static org.plumbline.verification.papers.claims.Thresholds.NEVER;

import java.util.List;
import java.util.Locale;

/**
 * What the two papers claim, each with the words that set its thresholds. No threshold depends on a
 * run.
 */
public enum Claim {
  A_JUMP(
      "The minimum can jump as the variance grows (Fig. 1)",
      "can jump abruptly and without transition",
      shown("longest jump, one variable"),
      atLeast(ABRUPTLY, "that jump over the step in the noise's half-width"),
      atLeast(ABRUPTLY, "the same for two variables and a single minimum")),
  A_ORIGIN(
      "Eq. 29 is accurate near the origin (Fig. 2)",
      "the estimation is surprisingly good",
      atMost(ALMOST, "relative error at z = 1 on 6-20-1"),
      atMost(ALMOST, "the same on 1-3-1")),
  A_MINIMUM(
      "At a minimum of E it is accurate only for small z (Fig. 2)",
      "only valid for moderate variances in the minimum of E",
      above(ALMOST, "relative error at z = 1 on 6-20-1"),
      atMost(ALMOST, "the same at z = 0.25")),
  A_RESTORATION(
      "The noise must be taken out again after each step",
      "learning might even be prevented with any learning rate",
      atLeast(ALWAYS, "share of runs that fail without restoration"),
      atMost(NEVER, "share that fail with it")),
  A_STOCHASTIC(
      "The stochastic method fails at rate 0.08 (Fig. 3)",
      "fails completely to converge, remaining at a high level of error",
      atLeast(FAILS_COMPLETELY, "its final error(z) over the deterministic one's")),
  A_STABILITY(
      "It is the less stable of the two methods",
      "begins to suffer unstability problems",
      above(0.5, "share of seeds where it ends worse at rate 0.24"),
      shown("share of its runs that fail at rate 0.32"),
      shown("the same for the deterministic method")),
  A_VARIANCE(
      "The stochastic method acts as if the noise were larger",
      "a variance higher than that of the noise really introduced",
      above(1 + ALMOST, "sigma whose deterministic minimum has its E, over the true one"),
      above(1 + ALMOST, "that sigma over the on-line deterministic method's")),
  A_MINIMA(
      "Eq. 33 reaches as good a minimum as error(z) itself (Fig. 4)",
      "no matter the value of z, both methods reach a similarly good minimum",
      atMost(1 + ALMOST, "ratio of error(z) at z = 0.2"),
      atMost(1 + ALMOST, "at z = 0.6"),
      atMost(1 + ALMOST, "at the worst z up to 2.5")),
  A_WEIGHTS(
      "The two minima have almost the same weights (Fig. 5)",
      "the weights are almost identical",
      atMost(ALMOST, "relative distance at z = 0.2"),
      atMost(ALMOST, "at z = 0.6"),
      shown("at z = 0.2 with a quasi-Newton method")),
  A_UNITS(
      "Units die one by one, and the network grows more linear (Fig. 6)",
      "some hidden units become null early, but other units survive",
      shown("eq. 33: live units at z = 2.5"),
      atLeast(2, "steps in z at which units die"),
      above(1, "units' mean slope at z = 2.5 over that at 0"),
      shown("error(z): live units at z = 2.5"),
      atLeast(2, "steps in z at which units die"),
      above(1, "units' mean slope at z = 2.5 over that at 0")),
  A_COLLAPSE(
      "Nothing changes beyond z = 2.5",
      "increasing z above 2.5, the minimized networks do not change anymore",
      atLeast(ALWAYS, "eq. 33: share with no live unit at z = 2.5"),
      atLeast(ALWAYS, "at z = 4"),
      atLeast(ALWAYS, "error(z): share with no live unit at z = 2.5"),
      atLeast(ALWAYS, "at z = 4")),
  A_OUTPUT_BIAS(
      "The output bias then equals the targets' mean",
      "whose value is exactly the predicted one",
      atMost(EXACTLY, "eq. 33: distance between them at z = 4"),
      atMost(EXACTLY, "error(z): the same")),
  A_LOGISTIC(
      "Logistic units' weights go to minus infinity, their outgoing weights to 0",
      "the hidden-output layer tend to 0 and those of the input-output layer tend to -infinity",
      shown("mean hidden bias at the end, z = 6"),
      below(0, "its change in the last nine tenths of the run"),
      below(1, "outgoing weights' size at the end over that after one tenth")),
  A_TANH_OUTPUT(
      "Eq. 33 also serves tanh outputs with the relative entropy",
      "the two formulae coincide",
      atMost(ALMOST, "relative error of the regularizer's gradient"),
      shown("its cosine with the right gradient")),
  B_CONVERGES(
      "BPQ with the squared penalty converges",
      "the squared penalty term drastically decreased the processing time",
      atLeast(ALWAYS, "share converged, over every mu"),
      shown("iterations at mu = 2^-6")),
  B_20X_BP(
      "It is 20 times faster than BP",
      "more than 20 times over the other combinations",
      atLeast(20, "BP's evaluations over BPQ's at mu = 2^-6"),
      atLeast(20, "the same, a curvature pass counting as one")),
  B_20X_BPQ(
      "It is 20 times faster than BPQ with other penalties",
      "more than 20 times over the other combinations",
      atLeast(20, "evaluations, normalized over squared, at mu = 2^-6"),
      atLeast(20, "absolute over squared"),
      atLeast(20, "no penalty over squared")),
  B_ABSOLUTE(
      "The absolute penalty does not converge at large mu",
      "did not converge when mu was large",
      atMost(NEVER, "share converged for mu >= 2^-8"),
      shown("at mu = 2^-14")),
  B_GENERALIZATION(
      "A penalty improves the test error",
      "for each penalty term, the generalization performance was improved",
      shown("test RMSE at the best mu, squared penalty"),
      below(1, "that over the test RMSE without a penalty"),
      below(1, "the same for the absolute penalty"),
      below(1, "the same for the normalized penalty")),
  B_NORMALIZED(
      "The normalized penalty is unstable under BPQ",
      "the most unstable among the three, because it frequently got stuck",
      atMost(1 - FREQUENTLY, "share converged at mu = 2^-4"),
      above(1, "its spread of test RMSE over the larger of the other two")),
  B_BP_STEADIER(
      "With the normalized penalty BP is steadier than BPQ",
      "worked more stably",
      below(1, "BP's spread of test RMSE over BPQ's")),
  B_EARLY_STOPPING(
      "Without a penalty BP generalizes better than BPQ",
      "BP without a penalty term was better than that of BPQ without it",
      shown("BP's test RMSE"),
      below(1, "that over BPQ's"),
      above(1, "BP's training RMSE over BPQ's")),
  B_CONTOURS(
      "The squared penalty is the easy one on the two-weight problem (Fig. 4)",
      "making BPQ learn easily; oscillate near the origin; more difficult",
      shown("final w1 with the squared penalty, mu = 0.1"),
      atLeast(2, "squared runs, of 2, that converge in 100 iterations"),
      atMost(ALMOST, "absolute, mu = 0.1: distance from the origin over the start's"),
      above(1, "evaluations, normalized over squared")),
  B_CROSS_VALIDATION(
      "Leave-one-out cross-validation finds mu (Fig. 5)",
      "minimized at almost the same penalty factor",
      atLeast(ALWAYS, "share of data sets with test RMSE within 5% of the best"),
      atMost(1 + ALMOST, "test RMSE over the best, on the median curves"),
      shown("the same on the worst data set"));

  private final String statement;
  private final String words;
  private final List<ClaimCriterion> criteria;

  Claim(String statement, String words, ClaimCriterion... criteria) {
    this.statement = statement;
    this.words = words;
    this.criteria = List.of(criteria);
  }

  /** Returns the name that reports use, such as {@code B-20x-bp}. */
  public String id() {
    return name().charAt(0) + name().substring(1).toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** Returns the letter, the authors and the title of the paper that makes the claim. */
  public String paper() {
    return name().startsWith("A")
        ? "A: Ruiz de Angulo and Torras, \"Averaging over networks\""
        : "B: Saito and Nakano, \"Second-order Learning Algorithm with Squared Penalty Term\"";
  }

  /** Returns the claim in a sentence. */
  public String statement() {
    return statement;
  }

  /** Returns the paper's own words, from which the thresholds follow. */
  public String words() {
    return words;
  }

  /** Returns what is measured; the first is the headline figure. */
  public List<ClaimCriterion> criteria() {
    return criteria;
  }

  /** Returns the finding for one figure per criterion. */
  public ClaimResult judge(Spread... figures) {
    return new ClaimResult(this, List.of(figures));
  }
}
