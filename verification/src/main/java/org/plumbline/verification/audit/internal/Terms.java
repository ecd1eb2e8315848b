package org.plumbline.verification.audit.internal;

import org.plumbline.core.objective.Penalty;

/** The terms of an objective F = E + μ Ω + the noise term; {@code error} is false without E. */
record Terms(boolean error, Penalty penalty, double mu, Noise noise) {
  static final Terms ERROR = new Terms(true, Penalty.SQUARED, 0, Noise.NONE);

  static Terms only(Noise noise) {
    return new Terms(false, Penalty.SQUARED, 0, noise);
  }

  static Terms only(Penalty penalty) {
    return new Terms(false, penalty, 1, Noise.NONE);
  }

  Terms with(Noise newNoise) {
    return new Terms(error, penalty, mu, newNoise);
  }
}
