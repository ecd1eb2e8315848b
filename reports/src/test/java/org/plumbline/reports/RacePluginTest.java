package org.plumbline.reports;

import static org.assertj.core.api.Assertions.assertThat;
import static org.plumbline.reports.race.RaceRuns.race;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.plumbline.benchmarks.race.RaceProblem;
import org.plumbline.core.optimize.Optimizer;
import org.plumbline.reports.cli.CommandRun;

/** Builds examples/plugin, and some faulty problems, into jars and races them. */
class RacePluginTest {
  private static final Path EXAMPLE = Checkout.root().resolve("examples/plugin/src/main");
  private static final String FAULTY =
      """
      import org.plumbline.core.objective.*;

      public class Faulty implements org.plumbline.benchmarks.race.RaceProblem, Objective {
        public String name() { return "faulty"; }
        public Objective objective() { return this; }
        public double[] start(long seed) { return new double[1]; }
        public int dimension() { return 1; }
        public Evaluator newEvaluator() { return (point, gradient) -> Double.NaN; }

        public static class Throws extends Faulty {
          public Evaluator newEvaluator() { throw new IllegalStateException("no data"); }
        }

        public static class Namesake extends Faulty {
          public String name() { return "Paper-B"; }
        }

        public static class NoObjective extends Faulty {
          public Objective objective() { return null; }
        }
      }
      """;

  @TempDir static Path classes;
  @TempDir Path folder;

  @BeforeAll
  static void compile() throws IOException {
    Path sources = EXAMPLE.resolve("java/com/example/plugin");
    Path faulty = Files.writeString(classes.resolve("Faulty.java"), FAULTY);
    tool(
        "javac",
        "-proc:none",
        "-encoding",
        "UTF-8",
        "-d",
        classes,
        faulty,
        sources.resolve("Rprop.java"),
        sources.resolve("Rosenbrock.java"));
  }

  @Test
  void examplesOptimizerAndObjectiveJoinTheRace() throws IOException {
    Path json = folder.resolve("race.json");
    Path jar = jar(EXAMPLE.resolve("resources"));
    CommandRun run = race("--trials 1 --budget 2000 --jar", jar, "--json", json).assertStatus(0);
    assertThat(run.out()).contains("lm did not run");
    JsonNode trials = CommandRun.json(json).get("trials");
    assertThat(trials.findValuesAsText("problem")).containsOnly("rosenbrock");
    assertThat(trials.findValuesAsText("optimizer")).startsWith("bpq").endsWith("rprop");
    assertThat(trials.get(0).get("objective").asDouble()).isLessThan(1e-10);
    JsonNode rprop = trials.get(trials.size() - 1);
    assertThat(rprop.get("objective").asDouble())
        .isLessThan(1e-3 * rprop.get("startObjective").asDouble());
  }

  @Test
  void objectiveThatIsNeverFiniteGivesNoVerdict() throws IOException {
    CommandRun run = race("--jar", listing(RaceProblem.class, "Faulty")).assertStatus(3);
    assertThat(run.out()).contains("No verdict");
    assertThat(run.err()).contains("not finite");
  }

  @Test
  void faultInAJarIsLaidAtItsDoor() throws IOException {
    race("--jar", listing(RaceProblem.class, "Faulty$Throws"))
        .assertRefused("my plugin.jar: Faulty$Throws.newEvaluator threw", "no data");
    race("--jar", listing(RaceProblem.class, "Faulty$Namesake"))
        .assertRefused("needs a name of its own");
    race("--jar", listing(RaceProblem.class, "Faulty$NoObjective"))
        .assertRefused("faulty: objective() returned null");
    race("--jar", listing(Optimizer.class, "com.example.Absent"))
        .assertRefused("my plugin.jar", "com.example.Absent");
    race("--jar", listing(Runnable.class, "Faulty")).assertRefused("found neither");
    race("--jar", classes.resolve("Faulty.java")).assertRefused("not a jar file");
  }

  private Path listing(Class<?> service, String provider) throws IOException {
    Path resources = Files.createTempDirectory(folder, "resources");
    Path services = Files.createDirectories(resources.resolve("META-INF/services"));
    Files.writeString(services.resolve(service.getName()), provider + "\r\n");
    return jar(resources);
  }

  private Path jar(Path resources) throws IOException {
    Path jar = Files.createTempDirectory(folder, "jar").resolve("my plugin.jar");
    tool("jar", "--create", "--file", jar, "-C", classes, ".", "-C", resources, ".");
    return jar;
  }

  private static void tool(String name, Object... arguments) {
    String[] words = Stream.of(arguments).map(Object::toString).toArray(String[]::new);
    assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, words))
        .isZero();
  }
}
