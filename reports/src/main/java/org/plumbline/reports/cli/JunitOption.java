package org.plumbline.reports.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.plumbline.benchmarks.io.AtomicFiles;
import org.plumbline.reports.document.TestCase;
import org.plumbline.reports.document.Tone;
import org.plumbline.reports.render.JunitRenderer;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The option {@code --junit} of every command that gates, as a picocli mixin. */
public final class JunitOption {
  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  @Destination
  @Option(names = "--junit", paramLabel = "FILE", description = "Write the verdicts as JUnit XML.")
  private @Nullable Path file;

  /**
   * Writes the file, if one was asked for. Its first case is the whole verdict, which fails unless
   * the status is 0, so that a CI server never shows an undecided run as green.
   */
  public void write(int status, String headline, List<TestCase> cases) throws IOException {
    if (file != null) {
      List<TestCase> all = new ArrayList<>();
      all.add(new TestCase("verdict", status == ExitStatus.OK ? Tone.GOOD : Tone.BAD, headline));
      all.addAll(cases);
      AtomicFiles.write(file, out -> JunitRenderer.render(command.qualifiedName("."), all, out));
    }
  }
}
