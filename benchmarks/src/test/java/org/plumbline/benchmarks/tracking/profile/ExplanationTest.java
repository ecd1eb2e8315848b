package org.plumbline.benchmarks.tracking.profile;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Each sample of these made-up profiles stands for a nanosecond. */
class ExplanationTest {
  @Test
  void timeInTheJdkBelongsToTheMethodThatCalledIt() {
    Explanation why =
        Explanation.of(
            profile(Map.of("B.run B.find java.util.HashMap.get", 500, "B.run B.sum", 2000)),
            profile(Map.of("B.run B.find java.util.ArrayList.indexOf", 1500, "B.run B.sum", 2000)));
    assertThat(why.causes())
        .containsExactly(
            new Explanation.MethodGain("B.find", 500, 1500, "java.util.ArrayList.indexOf"));
    assertThat(why.standsOut()).isTrue();
  }

  @Test
  void aHelperIsNamedOnlyIfItSlowedForAllItsCallers() {
    Explanation.Totals old = profile(Map.of("B.run B.one B.mix", 1000, "B.run B.two B.mix", 1000));
    assertThat(
            Explanation.of(
                    old, profile(Map.of("B.run B.one B.mix", 1000, "B.run B.two B.mix", 2000)))
                .causes())
        .containsExactly(new Explanation.MethodGain("B.two", 1000, 2000, "B.mix"));
    assertThat(
            Explanation.of(
                    old, profile(Map.of("B.run B.one B.mix", 1500, "B.run B.two B.mix", 1500)))
                .causes())
        .containsExactly(new Explanation.MethodGain("B.mix", 2000, 3000, "B.mix"));
  }

  @Test
  void noMethodStandsOutWhenAllGrowAlikeUnlessThereIsOnlyOne() {
    assertThat(
            Explanation.of(
                    profile(Map.of("B.one", 3000, "B.two", 2000)),
                    profile(Map.of("B.one", 3900, "B.two", 2600)))
                .standsOut())
        .isFalse();
    assertThat(
            Explanation.of(profile(Map.of("B.one", 3000)), profile(Map.of("B.one", 3900)))
                .standsOut())
        .isTrue();
  }

  @Test
  void theSitesThatGainedBytesAreListed() {
    Map<List<String>, Double> time = Map.of(List.of("B.run"), 1000.0);
    Explanation why =
        Explanation.of(
            new Explanation.Totals(new StackProfile(time, Map.of("B.one: int[]", 7.0)), 1000, 64),
            new Explanation.Totals(
                new StackProfile(time, Map.of("B.one: int[]", 1.0, "B.two: Long", 3.0)),
                1000,
                256));
    assertThat(why.sites()).containsExactly(new Explanation.SiteGain("B.two: Long", 0, 192));
    assertThat(why.causes()).isEmpty();
  }

  @Test
  void timeThatNoSampleShowsGoesToTheAllocatorAndNotToTheInnocent() {
    Explanation.Totals old = profile(Map.of("B.one", 3000));
    StackProfile fewer =
        new StackProfile(Map.of(List.of("B.one"), 1000.0), Map.of("B.copy: int[]", 1.0));
    assertThat(Explanation.of(old, new Explanation.Totals(fewer, 9000, 4000)).causes())
        .containsExactly(new Explanation.MethodGain("B.copy", 0, 6000, StackProfile.UNSAMPLED));
    Explanation waiting = Explanation.of(old, new Explanation.Totals(fewer, 9000, 0));
    assertThat(waiting.causes())
        .extracting(Explanation.MethodGain::method)
        .containsExactly(StackProfile.UNSAMPLED);
    assertThat(waiting.standsOut()).isFalse();
  }

  private static Explanation.Totals profile(Map<String, Integer> samples) {
    StackProfile profile = StackProfile.empty();
    samples.forEach(
        (stack, count) -> profile.time().put(List.of(stack.split(" ")), (double) count));
    return new Explanation.Totals(profile, profile.samples(), 0);
  }
}
