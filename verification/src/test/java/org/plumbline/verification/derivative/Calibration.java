package org.plumbline.verification.derivative;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongFunction;
import org.apache.commons.rng.UniformRandomProvider;
import org.plumbline.core.Seeds;
import org.plumbline.verification.Verdict;

/** Counts the verdicts on gradients, each drawn from a seed of its own. */
final class Calibration {
  private final Map<Verdict, List<Long>> seeds = new EnumMap<>(Verdict.class);
  private int total;

  static Calibration run(
      long firstSeed, int count, LongFunction<GradientCase> source, DerivativeCheck check) {
    Calibration tally = new Calibration();
    for (long seed = firstSeed; seed < firstSeed + count; seed++) {
      DerivativeReport report = source.apply(seed).check(check.withSeed(seed));
      Verdict verdict = report.verdict();
      if (verdict == Verdict.CORRECT) {
        assertThat(report.resolution()).as("seed %d", seed).isLessThanOrEqualTo(0.01);
      }
      tally.seeds.computeIfAbsent(verdict, v -> new ArrayList<>()).add(seed);
      tally.total++;
    }
    return tally;
  }

  /** Returns a seed's sample. The families take turns. */
  static GradientCase clean(long seed) {
    return family(seed).draw(Seeds.stream(seed, 100));
  }

  /** Returns a seed's sample with its values spoiled, or the clean one if a float overflows. */
  static GradientCase blemished(long seed) {
    UniformRandomProvider random = Seeds.stream(seed, 101);
    GradientCase spoiled =
        Blemish.values()[random.nextInt(Blemish.values().length)].apply(clean(seed), random);
    return Double.isFinite(spoiled.function().applyAsDouble(spoiled.point()))
        ? spoiled
        : clean(seed);
  }

  static Family family(long seed) {
    return Family.values()[Math.floorMod(seed, Family.values().length)];
  }

  /**
   * Returns a right sample with a fault in one entry. A harmless draw is counted and drawn again,
   * and if no entry of the sample can be made wrong, that of a far seed is taken.
   */
  static GradientCase faulty(
      long seed, LongFunction<GradientCase> source, Map<GradientFault.Harmless, Integer> leftOut) {
    UniformRandomProvider random = Seeds.stream(seed, 103);
    for (long from = seed; ; from += 1_000_000_000L) {
      GradientCase right = source.apply(from);
      for (int draw = 0; draw < 10; draw++) {
        int entry = random.nextInt(right.point().length);
        GradientFault fault = GradientFault.values()[random.nextInt(GradientFault.values().length)];
        Optional<GradientFault.Harmless> reason = fault.harmless(right, entry);
        if (reason.isEmpty()) {
          return fault.plant(right, entry, random);
        }
        leftOut.merge(reason.get(), 1, Integer::sum);
      }
    }
  }

  List<Long> seeds(Verdict verdict) {
    return seeds.getOrDefault(verdict, List.of());
  }

  int total() {
    return total;
  }

  double share(Verdict verdict) {
    return (double) seeds(verdict).size() / total;
  }

  @Override
  public String toString() {
    return String.format(
        Locale.ROOT,
        "%d gradients: %d correct, %d inconclusive, %d wrong",
        total,
        seeds(Verdict.CORRECT).size(),
        seeds(Verdict.INCONCLUSIVE).size(),
        seeds(Verdict.WRONG).size());
  }
}
