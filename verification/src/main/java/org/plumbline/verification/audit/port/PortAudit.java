package org.plumbline.verification.audit.port;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.apache.commons.rng.UniformRandomProvider;
import org.plumbline.core.Progress;
import org.plumbline.core.Seeds;
import org.plumbline.core.network.OutputKind;
import org.plumbline.verification.audit.checks.CaseSpace;
import org.plumbline.verification.audit.checks.Discrepancy;
import org.plumbline.verification.audit.faults.Fault;
import org.plumbline.verification.audit.faults.PlainFormulas;
import org.plumbline.verification.audit.oracle.AuditCase;
import org.plumbline.verification.audit.oracle.NetworkQuantity;

/**
 * Judges the answers of someone's own port of the formulas, and names the planted faults that give
 * the same answers.
 *
 * @param results one for each key that the port gave, in each case
 * @param diagnoses the planted faults that explain wrong keys
 * @param rightInFloat32 whether every answer is within the tolerance for float32
 */
public record PortAudit(
    List<KeyResult> results, List<FaultMatch> diagnoses, boolean rightInFloat32) {
  /** The tolerance for a float64 program. */
  public static final double FLOAT64 = Discrepancy.ROUNDING;

  /** The tolerance for a float32 program: about 1,700 roundings, and a tenth of a 0.1% fault. */
  public static final double FLOAT32 = 1e-4;

  /** Both activations and both output kinds in each of the five regimes. */
  private static final int CASES = 20;

  private static final CaseSpace SPACE =
      CaseSpace.upTo(6, 1, 9, 4, 1, 2, 3, 5, 8, 9, 13, 16, 19, 33, 67).ofThePapers();

  /** The tolerances allow for this condition number, and grow in step with a larger one. */
  private static final double USUAL_CONDITION = 30;

  private static final double NUDGE = 1e-7;

  /** A planted fault, and the keys in which it reproduces every wrong answer of the port. */
  public record FaultMatch(Fault fault, List<Key> keys) {
    private boolean explainsLessThan(FaultMatch other) {
      return keys.size() < other.keys.size() && other.keys.containsAll(keys);
    }
  }

  private record PortAnswer(AuditCase at, double[] claimed, double widening, KeyResult result) {
    boolean matches(Fault fault) {
      return distance(claimed, result.key().answer(PlainFormulas.with(fault), at))
          <= result.tolerance();
    }
  }

  /** Returns the cases to send when the user gives none. Their values are the plain copy's. */
  public static List<ReferenceCase> cases(long seed) {
    long first = Seeds.derive(seed, 0) >>> 2;
    return LongStream.range(first, first + CASES).mapToObj(PortAudit::fairCase).toList();
  }

  /** Steps of {@link #CASES} keep the seed's activation, output kind and regime. */
  private static ReferenceCase fairCase(long seed) {
    AuditCase at = SPACE.apply(seed);
    return isPartlyUnsaturated(at) ? new ReferenceCase(at, Map.of()) : fairCase(seed + CASES);
  }

  /** Where every output is saturated, c = 1 − F² has no correct digits, and yet is no mistake. */
  private static boolean isPartlyUnsaturated(AuditCase at) {
    double[] outputs = PlainFormulas.RIGHT.compute(NetworkQuantity.OUTPUTS, at);
    return at.network().output() == OutputKind.LINEAR
        || Arrays.stream(outputs).map(f -> 1 - f * f).sum() >= 0.1 * outputs.length;
  }

  /**
   * Compares each answer with the case's own value for that key or, where it has none, with the
   * plain copy of the formulas.
   *
   * @param answers for each case in turn, the keys that came back
   */
  public static PortAudit of(
      List<ReferenceCase> cases,
      List<Map<Key, double[]>> answers,
      double tolerance,
      Progress progress) {
    List<PortAnswer> judged = new ArrayList<>();
    for (int k = 0; k < cases.size(); k++) {
      for (Key key : Key.ALL) {
        double[] claimed = answers.get(k).get(key);
        if (claimed != null) {
          judged.add(judge(cases.get(k), key, claimed, tolerance));
        }
      }
      progress.update("comparing", k + 1, cases.size());
    }
    return new PortAudit(
        judged.stream().map(PortAnswer::result).toList(),
        diagnose(judged, progress),
        judged.stream().allMatch(a -> a.result().error() <= FLOAT32 * a.widening()));
  }

  private static PortAnswer judge(ReferenceCase reference, Key key, double[] claimed, double base) {
    AuditCase at = reference.subject();
    double[] plain = key.answer(PlainFormulas.RIGHT, at);
    double error = distance(claimed, reference.values().getOrDefault(key, plain));
    double widening = error > base ? Math.max(1, condition(at, key, plain) / USUAL_CONDITION) : 1;
    KeyResult result = new KeyResult(at.name(), key, error, base * widening);
    return new PortAnswer(at, claimed, widening, result);
  }

  private static double distance(double[] claimed, double[] expected) {
    return Discrepancy.distance(claimed, expected, 1);
  }

  /**
   * Estimates by how much the value magnifies a relative change in the weights and the direction,
   * or in the units' outputs. No program can give a sum that happens to cancel to the usual
   * relative accuracy, and the papers' 1 − y² cancels at saturation.
   */
  private static double condition(AuditCase at, Key key, double[] value) {
    UniformRandomProvider random = Seeds.stream(Key.ALL.indexOf(key));
    UnaryOperator<double[]> nudged =
        v -> Arrays.stream(v).map(x -> x * (1 + random.nextDouble(-NUDGE, NUDGE))).toArray();
    double worst = 0;
    for (int k = 0; k < 3; k++) {
      AuditCase moved = at.moved(nudged.apply(at.weights()), nudged.apply(at.direction()));
      worst = Math.max(worst, distance(key.answer(PlainFormulas.RIGHT, moved), value) / NUDGE);
    }
    for (Fault rounding :
        List.of(Fault.SINGLE_PRECISION_ACTIVATION, Fault.SINGLE_PRECISION_OUTPUT)) {
      double[] changed = key.answer(PlainFormulas.with(rounding), at);
      worst = Math.max(worst, distance(changed, value) / Math.ulp(0.5f));
    }
    return Double.isFinite(worst) ? worst : 0;
  }

  /**
   * Only wrong answers must match, since a port may have a fault in some cases alone, as when it
   * takes tanh's y'' for both activations. A fault is left out if another explains more keys.
   */
  private static List<FaultMatch> diagnose(List<PortAnswer> judged, Progress progress) {
    Map<Key, List<PortAnswer>> wrong =
        judged.stream()
            .filter(a -> a.result.wrong())
            .collect(Collectors.groupingBy(a -> a.result.key()));
    // Where only a case file's own value disagrees, any fault that spares the key would match.
    wrong.values().removeIf(answers -> answers.stream().allMatch(a -> a.matches(Fault.NONE)));
    List<FaultMatch> found = new ArrayList<>();
    for (Fault fault : Fault.planted()) {
      Predicate<Key> explained =
          key -> wrong.containsKey(key) && wrong.get(key).stream().allMatch(a -> a.matches(fault));
      found.add(new FaultMatch(fault, Key.ALL.stream().filter(explained).toList()));
      progress.update("trying the planted faults", found.size(), Fault.planted().size());
    }
    return found.stream()
        .filter(one -> !one.keys.isEmpty() && found.stream().noneMatch(one::explainsLessThan))
        .toList();
  }
}
