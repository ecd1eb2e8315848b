package org.plumbline.reports.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;
import org.plumbline.reports.document.Numbers;
import org.plumbline.reports.document.Section;

/**
 * Where a run took place. It can go into a command's JSON as it is.
 *
 * @param version Plumbline's version
 * @param cores the processors that this JVM may use
 */
public record Environment(String version, String jdk, String os, String cpu, int cores) {
  /** Describes this process. */
  public static Environment current() {
    return new Environment(
        Version.number(),
        Runtime.version() + " (" + System.getProperty("java.vendor") + ")",
        System.getProperty("os.name") + " " + System.getProperty("os.arch"),
        cpuName(),
        Runtime.getRuntime().availableProcessors());
  }

  /** Starts a report's last section, as detail; add facts of your own, such as the kernel. */
  public Section.Builder section() {
    return Section.builder("Environment")
        .detail()
        .fact("Plumbline", version)
        .fact("JDK", jdk)
        .fact("System", os)
        .fact("CPU", cpu + ", " + Numbers.count(cores, "core"));
  }

  /** Starts that section for a run that drew random numbers. */
  public Section.Builder section(long seed) {
    return section().fact("Seed", Long.toString(seed));
  }

  private static String cpuName() {
    String otherwise =
        Objects.requireNonNullElse(
            System.getenv("PROCESSOR_IDENTIFIER"), System.getProperty("os.arch"));
    try (Stream<String> lines = Files.lines(Path.of("/proc/cpuinfo"))) {
      return lines
          .filter(line -> line.startsWith("model name"))
          .map(line -> line.substring(line.indexOf(':') + 1).strip())
          .findFirst()
          .orElse(otherwise);
    } catch (IOException notLinux) {
      return otherwise;
    }
  }
}
