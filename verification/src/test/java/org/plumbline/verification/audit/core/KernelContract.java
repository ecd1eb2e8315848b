package org.plumbline.verification.audit.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.Predicate;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.Tag;
import org.plumbline.core.Seeds;
import org.plumbline.core.kernel.KernelKind;
import org.plumbline.verification.audit.internal.Check;
import org.plumbline.verification.audit.internal.CoreChecks;
import org.plumbline.verification.audit.internal.Measurement;

/**
 * The audit's checks as properties of one kernel. A smaller seed is no simpler case, so nothing is
 * shrunk; a failure gives the command that replays it.
 */
@PropertyDefaults(shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
abstract class KernelContract {
  private static final List<String> GROUPS =
      List.of("activation", "dense", "differences", "monte-carlo", "blocks", "evaluator");
  private static final String PLAIN_DRAWS = "monte-carlo/independent-draws";
  private static final List<String> LARGE = List.of("blocks/long-sum", "evaluator/threads");

  /** Marks what the mutation profile leaves out: slow oracles for formulas that others cover. */
  private static final String ESTIMATES = "estimates";

  private final KernelKind kernel;
  private final List<Check> checks;

  KernelContract(KernelKind kernel) {
    this.kernel = kernel;
    checks = CoreChecks.on(kernel);
  }

  @Property(seed = "1", tries = 8)
  void activationsAreWithinFourUlps(@ForAll long draw) {
    holds(in("activation"), draw);
  }

  @Property(seed = "2", tries = 24)
  void closedFormsEqualDenseAlgebra(@ForAll long draw) {
    holds(in("dense"), draw);
  }

  @Tag(ESTIMATES)
  @Property(seed = "3", tries = 4)
  void derivativesEqualDifferences(@ForAll long draw) {
    holds(in("differences"), draw);
  }

  @Tag(ESTIMATES)
  @Property(seed = "4", tries = 3)
  void noiseTermsEqualMonteCarloMeans(@ForAll long draw) {
    holds(in("monte-carlo").and(name -> !name.equals(PLAIN_DRAWS)), draw);
  }

  @Tag(ESTIMATES)
  @Property(seed = "8", tries = 2)
  void theRegularizerEqualsTheMeanOfPlainDraws(@ForAll long draw) {
    holds(PLAIN_DRAWS::equals, draw);
  }

  @Property(seed = "5", tries = 24)
  void shapesOnAndOffTheTilesEqualPlainLoops(@ForAll long draw) {
    holds(in("blocks"), draw);
  }

  @Property(seed = "6", tries = 24)
  void evaluatorsKeepNoStaleState(@ForAll long draw) {
    holds(in("evaluator"), draw);
  }

  @Property(seed = "7", tries = 1)
  void longSumsAndThreadsAgree(@ForAll long draw) {
    holds(LARGE::contains, draw);
  }

  @Example
  void everyCheckIsInAProperty() {
    assertThat(checks)
        .extracting(Check::name)
        .contains(PLAIN_DRAWS)
        .containsAll(LARGE)
        .allMatch(name -> GROUPS.contains(name.substring(0, name.indexOf('/'))));
  }

  private static Predicate<String> in(String group) {
    return name -> name.startsWith(group + "/") && !LARGE.contains(name);
  }

  private void holds(Predicate<String> named, long draw) {
    List<Check> chosen = checks.stream().filter(check -> named.test(check.name())).toList();
    assertThat(chosen).isNotEmpty();
    for (Check check : chosen) {
      long seed = Seeds.derive(draw, check.name().hashCode());
      Measurement found = check.trial().apply(seed);
      assertThat(found.decided() && !found.failed())
          .as(
              "%s: plumbline audit --kernel %s --only %s --replay %d",
              found, kernel, check.name(), seed)
          .isTrue();
    }
  }
}
