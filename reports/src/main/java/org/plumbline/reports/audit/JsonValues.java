package org.plumbline.reports.audit;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import org.plumbline.benchmarks.io.Excerpts;
import org.plumbline.reports.audit.Unchecked.Omission;
import org.plumbline.verification.audit.oracle.AuditCase;
import org.plumbline.verification.audit.oracle.NetworkQuantity;
import org.plumbline.verification.audit.port.Key;

/**
 * Reads numbers and keys from a case file or from a port's reply.
 *
 * @param fault makes the exception for a cause, with the place in front
 * @param finiteOnly whether NaN, an infinity or null is bad input; in a reply it is a wrong answer
 */
record JsonValues(Function<String, RuntimeException> fault, boolean finiteOnly) {
  private static final Set<NetworkQuantity> TABLES =
      Set.of(NetworkQuantity.OUTPUTS, NetworkQuantity.UNIT_SIGNALS);

  private static final Set<String> CASE_FIELDS =
      Set.of("name inputs hidden outputs weights direction x targets z expected".split(" "));

  /** Returns the known keys of an object, and adds the others to {@code unchecked}. */
  Map<Key, double[]> keys(JsonNode object, AuditCase subject, List<Unchecked> unchecked) {
    Map<Key, double[]> values = new HashMap<>();
    collect("", object, subject, values, unchecked);
    return values;
  }

  /**
   * Returns the keys under a case's "expected". Numbers under any other name go to {@code
   * unchecked}.
   */
  Map<Key, double[]> expected(JsonNode wholeCase, AuditCase subject, List<Unchecked> unchecked) {
    unchecked.addAll(strays(wholeCase, CASE_FIELDS, subject.name()));
    return keys(wholeCase.path("expected"), subject, unchecked);
  }

  /** Returns the unknown fields that hold a number, which may be meant as a value. Text is free. */
  static List<Unchecked> strays(JsonNode object, Set<String> known, String place) {
    return object
        .propertyStream()
        .filter(field -> !known.contains(field.getKey()) && holdsNumber(field.getValue()))
        .map(field -> Unchecked.of(Excerpts.quote(field.getKey()), Omission.MISPLACED, place))
        .toList();
  }

  private static boolean holdsNumber(JsonNode node) {
    return node.isNumber() || node.valueStream().anyMatch(JsonValues::holdsNumber);
  }

  /** Returns a number, or the numbers of an array or of its rows, which must be so many. */
  double[] numbers(String name, JsonNode node, int length) {
    DoubleStream.Builder flat = DoubleStream.builder();
    flatten(name, node, flat);
    double[] numbers = flat.build().toArray();
    if (numbers.length != length) {
      throw fault.apply(
          '"' + name + "\" must have length " + length + ", but has length " + numbers.length);
    }
    return numbers;
  }

  /** Returns the start of a value as JSON, where Jackson would put NaN in quotes. */
  static String shown(JsonNode value) {
    return Excerpts.quote(value.isNumber() ? value.asText() : value.toString());
  }

  private void collect(
      String prefix,
      JsonNode object,
      AuditCase subject,
      Map<Key, double[]> found,
      List<Unchecked> unchecked) {
    for (Map.Entry<String, JsonNode> field : object.properties()) {
      String name = prefix + field.getKey();
      Key key = Key.ALL.stream().filter(known -> known.label().equals(name)).findAny().orElse(null);
      if (key != null && found.containsKey(key)) {
        throw fault.apply('"' + name + "\" is given twice");
      } else if (key != null && key.appliesTo(subject)) {
        found.put(key, value(key, field.getValue(), subject));
      } else if (key != null) {
        unchecked.add(Unchecked.of(name, Omission.UNDEFINED, subject.name()));
      } else if (field.getValue().isObject() && isKnown(name)) {
        collect(name + ".", field.getValue(), subject, found, unchecked);
      } else {
        unchecked.add(Unchecked.of(Excerpts.quote(name), Omission.UNKNOWN, subject.name()));
      }
    }
  }

  /** A table may come flat. If it comes in rows, it must have a whole one for each pattern. */
  private double[] value(Key key, JsonNode node, AuditCase subject) {
    double[] flat = numbers(key.label(), node, key.quantity().length(subject));
    if (TABLES.contains(key.quantity()) && node.valueStream().anyMatch(JsonNode::isArray)) {
      for (int p = 0; p < node.size(); p++) {
        numbers(key.label() + "[" + p + "]", node.get(p), flat.length / subject.patterns().size());
      }
    }
    return flat;
  }

  /** Returns whether a name is a key, or a group of keys. */
  private static boolean isKnown(String name) {
    return Key.ALL.stream().anyMatch(key -> (key.label() + ".").startsWith(name + "."));
  }

  private void flatten(String name, JsonNode node, DoubleStream.Builder flat) {
    if (node.isArray()) {
      for (int k = 0; k < node.size(); k++) {
        flatten(name + "[" + k + "]", node.get(k), flat);
      }
    } else if (node.isNumber() && (!finiteOnly || Double.isFinite(node.doubleValue()))) {
      flat.add(node.doubleValue());
    } else if (node.isNull() && !finiteOnly) {
      flat.add(Double.NaN);
    } else {
      String wanted = finiteOnly ? "a finite number" : "a number";
      throw fault.apply('"' + name + "\" must be " + wanted + ", but is " + shown(node));
    }
  }
}
