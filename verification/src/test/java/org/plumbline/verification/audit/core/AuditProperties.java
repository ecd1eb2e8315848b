package org.plumbline.verification.audit.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.plumbline.core.kernel.KernelKind.SCALAR;
import static org.plumbline.core.kernel.KernelKind.VECTOR;

import java.util.List;
import java.util.Map;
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
 * The audit's checks on core, as properties. A smaller seed is no simpler case, so nothing is
 * shrunk; a failure gives the command that replays it.
 */
@PropertyDefaults(shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
class AuditProperties {
  /** The mutation profile leaves these out: every mutant would pay for them, and few need them. */
  private static final String SLOW = "slow";

  private static final String ACTIVATION = "activation/.*";
  private static final String DENSE = "dense/.*";
  private static final String DIFFERENCES = "differences/.*";
  private static final String DESIGNS = "monte-carlo/(?!independent-draws).*";
  private static final String PLAIN_DRAWS = "monte-carlo/independent-draws";
  private static final String BLOCKS = "blocks/(?!long-sum).*";
  private static final String EVALUATOR = "evaluator/(?!threads).*";
  private static final String LARGE = "blocks/long-sum|evaluator/threads";

  private static final Map<KernelKind, List<Check>> CHECKS =
      Map.of(SCALAR, CoreChecks.on(SCALAR), VECTOR, CoreChecks.on(VECTOR));

  @Property(seed = "1", tries = 4)
  void activationsAreWithinFourUlps(@ForAll long draw) {
    holds(ACTIVATION, draw, SCALAR, VECTOR);
  }

  @Property(seed = "2", tries = 16)
  void closedFormsEqualDenseAlgebra(@ForAll long draw) {
    holds(DENSE, draw, SCALAR, VECTOR);
  }

  @Tag(SLOW)
  @Property(seed = "3", tries = 3)
  void derivativesEqualDifferences(@ForAll long draw) {
    holds(DIFFERENCES, draw, SCALAR, VECTOR);
  }

  @Tag(SLOW)
  @Property(seed = "4", tries = 3)
  void noiseTermsEqualMonteCarloMeans(@ForAll long draw) {
    holds(DESIGNS, draw, SCALAR, VECTOR);
  }

  @Tag(SLOW)
  @Property(seed = "5", tries = 2)
  void theRegularizerEqualsTheMeanOfPlainDraws(@ForAll long draw) {
    holds(PLAIN_DRAWS, draw, SCALAR, VECTOR);
  }

  @Property(seed = "6", tries = 12)
  void scalarBlocksEqualPlainLoops(@ForAll long draw) {
    holds(BLOCKS, draw, SCALAR);
  }

  @Property(seed = "12", tries = 4)
  void theVectorRegularizerAndItsCurvatureEqualPlainLoops(@ForAll long draw) {
    holds("blocks/additive", draw, VECTOR);
  }

  @Tag(SLOW)
  @Property(seed = "7", tries = 20)
  void vectorBlocksEqualPlainLoopsAndTheScalarKernel(@ForAll long draw) {
    holds(BLOCKS, draw, VECTOR);
  }

  @Property(seed = "8", tries = 16)
  void scalarEvaluatorsKeepNoStaleState(@ForAll long draw) {
    holds(EVALUATOR, draw, SCALAR);
  }

  @Tag(SLOW)
  @Property(seed = "11", tries = 16)
  void vectorEvaluatorsKeepNoStaleState(@ForAll long draw) {
    holds(EVALUATOR, draw, VECTOR);
  }

  @Property(seed = "9", tries = 1)
  void longSumsAndThreadsAgreeOnTheScalarKernel(@ForAll long draw) {
    holds(LARGE, draw, SCALAR);
  }

  @Tag(SLOW)
  @Property(seed = "10", tries = 1)
  void longSumsAndThreadsAgreeOnTheVectorKernel(@ForAll long draw) {
    holds(LARGE, draw, VECTOR);
  }

  @Example
  void everyCheckIsInAProperty() {
    String any =
        String.join(
            "|", ACTIVATION, DENSE, DIFFERENCES, DESIGNS, PLAIN_DRAWS, BLOCKS, EVALUATOR, LARGE);
    assertThat(CHECKS.get(VECTOR)).extracting(Check::name).allMatch(name -> name.matches(any));
  }

  private static void holds(String names, long draw, KernelKind... kernels) {
    for (KernelKind kernel : kernels) {
      List<Check> chosen =
          CHECKS.get(kernel).stream().filter(c -> c.name().matches(names)).toList();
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
}
