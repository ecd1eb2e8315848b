package org.plumbline.benchmarks.tracking.ab;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.plumbline.benchmarks.tracking.Samples;
import org.plumbline.benchmarks.tracking.ab.ForkRunner.Slot;
import org.plumbline.benchmarks.tracking.ab.Job.Side;
import org.plumbline.benchmarks.tracking.compare.Verdict;
import org.plumbline.benchmarks.tracking.results.Fork;

class ScheduleTest {
  private static final Fork USUAL = Fork.of(100, 101);

  @Test
  void pairsRunBackToBackAndEachJarLeadsHalfOfThem() throws Exception {
    List<Slot> slots = order(1);
    assertThat(slots).hasSize(3 * 10 * 2).doesNotHaveDuplicates();
    int oldFirst = 0;
    for (int k = 0; k < slots.size(); k += 2) {
      assertThat(slots.get(k + 1).job()).isEqualTo(slots.get(k).job());
      assertThat(slots.get(k + 1).round()).isEqualTo(k / 6);
      oldFirst += slots.get(k).side() == Side.OLD ? 1 : 0;
    }
    assertThat(oldFirst).isEqualTo(15);
    assertThat(order(1)).isEqualTo(slots);
    assertThat(order(2)).isNotEqualTo(slots);
  }

  @Test
  void aSuspectIsJudgedOnFreshForksAlone() throws Exception {
    Replay replay =
        Replay.of(
            jobs(20),
            Replay.plan(1, 10, 40 + 2 * 20),
            1,
            slot -> {
              String name = slot.job().id().name();
              boolean slow = name.equals("b3") || (name.equals("b7") && slot.screening());
              return slow && slot.side() == Side.NEW ? USUAL.times(1.2) : USUAL;
            });
    assertThat(replay.slots()).hasSize(80);
    assertThat(replay.verdict(Samples.id("b3"))).isEqualTo(Verdict.REGRESSED);
    assertThat(replay.verdict(Samples.id("b7"))).isEqualTo(Verdict.SAME);
    assertThat(replay.comparison().count(Verdict.INCONCLUSIVE)).isEqualTo(18);
  }

  /** A pair of forks takes 21.6 s uncut, 11.6 s at 0.5 s an iteration and 3.6 s at 0.1 s. */
  @ParameterizedTest
  @CsvSource({
    "721, 0, Infinity",
    "240, 1, Infinity",
    "300, 2, Infinity",
    "80, 1, 0.5",
    "25, 1, 0.1"
  })
  void theBudgetSetsTheScreeningOf200Benchmarks(
      double minutes, int screening, double longestIteration) {
    Plan plan = Plan.of(jobs(200), 10, OptionalDouble.of(60 * minutes));
    assertThat(plan)
        .extracting(Plan::screeningForks, Plan::forks, Plan::longestIteration)
        .containsExactly(screening, 10, longestIteration);
    assertThat(plan.seconds()).isLessThanOrEqualTo(60 * minutes);
  }

  @Test
  void aBudgetThatCannotScreenIsRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Plan.of(jobs(200), 10, OptionalDouble.of(60)))
        .withMessageContaining("the budget is too small");
  }

  @Test
  void jmhsOptionsAreToldFromItsPatterns() {
    JmhArguments arguments =
        JmhArguments.parse(
            List.of(
                "Parse",
                "-f3",
                "-prof",
                "gc",
                "-psize=1",
                "-jvmArgs",
                "-Xmx1g -ea",
                "-w100ms",
                "Print"));
    assertThat(arguments.patterns()).containsExactly("Parse", "Print");
    assertThat(arguments.forks()).hasValue(3);
    assertThat(arguments.settingsWithout(Set.of()))
        .containsExactly("--prof", "gc", "--jvmArgs", "-Xmx1g -ea", "-w", "100ms");
  }

  private static List<Slot> order(long seed) throws Exception {
    return Replay.of(jobs(3), Replay.plan(0, 10, 60), seed, slot -> USUAL).slots();
  }

  private static List<Job> jobs(int count) {
    return IntStream.range(0, count).mapToObj(k -> Replay.job(Samples.id("b" + k))).toList();
  }
}
