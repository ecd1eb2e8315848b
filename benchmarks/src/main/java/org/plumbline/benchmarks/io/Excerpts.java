package org.plumbline.benchmarks.io;

import org.apache.commons.lang3.StringUtils;

/** A user's text inside a message. */
public final class Excerpts {
  private static final int LONGEST = 80;

  private Excerpts() {}

  /** Returns the text's start in single quotes, with a question mark for what does not print. */
  public static String quote(String text) {
    return "'" + StringUtils.abbreviate(text, LONGEST).replaceAll("\\p{C}", "?") + "'";
  }
}
