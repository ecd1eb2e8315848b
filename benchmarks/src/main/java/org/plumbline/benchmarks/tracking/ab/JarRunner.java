package org.plumbline.benchmarks.tracking.ab;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.plumbline.benchmarks.tracking.ab.Job.Side;
import org.plumbline.benchmarks.tracking.internal.Digests;
import org.plumbline.benchmarks.tracking.internal.WholeFiles;
import org.plumbline.benchmarks.tracking.results.BenchmarkResult;
import org.plumbline.benchmarks.tracking.results.JmhResults;

/**
 * Runs forks as {@code java -cp JAR org.openjdk.jmh.Main}, and keeps each finished one in a file:
 * its seconds on the first line, then JMH's JSON. The folder is named by both jars' hashes, and the
 * file by the JVM, the seed, the command and the fork's place in the run.
 */
final class JarRunner implements ForkRunner {
  /** A jar as it was when the run began. */
  record Jar(Path path, String hash, FileTime modified) {
    static Jar of(Path path) throws IOException {
      Catalog.requireJmhJar(path);
      return new Jar(path, Digests.of(path), Files.getLastModifiedTime(path));
    }

    void requireUnchanged() throws IOException {
      if (!Files.getLastModifiedTime(path).equals(modified) && !Digests.of(path).equals(hash)) {
        throw new IllegalArgumentException(path + " changed during the run; run a copy of it");
      }
    }
  }

  private final Map<Side, Jar> jars;
  private final AbOptions options;
  private final JmhArguments arguments;
  private final double longestIteration;
  private final Workspace workspace;
  private final Path folder;

  JarRunner(
      Jar before, Jar after, AbOptions options, double longestIteration, Workspace workspace) {
    this.jars = Map.of(Side.OLD, before, Side.NEW, after);
    this.options = options;
    this.arguments = JmhArguments.parse(options.jmhArguments());
    this.longestIteration = longestIteration;
    this.workspace = workspace;
    this.folder = options.state().resolve(before.hash + "-" + after.hash);
  }

  /** Tells whether the fork is kept from an earlier run. */
  boolean has(Slot slot) {
    return !options.fresh() && Files.exists(file(slot));
  }

  @Override
  public Outcome run(Slot slot) throws IOException, InterruptedException {
    Optional<Outcome> kept = has(slot) ? kept(file(slot)) : Optional.empty();
    if (kept.isPresent()) {
      return kept.get();
    }
    Jar jar = requireNonNull(jars.get(slot.side()));
    Path result = workspace.file("result.json");
    Files.deleteIfExists(result);
    // Forks inherit these flags, so the modules survive a -jvmArgsAppend that replaces their own.
    List<String> command = new ArrayList<>(caseOf(slot).modules());
    if (options.sharedMachine()) {
      command.add("-Djmh.ignoreLock=true");
    }
    command.addAll(List.of("-cp", jar.path.toString(), "org.openjdk.jmh.Main"));
    command.addAll(selection(slot));
    command.addAll(List.of("-f", "1", "-rf", "json", "-rff", result.toString()));

    long start = System.nanoTime();
    int status = workspace.java(command);
    double seconds = (System.nanoTime() - start) / 1e9;
    jar.requireUnchanged();
    String json =
        status == 0 && Files.exists(result) ? new String(Files.readAllBytes(result), UTF_8) : "";
    List<BenchmarkResult> results =
        json.isBlank() ? List.of() : JmhResults.parse("JMH's result", json);
    if (results.isEmpty()) {
      if (workspace.log().contains("jmh.lock")) {
        throw new IllegalArgumentException(
            "another JMH is running on this machine. Run again when it ends, which resumes, or"
                + " allow it with --shared-machine");
      }
      return new Outcome(List.of(), seconds, workspace.cause(), false);
    }
    WholeFiles.write(file(slot), seconds + "\n" + json);
    return new Outcome(results, seconds, "", false);
  }

  private List<String> selection(Slot slot) {
    Case chosen = caseOf(slot);
    List<String> words = new ArrayList<>();
    words.add("^" + Pattern.quote(chosen.id().name()) + "$");
    words.addAll(List.of("-bm", chosen.id().mode().label()));
    chosen.id().params().forEach((name, value) -> words.addAll(List.of("-p", name + "=" + value)));
    if (Double.isInfinite(longestIteration)) {
      words.addAll(arguments.settingsWithout(Set.of()));
    } else {
      words.addAll(arguments.settingsWithout(Set.of("w", "r")));
      words.addAll(
          List.of("-w", shortened(chosen.warmup()), "-r", shortened(chosen.measurement())));
    }
    return words;
  }

  private String shortened(Case.Phase phase) {
    return Math.max(1, Math.round(1000 * Math.min(phase.seconds(), longestIteration))) + "ms";
  }

  private Path file(Slot slot) {
    List<Object> key =
        List.of(
            System.getProperty("java.home"),
            Runtime.version(),
            options.seed(),
            selection(slot),
            slot.side(),
            slot.screening());
    return folder.resolve(Digests.of(key.toString()) + "-" + slot.round() + ".fork");
  }

  /** A damaged file is only a fork to run again. */
  private static Optional<Outcome> kept(Path file) throws IOException {
    String text = new String(Files.readAllBytes(file), UTF_8);
    int lineEnd = Math.max(0, text.indexOf('\n'));
    try {
      double seconds = Double.parseDouble(text.substring(0, lineEnd));
      List<BenchmarkResult> results = JmhResults.parse(file.toString(), text.substring(lineEnd));
      return Optional.of(new Outcome(results, seconds, "", true));
    } catch (IllegalArgumentException damaged) {
      return Optional.empty();
    }
  }

  private static Case caseOf(Slot slot) {
    return requireNonNull(slot.job().cases().get(slot.side()));
  }
}
