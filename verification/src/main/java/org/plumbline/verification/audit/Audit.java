package org.plumbline.verification.audit;

import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.plumbline.core.Progress;
import org.plumbline.core.Seeds;
import org.plumbline.core.internal.Parallel;
import org.plumbline.core.internal.Require;
import org.plumbline.core.kernel.KernelKind;
import org.plumbline.verification.Verdict;
import org.plumbline.verification.audit.checks.Check;
import org.plumbline.verification.audit.checks.Checks;
import org.plumbline.verification.audit.checks.Discrepancy;
import org.plumbline.verification.audit.faults.Fault;

/**
 * Checks every closed form against an independent oracle, on this machine and JDK, and then proves
 * the checks on copies of the formulas with planted faults.
 *
 * <pre>{@code
 * AuditReport report = Audit.of(KernelKind.preferred()).withSeed(7).run(Progress.NONE);
 * }</pre>
 *
 * <p>It is immutable. The same seed gives the same report, whatever the number of threads.
 */
public final class Audit {
  /** The group by which {@link #only} selects planted faults. */
  public static final String PLANTED = "planted/";

  /** Trial seeds keep 24 bits, to be short enough to type. */
  private static final int DROPPED_BITS = 40;

  private final KernelKind kernel;
  private final long seed;
  private final int threads;
  private final List<Check<?>> checks;
  private final List<Fault> faults;

  Audit(KernelKind kernel, long seed, int threads, List<Check<?>> checks, List<Fault> faults) {
    this.kernel = kernel;
    this.seed = seed;
    this.threads = threads;
    this.checks = checks;
    this.faults = faults;
  }

  /** Returns the whole audit of a kernel, which must be available, with seed 1 on one thread. */
  public static Audit of(KernelKind kernel) {
    Require.atLeast("lanes", kernel.lanes(), 1);
    return new Audit(kernel, 1, 1, Checks.on(kernel), Fault.planted());
  }

  /** Returns this audit on other random cases. */
  public Audit withSeed(long newSeed) {
    return new Audit(kernel, newSeed, threads, checks, faults);
  }

  /** Returns this audit with its checks shared among threads. */
  public Audit withThreads(int count) {
    return new Audit(kernel, seed, Require.atLeast("threads", count, 1), checks, faults);
  }

  /**
   * Returns the part of this audit with the given name: a check ("dense/gradient"), a planted fault
   * ("planted/p-without-one") or a whole group ("dense", "planted").
   */
  public Audit only(String name) {
    String prefix = name.endsWith("/") ? name : name + "/";
    Predicate<String> selected = known -> (known + "/").startsWith(prefix);
    var someChecks = checks.stream().filter(check -> selected.test(check.name())).toList();
    var someFaults = faults.stream().filter(f -> selected.test(PLANTED + f.label())).toList();
    if (someChecks.isEmpty() && someFaults.isEmpty()) {
      String groups =
          Stream.concat(checks.stream().map(Check::name), Stream.of(PLANTED))
              .map(known -> known.substring(0, known.indexOf('/')))
              .distinct()
              .collect(Collectors.joining(", "));
      throw new IllegalArgumentException(
          "no check or group is named '" + name + "'; the groups are " + groups);
    }
    return new Audit(kernel, seed, threads, someChecks, someFaults);
  }

  /** Runs every trial of every check. */
  public AuditReport run(Progress progress) {
    return report(OptionalLong.empty(), progress);
  }

  /** Runs only the trial with this {@link CheckResult#seed}, of each check. */
  public AuditReport replay(long trialSeed) {
    return report(OptionalLong.of(trialSeed), Progress.NONE);
  }

  private AuditReport report(OptionalLong trialSeed, Progress progress) {
    AtomicInteger done = new AtomicInteger();
    BiFunction<Check<?>, Boolean, CheckResult> run =
        (check, planted) -> {
          CheckResult result = result(check, trialSeed, planted);
          progress.update("audit", done.incrementAndGet(), checks.size() + faults.size());
          return result;
        };
    Function<Fault, FaultResult> plant =
        fault ->
            new FaultResult(
                fault.label(),
                fault.description(),
                run.apply(Checks.facing(fault, fault.check()), true));
    var rows = Parallel.map(checks.size(), threads, k -> run.apply(checks.get(k), false));
    var planted = Parallel.map(faults.size(), threads, k -> plant.apply(faults.get(k)));
    return new AuditReport(kernel, seed, rows, planted);
  }

  CheckResult result(Check<?> check, OptionalLong trialSeed, boolean planted) {
    long first = trialSeed.orElse(Seeds.derive(seed, check.name().hashCode()) >>> DROPPED_BITS);
    long worstSeed = first;
    Discrepancy worst = measure(check, first, planted);
    int decided = worst.decided() ? 1 : 0;
    int trials = trialSeed.isEmpty() ? check.trials() : 1;
    for (int k = 1; k < trials && !(planted && worst.failed()); k++) {
      Discrepancy next = measure(check, first + k, planted);
      decided += next.decided() ? 1 : 0;
      if (!worst.worse(next).equals(worst)) {
        worst = next;
        worstSeed = first + k;
      }
    }
    // Many a single case cannot show a given fault, so only all the trials can miss one.
    boolean open = decided == 0 || (planted && trialSeed.isPresent());
    Verdict verdict =
        worst.failed() ? Verdict.WRONG : open ? Verdict.INCONCLUSIVE : Verdict.CORRECT;
    return new CheckResult(
        check.name(),
        verdict,
        check.formula(),
        check.oracle(),
        worst.error(),
        worst.tolerance(),
        worstSeed,
        worst.where(),
        decided);
  }

  /** A formula that throws is wrong. A planted fault is not caught by a check that throws. */
  private static Discrepancy measure(Check<?> check, long trialSeed, boolean planted) {
    try {
      return check.trial(trialSeed);
    } catch (RuntimeException e) {
      String where = "threw " + e;
      return planted
          ? Discrepancy.undecided(where)
          : new Discrepancy(Double.POSITIVE_INFINITY, 0, where);
    }
  }
}
