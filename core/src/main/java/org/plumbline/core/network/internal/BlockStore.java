package org.plumbline.core.network.internal;

/** Lets the passes read a pattern set's blocks without making them part of its API. */
public abstract class BlockStore {
  private final Block[] blocks;

  protected BlockStore(Block[] blocks) {
    this.blocks = blocks;
  }

  /** Internal: returns the store's own blocks, which must not be changed. */
  public static Block[] blocksOf(BlockStore store) {
    return store.blocks;
  }
}
