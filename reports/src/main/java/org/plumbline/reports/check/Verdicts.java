package org.plumbline.reports.check;

import org.plumbline.reports.cli.ExitStatus;
import org.plumbline.reports.document.Cell;
import org.plumbline.reports.document.Constants;
import org.plumbline.reports.document.Tone;
import org.plumbline.verification.Verdict;

/** How a check's verdict is shown, and the exit status that it leads to. */
public final class Verdicts {
  private Verdicts() {}

  /** Returns the colour. */
  public static Tone tone(Verdict verdict) {
    return switch (verdict) {
      case CORRECT -> Tone.GOOD;
      case WRONG -> Tone.BAD;
      case KINK, INCONCLUSIVE -> Tone.CAUTION;
    };
  }

  /** Returns the exit status. */
  public static int status(Verdict verdict) {
    return switch (verdict) {
      case CORRECT -> ExitStatus.OK;
      case WRONG -> ExitStatus.FAULT;
      case KINK, INCONCLUSIVE -> ExitStatus.UNDECIDED;
    };
  }

  /** Returns the word, in its colour. */
  public static Cell cell(Verdict verdict) {
    return Cell.of(Constants.word(verdict), tone(verdict));
  }
}
