package org.plumbline.verification.audit.checks;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.plumbline.core.kernel.KernelKind;
import org.plumbline.verification.audit.faults.Fault;
import org.plumbline.verification.audit.faults.PlainFormulas;
import org.plumbline.verification.audit.oracle.AuditCase;
import org.plumbline.verification.audit.oracle.Implementation;
import org.plumbline.verification.audit.oracle.NoiseKind;

/** Every check and planted fault. The audit and the properties both read these lists. */
public final class Checks {
  private Checks() {}

  /** Returns the checks of core on one kernel. */
  public static List<Check<?>> on(KernelKind kernel) {
    CoreFormulas core = new CoreFormulas(kernel);
    List<Check<?>> checks = new ArrayList<>(ActivationChecks.on(kernel));
    checks.addAll(onFormulas(core));
    checks.addAll(BlockChecks.on(core));
    checks.addAll(EvaluatorChecks.on(core));
    checks.addAll(MethodChecks.on(core));
    checks.add(TrainingCheck.on(core, -1));
    checks.addAll(SeriesChecks.checks());
    checks.addAll(OrderChecks.on(core));
    return List.copyOf(checks);
  }

  /** Returns the checks that suit any implementation of the formulas. */
  static List<Check<AuditCase>> onFormulas(Implementation subject) {
    return Stream.of(
            DenseChecks.on(subject), DifferenceChecks.on(subject), MonteCarloChecks.on(subject))
        .flatMap(List::stream)
        .toList();
  }

  /** Returns one of those checks. */
  static Check<AuditCase> named(String name, Implementation subject) {
    return onFormulas(subject).stream()
        .filter(check -> check.name().equals(name))
        .findFirst()
        .orElseThrow();
  }

  /** Returns the planted faults, each with a check that core faces too. */
  public static List<PlantedFault> faults() {
    List<PlantedFault> faults = new ArrayList<>();
    for (Fault fault : Fault.planted()) {
      Check<AuditCase> check = named(fault.check(), PlainFormulas.with(fault));
      faults.add(new PlantedFault(fault.label(), fault.description(), check));
    }
    CoreFormulas core = new CoreFormulas(KernelKind.SCALAR);
    faults.addAll(ActivationChecks.faults());
    faults.addAll(SeriesChecks.faults());
    faults.add(OrderChecks.fault(core));
    faults.add(
        new PlantedFault(
            "update-as-printed", "section 4 adds λ ∇E to the weights", TrainingCheck.on(core, 1)));
    return List.copyOf(faults);
  }

  static String label(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** Returns the noise term's name in a formula. */
  static String term(NoiseKind kind) {
    return switch (kind) {
      case NO_NOISE -> "0";
      case ADDITIVE -> "αR";
      case PER_LAYER -> "R(σ_l)";
      case MULTIPLICATIVE -> "σ²M / 2";
      case PER_WEIGHT -> "R(σ_k)";
    };
  }

  static Set<NoiseKind> noisyKinds() {
    return EnumSet.complementOf(EnumSet.of(NoiseKind.NO_NOISE));
  }
}
