package org.plumbline.verification.derivative;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.commons.rng.sampling.distribution.ContinuousSampler;
import org.apache.commons.rng.sampling.distribution.ZigguratSampler;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.plumbline.core.Seeds;
import org.plumbline.core.objective.Evaluator;
import org.plumbline.core.objective.NetworkObjective;
import org.plumbline.core.problems.Problem;
import org.plumbline.core.problems.Problems;
import org.plumbline.verification.Verdict;

/**
 * Measures the checker's error rates, and prints them. The properties plumbline.gradients and
 * plumbline.firstSeed turn this quick part into the whole; see docs/check.md.
 */
class CalibrationTest {
  private static final int GRADIENTS = Integer.getInteger("plumbline.gradients", 250);
  private static final long FIRST_SEED = Long.getLong("plumbline.firstSeed", 0);

  private static final double FALSE_ALARMS = 0;

  private static final double CORRECT = 0.96;

  /** In about a sixth of these cases, the noise is larger than what a fault of 1% would change. */
  private static final double BLEMISHED_CORRECT = 0.67;

  /** Spoiled values may hide a feature of the function, so the promise is weaker there. */
  private static final double BLEMISHED_FALSE_ALARMS = 5e-4;

  private static final DerivativeCheck CHECK = DerivativeCheck.defaults();

  @Test
  void rightGradientsAreCalledCorrect() {
    assertRates(
        "By entries",
        Calibration.run(FIRST_SEED, GRADIENTS, Calibration::clean, CHECK),
        FALSE_ALARMS,
        CORRECT);
  }

  @Test
  void soTheyAreAlongDirections() {
    assertRates(
        "By directions",
        Calibration.run(FIRST_SEED, GRADIENTS / 5, Calibration::clean, CHECK.withEntryLimit(1)),
        FALSE_ALARMS,
        CORRECT - 0.05);
  }

  @Test
  void roundedOrNoisyValuesRaiseNoAlarm() {
    assertRates(
        "Spoiled values",
        Calibration.run(FIRST_SEED, GRADIENTS / 5, Calibration::blemished, CHECK),
        BLEMISHED_FALSE_ALARMS,
        BLEMISHED_CORRECT);
  }

  @Test
  void noWrongGradientPassesByEntries() {
    assertNonePasses("by entries", GRADIENTS / 2, Calibration::clean, CHECK);
  }

  @Test
  void noWrongGradientPassesByDirections() {
    assertNonePasses("by directions", GRADIENTS / 5, Calibration::clean, CHECK.withEntryLimit(1));
  }

  @Test
  void noWrongGradientPassesWithSpoiledValues() {
    assertNonePasses("with spoiled values", GRADIENTS * 3 / 10, Calibration::blemished, CHECK);
  }

  private static void assertNonePasses(
      String name, int count, LongFunction<GradientCase> source, DerivativeCheck check) {
    Map<GradientFault.Harmless, Integer> leftOut = new TreeMap<>();
    Calibration tally =
        Calibration.run(
            FIRST_SEED, count, seed -> Calibration.faulty(seed, source, leftOut), check);
    System.out.println("Wrong, " + name + ": " + tally + "; drawn again: " + leftOut);
    assertThat(tally.seeds(Verdict.CORRECT)).as(name).isEmpty();
  }

  /** exp(x) - 1 - x near 0 has the slope -1 between stairs, and these points lie beside one. */
  @ParameterizedTest
  @ValueSource(longs = {969, 3469, 6779, 8789, 9419})
  void aStairCloseToThePointRaisesNoAlarm(long seed) {
    assertThat(Calibration.run(seed, 1, Calibration::clean, CHECK).seeds(Verdict.WRONG)).isEmpty();
  }

  /** A pole lies between two floats, or one line misses the stairs that another shows. */
  @ParameterizedTest
  @ValueSource(longs = {1567, 3861, 8827, 10289, 13607, 15517, 7_001_319})
  void whatRoundingHidesRaisesNoAlarm(long seed) {
    assertThat(Calibration.run(seed, 1, Calibration::blemished, CHECK).seeds(Verdict.WRONG))
        .isEmpty();
  }

  /** A scattered claim looks like a kink or like dust, or a dropped entry shows only far off. */
  @ParameterizedTest
  @ValueSource(longs = {2_000_007, 2_001_234, 4_004_674})
  void aWellHiddenFaultDoesNotPass(long seed) {
    GradientCase wrong = Calibration.faulty(seed, Calibration::clean, new TreeMap<>());
    assertThat(wrong.check(CHECK.withSeed(seed)).verdict()).isNotEqualTo(Verdict.CORRECT);
  }

  @Test
  void theScatteredTailOfAnExponentialIsNoDust() {
    GradientCase wrong = Calibration.faulty(6_000_264, Calibration::clean, new TreeMap<>());
    DerivativeReport report = wrong.check(CHECK.withEntryLimit(1).withSeed(6_000_264));
    assertThat(report.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
  }

  /** These entries are tiny, and stand still under a jitter that float32 inputs do not feel. */
  @ParameterizedTest
  @ValueSource(longs = {3_000_954, 3_002_154})
  void aSmallEntryIsNotTakenForDust(long seed) {
    GradientCase wrong = Calibration.faulty(seed, Calibration::blemished, new TreeMap<>());
    assertThat(wrong.check(CHECK.withSeed(seed)).verdict()).isNotEqualTo(Verdict.CORRECT);
  }

  /** A fault provokes a second look, whose bound is now and then wider than the one foreseen. */
  @Test
  void aFaultAsLargeAsTheStatedResolutionIsCaught99TimesIn100() {
    int planted = 0;
    int caught = 0;
    for (long seed = FIRST_SEED; seed < FIRST_SEED + GRADIENTS / 5; seed++) {
      GradientCase sample = Calibration.clean(seed);
      List<Entry> confirmed =
          sample.check().entries(Verdict.CORRECT).stream().filter(e -> e.claimed() != 0).toList();
      if (!confirmed.isEmpty()) {
        Entry entry = confirmed.get(Math.floorMod(seed / Family.values().length, confirmed.size()));
        caught += isCaught(sample, entry.index(), entry.resolution()) ? 1 : 0;
        planted++;
      }
    }
    System.out.println(
        "Faults as large as the resolution: " + caught + " of " + planted + " caught");
    assertThat((double) caught).isGreaterThanOrEqualTo(0.99 * planted);
    assertThat(planted).isGreaterThan(GRADIENTS / 6);
  }

  @Test
  void theMedianLeastFaultOnPaperBsNetworkIsUnder1e11() {
    double[] least =
        LongStream.range(FIRST_SEED, FIRST_SEED + Math.min(100, Math.max(1, GRADIENTS / 500)))
            .mapToObj(CalibrationTest::paperB)
            .flatMapToDouble(
                s -> IntStream.range(0, s.point().length).mapToDouble(k -> leastFault(s, k)))
            .sorted()
            .toArray();
    System.out.printf(
        Locale.ROOT,
        "Least fault caught in %d entries of paper B's network: median %.1e, largest %.1e%n",
        least.length,
        least[least.length / 2],
        least[least.length - 1]);
    assertThat(least[least.length / 2]).isLessThanOrEqualTo(1e-11);
  }

  /** Returns the network's error at standard normal weights. */
  private static GradientCase paperB(long seed) {
    Problem problem = Problems.paperB(seed);
    Evaluator error = NetworkObjective.of(problem.network(), problem.training()).newEvaluator();
    ContinuousSampler normal = ZigguratSampler.NormalizedGaussian.of(Seeds.stream(seed, 102));
    return GradientCase.of(
        error::valueAndGradient, normal.samples(problem.network().weightCount()).toArray());
  }

  /** Bisects the exponent between 1e-16 and 1, and so overstates the fault by 33% at most. */
  private static double leastFault(GradientCase sample, int entry) {
    double missed = -16;
    double caught = 0;
    while (caught - missed > 0.125) {
      double middle = (missed + caught) / 2;
      if (isCaught(sample, entry, Math.pow(10, middle))) {
        caught = middle;
      } else {
        missed = middle;
      }
    }
    return Math.pow(10, caught);
  }

  private static boolean isCaught(GradientCase sample, int entry, double fault) {
    return sample.withFault(entry, 1 + fault).check().entries().get(entry).verdict()
        == Verdict.WRONG;
  }

  private static void assertRates(String name, Calibration tally, double wrong, double correct) {
    System.out.println(name + ": " + tally);
    assertThat(tally.share(Verdict.WRONG))
        .as("seeds %s", tally.seeds(Verdict.WRONG))
        .isLessThanOrEqualTo(wrong);
    // The promises are for the whole run. A quick part may fall short by three standard errors.
    double slack = GRADIENTS >= 10_000 ? 0 : 3 * Math.sqrt(correct * (1 - correct) / tally.total());
    assertThat(tally.share(Verdict.CORRECT))
        .as(tally.toString())
        .isGreaterThanOrEqualTo(correct - slack);
  }
}
