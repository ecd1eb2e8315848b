package org.plumbline.core.pass;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.plumbline.core.kernel.internal.Kernel;
import org.plumbline.core.kernel.internal.Kernels;
import org.plumbline.core.network.Network;
import org.plumbline.core.network.internal.PatternBlock;
import org.plumbline.core.pass.BlockSums.Job;

/** One thread's kernel, scratch rows and passes, for blocks of up to so many patterns. */
final class Worker {
  final Terms terms;
  final Kernel kernel;
  final Weights weights;
  final Loss loss;
  final Forward spare;
  final BlockSums sums;

  /** The slot of the gradient's first entry. */
  final int gradientSlot;

  private final ForwardCache cache;
  private final int patterns;

  /** The part of a block that lies in a range, with its own forward pass. */
  private @Nullable Forward piece;

  /** With {@code fused}, the sums take eq. 33's shortcut if the terms allow it. */
  Worker(
      Terms terms,
      ForwardCache cache,
      double[][] point,
      boolean vector,
      int patterns,
      boolean fused) {
    this.terms = terms;
    this.cache = cache;
    this.patterns = patterns;
    Network network = terms.network;
    boolean shortcut = fused && FusedSweep.suits(terms);
    gradientSlot = shortcut ? FusedSweep.gradientSlot(terms) : LayeredSums.gradientSlot(terms);
    int slots = gradientSlot + network.weightCount();
    kernel = Kernels.of(vector && patterns > Kernel.FEW_PATTERNS, patterns, slots);
    weights = new Weights(network, point);
    loss = Loss.of(network.output(), kernel, network.outputs());
    spare = new Forward(terms, kernel, cache.blocks[0]);
    sums =
        shortcut
            ? new FusedSweep(terms, kernel, weights, loss)
            : new LayeredSums(terms, tangent(0));
  }

  Tangent tangent(int order) {
    return new Tangent(kernel, weights, loss, spare, order);
  }

  int blockCount() {
    return cache.blocks.length;
  }

  /** Returns the number of slots that a job fills. */
  int slots(Job job) {
    return switch (job) {
      case VALUE -> gradientSlot;
      case GRADIENT -> gradientSlot + terms.network.weightCount();
      case CURVATURE -> BlockSums.SCALARS;
    };
  }

  /** Makes a block the current one, and returns its forward pass. */
  Forward forward(int block) {
    kernel.cover(cache.blocks[block].count());
    return cache.get(block, this);
  }

  /** Adds the current block to the sums. */
  void add(Job job, Forward at) {
    if (job == Job.CURVATURE) {
      sums.addCurvature(at);
      return;
    }
    at.addError(kernel);
    if (job == Job.VALUE) {
      sums.addValue(at);
    } else {
      sums.addGradient(at, gradientSlot);
    }
  }

  /** Sums the gradient over a range of patterns, which need not start or end with a block. */
  void sumRange(int from, int to, double[] totals) {
    if (piece == null) {
      Network network = terms.network;
      piece =
          new Forward(
              terms, kernel, new PatternBlock(network.inputs(), network.outputs(), patterns));
    }
    sums.bind(Job.GRADIENT);
    for (int block = from / PatternBlock.CAPACITY;
        block <= (to - 1) / PatternBlock.CAPACITY;
        block++) {
      int start = block * PatternBlock.CAPACITY;
      piece.block.copyRange(
          cache.blocks[block],
          Math.max(0, from - start),
          Math.min(PatternBlock.CAPACITY, to - start));
      kernel.cover(piece.block.count());
      piece.run(kernel, loss, weights.terms[0], piece.block);
      add(Job.GRADIENT, piece);
    }
    foldAll(totals);
  }

  /** Overwrites the totals with all the sums, and clears those. */
  void foldAll(double[] totals) {
    Arrays.fill(totals, 0);
    kernel.fold(totals.length, totals);
  }
}
