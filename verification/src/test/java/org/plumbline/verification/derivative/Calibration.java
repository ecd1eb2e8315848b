package org.plumbline.verification.derivative;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.LongFunction;
import org.apache.commons.rng.UniformRandomProvider;
import org.plumbline.core.Seeds;
import org.plumbline.verification.Verdict;

/** Counts the verdicts on right gradients, each drawn from a seed of its own. */
final class Calibration {
  private final List<Long> calledWrong = new ArrayList<>();
  private int total;
  private int correct;
  private int whollyCorrect;

  static Calibration run(
      long firstSeed, int count, LongFunction<Sample> source, DerivativeCheck check) {
    Calibration tally = new Calibration();
    for (long seed = firstSeed; seed < firstSeed + count; seed++) {
      tally.add(seed, source.apply(seed).check(check.withSeed(seed)));
    }
    return tally;
  }

  /** Returns a seed's sample. The families take turns. */
  static Sample clean(long seed) {
    return family(seed).draw(Seeds.stream(seed, 100));
  }

  /** Returns a seed's sample with its values spoiled, or the clean one if a float overflows. */
  static Sample blemished(long seed) {
    UniformRandomProvider random = Seeds.stream(seed, 101);
    Sample spoiled =
        Blemish.values()[random.nextInt(Blemish.values().length)].apply(clean(seed), random);
    return Double.isFinite(spoiled.function().applyAsDouble(spoiled.point()))
        ? spoiled
        : clean(seed);
  }

  static Family family(long seed) {
    return Family.values()[Math.floorMod(seed, Family.values().length)];
  }

  List<Long> calledWrong() {
    return calledWrong;
  }

  double wrongShare() {
    return (double) calledWrong.size() / total;
  }

  double correctShare() {
    return (double) correct / total;
  }

  @Override
  public String toString() {
    return String.format(
        Locale.ROOT,
        "%d right gradients: %d correct (%d in every entry), %d inconclusive, %d wrong %s",
        total,
        correct,
        whollyCorrect,
        total - correct - calledWrong.size(),
        calledWrong.size(),
        calledWrong);
  }

  private void add(long seed, DerivativeReport report) {
    total++;
    correct += report.verdict() == Verdict.CORRECT ? 1 : 0;
    whollyCorrect += report.entries(Verdict.CORRECT).size() == report.size() ? 1 : 0;
    if (report.verdict() == Verdict.WRONG) {
      calledWrong.add(seed);
    }
  }
}
