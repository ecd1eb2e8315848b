package org.plumbline.core.pass;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.plumbline.core.network.internal.PatternBlock;

/** One thread's passes, which add what an optimizer asks for, block by block, to kernel slots. */
abstract class Worker extends Pass {
  /** What to sum over the patterns. */
  enum Job {
    VALUE,
    GRADIENT,
    CURVATURE
  }

  /** The slot of twice E, or of dᵀGd for the Gauss-Newton matrix G. */
  static final int ERROR = 0;

  /** The slot of half of what dᵀHd adds to dᵀGd. */
  static final int RESIDUAL_CURVATURE = 1;

  /** The slot of the noise term, or of half its curvature. The slots of its own gradient follow. */
  static final int NOISE = 2;

  static final int SCALARS = 3;

  /** The slot of the gradient's first entry. */
  final int gradientSlot;

  final ForwardCache cache;

  final Forward spare;
  private final int patterns;

  /** The part of a block that lies in a range, with its own forward pass. */
  private @Nullable Forward piece;

  /** Makes room for blocks of so many patterns, and for so many sums of the noise term's own. */
  Worker(Passes passes, int patterns, int noiseSlots) {
    super(
        passes.terms,
        passes.newKernel(patterns, SCALARS + noiseSlots),
        passes.weights,
        passes.direction);
    this.patterns = patterns;
    cache = passes.cache;
    gradientSlot = SCALARS + noiseSlots;
    spare = new Forward(terms, kernel, cache.blocks[0]);
  }

  /** Reads the weights and the direction, before the job's first block. */
  abstract void bind(Job job);

  abstract void addValue(Forward at);

  /** Adds the noise term and the gradient. Returns the first layer's δ. */
  abstract double[][] addGradient(Forward at);

  abstract void complete(double[] totals, double[] gradient);

  abstract void addCurvature(Forward at);

  int slots(Job job) {
    return switch (job) {
      case VALUE -> gradientSlot;
      case GRADIENT -> gradientSlot + network.weightCount();
      case CURVATURE -> SCALARS;
    };
  }

  /** Makes a block the current one, and returns its forward pass. */
  Forward forward(int block) {
    kernel.cover(cache.blocks[block].count());
    return cache.get(block, this);
  }

  void add(Job job, Forward at) {
    if (job == Job.CURVATURE) {
      addCurvature(at);
      return;
    }
    at.addError(kernel);
    if (job == Job.GRADIENT) {
      addGradient(at);
    } else if (terms.noisy()) {
      addValue(at);
    }
  }

  /** Sums the gradient over a range of patterns, which need not start or end with a block. */
  void sumRange(int from, int to, double[] totals) {
    if (piece == null) {
      PatternBlock room = new PatternBlock(network.inputs(), network.outputs(), patterns);
      piece = new Forward(terms, kernel, room);
    }
    bind(Job.GRADIENT);
    int size = PatternBlock.CAPACITY;
    for (int start = from / size * size; start < to; start += size) {
      PatternBlock whole = cache.blocks[start / size];
      piece.block.copyRange(whole, Math.max(0, from - start), Math.min(size, to - start));
      kernel.cover(piece.block.count());
      piece.run(kernel, loss, weights[0], piece.block);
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
