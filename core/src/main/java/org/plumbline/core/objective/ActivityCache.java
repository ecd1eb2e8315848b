package org.plumbline.core.objective;

import org.jspecify.annotations.Nullable;
import org.plumbline.core.network.internal.Block;

/**
 * Keeps the forward pass of the first blocks, up to a cap, for the second-order passes.
 *
 * <p>It starts keeping when the first of those asks. Until then every block reuses the same rows,
 * which stay in the processor's cache, so first-order methods pay nothing for it.
 */
final class ActivityCache {
  final Block[] blocks;

  /** For a small problem, what makes every forward pass of its one block. */
  final @Nullable SmallPass small;

  private final @Nullable Activity[] kept;

  /** For each kept block, the number of the point that it holds. */
  private final long[] keptPoint;

  private final boolean hasError;
  private long point = 1;
  private boolean wanted;

  ActivityCache(NetworkObjective objective, double[] weights) {
    blocks = Block.allOf(objective.patterns());
    small = SmallPass.of(objective, blocks[0], weights);
    hasError = objective.hasError();
    long rows = objective.network().hidden() + 3L * objective.network().outputs();
    long fitting = objective.cacheBytes() / (rows * Block.CAPACITY * Double.BYTES);
    kept = new Activity[(int) Math.min(blocks.length, fitting)];
    keptPoint = new long[kept.length];
  }

  /** Forgets what is kept, because the weights have changed. */
  void invalidate() {
    point++;
    if (small != null) {
      small.invalidate();
    }
  }

  void startKeeping() {
    wanted = true;
  }

  /** Returns a block's forward pass at the current weights, in {@code spare} if it is not kept. */
  Activity get(int block, Workspace space, Activity spare) {
    if (!wanted || block >= kept.length) {
      forward(spare, space, block);
      return spare;
    }
    Activity activity = kept[block];
    if (activity == null) {
      activity = new Activity(space, blocks[block], hasError);
      kept[block] = activity;
    }
    if (keptPoint[block] != point) {
      forward(activity, space, block);
      keptPoint[block] = point;
    }
    return activity;
  }

  private void forward(Activity activity, Workspace space, int block) {
    if (small == null) {
      activity.forward(space, blocks[block]);
    } else {
      activity.copy(space, blocks[block], small.forward());
    }
  }
}
