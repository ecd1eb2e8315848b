package org.plumbline.core.objective;

import java.util.Arrays;
import org.plumbline.core.network.internal.Block;
import org.plumbline.core.objective.Worker.Job;

/** Sums the gradient over a range of patterns, which need not start or end with a block. */
final class RangeSum {
  final Worker worker;
  private final Block[] blocks;
  private final Block piece;

  /** Serves ranges of up to {@code patterns}. */
  RangeSum(Worker worker, Block[] blocks, int patterns) {
    this.worker = worker;
    this.blocks = blocks;
    piece = new Block(worker.space.network.inputs(), worker.space.outputs, patterns);
  }

  /** Overwrites the totals. */
  void run(int from, int to, double[] totals) {
    worker.prepare(Job.GRADIENT);
    for (int block = from / Block.CAPACITY; block <= (to - 1) / Block.CAPACITY; block++) {
      int start = block * Block.CAPACITY;
      piece.copyRange(
          blocks[block], Math.max(0, from - start), Math.min(Block.CAPACITY, to - start));
      worker.spare.forward(worker.space, piece);
      worker.add(Job.GRADIENT, worker.spare);
    }
    Arrays.fill(totals, 0);
    worker.sums.foldInto(totals, totals.length);
  }
}
