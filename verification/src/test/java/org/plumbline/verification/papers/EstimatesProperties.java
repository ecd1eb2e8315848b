package org.plumbline.verification.papers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.Size;
import org.plumbline.core.noise.NoiseDistribution;

class EstimatesProperties {
  private static final Perturbation UNIT = Perturbation.independent(NoiseDistribution.GAUSSIAN, 1);

  @Example
  void eachOrderAddsOneTermUntilTheSeriesEnds() {
    // The mean of (2 + r)^4 is 16 + 6 * 4 + 3.
    Polynomial quartic = Polynomial.monomial(1, 4);
    assertThat(List.of(0, 1, 2, Integer.MAX_VALUE))
        .map(order -> ExpectationSeries.of(UNIT, order).additive(quartic, new double[] {2}))
        .containsExactly(16.0, 40.0, 43.0, 43.0);
  }

  @Example
  void refusesASeriesThatWouldNotEnd() {
    int[] powers = new int[30];
    powers[0] = 40;
    assertThatIllegalArgumentException()
        .isThrownBy(
            () ->
                ExpectationSeries.of(UNIT, 20)
                    .additive(Polynomial.monomial(1, powers), new double[30]))
        .withMessageContaining("order 20 in 30 variables");
  }

  @Example
  void eq26CanBeNegative() {
    assertThat(SquaredMisfit.of(-1, new double[] {0}, new double[] {4}).estimate(1))
        .isEqualTo(-1.5);
  }

  @Property(tries = 300, seed = "26")
  void neitherFormOfEq27IsEverNegative(
      @ForAll @DoubleRange(min = -2, max = 2) double residual,
      @ForAll @Size(3) List<@DoubleRange(min = -4, max = 4) Double> bends,
      @ForAll @DoubleRange(max = 2) double sigma,
      @ForAll NoiseDistribution distribution) {
    // The least slopes that outweigh rounding where the square is 0.
    SquaredMisfit misfit =
        SquaredMisfit.of(
            residual, new double[] {1e-4, 0, 0}, bends.stream().mapToDouble(v -> v).toArray());
    assertThat(misfit.positiveEstimate(sigma, distribution)).isNotNegative();
    assertThat(misfit.printedPositiveEstimate(sigma, distribution)).isNotNegative();
  }

  @Example
  void thePrintedEq27IsTooLargeByAKnownFactor() {
    SquaredMisfit misfit = SquaredMisfit.of(0, new double[3], new double[] {1, 1, 1});
    double[] factors = {9.0 / 5, 27.0 / 19, 1};
    for (NoiseDistribution noise : NoiseDistribution.values()) {
      assertThat(misfit.printedPositiveEstimate(0.5, noise) / misfit.positiveEstimate(0.5, noise))
          .isCloseTo(factors[List.of(NoiseDistribution.values()).indexOf(noise)], within(1e-14));
    }
  }
}
