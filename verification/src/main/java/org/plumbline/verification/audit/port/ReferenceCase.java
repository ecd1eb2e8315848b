package org.plumbline.verification.audit.port;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.plumbline.verification.audit.checks.Discrepancy;
import org.plumbline.verification.audit.oracle.AuditCase;
import org.plumbline.verification.audit.oracle.Implementation;

/** A case with the values that some program gave for it, each as a flat array. */
public record ReferenceCase(AuditCase subject, Map<Key, double[]> values) {
  /** Compares an implementation with each value, at a relative tolerance of 1e-11. */
  public List<KeyResult> audit(Implementation formulas) {
    return Key.ALL.stream().filter(values::containsKey).map(key -> audit(key, formulas)).toList();
  }

  private KeyResult audit(Key key, Implementation formulas) {
    double[] expected = Objects.requireNonNull(values.get(key));
    double error = Discrepancy.distance(key.answer(formulas, subject), expected, 0);
    return new KeyResult(subject.name(), key, error, Discrepancy.ROUNDING);
  }
}
