package org.plumbline.verification.derivative;

import java.util.Locale;

/** How a report's advice spells the options of a check. */
public enum OptionStyle {
  /** As in {@code withAbsolute(1e-6)}. */
  JAVA,
  /** As in {@code --absolute 1e-6}. */
  COMMAND,
  /** As in {@code absolute=1e-6}. */
  PYTHON;

  /** Spells an option that the command line calls {@code name}. */
  String option(String name, Object value) {
    String method =
        name.equals("entries")
            ? "EntryLimit"
            : name.substring(0, 1).toUpperCase(Locale.ROOT) + name.substring(1);
    return switch (this) {
      case JAVA -> "with" + method + "(" + value + ")";
      case COMMAND -> "--" + name + " " + value;
      case PYTHON -> name + "=" + value;
    };
  }

  String pointOnly() {
    return switch (this) {
      case JAVA -> "atPointOnly()";
      case COMMAND -> "--point-only";
      case PYTHON -> "point_only=True";
    };
  }
}
