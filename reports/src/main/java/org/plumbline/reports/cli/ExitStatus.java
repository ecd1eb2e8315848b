package org.plumbline.reports.cli;

/** What the process returns. Scripts rely on these values. */
public final class ExitStatus {
  /** The evidence rules out a fault. */
  public static final int OK = 0;

  /** A fault was found: a wrong derivative, a regression, a vanished benchmark. */
  public static final int FAULT = 1;

  /** The command could not do its work. Commands throw, and {@link Commands} returns this. */
  public static final int BAD_INPUT = 2;

  /** What was left undecided could hide a fault. */
  public static final int UNDECIDED = 3;

  private ExitStatus() {}
}
