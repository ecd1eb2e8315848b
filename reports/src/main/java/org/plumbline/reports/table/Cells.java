package org.plumbline.reports.table;

import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** What the text of one cell says. */
final class Cells {
  static final Pattern MISSING = Pattern.compile("(?i)|\\?|na|#?n/a|nan|null");
  // These may be real categories, so they mean "missing" only among numbers.
  static final Pattern MISSING_NUMBER =
      Pattern.compile(MISSING + "|[-–—.]|--|none|<na>|\\\\N|#[A-Z/0]+[!?]");

  /** A number with a unit or a sign attached. */
  static final Pattern QUANTITY =
      Pattern.compile(
          "[-+−(<>~≈≤≥\\p{Sc} ]{0,3}\\.?\\d[-+\\d.,:/' \\u00a0]{0,40}[\\p{L}\\p{Sc}%°²³/)]{0,6}");

  private static final String MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\\.?";
  static final Pattern DATE =
      Pattern.compile(
          "(?i)(\\d{1,4}([-/.])\\d\\d?\\2\\d{1,4}|(19|20)\\d\\d[-/]\\d\\d|\\d\\d?:\\d\\d"
              + "|(19|20)\\d\\d([- ]?[qw]\\d\\d?|年.+)|(0\\d|1[0-2]|q[1-4])[-/ ](19|20)\\d\\d"
              + ("|\\d\\d?[- ]" + MONTH.replace("[a-z]*", ""))
              + ("|([a-z]+, )?(\\d\\d?\\.?[- /])?" + MONTH + "[- /](\\d\\d?,? )?\\d{2,4})")
              + "([T :][-+\\d:. ]*[a-z]{0,4})?");

  private Cells() {}

  static String phrase(String format, Object... values) {
    return String.format(Locale.ROOT, format, values);
  }

  /** Removes the white space around a cell, no-break spaces included. */
  static String trim(String cell) {
    String bare = StringUtils.strip(cell, " \t\r\n\u00a0\u202f\u3000");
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

  /** Returns whether the cell is neither a number nor a mark for a missing one. */
  static boolean isText(String cell) {
    return !NumberParser.isNumber(cell) && !MISSING_NUMBER.matcher(cell).matches();
  }
}
