package org.plumbline.verification.audit.checks;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.plumbline.verification.audit.oracle.AuditCase;
import org.plumbline.verification.audit.oracle.AuditCase.Example;
import org.plumbline.verification.audit.oracle.ObjectiveTerms;
import org.plumbline.verification.audit.oracle.ObjectiveTerms.NoiseKind;
import org.plumbline.verification.audit.oracle.Topology;

/** A generated case as a failure report shows it, with one labelled part on each line. */
final class CaseText {
  private CaseText() {}

  static String of(Object at) {
    List<String> lines =
        at instanceof AuditCase network
            ? lines(network)
            : at instanceof SeriesCase series
                ? lines(series)
                : List.of("net inputs: " + Arrays.toString((double[]) at));
    return lines.stream().map(line -> "\n  " + line).collect(Collectors.joining());
  }

  private static List<String> lines(AuditCase at) {
    ObjectiveTerms terms = at.terms();
    List<String> lines = new ArrayList<>();
    lines.add("network: " + at.network());
    for (int l = 0; l <= at.network().top(); l++) {
      lines.add("layer " + l + " weights, bias first: " + units(at.network(), l, at.weights()));
      lines.add("layer " + l + " direction: " + units(at.network(), l, at.direction()));
    }
    List<Example> distinct = at.patterns().stream().distinct().toList();
    for (Example p : distinct) {
      lines.add("x: " + Arrays.toString(p.x()) + ", target: " + Arrays.toString(p.target()));
    }
    if (distinct.size() < at.patterns().size()) {
      lines.add("these repeat, to " + at.patterns().size() + " patterns");
    }
    lines.add("error term: " + (terms.error() ? "E" : "none") + ", z: " + at.z());
    if (terms.mu() > 0) {
      lines.add("penalty: " + Check.label(terms.penalty()) + ", mu: " + terms.mu());
    }
    if (terms.noise() != NoiseKind.NO_NOISE) {
      lines.add(
          "noise: " + Check.label(terms.noise()) + ", sigma: " + Arrays.toString(terms.sigmas()));
    }
    return lines;
  }

  private static List<String> units(Topology network, int layer, double[] flat) {
    return IntStream.range(0, network.units(layer))
        .mapToObj(j -> Arrays.copyOfRange(flat, network.row(layer, j), network.row(layer, j + 1)))
        .map(Arrays::toString)
        .toList();
  }

  private static List<String> lines(SeriesCase at) {
    return List.of(
        "coefficients, highest degree first: " + Arrays.toString(at.coefficients()),
        "point: " + Arrays.toString(at.point()) + ", offset: " + Arrays.toString(at.offset()),
        "noise: " + Check.label(at.distribution()) + ", sigma: " + at.sigma(),
        "desired output: " + at.desired());
  }
}
