package org.plumbline.core.train;

import java.util.Locale;

/** Refuses bad arguments with a message of their own. */
final class Preconditions {
  private Preconditions() {}

  static void require(boolean holds, String message, Object... values) {
    if (!holds) {
      throw new IllegalArgumentException(String.format(Locale.ROOT, message, values));
    }
  }
}
