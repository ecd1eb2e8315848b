package org.plumbline.reports.document;

/** How a verdict, a cell or a mark should strike the reader. The words must say it too. */
public enum Tone {
  /** No judgement. */
  NEUTRAL,
  /** Correct, holds, improved. */
  GOOD,
  /** Inconclusive, partly, needs a look. */
  CAUTION,
  /** Wrong, fails, regressed. */
  BAD
}
