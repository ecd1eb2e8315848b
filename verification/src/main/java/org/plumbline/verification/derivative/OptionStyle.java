package org.plumbline.verification.derivative;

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
    String method = Character.toUpperCase(name.charAt(0)) + name.substring(1);
    return switch (this) {
      case JAVA -> "with" + method.replace("Entries", "EntryLimit") + "(" + value + ")";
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
