package org.plumbline.reports.table;

import java.text.Normalizer;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** What the text of one cell says. */
final class Cells {
  private static final Set<String> MISSING = Set.of("", "?", "na", "n/a", "nan", "null", "#n/a");
  // These may be real categories, so they mean "missing" only among numbers.
  private static final Pattern MISSING_NUMBER =
      Pattern.compile("(?i)[-–—.]|--|none|<na>|\\\\N|#[A-Z/0]+[!?]");
  private static final Pattern QUANTITY =
      Pattern.compile(
          "[-+−(<>~≈≤≥\\p{Sc} ]{0,3}\\.?\\d[-+\\d.,:/T' \\u00a0]{0,40}[\\p{L}\\p{Sc}%°²³/)]{0,6}");
  private static final Pattern CONTROL = Pattern.compile("\\p{Cc}");
  private static final int LONGEST_QUOTE = 40;

  private Cells() {}

  /** Removes the white space around a cell, no-break spaces and padding NULs included. */
  static String trim(String cell) {
    String bare = StringUtils.strip(cell.trim(), " \u00a0\u202f\u3000\ufeff");
    // This apostrophe only tells a spreadsheet that no formula follows.
    return bare.startsWith("'") && startsFormula(bare, 1) ? bare.substring(1) : bare;
  }

  static boolean startsFormula(String text, int index) {
    return text.length() > index && "=+-@".indexOf(text.charAt(index)) >= 0;
  }

  /** Returns one spelling for accents, which systems store in two ways. */
  static String canonical(String text) {
    return Normalizer.normalize(text, Normalizer.Form.NFC);
  }

  static boolean isMissing(String cell) {
    return MISSING.contains(cell.toLowerCase(Locale.ROOT));
  }

  static boolean isMissingNumber(String cell) {
    return isMissing(cell) || MISSING_NUMBER.matcher(cell).matches();
  }

  /** Returns whether the cell is neither a number nor a mark for a missing one. */
  static boolean isText(String cell) {
    return !NumberParser.isNumber(cell) && !isMissingNumber(cell);
  }

  /** Returns whether it looks like a date, a time, or a number with a unit or a sign attached. */
  static boolean isQuantity(String cell) {
    return QUANTITY.matcher(cell).matches();
  }

  /** Quotes the user's text for a message: short, and on one line. */
  static String quote(String text) {
    return "'" + CONTROL.matcher(StringUtils.abbreviate(text, LONGEST_QUOTE)).replaceAll(" ") + "'";
  }
}
