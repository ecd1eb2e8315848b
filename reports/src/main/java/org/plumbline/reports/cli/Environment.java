package org.plumbline.reports.cli;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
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

  /** Names the processor from Linux's cpuinfo, where an ARM core has only its maker's numbers. */
  static String cpuName(List<String> cpuinfo) {
    Function<String, Stream<String>> values =
        key ->
            cpuinfo.stream()
                .filter(line -> line.startsWith(key))
                .map(line -> line.substring(line.indexOf(':') + 1).strip())
                .distinct();
    return Stream.of(
            values.apply("model name").limit(1),
            values.apply("CPU implementer").sorted().map(maker -> "implementer " + maker),
            values.apply("CPU part").sorted().map(part -> "part " + part))
        .flatMap(words -> words)
        .collect(Collectors.joining(" "));
  }

  private static String cpuName() {
    String name = "";
    try {
      if (System.getProperty("os.name").startsWith("Mac")) {
        Process sysctl =
            new ProcessBuilder("/usr/sbin/sysctl", "-n", "machdep.cpu.brand_string").start();
        try (BufferedReader out = sysctl.inputReader()) {
          name = out.lines().collect(Collectors.joining());
        }
      } else {
        name = cpuName(Files.readAllLines(Path.of("/proc/cpuinfo")));
      }
    } catch (IOException neither) {
      // Windows names it in the environment.
    }
    return name.isEmpty()
        ? Objects.requireNonNullElse(
            System.getenv("PROCESSOR_IDENTIFIER"), System.getProperty("os.arch"))
        : name;
  }
}
