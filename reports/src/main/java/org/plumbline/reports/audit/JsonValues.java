package org.plumbline.reports.audit;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import org.plumbline.benchmarks.io.Excerpts;
import org.plumbline.verification.audit.oracle.AuditCase;
import org.plumbline.verification.audit.port.Key;

/**
 * Reads numbers and keys from a case file or from a port's reply.
 *
 * @param fault makes the exception for a cause, with the place in front
 * @param finiteOnly whether NaN, an infinity or null is bad input; in a reply it is a wrong answer
 */
record JsonValues(Function<String, RuntimeException> fault, boolean finiteOnly) {
  /** Returns the known keys of an object, and adds the names of the others to {@code unknown}. */
  Map<Key, double[]> keys(JsonNode object, AuditCase subject, Set<String> unknown) {
    Map<Key, double[]> values = new HashMap<>();
    collect("", object, subject, values, unknown);
    return values;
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
      Set<String> unknown) {
    for (Map.Entry<String, JsonNode> field : object.properties()) {
      String name = prefix + field.getKey();
      Key key = Key.ALL.stream().filter(known -> known.label().equals(name)).findAny().orElse(null);
      if (key != null) {
        if (key.appliesTo(subject)) {
          found.put(key, numbers(name, field.getValue(), key.quantity().length(subject)));
        } else if (finiteOnly) {
          unknown.add(name + " of " + subject.network());
        }
      } else if (field.getValue().isObject() && isGroup(name)) {
        collect(name + ".", field.getValue(), subject, found, unknown);
      } else {
        unknown.add(Excerpts.quote(name));
      }
    }
  }

  private static boolean isGroup(String name) {
    return Key.ALL.stream().anyMatch(key -> key.label().startsWith(name + "."));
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
