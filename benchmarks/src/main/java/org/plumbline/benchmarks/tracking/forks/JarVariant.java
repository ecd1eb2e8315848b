package org.plumbline.benchmarks.tracking.forks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.StringUtils;
import org.plumbline.benchmarks.tracking.internal.Digests;
import org.plumbline.benchmarks.tracking.results.BenchmarkResult;
import org.plumbline.benchmarks.tracking.results.Mode;
import org.plumbline.benchmarks.tracking.results.Results;

/** A JMH jar, whose forks run as {@code java -cp JAR org.openjdk.jmh.Main} on this JVM's java. */
public final class JarVariant implements Variant {
  private final String name;
  private final String label;
  private final Path jar;
  private final Path directory;
  private final JmhSettings settings;
  private final ProcessRunner runner;
  private final FileTime modified;
  private final String digest;
  private final List<BenchmarkCase> cases;

  /**
   * Checks the jar, and asks its JMH what the arguments select, which takes about a second.
   *
   * @param label a word for this version in the names of files, such as {@code old}
   * @param directory the forks' working folder
   */
  public JarVariant(
      String name,
      String label,
      Path jar,
      Path directory,
      JmhSettings settings,
      ProcessRunner runner)
      throws IOException, InterruptedException {
    Catalog.requireJmhJar(jar);
    this.name = name;
    this.label = label;
    this.jar = jar;
    this.directory = directory;
    this.settings = settings;
    this.runner = runner;
    this.modified = Files.getLastModifiedTime(jar);
    this.digest = Digests.of(jar);
    this.cases = Catalog.of(jar, settings.arguments(), runner);
  }

  /** Returns a digest of the jar, and of every file that its manifest's Class-Path leads to. */
  public static String fingerprint(Path jar) throws IOException {
    Catalog.requireJmhJar(jar);
    StringBuilder digests = new StringBuilder();
    Set<Path> seen = new HashSet<>();
    Deque<Path> open = new ArrayDeque<>(List.of(jar.toRealPath()));
    while (!open.isEmpty()) {
      Path entry = open.remove();
      if (Files.exists(entry) && seen.add(entry.toRealPath())) {
        if (Files.isDirectory(entry)) {
          try (Stream<Path> files = Files.list(entry)) {
            files.sorted().forEach(open::add);
          }
        } else if (Files.isRegularFile(entry)) {
          digests.append(Digests.of(entry));
          open.addAll(classPath(entry));
        }
      }
    }
    return Digests.of(digests.toString());
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public List<BenchmarkCase> cases() {
    return cases;
  }

  @Override
  public ForkResult run(BenchmarkCase what, int number, ForkLimits limits)
      throws IOException, InterruptedException {
    String benchmark = what.id().label() + "-" + what.id().mode().label();
    Path kept = Path.of(fileName(benchmark), label + "-" + number);
    JmhArguments arguments = settings.arguments().cut(what, limits.longestIteration());
    if (!arguments.hasProfilerOutput()) {
      return start(what, arguments, limits.timeout());
    }
    Path folder = Files.createDirectories(settings.profiles().resolve(kept)).toAbsolutePath();
    ForkResult result = start(what, arguments.profilingInto(folder, kept), limits.timeout());
    Files.copy(runner.log(), folder.resolve("jmh.log"), StandardCopyOption.REPLACE_EXISTING);
    return result;
  }

  /** Runs a fork under these of JMH's profilers instead of the user's. */
  public ForkResult profile(
      BenchmarkCase what, ForkLimits limits, double seconds, List<String> profilers)
      throws IOException, InterruptedException {
    JmhArguments arguments =
        settings.arguments().cut(what, limits.longestIteration()).with("prof", profilers);
    if (what.id().mode() != Mode.SINGLE_SHOT) {
      arguments = arguments.with("i", List.of("1")).with("r", List.of(JmhArguments.time(seconds)));
    }
    return start(what, arguments, limits.timeout());
  }

  private ForkResult start(BenchmarkCase what, JmhArguments arguments, double timeout)
      throws IOException, InterruptedException {
    Path file = runner.file("result.json");
    Files.deleteIfExists(file);
    // Forks inherit these flags, so the modules survive a -jvmArgsAppend that replaces their own.
    List<String> words = new ArrayList<>(what.modules());
    if (settings.sharedMachine()) {
      words.add("-Djmh.ignoreLock=true");
    }
    words.addAll(List.of("-cp", jar.toAbsolutePath().toString(), "org.openjdk.jmh.Main"));
    words.addAll(arguments.forOneFork(what.id()));
    words.addAll(List.of("-rf", "json", "-rff", file.toString()));
    ProcessRunner.Exit exit =
        runner.run(Catalog.java(words).directory(directory.toAbsolutePath().toFile()), timeout);
    if (!Files.getLastModifiedTime(jar).equals(modified) && !Digests.of(jar).equals(digest)) {
      throw new IllegalArgumentException(jar + " changed during the run; run a copy of it");
    }
    if (!exit.failure().isEmpty()) {
      if (runner.tail().stream().anyMatch(line -> line.contains("jmh.lock"))) {
        throw new IllegalArgumentException(
            "another JMH is running on this machine. Run again when it ends, which resumes, or"
                + " allow it with --shared-machine");
      }
      return ForkResult.failed(exit.seconds(), exit.failure());
    }
    String json = Files.exists(file) ? new String(Files.readAllBytes(file), UTF_8) : "";
    List<BenchmarkResult> results =
        json.contains("\"benchmark\"") ? Results.parse("JMH's result", json) : List.of();
    return new ForkResult(results, exit.seconds(), results.isEmpty() ? runner.cause() : "");
  }

  private static List<Path> classPath(Path file) throws IOException {
    if (!file.toString().endsWith(".jar")) {
      return List.of();
    }
    try (JarFile jar = new JarFile(file.toFile())) {
      Manifest manifest = jar.getManifest();
      String entries =
          manifest == null ? null : manifest.getMainAttributes().getValue("Class-Path");
      List<Path> paths = new ArrayList<>();
      for (String entry : StringUtils.split(Objects.toString(entries, ""))) {
        File named = FileUtils.toFile(new URL(file.toUri().toURL(), entry));
        if (named != null) {
          paths.add(named.toPath());
        }
      }
      return paths;
    }
  }

  /** A digest keeps apart the names that differ only in what no file name may hold. */
  private static String fileName(String text) {
    String safe =
        StringUtils.right(text.replace(" (", "-").replace(")", "").replace(", ", "-"), 150);
    return safe.matches("[\\w.=-]{1,149}")
        ? safe
        : safe.replaceAll("[^\\w.=-]", "_") + "-" + Digests.of(text);
  }
}
