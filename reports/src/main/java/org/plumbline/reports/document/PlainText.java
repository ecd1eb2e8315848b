package org.plumbline.reports.document;

import java.util.Locale;
import java.util.regex.Pattern;

/**
 * Keeps characters that steer a terminal, turn the text around, or that XML forbids, out of every
 * format.
 */
public final class PlainText {
  private static final Pattern BREAKS = Pattern.compile("\\R|\\t");
  private static final Pattern CONTROLS =
      Pattern.compile("[\\p{Cc}\\p{Cs}\\u202A-\\u202E\\u2066-\\u2069\\uFFFE\\uFFFF&&[^\\n\\t]]");

  private PlainText() {}

  /** Returns the text on one line. */
  public static String line(String text) {
    return text.chars().allMatch(c -> c >= ' ' && c <= '~')
        ? text
        : lines(BREAKS.matcher(text).replaceAll(" "));
  }

  /** Returns the text with its line breaks and tabs, and any other control character replaced. */
  public static String lines(String text) {
    return CONTROLS.matcher(text.replace("\r\n", "\n")).replaceAll("\uFFFD");
  }

  /** Returns at most 60 lower-case letters, digits and hyphens, fit for a file's name or an id. */
  public static String slug(String text) {
    String words = text.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-");
    return words.substring(0, Math.min(words.length(), 60)).replaceAll("^-|-$", "");
  }
}
