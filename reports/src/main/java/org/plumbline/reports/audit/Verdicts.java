package org.plumbline.reports.audit;

import java.util.Locale;
import org.plumbline.reports.cli.ExitStatus;
import org.plumbline.reports.document.Cell;
import org.plumbline.reports.document.Numbers;
import org.plumbline.reports.document.Tone;
import org.plumbline.verification.Verdict;

/** How the audit's reports show a verdict and an error. */
final class Verdicts {
  private Verdicts() {}

  static Tone tone(Verdict verdict) {
    return switch (verdict) {
      case CORRECT -> Tone.GOOD;
      case WRONG -> Tone.BAD;
      case KINK, INCONCLUSIVE -> Tone.CAUTION;
    };
  }

  static int status(Verdict verdict) {
    return switch (verdict) {
      case CORRECT -> ExitStatus.OK;
      case WRONG -> ExitStatus.FAULT;
      case KINK, INCONCLUSIVE -> ExitStatus.UNDECIDED;
    };
  }

  static Cell cell(Verdict verdict) {
    return Cell.of(word(verdict), tone(verdict));
  }

  static String word(Enum<?> value) {
    return value.name().toLowerCase(Locale.ROOT);
  }

  static String error(double value) {
    return Numbers.significant(value, 2);
  }
}
