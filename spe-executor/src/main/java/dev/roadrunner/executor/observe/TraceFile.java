package dev.roadrunner.executor.observe;

import dev.roadrunner.alf.AlfException;
import dev.roadrunner.alf.Task;
import dev.roadrunner.alf.spi.Settings;
import dev.roadrunner.dacs.trace.TraceBatch;
import dev.roadrunner.dacs.trace.TraceRecord;
import dev.roadrunner.dacs.trace.TraceWriter;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The one trace that all of this JVM's pools with the same path share. The file is open while any
 * of them is, and is whole in between. Thread-safe.
 *
 * <p>It is written through a stream, as a kernel's interrupt would close a channel. A failed write
 * ends the trace with a warning, since losing a trace is no reason to lose a computation.
 */
final class TraceFile {
  private static final long HOST = 1;
  private static final long PROCESS_ID = ProcessHandle.current().pid();
  private static final Map<Path, TraceFile> BY_PATH = new ConcurrentHashMap<>();

  private record Output(RandomAccessFile file, TraceWriter writer) {}

  private interface Writing {
    void to(TraceWriter writer) throws IOException;
  }

  private final Path path;
  private final Instant origin = Instant.now();
  private final long originNanos = System.nanoTime();

  /** A task may become a prerequisite for as long as the application holds it. */
  private final Map<Task, Long> taskNumbers = new WeakHashMap<>();

  private long tasks;
  private long pools;
  private int openPools;
  private @Nullable Output output;
  private boolean failed;

  /** The file's length when it was last closed. With another, it is no longer our trace. */
  private long closedLength = -1;

  private TraceFile(Path path) {
    this.path = path;
  }

  /** The trace for a file name, in which {@code %p} stands for the process id. */
  static TraceFile named(String name) {
    if (name.isBlank()) {
      throw new AlfException(Observer.TRACE_PROPERTY + " is empty; set it to the name of a file");
    }
    try {
      Path path = Path.of(name.replace("%p", Long.toString(PROCESS_ID)));
      return BY_PATH.computeIfAbsent(path.toAbsolutePath(), TraceFile::new);
    } catch (InvalidPathException e) {
      throw unwritable(name, e);
    }
  }

  private static AlfException unwritable(String name, Exception cause) {
    String why = String.valueOf(cause.getMessage());
    return new AlfException(
        "cannot write the trace that %s asks for: %s"
            .formatted(Observer.TRACE_PROPERTY, why.contains(name) ? why : name + " (" + why + ")"),
        cause);
  }

  long time(long nanoTime) {
    return nanoTime - originNanos;
  }

  long now() {
    return time(System.nanoTime());
  }

  /** Records a new pool, and returns its number. */
  synchronized long openPool(Settings settings) {
    if (openPools == 0 && !failed) {
      try {
        output = open();
      } catch (IOException e) {
        throw unwritable(path.toString(), e);
      }
    }
    openPools++;
    pools++;
    write(
        new TraceRecord.PoolOpened(
            pools,
            HOST,
            now(),
            settings.mode().name(),
            settings.spes(),
            settings.localStoreBytes()));
    // From here on, the file must not pass for whole.
    flush();
    return pools;
  }

  private Output open() throws IOException {
    RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw");
    try {
      if (isTaken(file)) {
        throw new IOException(
            "another program is tracing to it; put %p in the name for a file for each process");
      }
      FileOutputStream stream = new FileOutputStream(file.getFD());
      long length = file.length();
      if (length == closedLength) {
        file.seek(length);
        return new Output(file, TraceWriter.resume(stream));
      }
      if (length > 0) {
        file.setLength(0);
      }
      TraceWriter writer = TraceWriter.start(stream);
      writer.write(new TraceRecord.Origin(ChronoUnit.MICROS.between(Instant.EPOCH, origin)));
      writer.write(new TraceRecord.Element(HOST, 0, "host", PROCESS_ID));
      return new Output(file, writer);
    } catch (IOException e) {
      file.close();
      throw e;
    }
  }

  /** Tries to lock the file until it is closed. */
  private static boolean isTaken(RandomAccessFile file) {
    try {
      // A range beyond any content, as some systems keep readers out of a locked one.
      return file.getChannel().tryLock(Long.MAX_VALUE - 1, 1, false) == null;
    } catch (OverlappingFileLockException _) {
      return true;
    } catch (IOException _) {
      // Some file systems have no locks.
      return false;
    }
  }

  synchronized void closePool(long pool) {
    write(new TraceRecord.PoolClosed(pool, now()));
    openPools--;
    attempt(openPools == 0 ? TraceWriter::finish : TraceWriter::flush);
    if (openPools == 0) {
      close();
    }
  }

  private void close() {
    Output closing = output;
    output = null;
    if (closing != null) {
      try (RandomAccessFile file = closing.file()) {
        closedLength = file.length();
      } catch (IOException e) {
        fail(e);
      }
    }
  }

  /** Gives a new task its number. */
  synchronized long number(Task task) {
    taskNumbers.put(task, ++tasks);
    return tasks;
  }

  /** A task's number, or 0 if it is not in this trace. */
  synchronized long numberOf(Task task) {
    return taskNumbers.getOrDefault(task, 0L);
  }

  void write(TraceRecord record) {
    attempt(writer -> writer.write(record));
  }

  /** Empties the batch, even if the trace has ended. */
  void write(TraceBatch batch) {
    attempt(writer -> writer.write(batch));
    batch.clear();
  }

  void flush() {
    attempt(TraceWriter::flush);
  }

  private synchronized void attempt(Writing writing) {
    if (output != null) {
      try {
        writing.to(output.writer());
      } catch (IOException e) {
        fail(e);
        close();
      }
    }
  }

  private void fail(IOException cause) {
    if (!failed) {
      failed = true;
      System.getLogger("dev.roadrunner")
          .log(
              System.Logger.Level.WARNING,
              "tracing has stopped, and %s is cut short: %s".formatted(path, cause.getMessage()));
    }
  }
}
