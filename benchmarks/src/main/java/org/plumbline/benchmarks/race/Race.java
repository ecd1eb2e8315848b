package org.plumbline.benchmarks.race;

import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.commons.rng.sampling.ArraySampler;
import org.jspecify.annotations.Nullable;
import org.plumbline.core.Progress;
import org.plumbline.core.Seeds;
import org.plumbline.core.internal.Require;
import org.plumbline.core.objective.Objective;
import org.plumbline.core.optimize.Optimizer;

/**
 * Races optimizers on equal terms: the same starts, stopping rule, budget and allowance for tuning,
 * in a warm JVM, in an order that is shuffled for each start. Everything but the seconds repeats
 * exactly for a seed.
 *
 * <pre>{@code
 * RaceResult result =
 *     Race.run(RaceProblems.all(1), Contestants.standard(), RaceSettings.DEFAULT, Progress.NONE);
 * }</pre>
 */
public final class Race {
  static final long START_STREAM = 0;
  static final long TUNING_STREAM = 1;
  private static final long ORDER_STREAM = 2;
  private static final int MAX_POINT = 1000;

  private final RaceProblem problem;
  private final Objective objective;
  private final RaceSettings settings;
  private final int starts;
  private final int budget;

  private Race(RaceProblem problem, RaceSettings settings) {
    this.problem = problem;
    this.objective = given(problem.objective(), "objective");
    this.settings = settings;
    starts = settings.trialsOf(problem);
    budget = settings.budgetOf(problem);
  }

  /** Runs every optimizer on every problem that it can take. */
  public static RaceResult run(
      List<? extends RaceProblem> problems,
      List<? extends Optimizer> optimizers,
      RaceSettings settings,
      Progress progress) {
    requireDistinct("problem", problems.stream().map(RaceProblem::name).toList());
    requireDistinct("optimizer", optimizers.stream().map(Optimizer::name).toList());
    List<Race> races = problems.stream().map(problem -> new Race(problem, settings)).toList();
    races.forEach(race -> race.start(0));
    List<ProblemResult> results = new ArrayList<>();
    for (Race race : races) {
      String place = races.size() > 1 ? " (" + (results.size() + 1) + "/" + races.size() + ")" : "";
      results.add(race.run(optimizers, race.problem.name() + place, progress));
    }
    return new RaceResult(settings, results);
  }

  private static void requireDistinct(String kind, List<String> names) {
    Require.atLeast("the number of " + kind + "s", names.size(), 1);
    Set<String> seen = new HashSet<>();
    for (String name : names) {
      if (!seen.add(name)) {
        throw new IllegalArgumentException("the " + kind + " '" + name + "' is entered twice");
      }
    }
  }

  private ProblemResult run(List<? extends Optimizer> optimizers, String label, Progress progress) {
    List<Entrant> entrants = new ArrayList<>();
    for (Optimizer optimizer : optimizers) {
      progress.update("tuning on " + label, entrants.size(), optimizers.size());
      String refusal = optimizer.refusal(objective).orElse(null);
      Optimizer tuned = refusal == null ? Tuning.choose(optimizer, problem, settings) : optimizer;
      entrants.add(new Entrant(optimizer.name(), tuned, refusal));
    }
    List<Optimizer> runners =
        entrants.stream().filter(Entrant::runs).map(Entrant::optimizer).toList();
    List<Optimizer> inJvm = runners.stream().filter(each -> !(each instanceof OffClock)).toList();
    if (!inJvm.isEmpty() && !(objective instanceof OffClock)) {
      WarmUp.run(inJvm, objective, start(0), settings.warmUp());
    }
    List<List<Trace>> traces = new ArrayList<>();
    entrants.forEach(entrant -> traces.add(new ArrayList<>()));
    long done = 0;
    long began = System.nanoTime();
    long processorBegan = processorNanos();
    for (int s = 0; s < starts; s++) {
      double[] start = start(s);
      int[] order =
          IntStream.range(0, entrants.size()).filter(e -> entrants.get(e).runs()).toArray();
      for (int e : ArraySampler.shuffle(Seeds.stream(settings.seed(), ORDER_STREAM, s), order)) {
        traces.get(e).add(Judge.run(entrants.get(e).optimizer(), objective, start, budget));
        progress.update("racing on " + label, ++done, (long) starts * runners.size());
      }
    }
    double processorSeconds = (processorNanos() - processorBegan) / 1e9;
    double seconds = (System.nanoTime() - began) / 1e9;
    // A thread that waits for a program says nothing of how busy the machine is.
    boolean waits = objective instanceof OffClock || inJvm.size() < runners.size();
    return score(entrants, traces, seconds, waits ? seconds : processorSeconds);
  }

  private static long processorNanos() {
    return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
  }

  private ProblemResult score(
      List<Entrant> entrants, List<List<Trace>> traces, double seconds, double processorSeconds) {
    double[] bests =
        IntStream.range(0, starts)
            .mapToDouble(s -> Double.isNaN(problem.best()) ? best(traces, s) : problem.best())
            .toArray();
    List<Standing> standings = new ArrayList<>();
    List<Trial> trials = new ArrayList<>();
    List<Curve> curves = new ArrayList<>();
    for (int e = 0; e < entrants.size(); e++) {
      Entrant entrant = entrants.get(e);
      List<Trace> own = traces.get(e);
      List<Trial> runs =
          IntStream.range(0, own.size())
              .mapToObj(s -> trial(entrant, s, own.get(s), bests[s]))
              .toList();
      trials.addAll(runs);
      standings.add(Standing.of(problem.name(), entrant, runs, settings.tolerances()));
      if (entrant.runs()) {
        curves.add(Curve.of(entrant.name(), Cost.SECONDS, own, bests));
        curves.add(Curve.of(entrant.name(), Cost.WORK, own, bests));
      }
    }
    return new ProblemResult(
        problem.name(),
        problem.description(),
        objective.dimension(),
        starts,
        budget,
        problem.best(),
        !(objective instanceof OffClock),
        seconds,
        processorSeconds,
        standings,
        trials,
        curves);
  }

  private static double best(List<List<Trace>> traces, int start) {
    return traces.stream()
        .filter(own -> !own.isEmpty())
        .mapToDouble(own -> own.get(start).lowest())
        .min()
        .orElse(Double.NaN);
  }

  private Trial trial(Entrant entrant, int start, Trace trace, double best) {
    List<Trial.Target> targets = new ArrayList<>();
    for (double tolerance : settings.tolerances()) {
      targets.add(
          new Trial.Target(
              tolerance,
              trace.costToReach(Cost.SECONDS, best, tolerance),
              trace.costToReach(Cost.WORK, best, tolerance)));
    }
    return new Trial(
        problem.name(),
        entrant.name(),
        entrant.optimizer().settings(),
        start,
        startSeed(start),
        budget,
        trace.ending(),
        trace.error(),
        trace.converged(),
        trace.end().seconds(),
        trace.iterations(),
        trace.calls().evaluations(),
        trace.end().work(),
        trace.calls(),
        trace.startValue(),
        trace.end().value(),
        best,
        digits(trace.end().value(), problem.best()),
        trace.point().length <= MAX_POINT ? Arrays.stream(trace.point()).boxed().toList() : null,
        problem.testError(trace.point()),
        targets);
  }

  /** The log relative error, as NIST counts digits; for a minimum of 0, the log absolute error. */
  private static double digits(double value, double best) {
    double error = Math.abs(value - best) / (best == 0 ? 1 : Math.abs(best));
    return Math.max(0, Math.min(15, -Math.log10(error)));
  }

  private long startSeed(int number) {
    return Seeds.derive(settings.seed(), START_STREAM, number);
  }

  private double[] start(int number) {
    List<double[]> first = given(problem.givenStarts(), "givenStarts");
    double[] start = number < first.size() ? first.get(number) : problem.start(startSeed(number));
    return Require.finite(problem.name() + ": start", given(start, "start"), objective.dimension());
  }

  /** A problem from a user's jar was not checked for nulls when it was compiled. */
  private <T> T given(@Nullable T value, String method) {
    if (value == null) {
      throw new IllegalArgumentException(problem.name() + ": " + method + "() returned null");
    }
    return value;
  }
}
