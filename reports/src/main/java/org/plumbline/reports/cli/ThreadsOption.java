package org.plumbline.reports.cli;

import org.apache.commons.lang3.Validate;
import picocli.CommandLine.Option;

/** The {@code --threads} option, as a picocli mixin. */
public final class ThreadsOption {
  private static final int MOST = 1024;

  @Option(
      names = "--threads",
      paramLabel = "N",
      description = "Threads to use (default: one a core). Results do not depend on it.")
  private int threads = Math.min(MOST, Runtime.getRuntime().availableProcessors());

  /** Returns the number of threads, and refuses one outside 1 to 1024. */
  public int value() {
    if (threads > MOST) {
      throw new IllegalArgumentException(
          "--threads must be at most " + MOST + ", but is " + threads);
    }
    Validate.isTrue(threads >= 1, "--threads must be at least 1, but is %s", threads);
    return threads;
  }
}
