package org.plumbline.verification.audit.checks;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.PerProperty;
import net.jqwik.api.lifecycle.PropertyExecutionResult;
import net.jqwik.api.statistics.StatisticsReport;
import org.plumbline.core.kernel.KernelKind;
import org.plumbline.verification.audit.faults.Fault;
import org.plumbline.verification.audit.oracle.AuditCase;
import org.plumbline.verification.audit.oracle.ObjectiveTerms;

/** The checks can fail, fail only for a fault, and say where in the simplest terms. */
class PlantedFaultsTest {
  @SuppressWarnings("unchecked")
  private static final Check<AuditCase> S_OFF =
      (Check<AuditCase>) Checks.facing(Fault.S_SLIGHTLY_OFF, "dense/regularizer-gradient");

  /** This property is meant to fail; {@link ShrinksToOneUnit} judges how. */
  @Property(seed = "33", edgeCases = EdgeCasesMode.NONE)
  @StatisticsReport(onFailureOnly = true)
  @PerProperty(ShrinksToOneUnit.class)
  void aTenthOfAPercentInSShrinksToOneHiddenUnitAndOnePattern(@ForAll("cases") AuditCase at) {
    new ClaimAtCase<>(S_OFF, KernelKind.SCALAR, at).holds(0);
  }

  @Provide
  Arbitrary<AuditCase> cases() {
    return Generators.cases(CaseSpace.upTo(4, 3, 4, 3, 1, 2, 3, 4, 5, 8, 9).only(ObjectiveTerms.R));
  }

  static final class ShrinksToOneUnit implements PerProperty.Lifecycle {
    @Override
    public void onSuccess() {
      throw new AssertionError("the fault was not found");
    }

    @Override
    public PropertyExecutionResult onFailure(PropertyExecutionResult result) {
      AuditCase found = (AuditCase) result.originalSample().orElseThrow().parameters().get(0);
      AuditCase shrunk = (AuditCase) result.shrunkSample().orElseThrow().parameters().get(0);
      assertThat(result.throwable()).containsInstanceOf(AssertionError.class);
      assertThat(found.weights()).hasSizeGreaterThan(10);
      assertThat(found.x().length).isGreaterThan(1);
      assertThat(shrunk.network().hidden()).containsExactly(1);
      assertThat(shrunk.weights()).hasSize(4);
      assertThat(shrunk.x()).hasNumberOfRows(1);
      assertThat(S_OFF.claim().apply(shrunk).margin()).isGreaterThan(1e5);
      assertThat(result.throwable().orElseThrow())
          .hasMessageContainingAll(
              "dense/regularizer-gradient", ", but should be ", "Before shrinking");
      assertThat(CaseText.of(shrunk)).contains("\n  layer 1 weights, bias first: [[", "\n  x: [");
      return result.mapToSuccessful();
    }
  }

  /** A mistake in an epoch of training leaves the copy of the formulas without one. */
  @Example
  void withoutAFaultTheCopyPassesEveryCatchingCheck() {
    Fault.planted().stream()
        .map(Fault::check)
        .filter(name -> !name.equals(Fault.UPDATE_AS_PRINTED.check()))
        .distinct()
        .map(name -> Checks.facing(Fault.UPDATE_AS_PRINTED, name))
        .forEach(
            check ->
                assertThat(LongStream.range(0, 3).mapToObj(check::trial))
                    .as(check.name())
                    .noneMatch(Discrepancy::failed));
  }

  @Example
  void aTenthOfAPercentPassesNoMonteCarloTrial() {
    for (Fault fault : List.of(Fault.R_SLIGHTLY_OFF, Fault.S_SLIGHTLY_OFF)) {
      Check<?> check = Checks.facing(fault, fault.check());
      assertThat(check.name()).startsWith("monte-carlo/");
      assertThat(LongStream.range(0, 12).mapToObj(check::trial))
          .filteredOn(Discrepancy::decided)
          .hasSizeGreaterThan(9)
          .allMatch(Discrepancy::failed);
    }
  }

  @Example
  void everyCheckOfTheAuditIsOneProperty() {
    assertThat(
            Stream.of(
                    ReferenceProperties.class,
                    DifferenceProperties.class,
                    MonteCarloProperties.class,
                    PaperMethodProperties.class,
                    BlockProperties.class)
                .flatMap(type -> Stream.of(type.getDeclaredMethods()))
                .filter(method -> method.isAnnotationPresent(Property.class))
                .map(
                    method ->
                        method.getParameters()[0].getAnnotation(ClaimAtCase.Of.class).value()))
        .containsExactlyInAnyOrderElementsOf(
            Checks.on(KernelKind.SCALAR).stream().map(Check::name).toList());
  }
}
