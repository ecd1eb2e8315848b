package org.plumbline.benchmarks.jmh;

import org.openjdk.jmh.annotations.Param;

/** One evaluation shared among threads. */
public class ThreadCost extends RegularizedCost {
  /** One too small to be shared, and one that takes milliseconds. */
  @Param({"6-20-1x1024", "64-128-1x8192"})
  public String shape;

  @Param({"1", "2"})
  public int workers;

  @Override
  Workload workload() {
    return new Workload(shape);
  }

  @Override
  int threadCount() {
    return workers;
  }
}
