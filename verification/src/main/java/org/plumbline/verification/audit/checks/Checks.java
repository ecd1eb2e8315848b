package org.plumbline.verification.audit.checks;

import static org.plumbline.verification.audit.oracle.NetworkQuantity.CURVATURE;
import static org.plumbline.verification.audit.oracle.NetworkQuantity.GRADIENT;
import static org.plumbline.verification.audit.oracle.NetworkQuantity.HESSIAN_TRACE_GRADIENT;
import static org.plumbline.verification.audit.oracle.NetworkQuantity.HESSIAN_VECTOR;
import static org.plumbline.verification.audit.oracle.NetworkQuantity.NORMAL_MATRIX;
import static org.plumbline.verification.audit.oracle.NetworkQuantity.POSITIVE_CURVATURE;
import static org.plumbline.verification.audit.oracle.NetworkQuantity.UNIT_SIGNALS;
import static org.plumbline.verification.audit.oracle.NetworkQuantity.VALUE;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongFunction;
import org.plumbline.core.kernel.KernelKind;
import org.plumbline.core.network.Activation;
import org.plumbline.core.network.OutputKind;
import org.plumbline.core.objective.Penalty;
import org.plumbline.verification.audit.faults.Fault;
import org.plumbline.verification.audit.faults.PlainFormulas;
import org.plumbline.verification.audit.oracle.AuditCase;
import org.plumbline.verification.audit.oracle.DenseReference;
import org.plumbline.verification.audit.oracle.Implementation;
import org.plumbline.verification.audit.oracle.NetworkQuantity;
import org.plumbline.verification.audit.oracle.ObjectiveTerms;
import org.plumbline.verification.audit.oracle.ObjectiveTerms.NoiseKind;

/** The table of all checks, which the audit and the properties both read. */
public final class Checks {
  /** The counts of patterns are on, and to either side of, the multiples of 2, 4 and 8 lanes. */
  private static final CaseSpace SMALL =
      CaseSpace.upTo(3, 3, 3, 3, 1, 2, 3, 4, 5, 8, 9).withDepths(0, 1, 2, 3);

  private static final CaseSpace EXTREME = SMALL.with(CaseSpace.Regime.values());

  private static final NetworkQuantity[] MAIN = {VALUE, GRADIENT, CURVATURE};

  private final List<Check<?>> rows = new ArrayList<>();
  private final CoreFormulas core;
  private final Implementation subject;
  private String group = "";
  private String oracle = "";
  private int trials;

  /** With a fault, the checks face the copy of the formulas that has it, and not core. */
  private Checks(KernelKind kernel, Fault fault) {
    core = new CoreFormulas(kernel);
    subject = fault == Fault.NONE ? core : PlainFormulas.with(fault);
    start("activation", "30 digits", 8);
    for (Activation s : Activation.values()) {
      ActivationCheck ulps = new ActivationCheck(kernel, s, fault);
      add(Check.label(s), "s(u), its error in ulps", ActivationCheck::draw, ulps::measure);
    }
    addDense();
    addDifferences();
    addMonteCarlo();
    addBlocks();
    addEvaluator();
    addPapers(fault);
  }

  /** Returns the checks of core on one kernel. */
  public static List<Check<?>> on(KernelKind kernel) {
    return new Checks(kernel, Fault.NONE).rows;
  }

  /** Returns a check that core faces too, aimed at a planted fault. */
  public static Check<?> facing(Fault fault, String name) {
    List<Check<?>> rows = new Checks(KernelKind.SCALAR, fault).rows;
    return rows.stream().filter(check -> check.name().equals(name)).findAny().orElseThrow();
  }

  /** Twenty trials meet both sigmoids and both of the papers' outputs in each of five regimes. */
  private void addDense() {
    start("dense", "hyper-dual", 20);
    CaseSpace error = SMALL.only(ObjectiveTerms.E);
    CaseSpace extreme = EXTREME.only(ObjectiveTerms.E);
    CaseSpace papers = error.ofThePapers();
    CaseSpace regularizer = EXTREME.only(ObjectiveTerms.R);
    CaseSpace exact = SMALL.with(NoiseKind.NO_NOISE);
    add("outputs", "F = forward pass", extreme, dense(NetworkQuantity.OUTPUTS));
    add("error", "E", extreme, dense(VALUE, NetworkQuantity.ERROR));
    add("gradient", "∇E = back(e)", extreme, dense(GRADIENT));
    add("slope", "d·∇E = Σ e a'", error, dense(NetworkQuantity.SLOPE));
    add("gauss-newton", "a'ᵀC a' (B eq. 4)", error, dense(NetworkQuantity.GAUSS_NEWTON_CURVATURE));
    add("curvature", "dᵀH d (B eq. 4)", error, dense(CURVATURE));
    add("hessian-diagonal", "H_kk (A eq. 38, 39)", papers, dense(NetworkQuantity.HESSIAN_DIAGONAL));
    add("hessian-trace-gradient", "∇ tr H", papers, dense(HESSIAN_TRACE_GRADIENT));
    add("cross-error", "error(z) (A eq. 28)", papers, dense(NetworkQuantity.CROSS_ERROR));
    add("pattern-norms", "P_p = |x|² + 1", error, dense(NetworkQuantity.PATTERN_NORMS));
    add("unit-signals", "S_j (A eq. 33)", papers.linear(), dense(UNIT_SIGNALS));
    add("regularizer", "R = tr GN", regularizer, dense(VALUE));
    add("regularizer-gradient", "∇R (A eq. 33)", regularizer, dense(GRADIENT));
    add("regularizer-curvature", "dᵀ∇²R d", SMALL.only(ObjectiveTerms.R), dense(CURVATURE));
    var parts =
        dense(VALUE, GRADIENT, CURVATURE, NetworkQuantity.ERROR, NetworkQuantity.NOISE_TERM);
    for (NoiseKind kind : NoiseKind.noisy()) {
      add(Check.label(kind), "E + μΩ + " + kind.term + ", ∇, ∇²", SMALL.with(kind), parts);
    }
    for (Penalty penalty : Penalty.values()) {
      CaseSpace alone = SMALL.only(ObjectiveTerms.only(penalty));
      add(Check.label(penalty) + "-penalty", "Ω, ∇, ∇² (B eq. 2, 5)", alone, dense(MAIN));
    }
    add("hessian-vector", "∇²(E + μΩ) d", exact, dense(HESSIAN_VECTOR));
    add("normal-matrix", "GN + μ (∇²Ω)₊", exact, dense(NORMAL_MATRIX));
    add("positive-curvature", "dᵀGN d + positive parts", SMALL, dense(POSITIVE_CURVATURE));
  }

  private void addDifferences() {
    start("differences", "differences", 8);
    DifferenceCheck slopes = new DifferenceCheck(subject);
    // The steps must have room on one side of a kink, where R even jumps.
    CaseSpace tiny = CaseSpace.upTo(2, 2, 2, 2, 1, 2, 3, 5, 9).plain(0.02);
    CaseSpace error = tiny.only(ObjectiveTerms.E);
    CaseSpace regularizer = tiny.only(ObjectiveTerms.R);
    add("error-gradient", "∇E", error, slopes::gradient);
    add("error-curvature", "dᵀ∇²E d", error, slopes::curvature);
    add("regularizer-gradient", "∇R", regularizer, slopes::gradient);
    add("regularizer-curvature", "dᵀ∇²R d", regularizer, slopes::curvature);
    for (NoiseKind kind : NoiseKind.noisy()) {
      String f = "(E + μΩ + " + kind.term + ")";
      add(Check.label(kind) + "-gradient", "∇" + f, tiny.with(kind), slopes::gradient);
      add(Check.label(kind) + "-curvature", "dᵀ∇²" + f + " d", tiny.with(kind), slopes::curvature);
    }
    add("hessian-vector", "∇²(E + μΩ) d", tiny.with(NoiseKind.NO_NOISE), slopes::hessianVector);
    add("hessian-trace-gradient", "∇ tr H", error.ofThePapers(), slopes::traceGradient);
    add("unit-signals", "S_j (A eq. 33)", regularizer.ofThePapers().linear(), slopes::unitSignals);
  }

  private void addMonteCarlo() {
    start("monte-carlo", "noisy means", 8);
    NoiseMeanCheck means = new NoiseMeanCheck(subject);
    // No draw may turn a ReLU on or off, which no expansion in σ foresees.
    CaseSpace tiny = CaseSpace.upTo(2, 2, 2, 2, 1, 2).plain(0.1);
    CaseSpace papers = tiny.ofThePapers().with(NoiseKind.ADDITIVE);
    CaseSpace linear = tiny.linear().with(NoiseKind.noisy());
    add("trace", "ΔE = α tr H", papers, means.of(NetworkQuantity.HESSIAN_DIAGONAL));
    add("trace-gradient", "Δ∇E = α ∇ tr H", papers, means.of(HESSIAN_TRACE_GRADIENT));
    for (NoiseKind kind : NoiseKind.noisy()) {
      String name = kind == NoiseKind.ADDITIVE ? "r" : Check.label(kind);
      add(name, "|ΔF|² / 2 = " + kind.term, tiny.with(kind), means.of(VALUE));
    }
    add("r-gradient", "each noise term's ∇", linear, means.of(GRADIENT));
    add("unit-signals", "α S_j (A eq. 33)", papers.linear(), means.of(UNIT_SIGNALS));
    add("independent-draws", "|ΔF|² / 2 = αR", papers, means::independentDraws);
  }

  /**
   * Sizes on and off the kernels' vectors, tiles, blocks and chunks, too large for the reference.
   */
  private void addBlocks() {
    start("blocks", "plain copy", 39);
    EnumSet<NetworkQuantity> dear = EnumSet.of(NORMAL_MATRIX, NetworkQuantity.CROSS_ERROR);
    var passes = plain(EnumSet.complementOf(dear).toArray(NetworkQuantity[]::new));
    // With the bias, one and two whole tiles of up to 8 and each remainder, around two vectors.
    CaseSpace tiles = CaseSpace.upTo(9, 2, 23, 9, 1, 3, 4, 5, 8, 9, 15, 16, 17, 32, 33);
    add("tiles", "all passes, to 9-23-23-9", tiles, passes);
    // Core has special passes for these networks and noises, and others for the papers' sizes.
    NoiseKind[] shared = {NoiseKind.NO_NOISE, NoiseKind.ADDITIVE, NoiseKind.PER_LAYER};
    CaseSpace fused = CaseSpace.upTo(9, 1, 19, 3, 1, 7, 8, 17, 33, 256, 300);
    CaseSpace small =
        CaseSpace.upTo(2, 1, 8, 1, 1, 3, 4, 5, 8, 9, 12, 15, 16, 17, 30, 127, 128, 256);
    add("fused-sweep", "every pass of eq. 33", fused.ofThePapers().linear().with(shared), passes);
    add(
        "small-problem",
        "eq. 33, papers' sizes",
        small.ofThePapers().linear().with(shared),
        passes);
    start("blocks", "plain copy", 1);
    // Around blocks of 256 patterns and chunks of 1,024. Past 64 chunks, the chunks grow.
    CaseSpace many = CaseSpace.upTo(2, 2, 3, 2, 255, 256, 257, 512, 600, 1024, 1025);
    add("many-patterns", "F, ∇, ∇², 1,025 patterns", many, plain(MAIN));
    add("long-sum", "∇F on 66,000 patterns", CaseSpace.near(0, 1, 1, 1, 66_000), plain(GRADIENT));
    CaseSpace exact = CaseSpace.upTo(3, 2, 4, 3, 17, 256, 257, 600).with(NoiseKind.NO_NOISE);
    add("normal-matrix", "GN on 600 patterns", exact, plain(NORMAL_MATRIX));
    // Past the sizes from which the vector kernel transposes, with each remainder of its 5 rows.
    CaseSpace wide = CaseSpace.near(4, 37, 36, 2, 33, 41, 47, 1057).withDepths(1, 2);
    add("wide-layers", "F, ∇, ∇² to 37-36-36-2", wide, plain(MAIN));
    start("blocks", "plain copy", 7);
    // The product of a block's softmax denominators is past the largest double.
    CaseSpace classes = CaseSpace.near(7, 2, 2, 40, 256, 300).with(CaseSpace.Regime.values());
    classes = classes.with(OutputKind.SOFTMAX).only(ObjectiveTerms.E);
    add("many-classes", "E, ∇E of 40 classes", classes, plain(VALUE, GRADIENT));
    start("blocks", "hyper-dual", 1);
    NetworkQuantity[] all = NetworkQuantity.values();
    Function<AuditCase, Discrepancy> copy =
        at -> Discrepancy.between(PlainFormulas.RIGHT, DenseReference.FORMULAS, at, all);
    add("plain-copy", "these rows' own oracle", SMALL, copy);
  }

  private void addEvaluator() {
    EvaluatorChecks evaluator = new EvaluatorChecks(core);
    start("evaluator", "plain copy", 1);
    CaseSpace any = CaseSpace.upTo(3, 2, 3, 2, 1, 7, 17, 33, 300);
    add("ranges", "a range's share of F, ∇F", any, evaluator::ranges);
    add("rebinding", "any pass after any other", any, evaluator::rebinding);
    start("evaluator", "unequal bits", 1);
    add("cache", "a partial cache, or none", CaseSpace.upTo(2, 2, 3, 2, 580), evaluator::cache);
    // Over 3 million weights × patterns, which core shares among three threads.
    CaseSpace large = CaseSpace.near(0, 47, 20, 2, 3_100).withDepths(1, 2);
    add("threads", "F, ∇, ∇² on 3 threads", large, evaluator::threads);
    start("evaluator", "hyper-dual", 30);
    // Up to three blocks of patterns, and of the penalty's rows, which come 64 at a time.
    CaseSpace squares = CaseSpace.upTo(40, 2, 5, 2, 1, 2, 5, 9, 256, 257, 600).withDepths(0, 1, 2);
    add("least-squares", "residuals and Jacobian", squares.linear(), evaluator::leastSquares);
    CaseSpace noisy = CaseSpace.upTo(3, 3, 3, 3, 1, 2, 3, 5, 300).withDepths(0, 1, 2, 3);
    noisy = noisy.with(NoiseKind.noisy());
    add("noisy-normal-matrix", "GN + ω x xᵀ of each unit", noisy, evaluator::noisyNormalMatrix);
    add("portable", "Network.predict", EXTREME, evaluator::portable);
  }

  private void addPapers(Fault fault) {
    MethodChecks methods = new MethodChecks(core);
    start("papers", "hyper-dual", 18);
    CaseSpace any = CaseSpace.upTo(3, 2, 3, 3, 1, 2, 3);
    CaseSpace radial = any.ofThePapers().linear().with(NoiseKind.PER_WEIGHT).plain(0);
    add("cross-error", "∇ error(z) (A eq. 28)", any.ofThePapers(), methods::crossError);
    add("rbf", "E + R of radial units", radial, MethodChecks::rbf);
    add("unlabelled-inputs", "E, and R on other inputs", any, methods::unlabelled);
    add("trained-weights", "a sum in some weights", any, methods::restricted);
    add("forecast", "outputs' errors in noise", any.withDepths(0, 1, 2, 3), methods::forecast);
    start("papers", "all outcomes", 4);
    CaseSpace two = CaseSpace.near(0, 1, 1, 1, 2).ofThePapers().plain(0).only(TrainingCheck.TERMS);
    add("training-epoch", "an epoch of each method", two, at -> TrainingCheck.of(core, fault, at));
    start("papers", "quadrature", 12);
    LongFunction<SeriesCase> drawn = SeriesCase::draw;
    add("series", "A eq. 9, at degree 7", drawn, at -> at.series(fault));
    add("series-discrete", "A eq. 9, a discrete set", drawn, SeriesCase::discrete);
    add("series-nonzero-mean", "A eq. 14 to 16", drawn, SeriesCase::multiplicative);
    add("series-split", "A eq. 21 to 23, cubic F", drawn, at -> at.split(fault));
    add("positive-estimate", "A eq. 27, a separable F", drawn, at -> at.positiveEstimate(fault));
    start("papers", "exact means", 6);
    CaseSpace one = CaseSpace.upTo(1, 1, 2, 1, 1).ofThePapers().linear().plain(0);
    for (OrderCheck order : OrderCheck.values()) {
      String formula = "A eq. " + order.name().substring(2, 4) + " errs by O(σ⁴)";
      add("order-" + Check.label(order), formula, one, at -> order.measure(core, fault, at));
    }
  }

  private Function<AuditCase, Discrepancy> dense(NetworkQuantity... asked) {
    return at -> Discrepancy.between(subject, DenseReference.FORMULAS, at, asked);
  }

  private Function<AuditCase, Discrepancy> plain(NetworkQuantity... asked) {
    return at -> Discrepancy.between(subject, PlainFormulas.RIGHT, at, asked);
  }

  /** Sets the group, the oracle and the least number of trials of the rows that follow. */
  private void start(String newGroup, String newOracle, int leastTrials) {
    group = newGroup;
    oracle = newOracle;
    trials = leastTrials;
  }

  private <T> void add(
      String name, String formula, LongFunction<T> cases, Function<T, Discrepancy> claim) {
    int count = Math.max(trials, cases instanceof CaseSpace space ? space.kinds() : 1);
    rows.add(new Check<>(group + "/" + name, formula, oracle, count, cases, claim));
  }
}
