package org.plumbline.core.train;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.plumbline.core.Progress;
import org.plumbline.core.Seeds;
import org.plumbline.core.kernel.KernelKind;
import org.plumbline.core.network.Activation;
import org.plumbline.core.network.OutputKind;
import org.plumbline.core.noise.ExpectedError;
import org.plumbline.core.noise.NoiseDistribution;
import org.plumbline.core.objective.NetworkObjective;
import org.plumbline.core.objective.WeightNoise;
import org.plumbline.core.optimize.Optimizer;
import org.plumbline.core.optimize.Optimizers;

class TrainerTest {
  static final Trainer QUICK =
      Trainer.standard().withHidden(4).withStarts(2).withKernel(KernelKind.SCALAR);

  /** Rows of 50 + 10 (sin 2a + b / 100 + noise), whose target has a deviation of about 9. */
  static Dataset wave(int rows, double noise, long seed) {
    DoubleSupplier uniform = NoiseDistribution.UNIFORM.sampler(Seeds.stream(seed));
    double[][] x = new double[rows][];
    double[][] y = new double[rows][];
    for (int r = 0; r < rows; r++) {
      x[r] = new double[] {uniform.getAsDouble(), 200 + 50 * uniform.getAsDouble()};
      y[r] =
          new double[] {
            50 + 10 * (Math.sin(2 * x[r][0]) + x[r][1] / 100 + noise * uniform.getAsDouble())
          };
    }
    return Dataset.of(x, y);
  }

  @Test
  void recoversAFunctionToBelowTheNoiseOfItsRows() {
    Fit fit = QUICK.fit(wave(80, 0.1, 1));
    assertThat(fit.run().converged()).isTrue();
    assertThat(fit.model().errors(wave(200, 0, 2)).get(0).rmse()).isLessThan(1);
    assertThat(fit.validation()).hasSizeGreaterThan(5);
    double chosen =
        fit.validation().stream()
            .filter(s -> s.mu() == fit.mu())
            .findFirst()
            .orElseThrow()
            .heldOut();
    assertThat(fit.validation()).allMatch(score -> score.heldOut() >= chosen);
  }

  @Test
  void theSearchGoesBelowItsFirstRangeForCleanRowsOnly() {
    Trainer brief = QUICK.withMaxIterations(150);
    assertThat(brief.fit(wave(40, 0, 1)).mu()).isLessThan(1.0 / 64);
    assertThat(brief.fit(wave(40, 30, 1)).mu()).isGreaterThan(1);
  }

  @Test
  void threadsChangeNoBit() {
    Trainer noisy = QUICK.withNoise(WeightNoise.additive(0.05)).withMaxIterations(30);
    Fit one = noisy.withThreads(1).fit(wave(30, 0.1, 1));
    Fit three = noisy.withThreads(3).fit(wave(30, 0.1, 1));
    assertThat(three.model().weights()).isEqualTo(one.model().weights());
    assertThat(three.validation()).isEqualTo(one.validation());
  }

  static Stream<WeightNoise> noises() {
    return Stream.of(
        WeightNoise.additive(0.1),
        WeightNoise.perLayer(0.2, 0.02),
        WeightNoise.multiplicative(0.1));
  }

  @ParameterizedTest
  @MethodSource("noises")
  void trainingForANoiseLowersTheErrorUnderIt(WeightNoise noise) {
    Dataset data = wave(50, 0.05, 1);
    Trainer trainer = QUICK.withMu(0.001).withMaxIterations(500);
    assertThat(errorUnder(noise, trainer.withNoise(noise).fit(data).model(), data))
        .isLessThan(0.8 * errorUnder(noise, trainer.fit(data).model(), data));
  }

  private static double errorUnder(WeightNoise noise, Model model, Dataset data) {
    NetworkObjective objective =
        NetworkObjective.of(model.network(), model.scaling().patterns(data))
            .withNoise(noise)
            .withKernel(KernelKind.SCALAR);
    return new ExpectedError(objective, NoiseDistribution.GAUSSIAN, 200, 1, Progress.NONE)
        .error(model.weights(), 1)
        .mean();
  }

  @Test
  void trainingForBitsBeatsRoundingAfterwards() {
    Trainer trainer = QUICK.withMu(0.001).withMaxIterations(500);
    double trained = 0;
    double rounded = 0;
    // Where 17 weights fall between their steps is luck, so one table would prove nothing.
    for (int seed = 1; seed <= 10; seed++) {
      Dataset data = wave(50, 0.05, seed);
      Model model = trainer.withBits(5).fit(data).model();
      assertThat(model.rounding().orElseThrow().integers()).allMatch(k -> Math.abs(k) <= 15);
      trained += model.errors(data).get(0).rmse();
      rounded += trainer.fit(data).model().rounded(5).errors(data).get(0).rmse();
    }
    assertThat(trained).isLessThan(rounded);
  }

  /** Rows of three interleaved spirals, which no straight boundary separates. */
  private static Dataset spirals(int rows, double phase) {
    return Dataset.of(
        List.of(Variable.numeric("x"), Variable.numeric("y")),
        List.of(new Variable("arm", List.of("a", "b", "c"))),
        rows,
        (r, c) -> {
          double radius = 0.2 + (r + phase) / rows;
          double angle = 3 * radius + 2 * Math.PI * (r % 3) / 3;
          return c == 2 ? r % 3 : radius * (c == 0 ? Math.cos(angle) : Math.sin(angle));
        });
  }

  @ParameterizedTest
  @EnumSource
  void threeClassesGetASoftmaxAtAnyDepth(Activation activation) {
    Fit fit = QUICK.withHidden(10, 6).withActivation(activation).withMu(0.01).fit(spirals(90, 0));
    assertThat(fit.converged()).isTrue();
    assertThat(fit.model().network().output()).isEqualTo(OutputKind.SOFTMAX);
    assertThat(fit.model().errors(spirals(60, 0.5)).get(0).accuracy()).isEqualTo(1);
  }

  @Test
  void errorsOfClassesFollowTheirDefinitions() {
    Dataset data = spirals(3, 0);
    double[] outputs = {0.5, 0.25, 0.25, 0.5, 0.25, 0.25, 0, 0, 1};
    TargetError error = TargetError.of(Scaling.of(data, OutputKind.SOFTMAX), data, outputs).get(0);
    assertThat(error.confusion()).hasToString("[[1, 0, 0], [1, 0, 0], [0, 0, 1]]");
    assertThat(error.accuracy()).isEqualTo(2 / 3.0);
    assertThat(error.logLoss()).isCloseTo(Math.log(2), within(1e-15));
    assertThat(error.rmse()).isCloseTo(Math.sqrt((0.375 + 0.875) / 6), within(1e-15));
  }

  @ParameterizedTest
  @CsvSource({"RELU, true", "RELU, false", "TANH, true"})
  void retrainingAModelForNoiseLowersItsErrorUnderIt(Activation activation, boolean additive) {
    Dataset data = spirals(90, 0);
    WeightNoise noise = additive ? WeightNoise.additive(0.3) : WeightNoise.multiplicative(0.2);
    Model plain = QUICK.withHidden(10, 6).withActivation(activation).withMu(0.01).fit(data).model();
    Trainer again = Trainer.standard().withStart(plain).withNoise(noise).withMu(0.01);
    Model robust = again.withKernel(KernelKind.SCALAR).withMaxIterations(2000).fit(data).model();
    assertThat(robust.network()).isEqualTo(plain.network());
    assertThat(errorUnder(noise, robust, data)).isLessThan(0.8 * errorUnder(noise, plain, data));
  }

  @Test
  void threadsChangeNoBitOfNoiseInjection() {
    Trainer relu = QUICK.withActivation(Activation.RELU).withBits(5).withMaxIterations(60);
    assertThat(relu.withThreads(3).fit(spirals(30, 0)).model().weights())
        .isEqualTo(relu.withThreads(1).fit(spirals(30, 0)).model().weights());
  }

  /** A start that has seen the row would predict pure noise better than its mean does. */
  @Test
  void leaveOneOutFindsNothingInPureNoise() {
    Fit fit = QUICK.withHidden(8).withLeaveOneOut().fit(wave(20, 1000, 1));
    assertThat(fit.validation()).allMatch(score -> 2 * score.heldOut() > 0.9);
  }

  @Test
  void leaveOneOutHasAFoldForEachRow() {
    Fit fit = QUICK.withLeaveOneOut().withMaxIterations(40).fit(wave(12, 0.1, 1));
    assertThat(fit.folds()).isEqualTo(12);
    assertThat(fit.validation()).allMatch(score -> score.heldOut() > score.training());
  }

  @Test
  void yesNoTargetsGetTanhOutputsAndProbabilities() {
    Dataset data =
        Dataset.of(
            List.of(Variable.numeric("x")),
            List.of(new Variable("inside", List.of("no", "yes"))),
            41,
            (r, c) -> c == 0 ? r : Math.abs(r - 20) < 10 ? 1 : 0);
    Model model = QUICK.withMu(0.01).fit(data).model();
    assertThat(model.network().output()).isEqualTo(OutputKind.TANH);
    assertThat(model.predict(20)[0]).isBetween(0.95, 1.0);
    assertThat(model.predict(2)[0]).isBetween(0.0, 0.05);
  }

  static List<Optimizer> optimizers() {
    return Optimizers.all();
  }

  @ParameterizedTest
  @MethodSource("optimizers")
  void everyOptimizerLearns(Optimizer optimizer) {
    Dataset data = wave(40, 0.05, 1);
    Fit fit = QUICK.withOptimizer(optimizer).withMu(0.01).withMaxIterations(2000).fit(data);
    assertThat(fit.model().errors(data).get(0).rmse()).isLessThan(2);
  }

  @Test
  void aLongTableIsSampledForTheSearchAndTrainedInFull() {
    Dataset data = wave(20_500, 0.1, 1);
    Fit fit = QUICK.withHidden(1).withMu(0).withMaxIterations(5).fit(data);
    assertThat(fit.searchRows()).isEqualTo(20_000);
    double standardized =
        fit.model().errors(data).get(0).rmse() / fit.model().scaling().targets().get(0).scale();
    assertThat(fit.run().value() / (20_500 * standardized * standardized / 2))
        .isBetween(1 - 1e-9, 1 + 1e-9);
  }

  @Test
  void whatCannotBeTrainedIsRefusedByItsCause() {
    Dataset data = wave(10, 0.1, 1);
    refuses(
        QUICK.withOptimizer(Optimizers.named("newton")).withBits(6),
        data,
        "newton cannot train for noise or rounding");
    refuses(QUICK.withBits(6).withNoise(WeightNoise.multiplicative(0.1)), data, "multiplicative");
    refuses(QUICK.withHidden(50_000), data, "at most 100000 weights");
    refuses(QUICK.withHidden(Integer.MAX_VALUE), data, "at most 10000000 weights");
    refuses(QUICK.withOutput(OutputKind.TANH), data, "'y1' runs from");
    refuses(QUICK, data.select(new int[] {0}), "at least 2");
    refuses(QUICK, data.select(new int[] {0, 0, 0}), "two different rows");
  }

  private static void refuses(Trainer trainer, Dataset data, String cause) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> trainer.fit(data))
        .withMessageContaining(cause);
  }
}
