package org.plumbline.core.kernel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.plumbline.core.network.Network;
import org.plumbline.core.network.Patterns;
import org.plumbline.core.objective.NetworkObjective;
import org.plumbline.core.objective.WeightNoise;

/** A user's program, started without the flag that this JVM has. */
class WithoutVectorModuleTest {
  private static final String FLAG = "--add-modules=jdk.incubator.vector";

  @Test
  void coreWorksAndSaysOnceWhichFlagToAdd(@TempDir Path folder)
      throws IOException, InterruptedException {
    Path err = folder.resolve("err.txt");
    ProcessBuilder java =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-cp",
            System.getProperty("java.class.path"),
            Program.class.getName());
    java.environment().keySet().removeAll(List.of("JDK_JAVA_OPTIONS", "JAVA_TOOL_OPTIONS"));
    Process process = java.redirectError(err.toFile()).start();
    List<String> out = new String(process.getInputStream().readAllBytes(), UTF_8).lines().toList();

    assertThat(process.waitFor()).as(Files.readString(err)).isZero();
    assertThat(Files.readString(err)).containsOnlyOnce(FLAG);
    // At zero weights F = 0, so E = (1 + 4 + 9) / 2; each pattern has R = 1, and alpha is 2.
    assertThat(out.subList(0, 3)).containsExactly("SCALAR 13.0", "SCALAR 13.0", "false");
    assertThat(out.get(3)).contains(FLAG);
  }

  static final class Program {
    public static void main(String[] args) {
      double[][] column = {{1}, {2}, {3}};
      NetworkObjective objective =
          NetworkObjective.of(Network.of(1, 1, 1), Patterns.of(column, column))
              .withNoise(WeightNoise.additive(2));
      for (int run = 0; run < 2; run++) {
        double value = objective.newEvaluator().valueAndGradient(new double[4], new double[4]);
        System.out.println(objective.kernel() + " " + value);
      }
      System.out.println(KernelKind.VECTOR.isAvailable());
      try {
        objective.withKernel(KernelKind.VECTOR);
      } catch (IllegalArgumentException refused) {
        System.out.println(refused.getMessage());
      }
    }
  }
}
