package org.plumbline.core.noise;

import org.plumbline.core.internal.Require;

/**
 * A learning rate that is held for τ epochs and then multiplied by χ after every epoch.
 *
 * <p>Source: Ruiz de Angulo and Torras, "Averaging over networks", section 4.
 *
 * @param initialRate the rate of the first τ epochs
 * @param heldEpochs τ
 * @param decay χ, in (0, 1]
 * @param epochs the length of the run
 */
public record RateSchedule(double initialRate, int heldEpochs, double decay, int epochs) {
  public RateSchedule {
    Require.positive("initialRate", initialRate);
    Require.atLeast("heldEpochs", heldEpochs, 0);
    Require.atLeast("epochs", epochs, 1);
    Require.that(decay > 0 && decay <= 1, "decay must be in (0, 1], but is %s", decay);
  }

  public static RateSchedule constant(double rate, int epochs) {
    return new RateSchedule(rate, epochs, 1, epochs);
  }

  /** Returns the rate of an epoch, counted from 0: epoch τ is the first with a lower one. */
  public double rate(int epoch) {
    Require.atLeast("epoch", epoch, 0);
    return initialRate * StrictMath.pow(decay, Math.max(0, epoch + 1.0 - heldEpochs));
  }
}
