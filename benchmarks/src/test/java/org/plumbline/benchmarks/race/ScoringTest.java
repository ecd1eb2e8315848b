package org.plumbline.benchmarks.race;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.plumbline.core.objective.Work;

/** Targets, leads, profiles and curves, on costs whose answers can be worked out by hand. */
class ScoringTest {
  private static final double MISS = Double.POSITIVE_INFINITY;
  private static final double TOLERANCE = 1e-3;

  private final List<Trial> trials = new ArrayList<>();

  @Test
  void targetLiesAShareOfTheWayFromTheBestToTheStart() {
    Trace trace = trace(101, 12, 11, 2.5, 7);
    assertThat(trace.costToReach(Cost.WORK, 1, 0.1)).isEqualTo(2);
    assertThat(trace.costToReach(Cost.SECONDS, 1, 0.02)).isEqualTo(30);
    assertThat(trace.costToReach(Cost.WORK, 1, 0.01)).isEqualTo(MISS);
    assertThat(trace(5, 5).costToReach(Cost.WORK, 5, 0.1)).isEqualTo(MISS);
  }

  /** Of 20 ratios, the sign test's 95% interval runs from the 6th to the 15th. */
  @Test
  void leadIsTheMedianRatioOverTheClosestRival() {
    enter("p", "slow", IntStream.range(0, 20).mapToDouble(s -> 100).toArray());
    enter("p", "near", IntStream.rangeClosed(1, 20).asDoubleStream().toArray());
    enter("p", "fast", IntStream.range(0, 20).mapToDouble(s -> 1).toArray());
    Lead lead = lead();
    assertThat(lead.ratio()).isCloseTo(Math.sqrt(10 * 11), within(1e-14));
    assertThat(lead)
        .isEqualTo(new Lead(Cost.WORK, TOLERANCE, "fast", "near", lead.ratio(), 6, 15, 20, true));
  }

  @Test
  void fiveStartsDecideNothingAndSixCan() {
    enter("p", "a", 1, 1, 1, 1, 1);
    enter("p", "b", 9, 9, 9, 9, MISS);
    assertThat(lead().decided()).isFalse();
    enter("q", "a", 1);
    enter("q", "b", 9);
    assertThat(lead().decided()).isTrue();
  }

  @Test
  void secondsUnderAMillisecondGetNoVerdict() {
    for (double millis : new double[] {0.9, 1.1}) {
      trials.clear();
      enter("p", "a", millis, millis, millis, millis, millis, millis);
      enter("p", "b", 9, 9, 9, 9, 9, 9);
      ProblemResult problem =
          new ProblemResult("p", "", 1, 6, 1, 0, true, 0, 0, List.of(), trials, List.of());
      RaceResult race = new RaceResult(RaceSettings.DEFAULT, List.of(problem));
      assertThat(problem.lead(Cost.SECONDS, TOLERANCE).orElseThrow().decided())
          .isEqualTo(millis > 1);
      assertThat(race.lead(Cost.SECONDS, TOLERANCE).orElseThrow().decided()).isEqualTo(millis > 1);
      assertThat(race.lead(Cost.WORK, TOLERANCE).orElseThrow().decided()).isTrue();
    }
  }

  @Test
  void secondsOnABusyMachineGetNoVerdict() {
    enter("p", "a", 2, 2, 2, 2, 2, 2);
    enter("p", "b", 9, 9, 9, 9, 9, 9);
    for (double share : new double[] {0.7, 0.9}) {
      ProblemResult problem =
          new ProblemResult(
              "p", "", 1, 6, 1, 0, true, 0.5, 0.5 * share, List.of(), trials, List.of());
      RaceResult race = new RaceResult(RaceSettings.DEFAULT, List.of(problem));
      assertThat(race.lead(Cost.SECONDS, TOLERANCE).orElseThrow().decided()).isEqualTo(share > 0.8);
      assertThat(race.lead(Cost.WORK, TOLERANCE).orElseThrow().decided()).isTrue();
    }
  }

  @Test
  void missesCountAgainstAFastMethod() {
    enter("p", "flaky", 1, 1, MISS, MISS, MISS, MISS, MISS);
    enter("p", "steady", 9, 9, 9, 9, 9, 9, MISS);
    assertThat(lead().leader()).isEqualTo("steady");
    assertThat(lead().decided()).isFalse();
  }

  @Test
  void startsThatBothMissAreLeftOut() {
    enter("hard", "a", MISS, MISS, MISS, MISS, MISS, MISS, MISS);
    enter("hard", "b", MISS, MISS, MISS, MISS, MISS, MISS, MISS);
    assertThat(Lead.among(new CostTable(trials, Cost.WORK, TOLERANCE))).isEmpty();
    enter("easy", "a", 1, 1, 1, 1, 1, 1);
    enter("easy", "b", 4, 4, 4, 4, 4, 4);
    assertThat(lead()).isEqualTo(new Lead(Cost.WORK, TOLERANCE, "a", "b", 4, 4, 4, 6, true));
  }

  @Test
  void equalOptimizersSeldomGetAWinner() {
    Random random = new Random(1);
    int winners = 0;
    for (int race = 0; race < 1000; race++) {
      trials.clear();
      enter("p", "a", random.doubles(20).toArray());
      enter("p", "b", random.doubles(20).toArray());
      winners += lead().decided() ? 1 : 0;
    }
    // The exact rate is 4.1%, and three standard errors are 1.9%.
    assertThat(winners).isBetween(22, 60);
  }

  @Test
  void profilesWeighProblemsEquallyAndCountARefusalAsUnsolved() {
    enter("p", "a", 10, MISS);
    enter("p", "b", 30, 5);
    enter("q", "a", 7);
    CostTable table = new CostTable(trials, Cost.WORK, TOLERANCE);
    assertThat(Profile.performance(table))
        .containsExactly(
            new Profile("a", List.of(new Profile.Solved(1, 0.75))),
            new Profile("b", List.of(new Profile.Solved(1, 0.25), new Profile.Solved(3, 0.5))));
    assertThat(Profile.data(table).get(0).steps())
        .containsExactly(new Profile.Solved(7, 0.5), new Profile.Solved(10, 0.75));
  }

  @Test
  void curveIsTheMedianGapAndAnEndedRunKeepsItsLast() {
    List<Trace> runs = List.of(trace(10, 8, 0), trace(10, 5), trace(20, 19, 12, 15));
    List<Curve.Quartiles> points = Curve.of("a", Cost.WORK, runs, new double[] {0, 0, 10}).points();
    assertThat(points.get(points.size() - 1))
        .extracting(Curve.Quartiles::cost, Curve.Quartiles::median)
        .containsExactly(3.0, 0.2);
    assertThat(points.get(0).cost()).isCloseTo(1, within(1e-15));
    assertThat(points.get(0).median()).isEqualTo(0.8);
  }

  /** Rounding must not put the first sample before the first checkpoint. */
  @Test
  void curveStartsAtTheFirstCheckpointWhateverTheLength() {
    for (int length = 2; length < 200; length++) {
      double[] values = new double[length];
      Arrays.fill(values, 1);
      values[0] = 2;
      Curve curve = Curve.of("a", Cost.WORK, List.of(trace(values)), new double[] {0});
      assertThat(curve.points().get(0).median()).isEqualTo(0.5);
    }
  }

  private Lead lead() {
    return Lead.among(new CostTable(trials, Cost.WORK, TOLERANCE)).orElseThrow();
  }

  /** Returns a run that has values[k] after k units of work and 10 k seconds. */
  private static Trace trace(double... values) {
    List<Trace.Checkpoint> checkpoints =
        IntStream.range(0, values.length)
            .mapToObj(k -> new Trace.Checkpoint(10 * k, k, values[k]))
            .toList();
    return new Trace(checkpoints, new double[0], Ending.BUDGET, null, false, 0, Work.NONE);
  }

  private void enter(String problem, String optimizer, double... costs) {
    for (int s = 0; s < costs.length; s++) {
      List<Trial.Target> targets = List.of(new Trial.Target(TOLERANCE, costs[s] / 1e3, costs[s]));
      trials.add(
          new Trial(
              problem,
              optimizer,
              "",
              s,
              0,
              1,
              Ending.CONVERGED,
              null,
              true,
              0,
              0,
              0,
              0,
              Work.NONE,
              0,
              0,
              0,
              0,
              null,
              0,
              targets));
    }
  }
}
