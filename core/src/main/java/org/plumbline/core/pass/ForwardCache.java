package org.plumbline.core.pass;

import org.jspecify.annotations.Nullable;
import org.plumbline.core.kernel.internal.SmallKernel;
import org.plumbline.core.network.Network;
import org.plumbline.core.network.internal.PatternBlock;

/**
 * Keeps the forward pass of the first blocks, up to a cap, for the second-order passes.
 *
 * <p>It starts keeping when the first of those asks. Until then every block reuses the same rows,
 * which stay in the processor's cache, so first-order methods pay nothing for it.
 */
final class ForwardCache {
  final PatternBlock[] blocks;

  /** Whether a second-order pass has asked. */
  boolean wanted;

  /** For a small problem, what makes every forward pass of its one block. */
  private final @Nullable SmallKernel small;

  private final @Nullable Forward[] kept;

  /** The number of the point that each kept block holds, and that the small kernel holds. */
  private final long[] keptPoint;

  private long smallPoint;
  private long point = 1;

  ForwardCache(Network network, PatternBlock[] blocks, long bytes, @Nullable SmallKernel small) {
    this.blocks = blocks;
    this.small = small;
    long rows = 2L * network.outputs();
    for (int l = 0; l < network.layerCount(); l++) {
      rows += network.units(l);
    }
    kept =
        new Forward
            [(int) Math.min(blocks.length, bytes / (rows * PatternBlock.CAPACITY * Double.BYTES))];
    keptPoint = new long[kept.length];
  }

  /** Forgets what is kept, because the weights have changed. */
  void invalidate() {
    point++;
  }

  /** Returns the small kernel, if there is one, with its forward pass at the current weights. */
  @Nullable SmallKernel small() {
    if (small != null && smallPoint != point) {
      small.forward();
      smallPoint = point;
    }
    return small;
  }

  /** Returns a block's forward pass at the current weights, in the worker's rows if not kept. */
  Forward get(int block, Worker worker) {
    if (!wanted || block >= kept.length) {
      return run(worker.spare, worker, block);
    }
    Forward forward = kept[block];
    if (forward == null) {
      forward = new Forward(worker.terms, worker.kernel, blocks[block]);
      kept[block] = forward;
    }
    if (keptPoint[block] != point) {
      run(forward, worker, block);
      keptPoint[block] = point;
    }
    return forward;
  }

  private Forward run(Forward forward, Worker worker, int block) {
    SmallKernel source = small();
    if (source == null) {
      forward.run(worker.kernel, worker.loss, worker.weights[0], blocks[block]);
    } else {
      forward.copy(source);
    }
    return forward;
  }
}
