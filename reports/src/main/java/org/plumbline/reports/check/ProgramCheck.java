package org.plumbline.reports.check;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.plumbline.reports.process.Offer;
import org.plumbline.reports.process.ProgramFunction;
import org.plumbline.reports.process.Quantity;
import org.plumbline.verification.Verdict;
import org.plumbline.verification.derivative.DerivativeCheck;
import org.plumbline.verification.derivative.DerivativeReport;
import org.plumbline.verification.derivative.Tensor;

/** Checks every derivative that a program gives, under the names that it gives. */
final class ProgramCheck {
  private static final List<Verdict> WORST_FIRST =
      List.of(Verdict.WRONG, Verdict.INCONCLUSIVE, Verdict.KINK, Verdict.CORRECT);

  private ProgramCheck() {}

  /** Returns at least one report. The first has the worst verdict, which is that of the whole. */
  static List<DerivativeReport> run(DerivativeCheck settings, ProgramFunction f, double[] point) {
    List<Offer.Part> inputs = f.offer().inputs();
    DerivativeCheck check = inputs.isEmpty() ? settings : settings.withInputs(tensors(inputs));
    List<Offer.Part> outputs = f.offer().outputs();
    DerivativeCheck byRows = outputs.isEmpty() ? check : check.withOutputs(tensors(outputs));
    List<DerivativeReport> reports = new ArrayList<>();
    if (f.gives(Quantity.GRADIENT)) {
      reports.add(check.gradient(f::value, f::gradient, point));
    }
    if (f.gives(Quantity.JACOBIAN)) {
      reports.add(byRows.jacobian(f::values, f::jacobian, point));
    }
    if (f.gives(Quantity.VJP)) {
      reports.add(byRows.vectorJacobian(f::values, f::vectorJacobian, point));
    }
    if (f.gives(Quantity.HESSIAN)) {
      reports.add(check.hessian(f::gradient, f::hessian, point));
    }
    if (f.gives(Quantity.HVP)) {
      reports.add(check.hessianProducts(f::gradient, f::hessianVector, point));
    }
    reports.sort(Comparator.comparingInt(report -> WORST_FIRST.indexOf(report.verdict())));
    return reports;
  }

  private static List<Tensor> tensors(List<Offer.Part> parts) {
    return parts.stream()
        .map(p -> Tensor.of(p.name(), p.shape().stream().mapToInt(Integer::intValue).toArray()))
        .toList();
  }
}
