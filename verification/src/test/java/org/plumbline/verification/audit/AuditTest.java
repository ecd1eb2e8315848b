package org.plumbline.verification.audit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import java.util.OptionalLong;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.plumbline.core.Progress;
import org.plumbline.core.kernel.KernelKind;
import org.plumbline.verification.Verdict;
import org.plumbline.verification.audit.checks.Check;
import org.plumbline.verification.audit.checks.Checks;
import org.plumbline.verification.audit.checks.Discrepancy;
import org.plumbline.verification.audit.faults.Fault;

class AuditTest {
  private final Audit audit = Audit.of(KernelKind.SCALAR);

  @Test
  void everyPlantedFaultIsCaught() {
    AuditReport report = audit.only("planted").run(Progress.NONE);
    assertThat(report.faults()).hasSizeGreaterThanOrEqualTo(61).allMatch(FaultResult::caught);
    assertThat(report.verdict()).isEqualTo(Verdict.CORRECT);
  }

  @Test
  void namesAreUniqueAndFaultsFaceTheChecksOnCore() {
    List<String> names = Checks.on(KernelKind.VECTOR).stream().map(Check::name).toList();
    assertThat(names).doesNotHaveDuplicates();
    assertThat(Fault.planted()).extracting(Fault::check).isSubsetOf(names);
  }

  @Test
  void everyErratumIsPlantedAsPrinted() {
    assertThat(Fault.planted())
        .extracting(Fault::label)
        .contains(
            "taylor-as-printed",
            "eq8-as-printed",
            "eq21-as-printed",
            "eq27-as-printed",
            "error-without-half",
            "update-as-printed",
            "eq33-for-tanh-outputs",
            "eq38-for-tanh-outputs");
  }

  @Test
  void aRowsSeedReplaysIt() {
    for (CheckResult row : audit.only("activation").run(Progress.NONE).checks()) {
      assertThat(audit.only(row.name()).replay(row.seed()).checks())
          .singleElement()
          .usingRecursiveComparison()
          .ignoringFields("trials")
          .isEqualTo(row);
    }
  }

  @Test
  void theSeedChangesTheReportAndThreadsDoNot() {
    Audit part = audit.only("papers");
    List<CheckResult> one = part.run(Progress.NONE).checks();
    assertThat(part.withThreads(3).run(Progress.NONE).checks()).isEqualTo(one);
    assertThat(part.withSeed(2).run(Progress.NONE).checks()).doesNotContainAnyElementsOf(one);
  }

  @Test
  void oneFailedTrialMakesACheckWrong() {
    AuditReport report = run(List.of(check(seed -> new Discrepancy(seed % 3 == 0 ? 5 : 1, 2, ""))));
    assertThat(report.verdict()).isEqualTo(Verdict.WRONG);
    assertThat(report.checks().get(0).margin()).isEqualTo(2.5);
    assertThat(report.checks().get(0).seed() % 3).isZero();
  }

  @Test
  void notANumberIsWrongAndNoDecisionIsInconclusive() {
    assertThat(run(List.of(check(seed -> new Discrepancy(Double.NaN, 1, "")))).verdict())
        .isEqualTo(Verdict.WRONG);
    Check<?> right = check(seed -> new Discrepancy(0, 1, ""));
    assertThat(run(List.of(right, check(seed -> Discrepancy.undecided("")))).verdict())
        .isEqualTo(Verdict.INCONCLUSIVE);
  }

  @Test
  void anExceptionFailsACheckButCatchesNoFault() {
    Check<?> throwing =
        check(
            seed -> {
              throw new IllegalStateException("broken");
            });
    assertThat(run(List.of(throwing)).checks(Verdict.WRONG))
        .singleElement()
        .matches(row -> row.where().contains("broken"));
    FaultResult fault =
        new FaultResult("fault", "", audit.result(throwing, OptionalLong.empty(), true));
    AuditReport report = new AuditReport(KernelKind.SCALAR, 1, List.of(), List.of(fault));
    assertThat(fault.caught()).isFalse();
    assertThat(report.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
  }

  @Test
  void onlyAllTheTrialsCanMissAFault() {
    Check<?> blind = check(seed -> new Discrepancy(0, 1, ""));
    FaultResult fault =
        new FaultResult("fault", "", audit.result(blind, OptionalLong.empty(), true));
    AuditReport all = new AuditReport(KernelKind.SCALAR, 1, List.of(), List.of(fault));
    assertThat(all.missed()).hasSize(1);
    assertThat(all.verdict()).isEqualTo(Verdict.WRONG);
    AuditReport one = audit.only("planted").replay(1);
    assertThat(one.missed()).isEmpty();
    assertThat(one.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
  }

  @Test
  void anUnknownNameListsTheGroups() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> audit.only("dens"))
        .withMessageContainingAll("'dens'", "dense", "planted");
  }

  private static Check<Long> check(Function<Long, Discrepancy> trial) {
    return new Check<>("test/check", "formula", "oracle", 3, seed -> seed, trial);
  }

  private static AuditReport run(List<Check<?>> checks) {
    return new Audit(KernelKind.SCALAR, 1, 1, checks, List.of()).run(Progress.NONE);
  }
}
