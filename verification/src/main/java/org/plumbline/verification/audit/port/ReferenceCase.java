package org.plumbline.verification.audit.port;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.plumbline.verification.audit.oracle.AuditCase;

/** A case with the values that some program gave for it, each as a flat array. */
public record ReferenceCase(AuditCase subject, Map<Key, double[]> values) {
  /** Copies the map, into the order of the keys. */
  public ReferenceCase {
    values = Collections.unmodifiableMap(new TreeMap<>(values));
  }
}
