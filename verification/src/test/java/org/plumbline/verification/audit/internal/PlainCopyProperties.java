package org.plumbline.verification.audit.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;
import org.plumbline.core.Progress;
import org.plumbline.core.kernel.KernelKind;
import org.plumbline.core.network.Activation;
import org.plumbline.core.network.Network;

/** The oracles' own tests, and the control without which a caught fault would prove nothing. */
@PropertyDefaults(shrinking = ShrinkingMode.OFF)
class PlainCopyProperties {
  @Property(seed = "11", tries = 1)
  void withoutAFaultTheCopyPassesEveryCatchingCheck(@ForAll long seed) {
    for (Fault fault : Fault.planted()) {
      Measurement found = PlantedFaults.check(fault, Fault.NONE).trial().apply(seed);
      assertThat(found.failed()).as("%s: %s", fault, found).isFalse();
    }
  }

  @Property(seed = "12", tries = 3)
  void aTenthOfAPercentFailsEveryMonteCarloTrial(@ForAll long seed) {
    failsAll(
        Fault.R_SLIGHTLY_OFF, "monte-carlo/r-(gradient-)?(gaussian|uniform|two-point)", 6, seed);
    failsAll(Fault.S_SLIGHTLY_OFF, "monte-carlo/unit-signals", 1, seed);
  }

  @Property(seed = "13", tries = 1)
  void coreIsRightAsAPort(@ForAll long seed) {
    PortAudit audit = asPort(new CoreImplementation(KernelKind.SCALAR), PortAudit.cases(seed));
    assertThat(audit.results()).hasSize(20 * Key.values().length - 10).noneMatch(KeyResult::wrong);
    assertThat(audit.diagnoses()).isEmpty();
  }

  @Example
  void aPortWithAPlantedFaultHasItNamed() {
    // The smallest cases that still have both activations and both kinds of output.
    List<ReferenceCase> cases =
        LongStream.range(0, 4)
            .mapToObj(k -> Cases.of(k, Network.of(2, 2, 2), 5, Cases.Regime.ZERO_WEIGHTS))
            .map(subject -> new ReferenceCase(subject, Map.of()))
            .toList();
    for (Fault fault : Fault.planted()) {
      // A case has one variance for both layers, so no key can show them swapped.
      if (fault != Fault.LAYER_VARIANCES_SWAPPED) {
        assertThat(asPort(PlainFormulas.with(fault), cases).diagnoses())
            .extracting(PortAudit.Diagnosis::fault)
            .containsExactly(fault);
      }
    }
  }

  /** Seed 12 has saturated outputs at which that rounding moves ∇R by over 1e-4. */
  @Example
  void float32RoundingAtSaturationIsNoFault() {
    List<ReferenceCase> cases = PortAudit.cases(12);
    Implementation port = PlainFormulas.with(Fault.SINGLE_PRECISION_OUTPUT);
    List<Map<Key, double[]>> answers =
        cases.stream()
            .map(each -> Key.REGULARIZER_GRADIENT.answer(port, each.subject()))
            .map(gradient -> Map.of(Key.REGULARIZER_GRADIENT, gradient))
            .toList();
    assertThat(PortAudit.of(cases, answers, PortAudit.FLOAT32, Progress.NONE).results())
        .anyMatch(result -> result.error() > PortAudit.FLOAT32)
        .noneMatch(KeyResult::wrong);
  }

  /** The expected digits are those of Python's decimal module at 60 digits. */
  @Example
  void exactActivationsHaveThirtyDigits() {
    assertThat(exact(Activation.TANH, -0.5))
        .isEqualByComparingTo("-0.462117157260009758502318483644");
    assertThat(exact(Activation.LOGISTIC, 2))
        .isEqualByComparingTo("0.880797077977882444059729141302");
    assertThat(exact(Activation.LOGISTIC, -700))
        .isEqualByComparingTo("9.85967654375977085670537294785E-305");
  }

  @Example
  void theSweepsGapGrowsAsSigmaSquared() {
    NoiseSweep sweep = NoiseSweep.of(KernelKind.SCALAR, 1);
    for (List<NoiseSweep.Level> levels : List.of(sweep.outputChange(), sweep.errorRise())) {
      assertThat(gap(levels.get(0))).isLessThan(1e-4);
      // Three levels are a factor of 10 in sigma; the next order moves the ratio by about 1%.
      assertThat(gap(levels.get(3)) / gap(levels.get(0))).isBetween(95.0, 105.0);
    }
  }

  private static void failsAll(Fault fault, String names, int count, long seed) {
    assertThat(MonteCarloChecks.on(PlainFormulas.with(fault)))
        .filteredOn(check -> check.name().matches(names))
        .hasSize(count)
        .allMatch(check -> check.trial().apply(seed).failed());
  }

  private static double gap(NoiseSweep.Level level) {
    return Math.abs(level.mean() / level.closedForm() - 1);
  }

  private static BigDecimal exact(Activation activation, double u) {
    return ExactActivations.value(activation, u).round(new MathContext(30));
  }

  private static PortAudit asPort(Implementation port, List<ReferenceCase> cases) {
    List<Map<Key, double[]>> answers =
        cases.stream().map(reference -> answers(port, reference.subject())).toList();
    return PortAudit.of(cases, answers, PortAudit.FLOAT64, Progress.NONE);
  }

  private static Map<Key, double[]> answers(Implementation port, Case at) {
    Map<Key, double[]> answers = new EnumMap<>(Key.class);
    for (Key key : Key.values()) {
      if (key.appliesTo(at)) {
        answers.put(key, key.answer(port, at));
      }
    }
    return answers;
  }
}
