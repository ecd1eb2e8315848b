package org.plumbline.benchmarks.race;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.plumbline.core.Progress;
import org.plumbline.core.objective.Evaluator;
import org.plumbline.core.objective.Objective;
import org.plumbline.core.objective.Work;
import org.plumbline.core.optimize.Adam;
import org.plumbline.core.optimize.Bpq;
import org.plumbline.core.optimize.Optimizer;
import org.plumbline.core.optimize.Optimizers;
import org.plumbline.core.optimize.Result;
import org.plumbline.core.optimize.StoppingRule;

class RaceTest {
  private static final RaceProblem PAPER_B = RaceProblems.paperB(1);
  private static final RaceSettings SHORT =
      RaceSettings.DEFAULT.withTrials(6).withBudget(400).withWarmUp(Duration.ZERO);

  @Test
  void countsRepeatForASeedWhateverTheThreadsAndTheWarmUp() {
    RaceSettings two = SHORT.withTrials(2);
    List<Trial> first = race(two, Contestants.all()).trials();
    RaceSettings otherMachine = two.withThreads(3).withWarmUp(Duration.ofMillis(1));
    assertThat(first)
        .usingRecursiveComparison()
        .ignoringFieldsMatchingRegexes(".*seconds")
        .withEqualsForType(Double::equals, Double.class)
        .isEqualTo(race(otherMachine, Contestants.all()).trials());
    assertThat(race(two.withSeed(2), List.of(Bpq.standard())).trials().get(0).startObjective())
        .isNotEqualTo(first.get(0).startObjective());
  }

  @Test
  void everyoneGetsTheSameStartsInAShuffledOrder() {
    List<String> order = new ArrayList<>();
    List<double[]> starts = new ArrayList<>();
    List<Scripted> vandals =
        Stream.of("a", "b", "c")
            .map(
                name ->
                    new Scripted(
                        name,
                        (objective, start, observer) -> {
                          order.add(name);
                          starts.add(start.clone());
                          Arrays.fill(start, 0);
                          return start;
                        }))
            .toList();
    List<Trial> trials = race(SHORT, vandals).trials();
    for (int s = 0; s < 6; s++) {
      assertThat(order.subList(3 * s, 3 * s + 3)).containsExactlyInAnyOrder("a", "b", "c");
      assertThat(starts.subList(3 * s, 3 * s + 3))
          .containsOnly(PAPER_B.start(trials.get(s).seed()));
    }
    assertThat(IntStream.range(0, 6).mapToObj(s -> order.get(3 * s)).distinct())
        .hasSizeGreaterThan(1);
  }

  @Test
  void trialIsWhatTheOptimizerDoesByItself() {
    Trial trial = race(SHORT, List.of(Bpq.standard())).trials().get(0);
    Result alone =
        Bpq.standard()
            .minimize(PAPER_B.objective(), PAPER_B.start(trial.seed()), StoppingRule.DEFAULT);
    assertThat(trial.converged()).isTrue();
    assertThat(trial.calls()).isEqualTo(alone.work());
    assertThat(trial.iterations()).isEqualTo(alone.iterations());
    assertThat(trial.objective()).isEqualTo(alone.value());
    assertThat(trial.testError()).isEqualTo(PAPER_B.testError(alone.point()));
  }

  @Test
  void everyCallIsChargedAndNoClaimIsBelieved() {
    Scripted boaster =
        new Scripted(
            "boaster",
            (objective, start, observer) -> {
              double[] out = new double[16];
              objective.newEvaluator().rangeGradient(start, 0, 15, out);
              Evaluator evaluator = objective.newEvaluator();
              evaluator.value(start);
              evaluator.valueAndGradient(start, out);
              evaluator.curvature(start);
              evaluator.positiveCurvature(start);
              evaluator.hessianVector(start, out);
              evaluator.normalMatrix(new double[16 * 16]);
              observer.proceed(1, start, -1e9);
              return start;
            });
    RaceResult result = race(SHORT, List.of(boaster, Bpq.standard()));
    Trial trial = result.trials().get(0);
    assertThat(trial.calls()).isEqualTo(new Work(1, 1, 2, 1, 1, 15));
    assertThat(trial.work()).isEqualTo(0.5 + 0.5 + 1 + 0.5 + 0.5 + 2 + (1 + 16 / 8.0));
    assertThat(trial.reason()).isEqualTo(Ending.FALSE_CONVERGENCE);
    assertThat(trial.objective()).isEqualTo(trial.startObjective());
    assertThat(result.standings().get(0).target(1e-2))
        .isEqualTo(
            new Standing.Attainment(1e-2, 0, Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY));
    assertThat(result.lead(Cost.WORK, 1e-3).orElseThrow().leader()).isEqualTo("bpq");
  }

  @Test
  void failuresCountAndTheRaceGoesOn() {
    Scripted thrower =
        new Scripted(
            "thrower",
            (objective, start, observer) -> {
              throw new ArithmeticException("singular");
            });
    Scripted endless =
        new Scripted(
            "endless",
            (objective, start, observer) -> {
              Evaluator evaluator = objective.newEvaluator();
              while (true) {
                evaluator.value(start);
              }
            });
    Scripted lost = new Scripted("lost", (objective, start, observer) -> new double[] {Double.NaN});
    RaceResult result = race(SHORT.withTrials(1), List.of(thrower, endless, lost, Bpq.standard()));
    assertThat(result.trials())
        .extracting(Trial::reason)
        .containsExactly(Ending.ERROR, Ending.BUDGET, Ending.DIVERGED, Ending.CONVERGED);
    assertThat(result.trials().get(0).error()).isEqualTo("java.lang.ArithmeticException: singular");
    assertThat(result.standings()).extracting(Standing::converged).containsExactly(0, 0, 0, 1);
    assertThat(result.trials().get(2).objective()).isInfinite();
  }

  @Test
  void budgetEndsEveryContestantWithinAnIteration() {
    for (Trial trial : race(SHORT.withTrials(1).withBudget(50), Contestants.all()).trials()) {
      assertThat(trial.reason()).as(trial.optimizer()).isEqualTo(Ending.BUDGET);
      // Newton's iteration is the dearest: 16 products at 2, 9 extensions and a few trials.
      assertThat(trial.work()).as(trial.optimizer()).isBetween(50.0, 50.0 + 32 + 9 + 5);
    }
  }

  @Test
  void judgingIsOffTheClock() {
    AtomicLong nanos = new AtomicLong();
    Objective secondPerCall =
        new Objective() {
          @Override
          public int dimension() {
            return 16;
          }

          @Override
          public Evaluator newEvaluator() {
            Evaluator inner = PAPER_B.objective().newEvaluator();
            return (point, gradient) -> {
              nanos.addAndGet(1_000_000_000);
              return inner.valueAndGradient(point, gradient);
            };
          }
        };
    Trace trace =
        new Judge(secondPerCall, 100, 200, nanos::get)
            .watch(Optimizers.named("lbfgs"), PAPER_B.start(1));
    assertThat(trace.checkpoints())
        .hasSizeGreaterThan(30)
        .allSatisfy(at -> assertThat(at.seconds()).isEqualTo(at.work()));
  }

  @Test
  void tuningTriesFiveCandidatesOnStartsOfItsOwn() {
    List<double[]> seen = new ArrayList<>();
    Scripted.Script idle =
        (objective, start, observer) -> {
          seen.add(start.clone());
          return start;
        };
    List<Optimizer> candidates =
        List.of(
            new Scripted("idle", idle),
            Adam.withRate(1e-9),
            Adam.withRate(0.05),
            Adam.withRate(1e-6),
            Adam.withRate(1e-7),
            Bpq.standard());
    List<Trial> trials = race(SHORT, List.of(new Scripted("tuned", idle, candidates))).trials();
    assertThat(trials).extracting(Trial::settings).containsOnly("rate=0.05");
    assertThat(trials).extracting(Trial::optimizer).containsOnly("tuned");
    assertThat(seen).hasSize(2);
    trials.forEach(trial -> assertThat(seen).doesNotContain(PAPER_B.start(trial.seed())));
  }

  @Test
  void methodThatCannotTakeTheObjectiveIsShownAsSuch() {
    RaceProblem noisy = RaceProblems.named("paper-a-noise", RaceProblems.all(1));
    List<Standing> standings =
        Race.run(List.of(noisy), Contestants.standard(), SHORT.withTrials(1), Progress.NONE)
            .standings();
    assertThat(standings)
        .filteredOn(standing -> standing.refusal() != null)
        .allMatch(standing -> standing.runs() == 0)
        .extracting(Standing::optimizer)
        .containsExactly("newton", "commons-lm");
  }

  @Test
  void outsideContestantConvergesOnTheCommonObjective() {
    Result outside =
        CommonsLevenberg.ON_ANY_SIZE.minimize(
            PAPER_B.objective(), PAPER_B.start(1), StoppingRule.DEFAULT);
    assertThat(outside.converged()).isTrue();
    assertThat(outside.work().normalMatrices()).isCloseTo(outside.iterations(), within(1L));
  }

  @Test
  void knownMinimumFixesTheTargetWhoeverElseRuns() {
    RaceProblem trap = RaceProblems.named("mgh-freudenstein-roth", RaceProblems.mgh());
    RaceResult result =
        Race.run(
            List.of(trap),
            List.of(Optimizers.named("lm"), Bpq.standard()),
            SHORT.withTrials(1),
            Progress.NONE);
    // Both end in the local minimum of 48.98 / 2, which is far from the known 0.
    assertThat(result.trials()).allMatch(run -> run.converged() && run.digits() == 0);
    assertThat(result.trials().get(0).startObjective()).isEqualTo(400.5 / 2);
    assertThat(result.lead(Cost.WORK, 1e-3)).isEmpty();
  }

  @Test
  void runThatFailsLosesTheTargetThatItHadReached() {
    double[] minimum =
        Bpq.standard()
            .minimize(PAPER_B.objective(), PAPER_B.start(1), StoppingRule.DEFAULT)
            .point();
    Scripted late =
        new Scripted(
            "late",
            (objective, start, observer) -> {
              observer.proceed(1, minimum, 0);
              throw new IllegalStateException("late");
            });
    Trial trial = race(SHORT.withTrials(1), List.of(late, Bpq.standard())).trials().get(0);
    assertThat(trial.cost(Cost.WORK, 1e-2)).isInfinite();
  }

  @Test
  void nameEnteredTwiceIsRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> race(SHORT, List.of(Bpq.standard(), Bpq.standard())))
        .withMessageContaining("'bpq' is entered twice");
  }

  private static RaceResult race(RaceSettings settings, List<? extends Optimizer> optimizers) {
    return Race.run(List.of(PAPER_B), optimizers, settings, Progress.NONE);
  }
}
