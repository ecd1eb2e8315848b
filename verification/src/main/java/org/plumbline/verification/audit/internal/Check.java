package org.plumbline.verification.audit.internal;

import java.util.function.LongFunction;
import org.plumbline.core.internal.Require;

/**
 * One check, defined once for the properties and for the audit.
 *
 * <p>A trial draws everything from its seed, so that seed replays it. It must pass for any seed
 * when the formula is right, and may run on any thread. The audit gives a check consecutive seeds,
 * so a trial that picks a variant by {@code Math.floorMod(seed, variants)} meets each in turn.
 *
 * @param name unique, in lower case, as "group/what"
 * @param formula the closed form under test
 * @param oracle what the formula is compared with, and where the tolerance comes from
 * @param trials how many seeds the audit tries
 * @param trial measures the formula's error on the case that a seed draws
 */
public record Check(
    String name, String formula, String oracle, int trials, LongFunction<Measurement> trial) {
  /** Checks that there is at least one trial. */
  public Check {
    Require.atLeast("trials", trials, 1);
  }
}
