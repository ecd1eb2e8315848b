package org.plumbline.reports.audit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.plumbline.core.Progress;
import org.plumbline.core.network.Activation;
import org.plumbline.reports.audit.Unchecked.Omission;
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
 * @param unchecked the answers that the audit cannot compare, and those that did not come
 */
record PortAnswers(List<Map<Key, double[]>> values, List<Unchecked> unchecked) {
  /** As many as are sent of each activation and output. docs/audit.md says what they catch. */
  static final int LEAST_CASES = 5;

  private static final JsonMapper JSON = new JsonMapper();

  static PortAnswers ask(
      List<String> command, Duration timeout, List<ReferenceCase> cases, Progress progress) {
    List<Map<Key, double[]>> values = new ArrayList<>();
    List<Unchecked> unchecked = new ArrayList<>();
    try (LineProgram program = LineProgram.start(command, timeout)) {
      for (ReferenceCase reference : cases) {
        Reply reply = program.ask(request(reference.subject()).toString());
        values.add(read(reply, reference.subject(), unchecked));
        progress.update("cases", values.size(), cases.size());
      }
      program.finish();
    }
    Key.ALL.forEach(key -> unchecked.addAll(unanswered(key, cases, values)));
    return new PortAnswers(List.copyOf(values), List.copyOf(unchecked));
  }

  /**
   * A port may lack a key, or a kind of network. If it also skips cases of a kind that it has, the
   * rest must be enough to show a fault.
   */
  private static List<Unchecked> unanswered(
      Key key, List<ReferenceCase> cases, List<Map<Key, double[]>> values) {
    List<List<?>> answeredKinds = new ArrayList<>();
    List<AuditCase> skipped = new ArrayList<>();
    for (int k = 0; k < cases.size(); k++) {
      AuditCase subject = cases.get(k).subject();
      if (values.get(k).containsKey(key)) {
        answeredKinds.add(kind(subject));
      } else if (key.appliesTo(subject)) {
        skipped.add(subject);
      }
    }
    boolean tooFew =
        answeredKinds.size() < LEAST_CASES
            && skipped.stream().map(PortAnswers::kind).anyMatch(answeredKinds::contains);
    Omission why = tooFew ? Omission.TOO_FEW : Omission.UNANSWERED;
    return skipped.stream().map(subject -> Unchecked.of(key.label(), why, subject.name())).toList();
  }

  private static List<?> kind(AuditCase subject) {
    return List.of(subject.network().activations(), subject.network().output());
  }

  private static Map<Key, double[]> read(
      Reply reply, AuditCase subject, List<Unchecked> unchecked) {
    JsonNode json = reply.json();
    JsonValues values = new JsonValues(cause -> reply.fault(subject.name() + ": " + cause), false);
    if (json.path("expected").isObject()) {
      return values.expected(json, subject, unchecked);
    }
    if (json.has("weights") && json.has("x")) {
      throw reply.fault("it printed the case back, with no answers under \"expected\"");
    }
    // A reply may say which case it answers.
    JsonNode answers = json instanceof ObjectNode object ? object.without("name") : json;
    return values.keys(answers, subject, unchecked);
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
