package dev.roadrunner.executor.pipeline;

import dev.roadrunner.alf.WorkBlock;
import dev.roadrunner.executor.engine.Descriptor;
import dev.roadrunner.executor.engine.Run;

/** Shapes explicit blocks from their descriptors. */
final class ListShaper implements BlockShaper {
  private final Descriptor descriptor = new Descriptor();

  @Override
  public boolean shape(Frame frame, long block, Run run) {
    run.describe(block, descriptor);
    if (!run.holds(block)) {
      return false;
    }
    Buffer[] buffers = frame.buffers;
    for (Buffer buffer : buffers) {
      buffer.setContiguous(0, 0);
    }
    frame.clearParameters();
    long first = block;
    long count = buffers.length == 0 ? 1 : 0;
    long[] words = descriptor.words();
    for (int at = 0; at < descriptor.length(); ) {
      long kind = words[at];
      if (kind < 0) {
        frame.addParameter(words[at + 1], kind == Descriptor.DOUBLE);
        at += Descriptor.PARAMETER_WORDS;
        continue;
      }
      if (kind == 0) {
        first = count == 0 ? words[at + 1] : first;
        count += words[at + 2] * words[at + 3];
      }
      append(buffers[(int) kind], words[at + 1], words[at + 2], words[at + 3], words[at + 4]);
      at += Descriptor.ENTRY_WORDS;
    }
    frame.setSpan(first, count);
    return true;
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

  @Override
  public String locate(WorkBlock frame) {
    return "block " + frame.number();
  }
}
