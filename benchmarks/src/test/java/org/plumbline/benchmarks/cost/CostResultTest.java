package org.plumbline.benchmarks.cost;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;
import org.plumbline.benchmarks.tracking.results.Interval;
import org.plumbline.benchmarks.tracking.results.JmhResults;

class CostResultTest {
  private static CostResult result(String shape, String forks, double bytes) {
    String json =
        "[{'benchmark':'a.PatternCost.gradient','mode':'avgt','threads':1,'params':{'shape':'"
            + shape
            + "'},'primaryMetric':{'score':1,'scoreUnit':'us/op','rawData':"
            + forks
            + "},'secondaryMetrics':{'gc.alloc.rate.norm':{'score':"
            + bytes
            + ",'scoreUnit':'B/op','rawData':[["
            + bytes
            + "]]}}}]";
    return new CostResult(JmhResults.parse("test", json.replace('\'', '"')).get(0));
  }

  @Test
  void timeIsDividedByThePatterns() {
    assertThat(result("2-7-1x100", "[[3],[5]]", 0).nanoseconds().score())
        .isCloseTo(40, within(1e-12));
  }

  @Test
  void ratioHasWelchsIntervalOnLogForks() {
    // Logs differ by ln 2 within each side: standard error ln 2 / √2 on 2 degrees, t = 4.302653.
    Interval ratio = result("1-1-1x1", "[[4],[8]]", 0).over(result("1-1-1x1", "[[1],[2]]", 0));
    double factor = Math.pow(2, 4.302653 / Math.sqrt(2));
    assertThat(ratio.estimate()).isCloseTo(4, within(1e-12));
    assertThat(ratio.high()).isCloseTo(4 * factor, within(1e-4));
    assertThat(ratio.low()).isCloseTo(4 / factor, within(1e-4));
  }

  @Test
  void oneForkGivesNoInterval() {
    assertThat(result("1-1-1x1", "[[4]]", 0).over(result("1-1-1x1", "[[1],[2]]", 0)).isBounded())
        .isFalse();
  }

  @Test
  void allocationCountsAboveBothFloors() {
    assertThat(result("1-1-1x1", "[[1]]", 15).allocates()).isFalse();
    assertThat(result("1-1-1x1", "[[1]]", 16).allocates()).isTrue();
    assertThat(result("1-1-1x8192", "[[1]]", 80).allocates()).isFalse();
    assertThat(result("1-1-1x8192", "[[1]]", 83).allocates()).isTrue();
  }

  @Test
  void aSlowCallCannotBeToldFromTheHarness() {
    // The score is one microsecond, in which JMH itself allocates up to 0.05 bytes.
    assertThat(result("1-1-1x1", "[[1]]", 0.04).mayBeHarness()).isTrue();
    assertThat(result("1-1-1x1", "[[1]]", 0.06).mayBeHarness()).isFalse();
  }

  @Test
  void gradientCountsBothProductsAndTheBackwardSignal() {
    assertThat(result("2-7-1x12", "[[1]]", 0).multiplyAdds()).hasValue(2 * 29 + 7);
  }

  @Test
  void aShapeMayHaveAnyNumberOfHiddenLayers() {
    assertThat(Shape.parse("2-3-4-1x12")).hasToString("2-3-4-1x12");
    assertThat(result("2-3-4-1x12", "[[1]]", 0).multiplyAdds()).hasValue(2 * 30 + 16);
    assertThat(Shape.find("2x12")).isEmpty();
  }
}
