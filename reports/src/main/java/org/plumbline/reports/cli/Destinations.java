package org.plumbline.reports.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.plumbline.benchmarks.io.AtomicFiles;
import org.plumbline.benchmarks.io.FileErrors;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/** Refuses a {@link Destination} that would fail, or do harm, only after the work is done. */
final class Destinations {
  private record Argument(String name, Path path, @Nullable Destination destination) {
    @Override
    public String toString() {
      return name + " " + path;
    }
  }

  private Destinations() {}

  static void check(ParseResult parsed) {
    List<Argument> arguments = new ArrayList<>();
    for (CommandLine command : parsed.asCommandLineList()) {
      command.getCommandSpec().args().forEach(arg -> collect(arg, arguments));
    }
    for (Argument output : arguments) {
      Destination destination = output.destination();
      if (destination == null) {
        continue;
      }
      requireWritable(output, destination.folder());
      if (destination.folder() || AtomicFiles.isDevice(output.path())) {
        continue;
      }
      for (Argument other : arguments) {
        if (!other.equals(output) && located(other.path()).startsWith(located(output.path()))) {
          throw new IllegalArgumentException(output + " would overwrite " + other);
        }
      }
    }
  }

  private static void collect(ArgSpec arg, List<Argument> arguments) {
    if (!List.of(arg.auxiliaryTypes()).contains(Path.class)
        || (arg.group() != null && arg.originalStringValues().isEmpty())) {
      return;
    }
    String name = arg instanceof OptionSpec option ? option.longestName() : arg.paramLabel();
    Destination destination =
        arg.userObject() instanceof Field field ? field.getAnnotation(Destination.class) : null;
    Object value = arg.getValue();
    for (Object each : value instanceof Collection<?> many ? many : Collections.singleton(value)) {
      if (each instanceof Path path) {
        arguments.add(new Argument(name, path, destination));
      }
    }
  }

  private static void requireWritable(Argument output, boolean folder) {
    Path path = output.path().toAbsolutePath();
    if (Files.exists(path) && Files.isDirectory(path) != folder) {
      throw refusal(output, folder ? "it is a file, not a folder" : "it is a folder, not a file");
    }
    if (Files.exists(path) && !Files.isWritable(path)) {
      throw refusal(output, "permission denied");
    }
    if (AtomicFiles.isDevice(path)) {
      return;
    }
    Path home = nearestExisting(folder ? path : located(path).resolveSibling(""));
    if (!Files.isDirectory(home)) {
      throw refusal(output, home + " is a file, not a folder");
    }
    try {
      // Permissions alone miss read-only mounts, and say nothing to root.
      Files.delete(Files.createTempFile(home, ".plumbline", ".tmp"));
    } catch (IOException e) {
      throw refusal(output, "no file can be made in " + home + " (" + FileErrors.reason(e) + ")");
    }
  }

  /** Returns one name for each file, through links, whether or not the file exists yet. */
  private static Path located(Path path) {
    Path absolute = path.toAbsolutePath();
    Path existing = nearestExisting(absolute);
    try {
      return AtomicFiles.isDevice(existing)
          ? absolute
          : existing.toRealPath().resolve(existing.relativize(absolute)).normalize();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Path nearestExisting(Path absolute) {
    Path parent = absolute.getParent();
    return parent == null || Files.exists(absolute) ? absolute : nearestExisting(parent);
  }

  private static IllegalArgumentException refusal(Argument output, String cause) {
    return new IllegalArgumentException("cannot write " + output + ": " + cause);
  }
}
