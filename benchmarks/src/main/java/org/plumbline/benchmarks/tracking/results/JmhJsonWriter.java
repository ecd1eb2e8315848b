package org.plumbline.benchmarks.tracking.results;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.StringJoiner;

/** Writes results under JMH's keys, one result a line. */
final class JmhJsonWriter {
  private JmhJsonWriter() {}

  static String write(List<BenchmarkResult> results) {
    StringJoiner lines = new StringJoiner(",\n", "[\n", "\n]\n");
    for (BenchmarkResult result : results) {
      ObjectNode node = JsonNodeFactory.instance.objectNode();
      node.put("benchmark", result.id().name());
      node.put("mode", result.id().mode().label());
      node.put("threads", result.id().threads());
      node.put("forks", result.primary().forks().size());
      result.settings().forEach(node::put);
      if (result.hasCrashed()) {
        node.put(JmhJson.FAILURE, result.failure());
      }
      ObjectNode params = node.putObject("params");
      result.id().params().forEach(params::put);
      fill(node.putObject("primaryMetric"), result.primary());
      ObjectNode secondaries = node.putObject("secondaryMetrics");
      result.secondaries().forEach((name, metric) -> fill(secondaries.putObject(name), metric));
      lines.add(node.toString());
    }
    return lines.toString();
  }

  private static void fill(ObjectNode metric, Measurement measurement) {
    metric.put("score", measurement.score());
    metric.put("scoreUnit", measurement.unit());
    ArrayNode rows = metric.putArray("rawData");
    ArrayNode marks = metric.putArray(JmhJson.MARKS);
    for (Fork fork : measurement.forks()) {
      ArrayNode row = rows.addArray();
      for (double score : fork.iterations()) {
        row.add(score);
      }
      marks.addObject().put("pair", fork.pair()).put("sequential", fork.isSequential());
    }
  }
}
