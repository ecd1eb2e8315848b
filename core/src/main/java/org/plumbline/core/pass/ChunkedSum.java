package org.plumbline.core.pass;

import java.util.Arrays;
import java.util.concurrent.RecursiveAction;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.plumbline.core.pass.Worker.Job;

/**
 * Sums a job over all blocks, on one thread or several, to the same bits.
 *
 * <p>The blocks are cut into chunks by their number alone. Each chunk is summed by one thread, and
 * the chunks' sums are added in order.
 */
final class ChunkedSum {
  /** Folding a chunk's lanes then costs about 1% of filling them. */
  private static final int LEAST_BLOCKS = 4;

  /** Bounds the memory for the chunks' sums. */
  private static final int MOST_CHUNKS = 64;

  /** Weights × patterns that repay waking one more thread: about 0.2 ms of work. */
  private static final long WORK_PER_THREAD = 1_000_000;

  /** About as long as a last chunk takes; sleeping and waking would cost more. */
  private static final long SPIN_NANOS = 500_000;

  private final Worker own;
  private final Helper[] helpers;
  private final int blocks;
  private final int chunkBlocks;
  private final int chunks;
  private final double[][] chunkSums;
  private final AtomicInteger nextChunk = new AtomicInteger();
  private Job job = Job.VALUE;

  ChunkedSum(int blocks, long work, int mostThreads, Worker own, Supplier<Worker> newWorker) {
    this.own = own;
    this.blocks = blocks;
    chunkBlocks = Math.max(LEAST_BLOCKS, (blocks - 1) / MOST_CHUNKS + 1);
    chunks = (blocks - 1) / chunkBlocks + 1;
    long threads = Math.min(Math.min(mostThreads, chunks), work / WORK_PER_THREAD);
    helpers = new Helper[(int) Math.max(0, threads - 1)];
    Arrays.setAll(helpers, i -> new Helper(newWorker.get()));
    chunkSums = new double[helpers.length == 0 ? 0 : chunks][own.slots(Job.GRADIENT)];
  }

  /** Overwrites the job's slots of {@code totals}. */
  void run(Job nextJob, double[] totals) {
    job = nextJob;
    int slots = own.slots(job);
    Arrays.fill(totals, 0, slots, 0);
    if (helpers.length == 0) {
      own.bind(job);
      for (int chunk = 0; chunk < chunks; chunk++) {
        addChunk(own, chunk, totals);
      }
      return;
    }
    shareChunks();
    for (double[] chunkSum : chunkSums) {
      for (int slot = 0; slot < slots; slot++) {
        totals[slot] += chunkSum[slot];
      }
    }
  }

  private void shareChunks() {
    nextChunk.set(0);
    for (Helper helper : helpers) {
      helper.reinitialize();
      helper.fork();
    }
    takeChunks(own);
    long start = System.nanoTime();
    for (int i = helpers.length - 1; i >= 0; i--) {
      if (!helpers[i].tryUnfork()) {
        while (!helpers[i].isDone() && System.nanoTime() - start < SPIN_NANOS) {
          Thread.onSpinWait();
        }
        helpers[i].join();
      }
    }
  }

  private void takeChunks(Worker worker) {
    worker.bind(job);
    for (int chunk = nextChunk.getAndIncrement();
        chunk < chunks;
        chunk = nextChunk.getAndIncrement()) {
      Arrays.fill(chunkSums[chunk], 0, worker.slots(job), 0);
      addChunk(worker, chunk, chunkSums[chunk]);
    }
  }

  private void addChunk(Worker worker, int chunk, double[] totals) {
    int end = Math.min(blocks, (chunk + 1) * chunkBlocks);
    for (int block = chunk * chunkBlocks; block < end; block++) {
      worker.add(job, worker.forward(block));
    }
    worker.kernel.fold(worker.slots(job), totals);
  }

  /** Reused from call to call, so that a threaded evaluation allocates nothing. */
  private final class Helper extends RecursiveAction {
    private final transient Worker worker;

    Helper(Worker worker) {
      this.worker = worker;
    }

    @Override
    protected void compute() {
      takeChunks(worker);
    }
  }
}
