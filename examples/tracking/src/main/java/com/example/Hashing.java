package com.example;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Two chains of dependent multiplications. The build sets the length of one, to plant a change. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 2, time = 250, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 5, time = 40, timeUnit = TimeUnit.MILLISECONDS)
public class Hashing {
  private long seed = 1;
  private int fixedSteps = 1000;
  private int plantedSteps;

  /** Reads the length that the build wrote into the jar. */
  @Setup
  public void readSteps() throws IOException {
    try (InputStream in = Hashing.class.getResourceAsStream("/steps.txt")) {
      plantedSteps =
          Integer.parseInt(new String(in.readAllBytes(), StandardCharsets.UTF_8).strip());
    }
  }

  /** Takes as long in every build. */
  @Benchmark
  public long fixed() {
    return mix(fixedSteps);
  }

  /** Takes time in proportion to the build's {@code steps}. */
  @Benchmark
  public long planted() {
    return mix(plantedSteps);
  }

  private long mix(int steps) {
    long hash = seed;
    for (int k = 0; k < steps; k++) {
      hash = (hash ^ (hash >>> 29)) * 0x9E3779B97F4A7C15L;
    }
    return hash;
  }
}
