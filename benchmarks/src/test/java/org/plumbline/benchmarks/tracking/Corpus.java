package org.plumbline.benchmarks.tracking;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.plumbline.benchmarks.tracking.results.BenchmarkId;
import org.plumbline.benchmarks.tracking.results.Fork;

/**
 * Real forks: 10 of each of 296 benchmarks from 15 projects, in seconds per operation. Traini,
 * Cortellessa, Di Pompeo and Tucci, Empirical Software Engineering 28(13), 2023.
 */
public record Corpus(String project, BenchmarkId id, List<Fork> forks) {
  /** Reads the benchmarks from the folder that the property plumbline.shared names. */
  public static List<Corpus> read() throws IOException {
    Path file = Path.of(System.getProperty("plumbline.shared"), "data", "forks.json");
    ObjectMapper mapper = new ObjectMapper();
    List<Corpus> all = new ArrayList<>();
    for (JsonNode node : mapper.readTree(file.toFile()).path("benchmarks")) {
      String name = node.path("name").asText();
      double[][] forks = mapper.treeToValue(node.path("forks"), double[][].class);
      all.add(
          new Corpus(
              name.substring(0, name.indexOf('#')),
              Samples.id(name),
              Arrays.stream(forks).map(Fork::of).toList()));
    }
    return all;
  }
}
