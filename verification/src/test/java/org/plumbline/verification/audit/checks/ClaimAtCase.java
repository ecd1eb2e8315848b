package org.plumbline.verification.audit.checks;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ArbitrarySupplier;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.lifecycle.Lifespan;
import net.jqwik.api.lifecycle.Store;
import net.jqwik.api.providers.TypeUsage;
import net.jqwik.api.statistics.Statistics;
import org.plumbline.core.kernel.KernelKind;

/** One of the audit's checks on one kernel, with a generated case. */
record ClaimAtCase<T>(Check<T> check, KernelKind kernel, T at) {
  /** Names the check whose claim a property states. */
  @Retention(RetentionPolicy.RUNTIME)
  @ForAll(supplier = ByName.class)
  @interface Of {
    String value();
  }

  /** Generates the cases within the limits that the named check sets. */
  static final class ByName implements ArbitrarySupplier<ClaimAtCase<?>> {
    @Override
    public Arbitrary<ClaimAtCase<?>> get() {
      throw new IllegalStateException("the parameter must name a check");
    }

    @Override
    public Arbitrary<ClaimAtCase<?>> supplyFor(TypeUsage parameter) {
      String name = parameter.findAnnotation(Of.class).orElseThrow().value();
      Map<KernelKind, Check<?>> checks = new EnumMap<>(KernelKind.class);
      for (KernelKind kernel : KernelKind.values()) {
        Checks.on(kernel).stream()
            .filter(check -> check.name().equals(name))
            .forEach(check -> checks.put(kernel, check));
      }
      Arbitrary<?> cases =
          checks.get(KernelKind.SCALAR).cases() instanceof CaseSpace space
              ? Generators.cases(space)
              : name.startsWith("activation/") ? Generators.netInputs() : Generators.polynomials();
      return Combinators.combine(Arbitraries.of(KernelKind.class), cases)
          .as((kernel, at) -> of(checks.get(kernel), kernel, at));
    }

    @SuppressWarnings("unchecked")
    private static <T> ClaimAtCase<?> of(Check<T> check, KernelKind kernel, Object at) {
      return new ClaimAtCase<>(check, kernel, (T) at);
    }
  }

  /** A try that cannot tell does not count, and the property fails unless enough of them can. */
  void holds(int leastDecided) {
    Discrepancy found = check.claim().apply(at);
    if (found.failed()) {
      failUnlessFaded(found);
    }
    Statistics.collect(found.decided());
    Statistics.coverage(tries -> tries.check(true).count(count -> count >= leastDecided));
  }

  /**
   * Left alone, shrinking ends a hair above the tolerance, where any fault looks like rounding. So
   * a simpler case counts only if it keeps a tenth of the first failure's error, or a million
   * tolerances.
   */
  private void failUnlessFaded(Discrepancy found) {
    Discrepancy first = Store.getOrCreate(ClaimAtCase.class, Lifespan.PROPERTY, () -> found).get();
    if (found.margin() >= Math.min(first.margin() / 10, 1e6)) {
      throw new AssertionError(
          String.format(
              Locale.ROOT,
              "%s (%s) differs from its oracle (%s) at %s.%nThe error is %.2g, and the tolerance %.2g. Before shrinking, the error was %.2g.",
              check.name(),
              check.formula(),
              check.oracle(),
              found.where(),
              found.error(),
              found.tolerance(),
              first.error()));
    }
  }

  @Override
  public String toString() {
    return check.name() + " on the " + Check.label(kernel) + " kernel" + CaseText.of(at);
  }
}
