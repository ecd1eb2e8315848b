package org.plumbline.verification.audit.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongFunction;
import java.util.stream.DoubleStream;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.sampling.ListSampler;
import org.plumbline.core.Seeds;
import org.plumbline.core.kernel.KernelKind;
import org.plumbline.core.network.Network;
import org.plumbline.core.objective.NetworkEvaluator;
import org.plumbline.core.objective.NetworkObjective;
import org.plumbline.core.objective.Work;

/** What an evaluator promises beyond the formulas: its state, its cache, threads and counts. */
final class EvaluatorChecks {
  /** Every kind of noise with both activations and both output kinds. */
  private static final int TRIALS = 20;

  private static final int[] PATTERNS = {1, 7, 17, 33, 128, 150, 290};

  /** Room for one or two blocks of the networks drawn here, but not for three. */
  private static final long PARTIAL_CACHE = 11 * 1024;

  /** 3 million weights × patterns, which core shares among three threads. */
  private static final Network SHARED_SHAPE = Network.of(23, 20, 2);

  private static final int SHARED_PATTERNS = 6_000;

  private final CoreImplementation core;

  private EvaluatorChecks(KernelKind kernel) {
    core = new CoreImplementation(kernel);
  }

  static List<Check> on(KernelKind kernel) {
    EvaluatorChecks of = new EvaluatorChecks(kernel);
    return List.of(
        check("ranges", "a range's share of F, ∇F", "plain loops", TRIALS, of::ranges),
        check("rebinding", "every pass, after any other", "plain loops", TRIALS, of::rebinding),
        check("cache", "with a partial cache, or none", "unequal entries", 10, of::cache),
        check("threads", "F, ∇F, dᵀ∇²F d on 3 threads", "unequal entries", 3, of::threads),
        check("work", "the counts of calls", "unequal entries", 2, of::work),
        check(
            "portable", "Network.predict", "EJML: matrix products", 8, EvaluatorChecks::portable));
  }

  private static Check check(
      String name, String formula, String oracle, int trials, LongFunction<Measurement> trial) {
    return new Check("evaluator/" + name, formula, oracle, trials, trial);
  }

  private static Case draw(long seed) {
    int patterns = PATTERNS[Math.floorMod(seed, PATTERNS.length)];
    return Cases.within(seed, 3, 4, 2, patterns, Cases.Regime.PLAIN);
  }

  /** One evaluator takes all the patterns, then some, then one, so leftovers would show. */
  private Measurement ranges(long seed) {
    Case at = draw(seed);
    Terms terms = Cases.terms(seed, Noise.Kind.of(seed), at);
    NetworkEvaluator evaluator = core.objective(at, terms).newEvaluator();
    UniformRandomProvider random = Seeds.stream(seed);
    int count = at.x().length;
    int from = random.nextInt(count);
    int single = random.nextInt(count);
    return range(evaluator, at, terms, 0, count)
        .worse(range(evaluator, at, terms, from, random.nextInt(from, count) + 1))
        .worse(range(evaluator, at, terms, single, single + 1));
  }

  private static Measurement range(
      NetworkEvaluator evaluator, Case at, Terms terms, int from, int to) {
    double[] gradient = at.direction().clone();
    double value = evaluator.rangeGradient(at.weights(), from, to, gradient);
    Case part =
        at.withPatterns(
            Arrays.copyOfRange(at.x(), from, to), Arrays.copyOfRange(at.targets(), from, to));
    double mu = terms.mu() * (to - from) / at.x().length;
    Terms share = new Terms(terms.error(), terms.penalty(), mu, terms.noise());
    String where = at.name() + ", patterns " + from + " to " + to;
    return againstPlain(new double[] {value}, Quantity.VALUE, part, share, where)
        .worse(againstPlain(gradient, Quantity.GRADIENT, part, share, where));
  }

  /** Binds three points in turn, and asks at each for everything, in a random order. */
  private Measurement rebinding(long seed) {
    Case first = draw(seed);
    UniformRandomProvider random = Seeds.stream(seed);
    Terms drawn = Cases.terms(seed, Noise.Kind.of(seed), first);
    Terms terms = new Terms(random.nextInt(4) > 0, drawn.penalty(), drawn.mu(), drawn.noise());
    NetworkEvaluator evaluator = core.objective(first, terms).newEvaluator();
    List<Quantity> asked = new ArrayList<>(Quantity.atBoundPoint(first, terms));
    List<Measurement> found = new ArrayList<>();
    for (int round = 0; round < 3; round++) {
      Case at = first.withPoint(moved(first.weights(), random), moved(first.direction(), random));
      if (round == 2) {
        evaluator.predict(first.weights(), new double[at.x().length * at.network().outputs()]);
        evaluator.rangeGradient(first.weights(), 0, 1, at.direction().clone());
      }
      double[] point = at.weights().clone();
      double[] gradient = at.direction().clone();
      double value =
          round == 1 ? evaluator.value(point) : evaluator.valueAndGradient(point, gradient);
      Arrays.fill(point, 7);
      found.add(againstPlain(new double[] {value}, Quantity.VALUE, at, terms));
      if (round != 1) {
        found.add(againstPlain(gradient, Quantity.GRADIENT, at, terms));
      }
      ListSampler.shuffle(random, asked);
      for (Quantity quantity : asked) {
        double[] claimed = CoreImplementation.atBoundPoint(evaluator, quantity, at, at.direction());
        found.add(againstPlain(claimed, quantity, at, terms));
      }
    }
    return found.stream().reduce(Measurement::worse).orElseThrow();
  }

  private Measurement cache(long seed) {
    Case at = Cases.of(seed, Network.of(2, 2 + (int) (seed & 1), 1), 290, Cases.Regime.PLAIN);
    Terms terms = Cases.terms(seed, Noise.Kind.of(seed), at);
    List<Quantity> asked = new ArrayList<>(Quantity.atBoundPoint(at, terms));
    asked.add(Quantity.GRADIENT);
    NetworkObjective objective = core.objective(at, terms);
    double[] whole = answers(objective, at, asked);
    return Comparison.bits(answers(objective.withCacheLimit(0), at, asked), whole, at.name())
        .worse(
            Comparison.bits(
                answers(objective.withCacheLimit(PARTIAL_CACHE), at, asked), whole, at.name()));
  }

  private Measurement threads(long seed) {
    Case at = Cases.of(seed, SHARED_SHAPE, SHARED_PATTERNS, Cases.Regime.PLAIN);
    NetworkObjective objective = core.objective(at, Cases.terms(seed, Noise.Kind.of(seed), at));
    List<Quantity> asked = List.of(Quantity.VALUE, Quantity.CURVATURE, Quantity.GRADIENT);
    return Comparison.bits(
        answers(objective.withThreads(3), at, asked), answers(objective, at, asked), at.name());
  }

  private Measurement work(long seed) {
    Case at = Cases.within(seed, 2, 2, 2, 9, Cases.Regime.PLAIN);
    NetworkEvaluator evaluator = core.objective(at, Terms.ERROR).newEvaluator();
    int size = at.weights().length;
    double[] out = new double[size];
    int times = 1 + Math.floorMod(seed, 2);
    for (int k = 0; k < times; k++) {
      evaluator.rangeGradient(at.weights(), 2, 9, out);
      repeat(2, () -> evaluator.value(at.weights()));
      repeat(3, () -> evaluator.valueAndGradient(at.weights(), out));
      repeat(2, () -> evaluator.curvature(at.direction()));
      repeat(2, () -> evaluator.positiveCurvature(at.direction()));
      repeat(6, () -> evaluator.hessianVector(at.direction(), out));
      evaluator.normalMatrix(new double[size * size]);
    }
    Work work = evaluator.work();
    double[] counted = {
      (double) work.values(),
      (double) work.gradients(),
      (double) work.curvatures(),
      (double) work.hessianVectors(),
      (double) work.normalMatrices(),
      (double) work.rangePatterns(),
      (double) work.evaluations()
    };
    double[] made = DoubleStream.of(2, 3, 4, 6, 1, 7, 5).map(calls -> calls * times).toArray();
    return Comparison.bits(counted, made, work.toString());
  }

  private static Measurement portable(long seed) {
    Case at = Cases.small(seed);
    double[] outputs =
        Arrays.stream(at.x())
            .flatMapToDouble(input -> Arrays.stream(at.network().predict(at.weights(), input)))
            .toArray();
    return Comparison.of(
        outputs, DenseOracle.INSTANCE.compute(Quantity.OUTPUTS, at, Terms.ERROR), at.name());
  }

  private static double[] answers(NetworkObjective objective, Case at, List<Quantity> asked) {
    Implementation.Model model = CoreImplementation.model(objective, at);
    return asked.stream()
        .flatMapToDouble(q -> Arrays.stream(model.compute(q, at.weights(), at.direction())))
        .toArray();
  }

  private static Measurement againstPlain(double[] claimed, Quantity asked, Case at, Terms terms) {
    return againstPlain(claimed, asked, at, terms, Comparison.where(at, asked));
  }

  private static Measurement againstPlain(
      double[] claimed, Quantity asked, Case at, Terms terms, String where) {
    return Comparison.of(claimed, PlainFormulas.RIGHT.compute(asked, at, terms), where);
  }

  private static double[] moved(double[] vector, UniformRandomProvider random) {
    return Arrays.stream(vector).map(v -> v + random.nextDouble(-0.3, 0.3)).toArray();
  }

  private static void repeat(int times, Runnable call) {
    for (int k = 0; k < times; k++) {
      call.run();
    }
  }
}
