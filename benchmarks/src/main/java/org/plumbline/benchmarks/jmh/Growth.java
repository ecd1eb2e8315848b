package org.plumbline.benchmarks.jmh;

import org.openjdk.jmh.annotations.Param;

/** How the cost grows. Time in line with the work also shows that the JIT removed no loop. */
public class Growth extends RegularizedCost {
  /** The first shape, and that shape with other inputs, other hidden units or other patterns. */
  @Param({
    "16-64-1x8192",
    "1-64-1x8192",
    "4-64-1x8192",
    "64-64-1x8192",
    "16-4-1x8192",
    "16-16-1x8192",
    "16-256-1x8192",
    "16-64-1x16",
    "16-64-1x128",
    "16-64-1x1024",
    "16-64-1x65536",
    "16-64-1x1000000"
  })
  public String shape;

  @Override
  Workload workload() {
    return new Workload(shape);
  }
}
