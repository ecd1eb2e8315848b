package org.plumbline.verification.audit.internal;

import java.util.ArrayList;
import java.util.List;
import org.plumbline.core.kernel.KernelKind;
import org.plumbline.core.network.Network;

/**
 * Shapes on and off the kernels' vectors, register tiles, blocks and chunks, against the plain
 * copy. Dense algebra and differences are too slow for these sizes.
 */
final class BlockChecks {
  /** Around two vectors of 2, 4 and 8 lanes, blocks of 128 and chunks of 1,024; 19 is prime. */
  private static final int[] PATTERNS = {
    1, 3, 4, 5, 8, 9, 15, 16, 17, 32, 33, 127, 128, 129, 256, 300, 1024, 1025, 2070
  };

  /** With the bias, one and two whole tiles of 4, and each remainder. */
  private static final int WIDEST = 9;

  /** Core passes hidden units in groups of 8: up to two whole groups, and part of a third. */
  private static final int MOST_HIDDEN = 19;

  /** Past 64 chunks of 1,024 patterns, the chunks grow. */
  private static final int LONG_SUM = 66_000;

  /** Past the sizes from which the vector kernel transposes, and off its tiles. */
  private static final Network WIDE = Network.of(37, 35, 2);

  /** The noise of the small problems, for which the vector kernel has passes of their own. */
  private static final List<Noise.Kind> SMALL_NOISE =
      List.of(Noise.Kind.NONE, Noise.Kind.ADDITIVE, Noise.Kind.PER_LAYER);

  /** So many of {@link #PATTERNS} fit one block. */
  private static final int ONE_BLOCK = 13;

  private static final List<Quantity> OF_NOISE =
      List.of(Quantity.VALUE, Quantity.GRADIENT, Quantity.CURVATURE, Quantity.POSITIVE_CURVATURE);

  private BlockChecks() {}

  static List<Check> on(Implementation subject) {
    List<Check> checks = new ArrayList<>();
    for (Noise.Kind kind : Noise.Kind.values()) {
      checks.add(
          new Check(
              "blocks/" + kind.label,
              kind == Noise.Kind.NONE
                  ? "E + μΩ: every pass"
                  : "E + μΩ + " + kind.term + ", ∇, dᵀ∇²d",
              "plain loops",
              PATTERNS.length,
              seed -> trial(subject, PlainFormulas.RIGHT, kind, seed, PATTERNS.length)));
    }
    checks.add(
        new Check(
            "blocks/small-problem",
            "every pass, at the papers' sizes",
            "plain loops",
            ONE_BLOCK * SMALL_NOISE.size(),
            seed -> smallTrial(subject, seed)));
    checks.add(
        new Check(
            "blocks/long-sum",
            "∇E on 66,000 patterns",
            "plain loops",
            1,
            seed ->
                Comparison.of(
                    subject,
                    PlainFormulas.RIGHT,
                    Cases.of(seed, Network.of(1, 1, 1), LONG_SUM, Cases.Regime.PLAIN),
                    Terms.ERROR,
                    List.of(Quantity.GRADIENT))));
    checks.add(
        new Check(
            "blocks/wide-layer",
            "∇E of a 37-35-2 network",
            "plain loops",
            4,
            seed ->
                Comparison.of(
                    subject,
                    PlainFormulas.RIGHT,
                    Cases.of(seed, WIDE, 170, Cases.Regime.PLAIN),
                    Terms.ERROR,
                    List.of(Quantity.GRADIENT))));
    return checks;
  }

  /** It stays below the sizes at which the scalar kernel's time would add up. */
  static Check vectorAgainstScalar() {
    return new Check(
        "blocks/vector-against-scalar",
        "every pass, vector kernel",
        "the scalar kernel",
        20,
        seed ->
            trial(
                new CoreImplementation(KernelKind.VECTOR),
                new CoreImplementation(KernelKind.SCALAR),
                Noise.Kind.of(seed),
                seed,
                16));
  }

  private static Measurement trial(
      Implementation subject, Implementation oracle, Noise.Kind kind, long seed, int sizes) {
    int patterns = PATTERNS[Math.floorMod(seed, sizes)];
    int widest = patterns < 100 ? WIDEST : patterns < 1000 ? 5 : 2;
    int hidden = patterns < 20 ? MOST_HIDDEN : patterns < 1000 ? WIDEST + 1 : 2;
    Case at = Cases.within(seed, widest, hidden, widest, patterns, Cases.Regime.of(seed / 4));
    return compare(subject, oracle, kind, seed, at);
  }

  private static Measurement smallTrial(Implementation subject, long seed) {
    int patterns = PATTERNS[Math.floorMod(seed, ONE_BLOCK)];
    Case at = Cases.within(Cases.linear(seed), 2, 8, 1, patterns, Cases.Regime.of(seed));
    Noise.Kind kind = SMALL_NOISE.get(Math.floorMod(seed, SMALL_NOISE.size()));
    return compare(subject, PlainFormulas.RIGHT, kind, seed, at);
  }

  private static Measurement compare(
      Implementation subject, Implementation oracle, Noise.Kind kind, long seed, Case at) {
    Terms terms = Cases.terms(seed, kind, at);
    List<Quantity> asked = new ArrayList<>(OF_NOISE);
    if (kind == Noise.Kind.NONE) {
      asked = new ArrayList<>(Quantity.atBoundPoint(at, terms));
      asked.addAll(
          List.of(Quantity.VALUE, Quantity.GRADIENT, Quantity.OUTPUTS, Quantity.PATTERN_NORMS));
    }
    return Comparison.of(subject, oracle, at, terms, asked);
  }
}
