package org.plumbline.reports.audit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import org.plumbline.reports.Checkout;
import org.plumbline.reports.cli.CommandRun;

/** The audit's example files, and the command that reads them. */
final class Examples {
  private static final Path FOLDER = Checkout.root().resolve("examples");

  static final Path CASES = FOLDER.resolve("cases/reference-cases.json");
  static final Path LAYERED = FOLDER.resolve("cases/layered-cases.json");
  static final Path PORT = FOLDER.resolve("port/port.py");

  private static final JsonNode SMALL_CASE = json(CASES).at("/cases/1");

  private Examples() {}

  static CommandRun audit(Object... args) {
    return CommandRun.of(new AuditCommand(), args);
  }

  /** Returns a copy of the case 1-3-1-tanh-linear-p5, which has 10 weights. */
  static ObjectNode smallCase() {
    return SMALL_CASE.deepCopy();
  }

  /** Returns the text of a case file. */
  static String file(JsonNode onlyCase) {
    ObjectNode root = JsonNodeFactory.instance.objectNode();
    root.putArray("cases").add(onlyCase);
    return root.toString();
  }

  static JsonNode json(Path file) {
    try {
      return CommandRun.json(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns the names of the checks with a verdict, in a file that {@code --json} wrote. */
  static List<String> checks(Path file, String verdict) {
    return json(file)
        .get("checks")
        .valueStream()
        .filter(check -> check.get("verdict").asText().equals(verdict))
        .map(check -> check.get("name").asText())
        .toList();
  }
}
