package org.plumbline.reports.check;

import org.apache.commons.lang3.Validate;
import org.jspecify.annotations.Nullable;
import org.plumbline.reports.cli.SeedOption;
import org.plumbline.verification.derivative.DerivativeCheck;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that bear on a verdict, whether they come from a command line or a session. */
final class CheckOptions {
  @Option(
      names = "--tolerance",
      paramLabel = "T",
      description =
          "Also allow each entry this relative error, as for a truncated iteration (default: 0).")
  private double tolerance;

  @Option(
      names = "--absolute",
      paramLabel = "A",
      description =
          "Pass an entry whose claim and measured slope cannot differ by more than A (default: 0).")
  private double absolute;

  @Option(
      names = "--entries",
      paramLabel = "N",
      description =
          "Check up to N entries one by one, and a longer gradient along random directions"
              + " (default: ${DEFAULT-VALUE}).")
  private int entryLimit = DerivativeCheck.DEFAULT_ENTRY_LIMIT;

  @Option(
      names = "--budget",
      paramLabel = "CALLS",
      description =
          "End each derivative's check after this many calls, with what is known by then"
              + " (default: 20,000, or 100 times --entries if that is more).")
  private @Nullable Long budget;

  @Option(
      names = "--point-only",
      description = "Ask for the derivative only at the point, for one that exists nowhere else.")
  private boolean pointOnly;

  @Mixin private SeedOption seed;

  DerivativeCheck check() {
    Validate.isTrue(isSize(tolerance), "--tolerance must be a finite number, 0 or more");
    Validate.isTrue(isSize(absolute), "--absolute must be a finite number, 0 or more");
    Validate.isTrue(entryLimit >= 1, "--entries must be at least 1");
    DerivativeCheck check =
        DerivativeCheck.defaults()
            .withTolerance(tolerance)
            .withAbsolute(absolute)
            .withEntryLimit(entryLimit)
            .withSeed(seed.value());
    if (budget != null) {
      Validate.isTrue(budget >= 1, "--budget must be at least 1");
      check = check.withBudget(budget);
    }
    return pointOnly ? check.atPointOnly() : check;
  }

  double tolerance() {
    return tolerance;
  }

  long seed() {
    return seed.value();
  }

  private static boolean isSize(double number) {
    return number >= 0 && Double.isFinite(number);
  }
}
