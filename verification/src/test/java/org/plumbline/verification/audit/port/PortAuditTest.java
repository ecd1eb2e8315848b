package org.plumbline.verification.audit.port;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.plumbline.core.Progress;
import org.plumbline.core.kernel.KernelKind;
import org.plumbline.core.network.Activation;
import org.plumbline.core.network.OutputKind;
import org.plumbline.verification.audit.checks.CaseSpace;
import org.plumbline.verification.audit.checks.CoreFormulas;
import org.plumbline.verification.audit.faults.Fault;
import org.plumbline.verification.audit.faults.PlainFormulas;
import org.plumbline.verification.audit.oracle.AuditCase;
import org.plumbline.verification.audit.oracle.AuditCase.Example;
import org.plumbline.verification.audit.oracle.Implementation;
import org.plumbline.verification.audit.oracle.ObjectiveTerms;
import org.plumbline.verification.audit.oracle.ObjectiveTerms.NoiseKind;
import org.plumbline.verification.audit.oracle.Topology;

class PortAuditTest {
  @Test
  void coreIsRightAsAPort() {
    PortAudit audit = asPort(new CoreFormulas(KernelKind.SCALAR), PortAudit.cases(13));
    assertThat(audit.results()).hasSize(20 * Key.ALL.size() - 10).noneMatch(KeyResult::wrong);
    assertThat(audit.diagnoses()).isEmpty();
  }

  @Test
  void aPortWithAPlantedFaultHasItNamed() {
    // Nine consecutive seeds have each activation with each output, and these zero some weights.
    List<ReferenceCase> cases =
        Stream.of(1, 2)
            .flatMap(depth -> LongStream.range(0, 9).mapToObj(smallest(depth)))
            .filter(
                at ->
                    at.network().isOfThePapers()
                        || at.network().top() == 2 && at.name().contains("softmax"))
            .map(subject -> new ReferenceCase(subject, Map.of()))
            .toList();
    // No key has a variance for each layer, a normal matrix, or the papers' other formulas.
    Set<Fault> unseen = EnumSet.range(Fault.NORMAL_MATRIX_WITHOUT_C, Fault.UPDATE_AS_PRINTED);
    unseen.add(Fault.LAYER_VARIANCES_SWAPPED);
    for (Fault fault : Fault.planted()) {
      assertThat(asPort(PlainFormulas.with(fault), cases).diagnoses())
          .extracting(PortAudit.FaultMatch::fault)
          .as(fault.label())
          .isEqualTo(unseen.contains(fault) ? List.of() : List.of(fault));
    }
  }

  private static CaseSpace smallest(int depth) {
    return CaseSpace.near(0, 2, 2, 2, 5)
        .withDepths(depth)
        .with(CaseSpace.Regime.ZERO_WEIGHTS)
        .with(NoiseKind.NO_NOISE);
  }

  /** Here 1 − F² is 2e-5, so that the rounding of F moves ∇R by over 1e-4. */
  @Test
  void float32RoundingAtSaturationIsNoFault() {
    Topology network = new Topology(1, List.of(1), 1, List.of(Activation.TANH), OutputKind.TANH);
    double[] weights = {0, 0, 6, 20};
    List<Example> one = List.of(new Example(new double[] {1}, new double[] {1}));
    AuditCase saturated = new AuditCase("", network, weights, weights, one, 0, ObjectiveTerms.E);
    List<ReferenceCase> cases = List.of(new ReferenceCase(saturated, Map.of()));
    Key key =
        Key.ALL.stream()
            .filter(k -> k.label().equals("regularizerGradient"))
            .findAny()
            .orElseThrow();
    Implementation port = PlainFormulas.with(Fault.SINGLE_PRECISION_OUTPUT);
    List<Map<Key, double[]>> answers =
        cases.stream()
            .map(each -> key.answer(port, each.subject()))
            .map(gradient -> Map.of(key, gradient))
            .toList();
    assertThat(PortAudit.of(cases, answers, PortAudit.FLOAT32, Progress.NONE).results())
        .anyMatch(result -> result.error() > PortAudit.FLOAT32)
        .noneMatch(KeyResult::wrong);
  }

  private static PortAudit asPort(Implementation port, List<ReferenceCase> cases) {
    List<Map<Key, double[]>> answers =
        cases.stream()
            .map(ReferenceCase::subject)
            .map(
                at ->
                    Key.ALL.stream()
                        .filter(key -> key.appliesTo(at))
                        .collect(Collectors.toMap(key -> key, key -> key.answer(port, at))))
            .toList();
    return PortAudit.of(cases, answers, PortAudit.FLOAT64, Progress.NONE);
  }
}
