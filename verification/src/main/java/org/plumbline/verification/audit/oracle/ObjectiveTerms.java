package org.plumbline.verification.audit.oracle;

import org.plumbline.core.objective.Penalty;

/** The terms of an objective F = E + μ Ω + the noise term; {@code error} is false without E. */
public record ObjectiveTerms(boolean error, Penalty penalty, double mu, NoiseLevels noise) {
  /** E alone. */
  public static final ObjectiveTerms ERROR =
      new ObjectiveTerms(true, Penalty.SQUARED, 0, NoiseLevels.NONE);

  /** Returns the noise term alone. */
  public static ObjectiveTerms only(NoiseLevels noise) {
    return new ObjectiveTerms(false, Penalty.SQUARED, 0, noise);
  }

  /** Returns Ω alone. */
  public static ObjectiveTerms only(Penalty penalty) {
    return new ObjectiveTerms(false, penalty, 1, NoiseLevels.NONE);
  }

  /** Returns these terms with another noise. */
  public ObjectiveTerms with(NoiseLevels newNoise) {
    return new ObjectiveTerms(error, penalty, mu, newNoise);
  }
}
