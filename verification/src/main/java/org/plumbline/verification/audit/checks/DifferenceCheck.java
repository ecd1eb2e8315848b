package org.plumbline.verification.audit.checks;

import static org.plumbline.verification.audit.oracle.NetworkQuantity.GRADIENT;

import java.util.Arrays;
import java.util.function.BinaryOperator;
import java.util.function.ToDoubleBiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.plumbline.verification.Verdict;
import org.plumbline.verification.audit.oracle.AuditCase;
import org.plumbline.verification.audit.oracle.Implementation;
import org.plumbline.verification.audit.oracle.NetworkQuantity;
import org.plumbline.verification.derivative.DerivativeCheck;
import org.plumbline.verification.derivative.DerivativeReport;
import org.plumbline.verification.derivative.Entry;

/**
 * Each derivative against extrapolated differences of the quantity one order below it. The
 * tolerance is the {@link DerivativeCheck}'s own error estimate.
 */
record DifferenceCheck(Implementation subject) {
  /**
   * The cases vary the point themselves. Their slopes are of size 1, so one that cannot be off by
   * 1e-8 is confirmed, though it be 0.
   */
  private static final DerivativeCheck CHECK =
      DerivativeCheck.defaults().atPointOnly().withAbsolute(1e-8);

  Discrepancy gradient(AuditCase at) {
    return slopes(NetworkQuantity.VALUE, subject.function(GRADIENT, at), at);
  }

  Discrepancy traceGradient(AuditCase at) {
    var claim = subject.function(NetworkQuantity.HESSIAN_TRACE_GRADIENT, at);
    return slopes(NetworkQuantity.HESSIAN_DIAGONAL, claim, at);
  }

  /** A bias's input is 1, so for one pattern S_j can take the place of ∂R/∂W_j0. */
  Discrepancy unitSignals(AuditCase given) {
    AuditCase at = given.range(0, 1);
    var gradient = subject.function(GRADIENT, at);
    var signals = subject.function(NetworkQuantity.UNIT_SIGNALS, at);
    UnaryOperator<double[]> claim =
        w -> {
          double[] g = gradient.apply(w);
          double[] s = signals.apply(w);
          IntStream.range(0, s.length).forEach(j -> g[at.network().row(0, j)] = s[j]);
          return g;
        };
    return slopes(NetworkQuantity.VALUE, claim, at);
  }

  /** Judges a claim to be the gradient of the sum of a quantity's entries. */
  private Discrepancy slopes(NetworkQuantity of, UnaryOperator<double[]> claim, AuditCase at) {
    var f = subject.function(of, at);
    return judge(CHECK.gradient(w -> Arrays.stream(f.apply(w)).sum(), claim, at.weights()), at);
  }

  Discrepancy curvature(AuditCase at) {
    ToDoubleBiFunction<double[], double[]> claim =
        (w, d) -> subject.compute(NetworkQuantity.CURVATURE, at.moved(w, d))[0];
    var gradient = subject.function(GRADIENT, at);
    return judge(CHECK.curvature(gradient, claim, at.weights(), at.direction()), at);
  }

  Discrepancy hessianVector(AuditCase at) {
    BinaryOperator<double[]> claim =
        (w, d) -> subject.compute(NetworkQuantity.HESSIAN_VECTOR, at.moved(w, d));
    var gradient = subject.function(GRADIENT, at);
    return judge(CHECK.hessianVector(gradient, claim, at.weights(), at.direction()), at);
  }

  /** The verdict decides, also where it rests on more than the worst entry's two numbers. */
  private static Discrepancy judge(DerivativeReport report, AuditCase at) {
    if (report.verdict() == Verdict.INCONCLUSIVE) {
      return Discrepancy.undecided(at.name());
    }
    Entry worst = report.worst();
    boolean wrong = report.verdict() == Verdict.WRONG;
    double error =
        wrong && !(worst.error() > worst.tolerance()) ? Double.POSITIVE_INFINITY : worst.error();
    double tolerance = wrong ? worst.tolerance() : Math.max(error, worst.tolerance());
    return new Discrepancy(error, Double.isFinite(error) ? tolerance : 0, at.name())
        .showing(worst.index(), worst.claimed(), worst.estimate());
  }
}
