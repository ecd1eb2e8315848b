package org.plumbline.reports.audit;

import java.util.List;
import java.util.Locale;
import org.plumbline.reports.document.Numbers;

/** How the audit's reports spell a constant, an error and a list of names. */
final class Words {
  private static final int NAMED = 3;

  private Words() {}

  static String word(Enum<?> value) {
    return value.name().toLowerCase(Locale.ROOT);
  }

  static String error(double value) {
    return Numbers.significant(value, 2);
  }

  /** Returns the first few names, as the end of a sentence. */
  static String some(List<String> names) {
    String first = String.join(", ", names.subList(0, Math.min(NAMED, names.size())));
    return first + (names.size() > NAMED ? " and " + (names.size() - NAMED) + " more." : ".");
  }
}
