package org.plumbline.benchmarks.tracking.ab;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.sampling.ListSampler;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.plumbline.benchmarks.tracking.Corpus;
import org.plumbline.benchmarks.tracking.Samples;
import org.plumbline.benchmarks.tracking.ab.Job.Side;
import org.plumbline.benchmarks.tracking.compare.Verdict;
import org.plumbline.benchmarks.tracking.results.BenchmarkId;
import org.plumbline.benchmarks.tracking.results.Fork;
import org.plumbline.core.Seeds;

/** Replays real forks for 200 benchmarks, one of them slowed by 10%, through the real schedule. */
@EnabledIfSystemProperty(named = "plumbline.shared", matches = ".+")
class ScreeningRatesTest {
  private static final int BENCHMARKS = 200;
  private static final int SUSPECTS = 20;
  private static final int TRIES = Samples.EXHAUSTIVE ? 2000 : 50;

  /** The level, and three standard errors of so many tries. */
  private static final double MOST_ALARMS = 0.025 + 3 * Math.sqrt(0.025 / TRIES);

  private record Outcome(double found, double alarms, int forks) {}

  /** A benchmark has 10 forks and a suspect takes 24, so they are drawn with replacement. */
  @Test
  void screeningFindsMoreFromFewerForks() throws Exception {
    Outcome all = measure("redrawn, 5 forks for all", fiveForAll(), true);
    Outcome screened = measure("redrawn, screen with 2, confirm with 10", screening(2, 10), true);
    assertThat(screened.found()).isGreaterThan(all.found());
    assertThat(screened.forks()).isLessThan(all.forks());
    assertThat(screened.alarms()).isLessThan(MOST_ALARMS);
  }

  /** With no fork used twice, only 4 are left to confirm: fewer than a real run ever takes. */
  @Test
  @EnabledIfSystemProperty(named = "plumbline.exhaustive", matches = "true")
  void theFalseAlarmsHoldWithNoForkUsedTwice() throws Exception {
    assertThat(measure("each once, 5 forks for all", fiveForAll(), false).alarms())
        .isLessThan(MOST_ALARMS);
    assertThat(measure("each once, screen with 1, confirm with 4", screening(1, 4), false).alarms())
        .isLessThan(MOST_ALARMS);
  }

  private static Plan fiveForAll() {
    return Replay.plan(0, 5, 2 * 5 * BENCHMARKS);
  }

  private static Plan screening(int brief, int fresh) {
    return Replay.plan(brief, fresh, 2 * (brief * BENCHMARKS + fresh * SUSPECTS));
  }

  private static Outcome measure(String name, Plan plan, boolean redraws) throws Exception {
    List<Corpus> corpus = Corpus.read();
    int found = 0;
    int alarms = 0;
    int forks = 0;
    for (int attempt = 0; attempt < TRIES; attempt++) {
      UniformRandomProvider random = Seeds.stream(1, attempt);
      List<Corpus> suite = ListSampler.sample(random, corpus, BENCHMARKS);
      Map<BenchmarkId, List<Fork>> decks = new HashMap<>();
      suite.forEach(each -> decks.put(each.id(), new ArrayList<>(each.forks())));
      BenchmarkId slowed = suite.get(random.nextInt(BENCHMARKS)).id();
      Replay replay =
          Replay.of(
              suite.stream().map(each -> Replay.job(each.id())).toList(),
              plan,
              attempt,
              slot -> {
                List<Fork> deck = decks.get(slot.job().id());
                int card = random.nextInt(deck.size());
                Fork fork = redraws ? deck.get(card) : deck.remove(card);
                return slot.side() == Side.NEW && slot.job().id().equals(slowed)
                    ? fork.times(1.1)
                    : fork;
              });
      int hit = replay.verdict(slowed) == Verdict.REGRESSED ? 1 : 0;
      found += hit;
      alarms += replay.comparison().count(Verdict.REGRESSED) > hit ? 1 : 0;
      forks = replay.slots().size();
    }
    String label = name + " (" + forks + " forks), ";
    return new Outcome(
        Samples.rate(label + "found", found, TRIES),
        Samples.rate(label + "false alarms", alarms, TRIES),
        forks);
  }
}
