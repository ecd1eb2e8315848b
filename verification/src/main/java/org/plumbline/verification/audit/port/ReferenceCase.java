package org.plumbline.verification.audit.port;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import org.plumbline.verification.audit.checks.Discrepancy;
import org.plumbline.verification.audit.oracle.AuditCase;
import org.plumbline.verification.audit.oracle.Implementation;

/** A case with the values that some program gave for it, each as a flat array. */
public record ReferenceCase(AuditCase subject, Map<Key, double[]> values) {
  /** Compares an implementation with each value, at a relative tolerance of 1e-11. */
  public List<KeyResult> audit(Implementation formulas) {
    ToDoubleFunction<Key> error =
        key ->
            Discrepancy.distance(
                key.answer(formulas, subject), Objects.requireNonNull(values.get(key)), 0);
    return Key.ALL.stream()
        .filter(values::containsKey)
        .map(
            key ->
                new KeyResult(subject.name(), key, error.applyAsDouble(key), Discrepancy.ROUNDING))
        .toList();
  }
}
