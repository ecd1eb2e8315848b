package org.plumbline.benchmarks.tracking.forks;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.SystemUtils;
import org.jspecify.annotations.Nullable;
import org.plumbline.benchmarks.io.TextFiles;
import org.plumbline.benchmarks.tracking.results.BenchmarkResult;
import org.plumbline.benchmarks.tracking.results.Fork;
import org.plumbline.benchmarks.tracking.results.Measurement;
import org.plumbline.benchmarks.tracking.results.ResultSet;
import org.plumbline.benchmarks.tracking.results.Results;

/** A shell command. Each run is one fork: its wall time, or the results that it writes. */
public final class CommandVariant implements Variant {
  private static final String OUTPUT = "-";

  private final String name;
  private final BenchmarkCase whole;
  private final String command;
  private final Path directory;
  private final @Nullable ResultSource results;
  private final ProcessRunner runner;
  private Preparation preparation = () -> 0;
  private boolean warm;

  /** Work that comes before every fork, and is not measured. */
  @FunctionalInterface
  public interface Preparation {
    /** Returns the seconds that it took. */
    double run() throws IOException, InterruptedException;
  }

  /**
   * Describes a command that runs in {@code directory}.
   *
   * @param benchmark the name of its timing, which both versions must share
   * @param results what it writes, or null to time it
   */
  public CommandVariant(
      String name,
      String benchmark,
      String command,
      Path directory,
      @Nullable ResultSource results,
      ProcessRunner runner) {
    if (command.isBlank()) {
      throw new IllegalArgumentException("the command to measure is empty");
    }
    this.name = name;
    this.whole = BenchmarkCase.ofCommand(benchmark);
    this.command = command;
    this.directory = directory;
    this.results = results;
    this.runner = runner;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public List<BenchmarkCase> cases() {
    return List.of(whole);
  }

  @Override
  public ForkResult run(BenchmarkCase what, int number, ForkLimits limits)
      throws IOException, InterruptedException {
    double seconds = preparation.run();
    ForkResult fork = results == null ? time(limits.timeout()) : read(results, limits.timeout());
    return new ForkResult(fork.results(), seconds + fork.seconds(), fork.failure());
  }

  /** Sets what is done before every fork, such as installing this version again. */
  public CommandVariant preparedBy(Preparation work) {
    preparation = work;
    return this;
  }

  /** The first run fills caches and may compile, so it is not counted. */
  private ForkResult time(double timeout) throws IOException, InterruptedException {
    ProcessRunner.Exit exit =
        runner.run(
            ProcessRunner.shell(command, directory).redirectOutput(Redirect.DISCARD), timeout);
    if (!exit.failure().isEmpty()) {
      return ForkResult.failed(exit.seconds(), exit.failure());
    }
    if (!warm) {
      warm = true;
      return time(timeout);
    }
    Measurement time = Measurement.of("s/op", List.of(Fork.of(exit.seconds())));
    return new ForkResult(
        List.of(new BenchmarkResult(whole.id(), time, Map.of(), Map.of(), "")), exit.seconds(), "");
  }

  private ForkResult read(ResultSource source, double timeout)
      throws IOException, InterruptedException {
    String place = source.place();
    ProcessBuilder program = ProcessRunner.shell(command, directory);
    Path file = place.equals(OUTPUT) ? runner.file("output") : directory.resolve(place);
    if (place.equals(OUTPUT)) {
      Files.deleteIfExists(file);
      program.redirectOutput(file.toFile());
    }
    Map<Path, Object> before = stamps(file);
    ProcessRunner.Exit exit = runner.run(program, timeout);
    if (!exit.failure().isEmpty()) {
      return ForkResult.failed(exit.seconds(), exit.failure());
    }
    // What an earlier run left, perhaps one of the other version, must never count for this one.
    Map<Path, Object> written = stamps(file);
    written.entrySet().removeAll(before.entrySet());
    if (written.isEmpty()) {
      return ForkResult.failed(exit.seconds(), "it did not write " + place);
    }
    try {
      List<BenchmarkResult> read =
          Files.isDirectory(file)
              ? Results.read(copy(file, written.keySet())).results()
              : Results.parse(
                  place.equals(OUTPUT) ? "its output" : place,
                  TextFiles.read(file, Results.MAX_BYTES));
      List<BenchmarkResult> forks =
          ResultSet.of(place, read).results().stream()
              .filter(source::selects)
              .map(BenchmarkResult::asOneFork)
              .toList();
      return new ForkResult(
          forks, exit.seconds(), forks.isEmpty() ? "it ran no benchmark that is selected" : "");
    } catch (IllegalArgumentException unreadable) {
      return ForkResult.failed(exit.seconds(), String.valueOf(unreadable.getMessage()));
    }
  }

  private Path copy(Path folder, Set<Path> files) throws IOException {
    Path copy = runner.file("results");
    FileUtils.deleteQuietly(copy.toFile());
    for (Path file : files) {
      FileUtils.copyFile(file.toFile(), copy.resolve(folder.relativize(file)).toFile());
    }
    return copy;
  }

  /**
   * Returns when each file was last written. Unlike the time of modification, ctime cannot be set.
   */
  private static Map<Path, Object> stamps(Path place) throws IOException {
    Map<Path, Object> stamps = new HashMap<>();
    if (Files.exists(place)) {
      String time = SystemUtils.IS_OS_WINDOWS ? "lastModifiedTime" : "unix:ctime";
      try (Stream<Path> files = Files.walk(place, FileVisitOption.FOLLOW_LINKS)) {
        for (Path file : files.filter(Files::isRegularFile).toList()) {
          stamps.put(file, Files.getAttribute(file, time));
        }
      }
    }
    return stamps;
  }
}
