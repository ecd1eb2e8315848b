package org.plumbline.verification.audit;

import org.plumbline.verification.Verdict;

/**
 * What became of a fault that was planted in a copy of the formulas.
 *
 * @param description the mistake, in a phrase
 * @param check the audit's own check, run on the faulty copy
 */
public record FaultResult(String name, String description, CheckResult check) {
  /** Returns whether the check called the faulty copy wrong. */
  public boolean caught() {
    return check.verdict() == Verdict.WRONG;
  }

  /** Returns the verdict on the check, which is wrong if it called the faulty copy correct. */
  public Verdict verdict() {
    return caught()
        ? Verdict.CORRECT
        : check.verdict() == Verdict.CORRECT ? Verdict.WRONG : check.verdict();
  }
}
