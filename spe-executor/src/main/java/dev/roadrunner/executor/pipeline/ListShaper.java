package dev.roadrunner.executor.pipeline;

import dev.roadrunner.executor.engine.Descriptor;
import dev.roadrunner.executor.engine.Run;

/** Shapes explicit blocks from their descriptors. */
final class ListShaper implements BlockShaper {
  private final Descriptor descriptor = new Descriptor();
  private long iterations;

  @Override
  public boolean shape(Frame frame, long block, Run run) {
    run.describe(block, descriptor);
    if (!run.holds(block)) {
      return false;
    }
    empty(frame);
    frame.clearParameters();
    iterations = apply(descriptor, frame, block);
    return true;
  }

  /** The number of calls that the last block asked for. */
  long iterations() {
    return iterations;
  }

  static void empty(Frame frame) {
    for (Buffer buffer : frame.buffers) {
      buffer.setContiguous(0, 0);
    }
    frame.setSpan(frame.number(), 0);
  }

  /** Adds a descriptor's items to a frame, and returns its number of iterations. */
  static long apply(Descriptor items, Frame frame, long block) {
    Buffer[] buffers = frame.buffers;
    long iterations = 1;
    long count = buffers.length == 0 ? 1 : frame.count();
    long first = frame.count() == 0 ? block : frame.first();
    long[] words = items.words();
    for (int at = 0; at < items.length(); ) {
      long kind = words[at];
      if (kind == Descriptor.ITERATIONS) {
        iterations = words[at + 1];
      } else if (kind < 0) {
        frame.addParameter(words[at + 1], kind == Descriptor.DOUBLE);
      } else {
        if (kind == 0) {
          first = count == 0 ? words[at + 1] : first;
          count += words[at + 2] * words[at + 3];
        }
        append(buffers[(int) kind], words[at + 1], words[at + 2], words[at + 3], words[at + 4]);
      }
      at += kind < 0 ? Descriptor.PARAMETER_WORDS : Descriptor.ENTRY_WORDS;
    }
    frame.setSpan(first, count);
    return iterations;
  }

  private static void append(Buffer buffer, long first, long count, long rows, long stride) {
    long size = buffer.operand.elementBytes();
    long held = buffer.bytes();
    long added = count * rows * size;
    if (buffer.isContiguous()) {
      long start = held == 0 ? first * size : buffer.mainOffset();
      if ((rows == 1 || stride == count) && start + held == first * size) {
        buffer.setContiguous(start, held + added);
        return;
      }
      buffer.setListed(held);
      buffer.list().add(0, 0, start, 1, 0, held / size, size);
    }
    buffer.list().add(held, count * size, first * size, rows, stride * size, count, size);
    buffer.grow(added);
  }
}
