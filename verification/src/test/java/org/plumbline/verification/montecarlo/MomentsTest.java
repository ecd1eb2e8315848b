package org.plumbline.verification.montecarlo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import org.apache.commons.statistics.descriptive.Mean;
import org.apache.commons.statistics.descriptive.Skewness;
import org.apache.commons.statistics.descriptive.StandardDeviation;
import org.assertj.core.data.Percentage;
import org.junit.jupiter.api.Test;
import org.plumbline.core.Seeds;

class MomentsTest {
  /** A thousand roundings of 1e-16 stay below 1e-12. */
  private static final Percentage ROUNDING = withinPercentage(1e-10);

  @Test
  void agreeWithPassesOverAllTheDraws() {
    double[] draws = Seeds.stream(1).doubles(1000).map(u -> Math.exp(8 * u)).toArray();
    Moments moments = new Moments();
    Arrays.stream(draws).forEach(moments::add);
    assertThat(moments.mean()).isCloseTo(Mean.of(draws).getAsDouble(), ROUNDING);
    assertThat(moments.deviation()).isCloseTo(StandardDeviation.of(draws).getAsDouble(), ROUNDING);
    assertThat(moments.skewness()).isCloseTo(Skewness.of(draws).getAsDouble(), ROUNDING);
  }
}
