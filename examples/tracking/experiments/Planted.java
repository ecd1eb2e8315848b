package com.example;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.LongUnaryOperator;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/**
 * The old version of ten benchmarks, each of which planted.sed slows in another way. Each also runs
 * three innocent methods, and its guilty method has its name with "Step" added.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 2, time = 400, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 3, time = 80, timeUnit = TimeUnit.MILLISECONDS)
public class Planted {
  private final int[] numbers = new int[1000];
  private final int[] matrix = new int[128 * 128];
  private final Collection<Integer> members = new HashSet<>();
  private final List<Integer> list = new ArrayList<>();
  private final Map<String, Integer> map = new HashMap<>();
  private final String[] keys = new String[100];
  private final LongUnaryOperator[] operators = {x -> x + 1, x -> x + 2, x -> x + 3, x -> x + 4};
  private long seed = 1;
  private Object kept;

  @Setup
  public void fill() {
    for (int k = 0; k < numbers.length; k++) {
      numbers[k] = k * 7919 % 1000;
    }
    for (int k = 0; k < keys.length; k++) {
      keys[k] = "key" + k;
      members.add(k);
      list.add(k);
      map.put(keys[k], k);
    }
  }

  @Benchmark
  public long longerLoop() {
    return innocent() + longerLoopStep();
  }

  @Benchmark
  public long extraCalls() {
    return innocent() + extraCallsStep();
  }

  @Benchmark
  public long boxing() {
    return innocent() + boxingStep();
  }

  @Benchmark
  public long copying() {
    return innocent() + copyingStep();
  }

  @Benchmark
  public long concatenation() {
    return innocent() + concatenationStep();
  }

  @Benchmark
  public long linearSearch() {
    return innocent() + linearSearchStep();
  }

  @Benchmark
  public long linkedList() {
    return innocent() + linkedListStep();
  }

  @Benchmark
  public long treeMap() {
    return innocent() + treeMapStep();
  }

  @Benchmark
  public long notInlined() {
    return innocent() + notInlinedLoop();
  }

  @Benchmark
  public long megamorphic() {
    return innocent() + megamorphicStep();
  }

  private long innocent() {
    return first() + second() + third();
  }

  private long first() {
    return mix(600);
  }

  private long second() {
    long sum = seed;
    for (int number : numbers) {
      sum = sum * 31 + number;
    }
    return sum;
  }

  private long third() {
    double root = seed;
    for (int k = 0; k < 200; k++) {
      root = Math.sqrt(root + k);
    }
    return (long) root;
  }

  private long mix(int steps) {
    long hash = seed;
    for (int k = 0; k < steps; k++) {
      hash = (hash ^ (hash >>> 29)) * 0x9E3779B97F4A7C15L;
    }
    return hash;
  }

  private long longerLoopStep() {
    long sum = seed;
    for (int k = 0; k < 400; k++) {
      sum = sum * sum + k;
    }
    return sum;
  }

  private long extraCallsStep() {
    return mix(300);
  }

  private long boxingStep() {
    long sum = 0;
    for (int number : numbers) {
      sum += number;
    }
    return sum;
  }

  private long copyingStep() {
    int[] own = matrix;
    kept = own;
    return own[(int) seed];
  }

  private long concatenationStep() {
    StringBuilder text = new StringBuilder();
    for (String key : keys) {
      text.append(key);
    }
    return text.length();
  }

  private long linearSearchStep() {
    long found = 0;
    for (int k = 0; k < 100; k++) {
      found += members.contains(k) ? 1 : 0;
    }
    return found;
  }

  private long linkedListStep() {
    long sum = 0;
    for (int k = 0; k < list.size(); k++) {
      sum += list.get(k);
    }
    return sum;
  }

  private long treeMapStep() {
    long sum = 0;
    for (String key : keys) {
      sum += map.get(key);
    }
    return sum;
  }

  private long notInlinedLoop() {
    long sum = 0;
    for (int number : numbers) {
      sum += notInlinedStep(number);
    }
    return sum;
  }

  private int notInlinedStep(int number) {
    return number * number + (number >> 3);
  }

  private long megamorphicStep() {
    long sum = 0;
    for (int number : numbers) {
      sum = operators[0].applyAsLong(sum) ^ number;
    }
    return sum;
  }
}
