package org.plumbline.benchmarks.tracking.forks;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Pattern;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.plumbline.benchmarks.tracking.results.BenchmarkId;
import org.plumbline.benchmarks.tracking.results.Mode;

/** Asks a jar, through {@link Lister}, which cases a JMH command line selects. */
final class Catalog {
  private static final int MOST_CASES = 100_000;

  /** JMH splits -p at commas, and a command line keeps only plain characters everywhere. */
  private static final Pattern SETTABLE = Pattern.compile("[ -~&&[^,\"]]*");

  private static final Pattern MODULES = Pattern.compile("--add-modules[= ](\\S+)");

  private Catalog() {}

  static void requireJmhJar(Path jar) throws IOException {
    if (Files.isDirectory(jar)) {
      throw new IllegalArgumentException(jar + " is a folder, not a jar");
    }
    if (jar.toString().contains(File.pathSeparator)) {
      throw new IllegalArgumentException(
          jar + " cannot be put on a class path, since its name holds " + File.pathSeparator);
    }
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      if (zip.getEntry("META-INF/BenchmarkList") == null) {
        throw new IllegalArgumentException(
            jar + " holds no JMH benchmarks: it has no META-INF/BenchmarkList");
      }
    } catch (ZipException e) {
      throw new IllegalArgumentException(
          jar + " is not a jar, or is truncated; for result files, use compare", e);
    }
  }

  /** Returns this JVM's {@code java} with the arguments. */
  static ProcessBuilder java(List<String> arguments) {
    List<String> command = new ArrayList<>(arguments);
    command.add(0, Path.of(System.getProperty("java.home"), "bin", "java").toString());
    return new ProcessBuilder(command);
  }

  static List<BenchmarkCase> of(Path jar, JmhArguments arguments, ProcessRunner runner)
      throws IOException, InterruptedException {
    String classFile = Lister.class.getName().replace('.', '/') + ".class";
    Path copy = runner.file(classFile);
    Files.createDirectories(requireNonNull(copy.getParent()));
    try (InputStream in = requireNonNull(Lister.class.getResourceAsStream("/" + classFile))) {
      Files.copy(in, copy, StandardCopyOption.REPLACE_EXISTING);
    }
    Path file = runner.file("listing.properties");
    String classPath = runner.file("") + File.pathSeparator + jar;
    List<String> command =
        new ArrayList<>(
            List.of(
                "-XX:TieredStopAtLevel=1",
                "-cp",
                classPath,
                Lister.class.getName(),
                file.toString()));
    command.addAll(arguments.all());
    if (!runner.run(java(command), ForkLimits.HOUR).failure().isEmpty()) {
      throw new IllegalArgumentException(
          jar + " cannot be started; it must hold JMH itself too. Java said: " + runner.cause());
    }
    Properties listing = new Properties();
    try (InputStream in = Files.newInputStream(file)) {
      listing.load(in);
    }
    if (listing.containsKey("error")) {
      throw new IllegalArgumentException(
          "JMH in "
              + jar
              + " says: "
              + listing.getProperty("error").lines().findFirst().orElse(""));
    }
    Map<BenchmarkId, BenchmarkCase> cases = new LinkedHashMap<>();
    for (int entry = 0; entry < Integer.parseInt(listing.getProperty("count")); entry++) {
      expand(listing, entry + ".", cases);
    }
    return List.copyOf(cases.values());
  }

  private static void expand(
      Properties listing, String key, Map<BenchmarkId, BenchmarkCase> cases) {
    List<Map<String, String>> settings = List.of(Map.of());
    long jvms = 1 + Long.parseLong(listing.getProperty(key + "warmupForks"));
    for (String name : items(listing.getProperty(key + "params"))) {
      String given = listing.getProperty(key + "given." + name);
      List<String> values = items(listing.getProperty(key + "declared." + name, given));
      if (given != null
          || (!values.isEmpty() && values.stream().allMatch(SETTABLE.asMatchPredicate()))) {
        if (cases.size() + (long) settings.size() * values.size() > MOST_CASES) {
          throw new IllegalArgumentException(
              "the parameters make more than " + MOST_CASES + " benchmarks; narrow them with -p");
        }
        settings =
            settings.stream().flatMap(s -> values.stream().map(v -> with(s, name, v))).toList();
      } else {
        jvms *= Math.max(1, values.size());
      }
    }
    List<String> modules =
        MODULES
            .matcher(listing.getProperty(key + "flags"))
            .results()
            .map(flag -> "--add-modules=" + flag.group(1))
            .toList();
    Mode mode = Mode.of(listing.getProperty(key + "mode"));
    for (Map<String, String> params : settings) {
      BenchmarkId id =
          new BenchmarkId(
              listing.getProperty(key + "name"), params, mode, BenchmarkId.UNKNOWN_THREADS);
      cases.put(
          id,
          new BenchmarkCase(
              id,
              phase(listing, key + "warmup"),
              phase(listing, key + "measurement"),
              jvms,
              modules));
    }
  }

  private static BenchmarkCase.Phase phase(Properties listing, String key) {
    return new BenchmarkCase.Phase(
        Integer.parseInt(listing.getProperty(key + "s")),
        Long.parseLong(listing.getProperty(key + "Nanos")) / 1e9);
  }

  private static Map<String, String> with(Map<String, String> params, String name, String value) {
    Map<String, String> more = new HashMap<>(params);
    more.put(name, value);
    return more;
  }

  private static List<String> items(String joined) {
    List<String> parts = List.of(joined.split(Lister.END, -1));
    return parts.subList(0, parts.size() - 1);
  }
}
