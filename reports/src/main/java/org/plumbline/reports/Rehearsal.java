package org.plumbline.reports;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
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
  public static void main(String[] args) throws IOException {
    run("compare", args[0] + "/tracking/old.json", args[0] + "/tracking/new.json");
    run("check", "--at", "1,2", "--", "sh", "-c", PROGRAM);
    String table = args[0] + "/pendulum.csv";
    Path model = Files.createTempFile("plumbline", ".json");
    try {
      run("fit", table, "--model", model.toString(), "--test", "0.2", "--max-iterations", "2");
      run("predict", model.toString(), table);
    } finally {
      Files.delete(model);
    }
    run("--help");
  }

  private static void run(String... args) {
    Commands.run(new Plumbline(), Writer.nullWriter(), Writer.nullWriter(), args);
  }
}
