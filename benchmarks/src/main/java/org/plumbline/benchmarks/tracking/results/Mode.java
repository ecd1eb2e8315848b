package org.plumbline.benchmarks.tracking.results;

/** JMH's benchmark modes. */
public enum Mode {
  THROUGHPUT("thrpt"),
  AVERAGE_TIME("avgt"),
  SAMPLE_TIME("sample"),
  SINGLE_SHOT("ss");

  private final String label;

  Mode(String label) {
    this.label = label;
  }

  /** Returns the mode that JMH writes as {@code label}. */
  public static Mode of(String label) {
    for (Mode mode : values()) {
      if (mode.label.equalsIgnoreCase(label)) {
        return mode;
      }
    }
    throw new IllegalArgumentException(
        "the mode \"" + label + "\" is none of thrpt, avgt, sample and ss");
  }

  /** Returns JMH's short name, such as {@code avgt}. */
  public String label() {
    return label;
  }

  /** Tells whether a higher score is the better one. */
  public boolean higherIsBetter() {
    return this == THROUGHPUT;
  }
}
