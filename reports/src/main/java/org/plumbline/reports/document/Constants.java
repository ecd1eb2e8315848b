package org.plumbline.reports.document;

import java.util.Locale;

/** How reports and options spell an enum's constants. */
public final class Constants {
  private Constants() {}

  /** Returns the name in lower case, with hyphens: TWO_POINT gives two-point. */
  public static String word(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
