package org.plumbline.verification.audit.checks;

import static org.plumbline.verification.audit.oracle.NetworkQuantity.NORMAL_MATRIX;

import java.util.EnumSet;
import java.util.List;
import org.plumbline.verification.audit.faults.PlainFormulas;
import org.plumbline.verification.audit.oracle.AuditCase;
import org.plumbline.verification.audit.oracle.DenseReference;
import org.plumbline.verification.audit.oracle.Implementation;
import org.plumbline.verification.audit.oracle.NetworkQuantity;
import org.plumbline.verification.audit.oracle.NoiseKind;

/**
 * Sizes on and off the kernels' vectors, register tiles, blocks and chunks. The reference is too
 * slow for them, so the plain copy stands in, and is itself checked against the reference.
 */
final class BlockChecks {
  /** With the bias, one and two whole tiles of 4 or 8 and each remainder, around two vectors. */
  private static final CaseSpace TILES =
      CaseSpace.upTo(9, 2, 23, 9, 1, 3, 4, 5, 8, 9, 15, 16, 17, 32, 33);

  /** Around blocks of 128 patterns and chunks of 1,024. */
  private static final CaseSpace BLOCKS =
      CaseSpace.upTo(2, 2, 3, 2, 127, 128, 129, 256, 300, 1024, 1025);

  /** Core has special passes for one layer, and for the papers' sizes. */
  private static final CaseSpace FUSED =
      CaseSpace.upTo(9, 1, 19, 3, 1, 7, 8, 17, 33, 128, 150)
          .ofThePapers()
          .linear()
          .with(NoiseKind.NO_NOISE, NoiseKind.ADDITIVE, NoiseKind.PER_LAYER);

  private static final CaseSpace SMALL_PROBLEMS =
      CaseSpace.upTo(2, 1, 8, 1, 1, 3, 4, 5, 8, 9, 12, 15, 16, 17, 30, 127, 128)
          .ofThePapers()
          .linear()
          .with(NoiseKind.NO_NOISE, NoiseKind.ADDITIVE, NoiseKind.PER_LAYER);

  /** Past the sizes from which the vector kernel transposes, and off its tiles. */
  private static final CaseSpace WIDE = sized(37, List.of(1, 2), 35, 2, 41);

  /** Past 64 chunks of 1,024 patterns, the chunks grow. */
  private static final CaseSpace LONG_SUM = sized(1, List.of(1), 1, 1, 66_000);

  private static final CaseSpace MANY_ROWS =
      CaseSpace.upTo(3, 2, 4, 3, 17, 128, 129, 300).with(NoiseKind.NO_NOISE);

  /** All but those that take N² a pattern. */
  private static final NetworkQuantity[] PASSES =
      EnumSet.complementOf(EnumSet.of(NORMAL_MATRIX, NetworkQuantity.CROSS_ERROR))
          .toArray(NetworkQuantity[]::new);

  private static final NetworkQuantity[] MAIN = {
    NetworkQuantity.VALUE, NetworkQuantity.GRADIENT, NetworkQuantity.CURVATURE
  };

  private BlockChecks() {}

  static List<Check<AuditCase>> on(Implementation subject) {
    return List.of(
        check(subject, "tiles", "all passes, to 9-23-23-9", 36, TILES, PASSES),
        check(subject, "many-patterns", "F, ∇, ∇², 1,025 patterns", 18, BLOCKS, MAIN),
        check(subject, "fused-sweep", "every pass of eq. 33", 21, FUSED, PASSES),
        check(subject, "small-problem", "eq. 33, papers' sizes", 39, SMALL_PROBLEMS, PASSES),
        check(subject, "wide-layers", "F, ∇, ∇² of 37-35-35-2", 9, WIDE, MAIN),
        check(subject, "long-sum", "∇F on 66,000 patterns", 1, LONG_SUM, NetworkQuantity.GRADIENT),
        check(subject, "normal-matrix", "GN on 300 patterns", 9, MANY_ROWS, NORMAL_MATRIX),
        new Check<>(
            "blocks/plain-copy",
            "these rows' own oracle",
            "hyper-dual",
            DenseChecks.SMALL.kinds(),
            DenseChecks.SMALL,
            at ->
                Discrepancy.between(
                    PlainFormulas.RIGHT, DenseReference.FORMULAS, at, NetworkQuantity.values())));
  }

  static CaseSpace sized(int inputs, List<Integer> depths, int units, int outputs, int patterns) {
    return CaseSpace.of(
        new CaseSpace.Sizes(
            List.of(inputs), depths, List.of(units), List.of(outputs), List.of(patterns)));
  }

  private static Check<AuditCase> check(
      Implementation subject,
      String name,
      String formula,
      int trials,
      CaseSpace cases,
      NetworkQuantity... asked) {
    return new Check<>(
        "blocks/" + name,
        formula,
        "plain loops",
        trials,
        cases,
        at -> Discrepancy.between(subject, PlainFormulas.RIGHT, at, asked));
  }
}
