package org.plumbline.reports.check;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.plumbline.reports.process.Caller;
import org.plumbline.reports.process.ProgramException;
import org.plumbline.reports.process.ProgramFunction;
import org.plumbline.reports.process.Reply;
import org.plumbline.reports.render.JsonRenderer;
import org.plumbline.verification.derivative.DerivativeCheck;
import org.plumbline.verification.derivative.DerivativeReport;
import org.plumbline.verification.derivative.OptionStyle;
import picocli.CommandLine;

/**
 * Checks one function after another for the Python package, so that a JVM starts only once.
 *
 * <p>The caller opens a check with its first reply, to which it adds the point as "x" and the
 * command's "options". It then answers requests until it gets "text" and "json", or "error".
 */
final class CheckSession {
  private CheckSession() {}

  /** Serves until the caller closes our input. */
  static void serve(Caller caller) throws IOException {
    Optional<Reply> opening = caller.exchange(Map.of("ready", true), false);
    while (opening.isPresent()) {
      opening = caller.exchange(check(caller, opening.get()), false);
    }
  }

  private static Map<String, ?> check(Caller caller, Reply opening) throws IOException {
    try {
      String[] words =
          opening.json().path("options").valueStream().map(JsonNode::asText).toArray(String[]::new);
      CheckOptions options = CommandLine.populateCommand(new CheckOptions(), words);
      DerivativeCheck check = options.check().withOptionStyle(OptionStyle.PYTHON);
      double[] point = opening.numbers("x", opening.length("x"));
      List<DerivativeReport> reports =
          ProgramCheck.run(check, new ProgramFunction(caller, point, opening), point);
      StringWriter json = new StringWriter();
      JsonRenderer.render(CheckJson.of(reports, List.of(), options), json);
      return Map.of(
          "text",
          reports.stream().map(DerivativeReport::summary).toList(),
          "json",
          json.toString());
    } catch (IllegalArgumentException
        | CommandLine.ParameterException
        | ProgramException
        | CancellationException e) {
      return Map.of("error", String.valueOf(e.getMessage()));
    }
  }
}
