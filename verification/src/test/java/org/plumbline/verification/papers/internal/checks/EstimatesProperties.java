package org.plumbline.verification.papers.internal.checks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.plumbline.core.noise.NoiseDistribution;
import org.plumbline.verification.papers.ExpectationSeries;
import org.plumbline.verification.papers.Perturbation;
import org.plumbline.verification.papers.Polynomial;
import org.plumbline.verification.papers.SquaredMisfit;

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
  void neitherFormOfEq27IsEverNegative(@ForAll long seed, @ForAll NoiseDistribution distribution) {
    Draw draw = new Draw(seed);
    SquaredMisfit misfit =
        SquaredMisfit.of(draw.between(-2, 2), draw.vector(3, 0.01), draw.vector(3, 4));
    double sigma = draw.between(0, 2);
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
