package org.plumbline.reports.audit;

import java.util.List;
import org.plumbline.reports.document.Numbers;

/** How the audit's reports spell an error and a list of names. */
final class AuditWords {
  private static final int NAMED = 3;

  private AuditWords() {}

  static String error(double value) {
    return Numbers.significant(value, 2);
  }

  static String against(double error, double tolerance, String where) {
    return "The error is "
        + error(error)
        + " at "
        + where
        + ", and the tolerance "
        + error(tolerance)
        + ".";
  }

  /** Returns the first few names, as the end of a sentence. */
  static String some(List<String> names) {
    return list(names, NAMED) + ".";
  }

  /** Returns the first so many names, and counts the rest. */
  static String list(List<String> names, int most) {
    String first = String.join(", ", names.subList(0, Math.min(most, names.size())));
    return first + (names.size() > most ? " and " + (names.size() - most) + " more" : "");
  }
}
