package dev.roadrunner.executor.program.usage;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.roadrunner.alf.Alf;
import dev.roadrunner.alf.Mode;
import dev.roadrunner.spe.Cell;
import dev.roadrunner.spe.SpeContext;
import dev.roadrunner.spe.SpeProgram;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.SplittableRandom;

/** A cell with 64 KB of random input at {@code in}, and as much zeroed output at {@code out}. */
final class Rig implements AutoCloseable {
  static final int BYTES = 1 << 16;

  final Alf alf;
  final Cell cell;
  final MemorySegment input;
  final MemorySegment output;
  final long in;
  final long out;

  Rig(Mode mode, int spes) {
    alf = Alf.builder().mode(mode).spes(1).closeTimeout(Duration.ofMillis(100)).open();
    cell = alf.cell(spes);
    input = MemorySegment.ofArray(new SplittableRandom(1).longs(BYTES / 8).toArray());
    output = alf.allocate(JAVA_BYTE, BYTES);
    in = cell.register(input);
    out = cell.register(output);
  }

  static byte[] bytes(MemorySegment segment, long from, long count) {
    return segment.asSlice(from, count).toArray(JAVA_BYTE);
  }

  byte[] input(long from, long count) {
    return bytes(input, from, count);
  }

  byte[] output(long from, long count) {
    return bytes(output, from, count);
  }

  SpeContext spe(int index) {
    return cell.spe(index);
  }

  /** Starts each program on the SPE of its position. */
  void start(SpeProgram... programs) {
    for (int index = 0; index < programs.length; index++) {
      spe(index).start(programs[index], 0);
    }
  }

  void run(SpeProgram... programs) {
    start(programs);
    cell.join();
  }

  void runOnAll(SpeProgram program) {
    for (int index = 0; index < cell.spes(); index++) {
      spe(index).start(program, 0);
    }
    cell.join();
  }

  @Override
  public void close() {
    alf.close();
  }
}
