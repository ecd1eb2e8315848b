package org.plumbline.core.optimize;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.plumbline.core.objective.Objective;

/** No choice of units changes how a run ends. */
class UnitsProperties {
  private static final StoppingRule RULE = StoppingRule.DEFAULT;
  private static final double[] FACTORS = {1e-12, 1e12};

  @Property(seed = "1", tries = 8)
  void factorOnTheObjectiveChangesNeitherReasonNorDigits(
      @ForAll @DoubleRange(min = 0.5, max = 3) double height,
      @ForAll @DoubleRange(min = 0.5, max = 2) double rate,
      @ForAll @DoubleRange(min = 0, max = 0.05) double misfit,
      @ForAll boolean gradientAlone) {
    Regression squares = decay(height, rate, misfit);
    double[] start = {1.3 * height, 0.7 * rate, 0.6};
    double[] exact = solution(squares, start);
    Regression plain = gradientAlone ? squares.withGradientAlone() : squares;
    for (Optimizer optimizer : Optimizers.all()) {
      if (optimizer.accepts(plain)) {
        Result unscaled = optimizer.minimize(plain, start, RULE);
        for (double factor : FACTORS) {
          Result scaled = inUnits(optimizer, factor).minimize(plain.times(factor), start, RULE);
          assertThat(scaled.reason()).as(optimizer.name()).isEqualTo(unscaled.reason());
          assertThat(plain.digits(scaled.point(), exact))
              .as(optimizer.name())
              .isCloseTo(plain.digits(unscaled.point(), exact), within(1.0));
        }
      }
    }
  }

  /** This covers the methods that need second derivatives, and a minimum of zero. */
  @Example
  void everyOptimizerSolvesBealeAtAnyScale() {
    SumOfSquares beale = SumOfSquares.BEALE;
    for (Optimizer optimizer : Optimizers.all()) {
      for (double factor : FACTORS) {
        Objective scaled = beale.times(factor);
        Result result = inUnits(optimizer, factor).minimize(scaled, beale.start(), RULE);
        assertThat(result.reason()).as(optimizer.name()).isEqualTo(StopReason.CONVERGED);
        assertThat(result.point()).containsExactly(beale.minimum(), within(1e-11));
      }
    }
  }

  @Property(seed = "1", tries = 100)
  void unitsOfTheParametersDoNotMatterToLevenbergMarquardt(
      @ForAll @Size(3) List<@IntRange(min = -12, max = 12) Integer> powers,
      @ForAll @DoubleRange(min = 0.5, max = 2) double rate,
      @ForAll @DoubleRange(min = 0, max = 0.05) double misfit) {
    Regression plain = decay(2, rate, misfit);
    double[] start = {1, 3, 0.1};
    double[] exact = solution(plain, start);
    double[] units = powers.stream().mapToDouble(power -> Math.pow(10, power)).toArray();
    double[] moved = IntStream.range(0, 3).mapToDouble(k -> start[k] / units[k]).toArray();
    Result unscaled = Optimizers.named("lm").minimize(plain, start, RULE);
    Result scaled = Optimizers.named("lm").minimize(plain.inUnits(units), moved, RULE);
    assertThat(List.of(scaled.reason(), unscaled.reason())).containsOnly(StopReason.CONVERGED);
    assertThat(plain.inUnits(units).digits(scaled.point(), exact))
        .isCloseTo(plain.digits(unscaled.point(), exact), within(1.0));
  }

  /** J's condition number is about 1e10, so JᵀJ is singular to rounding. */
  @Example
  void levenbergMarquardtDoesNotSquareTheConditionNumber() {
    double[][] rows =
        IntStream.rangeClosed(-4, 4)
            .mapToObj(
                i -> new double[] {5 + 3 * Math.scalb(1.0 * i, -35), 1 + Math.scalb(1.0 * i, -35)})
            .toArray(double[][]::new);
    Regression line = Regression.of("b1+b2*x", 2, rows);
    Result result = Optimizers.named("lm").minimize(line, new double[] {9, 1}, RULE);
    assertThat(line.digits(result.point(), new double[] {2, 3})).isGreaterThan(4);
  }

  @Example
  void bpqPaysForTheCurvatureThatItIsNotGiven() {
    Regression squares = decay(2, 1, 0.01);
    double[] start = {1, 3, 0.1};
    Result byJacobian = Bpq.standard().minimize(squares, start, RULE);
    Result byDifference = Bpq.standard().minimize(squares.withGradientAlone(), start, RULE);
    assertThat(Arrays.asList(byJacobian, byDifference)).allMatch(Result::converged);
    assertThat(byJacobian.work().normalMatrices()).isGreaterThanOrEqualTo(byJacobian.iterations());
    assertThat(byDifference.work().gradients()).isGreaterThan(2 * byDifference.iterations());
  }

  private static Regression decay(double height, double rate, double misfit) {
    double[][] rows =
        IntStream.range(0, 8)
            .mapToObj(
                i ->
                    new double[] {
                      height * Math.exp(-rate * i / 2) + 1 + misfit * Math.sin(7 * i), i / 2.0
                    })
            .toArray(double[][]::new);
    return Regression.of("b1*exp(-b2*x)+b3", 3, rows);
  }

  private static double[] solution(Regression squares, double[] start) {
    StoppingRule toTheEnd = RULE.withMeanSquareGradient(Double.MIN_VALUE).withMaxEvaluations(100);
    return Optimizers.named("lm").minimize(squares, start, toTheEnd).point();
  }

  /** Adam's rate is a length, so it alone stays. */
  private static Optimizer inUnits(Optimizer optimizer, double factor) {
    return switch (optimizer.name()) {
      case "bp" -> AdaptiveDescent.backpropagation(0.01 / factor);
      case "quickprop" -> AdaptiveDescent.quickprop(0.01 / factor);
      case "supersab" -> AdaptiveDescent.superSab(0.01 / factor);
      default -> optimizer;
    };
  }
}
