package org.plumbline.verification.audit.internal;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/** A case with the values that some program gave for it, each as a flat array. */
public record ReferenceCase(Case subject, Map<Key, double[]> values) {
  /** Copies the map, into the order of the keys. */
  public ReferenceCase {
    values = Collections.unmodifiableMap(new TreeMap<>(values));
  }
}
