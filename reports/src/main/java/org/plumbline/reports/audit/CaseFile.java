package org.plumbline.reports.audit;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.plumbline.benchmarks.io.Excerpts;
import org.plumbline.benchmarks.io.TextFiles;
import org.plumbline.core.kernel.KernelKind;
import org.plumbline.core.network.Activation;
import org.plumbline.core.network.OutputKind;
import org.plumbline.reports.document.Numbers;
import org.plumbline.verification.audit.checks.CoreFormulas;
import org.plumbline.verification.audit.oracle.AuditCase;
import org.plumbline.verification.audit.oracle.AuditCase.Example;
import org.plumbline.verification.audit.oracle.ObjectiveTerms;
import org.plumbline.verification.audit.oracle.Topology;
import org.plumbline.verification.audit.port.Key;
import org.plumbline.verification.audit.port.ReferenceCase;

/**
 * A file of reference cases: {@code {"cases": [...]}}, as docs/audit.md describes it.
 *
 * @param unchecked the values in the file that the audit cannot compare
 */
record CaseFile(List<ReferenceCase> cases, List<Unchecked> unchecked) {
  static final int MOST_CHARACTERS = 32 << 20;

  private static final int MOST_LAYERS = 100;

  /** The most weights² × patterns in a case, which is what error(z) costs by its definition. */
  static final double MOST_WORK = 1e9;

  private static final JsonMapper JSON =
      JsonMapper.builder()
          // Python writes NaN so. It is refused later, under its case's and its field's name.
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .build();

  static CaseFile read(Path file) throws IOException {
    try (Reader in = TextFiles.open(file)) {
      StringWriter text = new StringWriter();
      IOUtils.copyLarge(in, text, 0, MOST_CHARACTERS + 1L);
      return parse(file.toString(), text.toString());
    }
  }

  /** Reads the text of the file named {@code source}. */
  static CaseFile parse(String source, String text) {
    if (text.length() > MOST_CHARACTERS) {
      throw new IllegalArgumentException(
          source + ": a case file may have at most " + (MOST_CHARACTERS >> 20) + " MB");
    }
    JsonNode root = tree(source, text);
    JsonNode list = root.path("cases");
    if (!list.isArray() || list.isEmpty()) {
      throw new IllegalArgumentException(
          source + ": expected an object whose \"cases\" is a list of one case or more");
    }
    List<ReferenceCase> cases = new ArrayList<>();
    List<Unchecked> unchecked =
        new ArrayList<>(JsonValues.strays(root, Set.of("cases"), "the file"));
    for (JsonNode node : list) {
      String number = "case " + (cases.size() + 1);
      String name = node.path("name").asText("").replaceAll("\\p{Cc}", "?");
      try {
        cases.add(reference(node, name.isEmpty() ? number : name, unchecked));
      } catch (IllegalArgumentException e) {
        String named = name.isEmpty() ? "" : " (" + Excerpts.quote(name) + ")";
        throw new IllegalArgumentException(
            source + ", " + number + named + ": " + e.getMessage(), e);
      }
    }
    return new CaseFile(List.copyOf(cases), List.copyOf(unchecked));
  }

  private static JsonNode tree(String source, String text) {
    try {
      return JSON.readTree(text);
    } catch (JsonProcessingException e) {
      JsonLocation at = e.getLocation();
      String place = at == null ? "" : ", line " + at.getLineNr() + ", column " + at.getColumnNr();
      // What follows the first clause speaks of the parser's own classes and settings.
      String cause =
          e.getOriginalMessage().split(": | \\((of type|start|for|bound|\\d+, from)|\\R", 2)[0];
      throw new IllegalArgumentException(
          source + place + ": not valid JSON: " + cause.replaceAll("\\p{C}", "?"), e);
    }
  }

  private static ReferenceCase reference(JsonNode node, String name, List<Unchecked> unchecked) {
    JsonValues values = new JsonValues(IllegalArgumentException::new, true);
    List<Integer> hidden = hidden(required(node, "hidden"));
    Topology network =
        new Topology(
            count("inputs", required(node, "inputs")),
            hidden,
            count("outputs", required(node, "outputs")),
            Collections.nCopies(hidden.size(), choice(node, "activation", Activation.values())),
            choice(node, "output", OutputKind.values()));
    int size = CoreFormulas.network(network).weightCount();
    double[][] x = rows(node, "x", network.inputs(), values);
    if ((double) size * size * x.length > MOST_WORK) {
      throw new IllegalArgumentException(
          "weights² × patterns may be at most "
              + Numbers.compact(MOST_WORK)
              + ", but there are "
              + Numbers.count(size, "weight")
              + " and "
              + Numbers.count(x.length, "pattern"));
    }
    double[][] targets = rows(node, "targets", network.outputs(), values);
    if (targets.length != x.length) {
      throw new IllegalArgumentException(
          "\"x\" has " + x.length + " rows, but \"targets\" has " + targets.length);
    }
    double z = node.has("z") ? values.numbers("z", node.get("z"), 1)[0] : 0;
    if (z < 0) {
      throw new IllegalArgumentException("\"z\" must be at least 0, but is " + z);
    }
    AuditCase subject =
        new AuditCase(
            name,
            network,
            values.numbers("weights", required(node, "weights"), size),
            values.numbers("direction", required(node, "direction"), size),
            IntStream.range(0, x.length).mapToObj(p -> new Example(x[p], targets[p])).toList(),
            z,
            ObjectiveTerms.E);
    // Core refuses targets that do not suit the outputs.
    new CoreFormulas(KernelKind.SCALAR).objective(subject);
    JsonNode expected = node.path("expected");
    if (!expected.isObject() && !expected.isMissingNode()) {
      throw mustBe("expected", "an object", expected);
    }
    Map<Key, double[]> keys = values.expected(node, subject, unchecked);
    if (keys.keySet().stream().anyMatch(Key::needsZ)) {
      required(node, "z");
    }
    return new ReferenceCase(subject, keys);
  }

  /** One number is one hidden layer. */
  private static List<Integer> hidden(JsonNode value) {
    if (value.size() > MOST_LAYERS) {
      throw mustBe("hidden", "a list of at most " + MOST_LAYERS + " layers", value);
    }
    return (value.isArray() ? value.valueStream() : Stream.of(value))
        .map(units -> count("hidden", units))
        .toList();
  }

  private static double[][] rows(JsonNode node, String name, int width, JsonValues values) {
    JsonNode table = required(node, name);
    if (!table.isArray() || table.isEmpty()) {
      throw mustBe(name, "a list with a row for each pattern", table);
    }
    double[][] rows = new double[table.size()][];
    Arrays.setAll(rows, p -> values.numbers(name + "[" + p + "]", table.get(p), width));
    return rows;
  }

  private static int count(String name, JsonNode value) {
    if (!value.canConvertToExactIntegral() || !value.canConvertToInt() || value.intValue() < 1) {
      throw mustBe(name, "a whole number above 0", value);
    }
    return value.intValue();
  }

  private static <T extends Enum<T>> T choice(JsonNode node, String name, T[] choices) {
    JsonNode value = required(node, name);
    String known = Arrays.toString(choices).toLowerCase(Locale.ROOT);
    return Arrays.stream(choices)
        .filter(choice -> choice.name().equalsIgnoreCase(value.asText()))
        .findFirst()
        .orElseThrow(() -> mustBe(name, "one of " + known, value));
  }

  private static JsonNode required(JsonNode node, String name) {
    if (!node.has(name)) {
      throw new IllegalArgumentException('"' + name + "\" is missing");
    }
    return node.get(name);
  }

  private static IllegalArgumentException mustBe(String name, String what, JsonNode value) {
    return new IllegalArgumentException(
        '"' + name + "\" must be " + what + ", but is " + JsonValues.shown(value));
  }
}
