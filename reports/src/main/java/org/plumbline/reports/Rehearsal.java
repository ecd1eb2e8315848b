package org.plumbline.reports;

import java.io.Writer;
import org.plumbline.reports.cli.Commands;

/**
 * Runs the short commands once and discards their output, so that the launcher can have the JVM
 * save the classes that they load in a class-data archive.
 */
final class Rehearsal {
  private static final String PROGRAM =
      "while read -r request; do echo '{\"value\":1,\"gradient\":[0,1]}'; done";

  private Rehearsal() {}

  /** Takes the folder of the examples. */
  public static void main(String[] args) {
    run("compare", args[0] + "/tracking/old.json", args[0] + "/tracking/new.json");
    run("check", "--at", "1,2", "--", "sh", "-c", PROGRAM);
    run("fit", "--help");
    run("--help");
  }

  private static void run(String... args) {
    Commands.run(new Plumbline(), Writer.nullWriter(), Writer.nullWriter(), args);
  }
}
