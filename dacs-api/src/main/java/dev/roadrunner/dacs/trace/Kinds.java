package dev.roadrunner.dacs.trace;

import dev.roadrunner.dacs.trace.TraceRecord.Activity;
import dev.roadrunner.dacs.trace.TraceRecord.Barrier;
import dev.roadrunner.dacs.trace.TraceRecord.Block;
import dev.roadrunner.dacs.trace.TraceRecord.Dependency;
import dev.roadrunner.dacs.trace.TraceRecord.Element;
import dev.roadrunner.dacs.trace.TraceRecord.Origin;
import dev.roadrunner.dacs.trace.TraceRecord.PoolClosed;
import dev.roadrunner.dacs.trace.TraceRecord.PoolOpened;
import dev.roadrunner.dacs.trace.TraceRecord.Run;
import dev.roadrunner.dacs.trace.TraceRecord.TaskEnded;
import dev.roadrunner.dacs.trace.TraceRecord.TaskReady;
import dev.roadrunner.dacs.trace.TraceRecord.TaskSubmitted;
import dev.roadrunner.dacs.trace.TraceRecord.Transfer;
import java.util.zip.DataFormatException;
import org.jspecify.annotations.Nullable;

/** Each kind's number and fields. Stored traces depend on both: only ever add to them. */
final class Kinds {
  private static final int ORIGIN = 1;
  private static final int ELEMENT = 2;
  private static final int POOL_OPENED = 3;
  private static final int POOL_CLOSED = 4;
  private static final int TASK_SUBMITTED = 5;
  private static final int DEPENDENCY = 6;
  private static final int TASK_READY = 7;
  private static final int TASK_ENDED = 8;
  private static final int BARRIER = 9;
  private static final int RUN = 10;
  private static final int BLOCK = 11;
  private static final int TRANSFER = 12;

  private Kinds() {}

  /** Writes a record's fields, and returns its kind. */
  static int encode(TraceRecord record, FieldOutput out) {
    return switch (record) {
      case Block block -> {
        encodeActivity(block, out);
        out.numbers(block.number(), block.elements());
        yield BLOCK;
      }
      case Transfer transfer -> {
        encodeActivity(transfer, out);
        out.numbers(transfer.tags(), transfer.bytesIn(), transfer.bytesOut());
        yield TRANSFER;
      }
      case Run run -> {
        encodeActivity(run, out);
        out.numbers(run.firstBlock(), run.blocks());
        yield RUN;
      }
      case TaskSubmitted task -> {
        out.numbers(task.task(), task.pool(), task.time());
        out.text(task.name());
        out.numbers(task.depth(), task.blocks());
        out.numbers(task.tilePlanes(), task.tileRows(), task.tileColumns());
        out.numbers(task.blockBytesIn(), task.blockBytesOut());
        yield TASK_SUBMITTED;
      }
      case Dependency(long task, long prerequisite) -> {
        out.numbers(task, prerequisite);
        yield DEPENDENCY;
      }
      case TaskReady(long task, long time) -> {
        out.numbers(task, time);
        yield TASK_READY;
      }
      case TaskEnded(long task, long time, String outcome) -> {
        out.numbers(task, time);
        out.text(outcome);
        yield TASK_ENDED;
      }
      case Barrier(long task, long blocksBefore) -> {
        out.numbers(task, blocksBefore);
        yield BARRIER;
      }
      case PoolOpened pool -> {
        out.numbers(pool.pool(), pool.element(), pool.time());
        out.text(pool.mode());
        out.numbers(pool.spes(), pool.localStoreBytes());
        yield POOL_OPENED;
      }
      case PoolClosed(long pool, long time) -> {
        out.numbers(pool, time);
        yield POOL_CLOSED;
      }
      case Element(long element, long parent, String name, long processId) -> {
        out.numbers(element, parent);
        out.text(name);
        out.number(processId);
        yield ELEMENT;
      }
      case Origin(long epochMicros) -> {
        out.number(epochMicros);
        yield ORIGIN;
      }
    };
  }

  private static void encodeActivity(Activity activity, FieldOutput out) {
    out.numbers(
        activity.pool(), activity.spe(), activity.task(), activity.start(), activity.nanos());
  }

  /** Reads a record's fields; null if its kind is from a later release. */
  static @Nullable TraceRecord decode(int kind, FieldInput in) throws DataFormatException {
    return switch (kind) {
      case ORIGIN -> new Origin(in.number());
      case ELEMENT -> new Element(in.number(), in.number(), in.text(), in.number());
      case POOL_OPENED ->
          new PoolOpened(in.number(), in.number(), in.number(), in.text(), in.count(), in.count());
      case POOL_CLOSED -> new PoolClosed(in.number(), in.number());
      case TASK_SUBMITTED ->
          new TaskSubmitted(
              in.number(),
              in.number(),
              in.number(),
              in.text(),
              in.count(),
              in.number(),
              in.number(),
              in.number(),
              in.number(),
              in.number(),
              in.number());
      case DEPENDENCY -> new Dependency(in.number(), in.number());
      case TASK_READY -> new TaskReady(in.number(), in.number());
      case TASK_ENDED -> new TaskEnded(in.number(), in.number(), in.text());
      case BARRIER -> new Barrier(in.number(), in.number());
      case RUN, BLOCK, TRANSFER -> decodeActivity(kind, in);
      default -> null;
    };
  }

  private static TraceRecord decodeActivity(int kind, FieldInput in) throws DataFormatException {
    long pool = in.number();
    int spe = in.count();
    long task = in.number();
    long start = in.number();
    long nanos = in.number();
    return switch (kind) {
      case RUN -> new Run(pool, spe, task, start, nanos, in.number(), in.number());
      case BLOCK -> new Block(pool, spe, task, start, nanos, in.number(), in.number());
      default -> new Transfer(pool, spe, task, start, nanos, in.number(), in.number(), in.number());
    };
  }
}
