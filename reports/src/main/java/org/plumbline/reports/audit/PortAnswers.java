package org.plumbline.reports.audit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.plumbline.core.Progress;
import org.plumbline.core.network.Activation;
import org.plumbline.reports.document.Constants;
import org.plumbline.reports.process.LineProgram;
import org.plumbline.reports.process.Reply;
import org.plumbline.verification.audit.oracle.AuditCase;
import org.plumbline.verification.audit.oracle.Topology;
import org.plumbline.verification.audit.port.Key;
import org.plumbline.verification.audit.port.ReferenceCase;

/**
 * What someone's port answered. It gets one case a line, without the expected values, and prints
 * one object a line: either the keys themselves, or a case with the keys under "expected".
 *
 * @param values for each case in turn, the keys that came back
 * @param unknownKeys names that came back and that the audit has no formula for
 */
record PortAnswers(List<Map<Key, double[]>> values, Set<String> unknownKeys) {
  private static final JsonMapper JSON = new JsonMapper();

  static PortAnswers ask(
      List<String> command, Duration timeout, List<ReferenceCase> cases, Progress progress) {
    List<Map<Key, double[]>> values = new ArrayList<>();
    Set<String> unknown = new TreeSet<>();
    try (LineProgram program = LineProgram.start(command, timeout)) {
      for (ReferenceCase reference : cases) {
        Reply reply = program.ask(request(reference.subject()).toString());
        values.add(read(reply, reference.subject(), unknown));
        progress.update("cases", values.size(), cases.size());
      }
      program.finish();
    }
    return new PortAnswers(List.copyOf(values), unknown);
  }

  private static Map<Key, double[]> read(Reply reply, AuditCase subject, Set<String> unknown) {
    JsonNode json = reply.json();
    JsonNode keys = json.path("expected").isObject() ? json.get("expected") : json;
    if (keys.has("weights") && keys.has("x")) {
      throw reply.fault("it printed the case back, with no answers under \"expected\"");
    }
    JsonValues values = new JsonValues(cause -> reply.fault(subject.name() + ": " + cause), false);
    return values.keys(keys, subject, unknown);
  }

  private static ObjectNode request(AuditCase subject) {
    Topology network = subject.network();
    List<Integer> hidden = network.hidden();
    Activation activation = hidden.isEmpty() ? Activation.TANH : network.activations().get(0);
    ObjectNode request =
        JSON.createObjectNode()
            .put("name", subject.name())
            .put("inputs", network.inputs())
            .putPOJO("hidden", hidden.size() == 1 ? hidden.get(0) : hidden)
            .put("outputs", network.outputs())
            .put("activation", Constants.word(activation))
            .put("output", Constants.word(network.output()));
    request.set("weights", JSON.valueToTree(subject.weights()));
    request.set("direction", JSON.valueToTree(subject.direction()));
    request.set("x", JSON.valueToTree(subject.x()));
    request.set("targets", JSON.valueToTree(subject.targets()));
    return request.put("z", subject.z());
  }
}
