package org.plumbline.reports.audit;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.plumbline.reports.document.TestCase;
import org.plumbline.reports.document.Tone;

/**
 * A key that was not compared in some cases.
 *
 * @param cases the names of those cases
 */
record Unchecked(String key, Omission omission, List<String> cases) {
  /** There are 31 keys, so only a flood of unknown names is cut short. */
  private static final int MOST_KEYS = 40;

  /** Why a key was not compared, and whether that leaves the verdict undecided. */
  enum Omission {
    UNKNOWN("not a key of the audit", true),
    MISPLACED("outside \"expected\"", true),
    UNDEFINED("not defined for the network", true),
    EMPTY("missing or empty", true),
    TOO_FEW("answered in fewer than " + PortAnswers.LEAST_CASES + " cases", true),
    /**
     * A program may treat every case alike, as with S_j for any output, if other cases judge it.
     */
    SURPLUS("given for a network that does not define it", false),
    UNANSWERED("not answered", false);

    final String reason;
    final boolean undecided;

    Omission(String reason, boolean undecided) {
      this.reason = reason;
      this.undecided = undecided;
    }
  }

  static Unchecked of(String key, Omission omission, String caseName) {
    return new Unchecked(key, omission, List.of(caseName));
  }

  /** Joins the cases of the entries that have the same key and reason, given the keys compared. */
  static List<Unchecked> merged(List<Unchecked> entries, List<String> compared) {
    Map<List<?>, Unchecked> merged = new LinkedHashMap<>();
    for (Unchecked each : entries) {
      boolean surplus = each.omission == Omission.UNDEFINED && compared.contains(each.key);
      Omission why = surplus ? Omission.SURPLUS : each.omission;
      merged
          .computeIfAbsent(
              List.of(each.key, why), unused -> new Unchecked(each.key, why, new ArrayList<>()))
          .cases
          .addAll(each.cases);
    }
    return List.copyOf(merged.values());
  }

  /** Returns a sentence for each set of keys that share their reason and their cases. */
  static List<String> sentences(List<Unchecked> entries) {
    Map<String, List<String>> keys =
        entries.stream()
            .collect(
                Collectors.groupingBy(
                    Unchecked::why,
                    LinkedHashMap::new,
                    Collectors.mapping(Unchecked::key, Collectors.toList())));
    return keys.entrySet().stream()
        .map(same -> AuditWords.list(same.getValue(), MOST_KEYS) + ": " + same.getKey())
        .toList();
  }

  /** Returns this as a skipped test. */
  TestCase test() {
    return new TestCase("unchecked/" + key, Tone.CAUTION, key + ": " + why());
  }

  private String why() {
    return omission.reason + ". Not compared in " + AuditWords.some(cases);
  }
}
