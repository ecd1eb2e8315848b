package org.plumbline.core.network.internal;

/** Lets the passes read a pattern set's blocks without making them part of its API. */
public abstract class BlockStore {
  final PatternBlock[] blocks;

  protected BlockStore(PatternBlock[] blocks) {
    this.blocks = blocks;
  }
}
