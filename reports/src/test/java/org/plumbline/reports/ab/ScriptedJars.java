package org.plumbline.reports.ab;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.openjdk.jmh.annotations.Mode.AverageTime;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import joptsimple.OptionParser;
import org.openjdk.jmh.runner.BenchmarkListEntry;
import org.openjdk.jmh.util.Optional;

/** Builds jars whose benchmarks the real JMH lists, and {@link ScriptedJmh} runs. */
final class ScriptedJars {
  private final byte[] mainClass;

  ScriptedJars(Path scratch) throws IOException {
    Path source =
        Files.writeString(
            scratch.resolve("Main.java"),
            "package org.openjdk.jmh; public class Main extends "
                + ScriptedJmh.class.getName()
                + " {}");
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-proc:none", source.toString()))
        .isZero();
    mainClass = Files.readAllBytes(scratch.resolve("Main.class"));
  }

  /** Writes a jar with these scores by name. A benchmark whose score is NaN crashes. */
  Path write(Path file, Map<String, Double> scores) throws IOException {
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    manifest
        .getMainAttributes()
        .put(
            Attributes.Name.CLASS_PATH,
            Stream.of(ScriptedJmh.class, BenchmarkListEntry.class, OptionParser.class)
                .map(type -> type.getProtectionDomain().getCodeSource().getLocation().toString())
                .collect(Collectors.joining(" ", "", " my%20lib/")));
    try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(file), manifest)) {
      jar.putNextEntry(new JarEntry("org/openjdk/jmh/Main.class"));
      jar.write(mainClass);
      StringJoiner list = new StringJoiner("\n");
      for (Map.Entry<String, Double> score : scores.entrySet()) {
        list.add(entry(score.getKey()).toLine());
        if (!score.getValue().isNaN()) {
          jar.putNextEntry(new JarEntry("p.A." + score.getKey()));
          jar.write(result(score.getKey(), score.getValue()).getBytes(UTF_8));
        }
      }
      jar.putNextEntry(new JarEntry("META-INF/BenchmarkList"));
      jar.write(list.toString().getBytes(UTF_8));
    }
    return file;
  }

  private static String result(String method, double score) {
    return String.format(
        Locale.ROOT,
        """
        {"benchmark": "p.A.%s", "mode": "avgt", "threads": 1, "params": {"n": "1"},
         "primaryMetric": {"score": %s, "scoreUnit": "ns/op", "rawData": [[%s]]}}
        """,
        method,
        score,
        score);
  }

  /** Average time with the parameter n = 1, and JMH's defaults for all else. */
  private static BenchmarkListEntry entry(String method) {
    return new BenchmarkListEntry(
        "p.A",
        "p.Generated",
        method,
        AverageTime,
        none(),
        new int[] {1},
        none(),
        none(),
        none(),
        none(),
        none(),
        none(),
        none(),
        none(),
        none(),
        none(),
        none(),
        none(),
        none(),
        Optional.of(Map.of("n", new String[] {"1"})),
        none(),
        none(),
        none());
  }

  private static <T> Optional<T> none() {
    return Optional.none();
  }
}
