package dev.roadrunner.executor.observe;

import dev.roadrunner.alf.spi.Settings;
import dev.roadrunner.dacs.trace.TraceBatch;
import dev.roadrunner.dacs.trace.TraceRecord;
import java.util.Arrays;

/**
 * A pool's part in a trace. Each SPE gathers records in a batch of its own, whose lock is taken
 * before the file's and is contended only by the flusher.
 */
final class TracedPool {
  final TraceFile file;
  final long id;
  private final TraceBatch[] batches;
  private final Flusher flusher;

  private TracedPool(TraceFile file, Settings settings) {
    this.file = file;
    this.batches = new TraceBatch[settings.spes()];
    Arrays.setAll(batches, _ -> new TraceBatch());
    this.flusher = new Flusher(this::flush);
    this.id = file.openPool(settings);
  }

  static TracedPool open(TraceFile file, Settings settings) {
    TracedPool pool = new TracedPool(file, settings);
    pool.flusher.start();
    return pool;
  }

  void add(int spe, TraceRecord record) {
    TraceBatch batch = batches[spe];
    synchronized (batch) {
      batch.add(record);
      if (batch.isFull()) {
        file.write(batch);
      }
    }
  }

  void handOver(int spe) {
    TraceBatch batch = batches[spe];
    synchronized (batch) {
      file.write(batch);
    }
  }

  private void flush() {
    for (int spe = 0; spe < batches.length; spe++) {
      handOver(spe);
    }
    file.flush();
  }

  void close() {
    flusher.stop();
    flush();
    file.closePool(id);
  }
}
