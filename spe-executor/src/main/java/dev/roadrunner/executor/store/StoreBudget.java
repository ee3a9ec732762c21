package dev.roadrunner.executor.store;

import dev.roadrunner.alf.LocalStoreOverflowException;
import dev.roadrunner.alf.Reduction;
import dev.roadrunner.alf.spi.Axes;
import dev.roadrunner.alf.spi.Operand;
import dev.roadrunner.alf.spi.Residents;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/**
 * What fits in a local store. Residents come first, in the order tables, scratch, context,
 * reductions; the rest holds one to three sets of block buffers.
 */
public final class StoreBudget {
  /** Triple buffering: one set is read ahead, one computed on, one written behind. */
  public static final int MAX_DEPTH = 3;

  /** Sizes are capped here, far beyond any store, so that their sums cannot overflow. */
  private static final long HUGE = 1L << 48;

  private StoreBudget() {}

  /** The bytes of {@code elements} elements, or a huge number if that overflows. */
  public static long bytes(double elements, long elementBytes) {
    return (long) Math.min(elements * (double) elementBytes, (double) HUGE);
  }

  /** The bytes of a box of elements, or a huge number if that overflows. */
  public static long bytes(Axes box, long elementBytes) {
    return bytes((double) box.plane() * (double) box.row() * (double) box.column(), elementBytes);
  }

  /** The room that the residents take. */
  public static long residentBytes(Residents residents) {
    if (residents.equals(Residents.NONE)) {
      return 0;
    }
    long total = room(residents.scratchBytes());
    for (long table : residents.tableBytes()) {
      total += room(table);
    }
    for (Reduction<?> reduction : residents.reductions()) {
      total += room(reduction.byteSize());
    }
    Residents.Context context = residents.context();
    return context == null ? total : total + room(context.byteSize());
  }

  /** The room that one set of block buffers takes. */
  public static long setBytes(List<Operand> operands) {
    long total = 0;
    for (int i = 0; i < operands.size(); i++) {
      total += footprint(operands.get(i));
    }
    return total;
  }

  /** The error for buffers that do not fit, ending in what the caller might change. */
  public static LocalStoreOverflowException overflow(
      String block,
      List<Operand> operands,
      int sets,
      Residents residents,
      int storeBytes,
      String cure) {
    long resident = residentBytes(residents);
    long needed = resident + sets * setBytes(operands);
    StringJoiner parts = new StringJoiner(", ");
    for (Operand operand : operands) {
      if (operand.over() < 0) {
        parts.add(operand.label() + " " + (sets > 1 ? sets + " x " : "") + operand.bufferBytes());
      }
    }
    for (int i = 0; i < residents.tableBytes().size(); i++) {
      parts.add("table(" + i + ") " + residents.tableBytes().get(i));
    }
    if (residents.scratchBytes() > 0) {
      parts.add("scratch " + residents.scratchBytes());
    }
    Residents.Context context = residents.context();
    if (context != null) {
      parts.add("context " + context.byteSize());
    }
    for (Reduction<?> reduction : residents.reductions()) {
      parts.add("reduction " + reduction.byteSize());
    }
    List<String> cures = new ArrayList<>();
    if (resident < storeBytes) {
      cures.add(cure);
    }
    if (sets > 1) {
      cures.add("force less buffering");
    }
    if (resident > 0) {
      cures.add("shrink the tables, scratch, context or reductions");
    }
    cures.add("raise Alf.builder().localStoreBytes(...)");
    return new LocalStoreOverflowException(
        "%s does not fit the local store: it needs %d bytes (%s; each rounded up to %d), and the store has %d, with %d free for block buffers. To fix it, %s."
            .formatted(
                block,
                needed,
                parts,
                LocalStore.LINE,
                storeBytes,
                Math.max(0, storeBytes - resident),
                String.join(", or ", cures)));
  }

  /** The room that an operand's buffer takes; none if it lies over another. */
  public static long footprint(Operand operand) {
    return operand.over() >= 0
        ? 0
        : LocalStore.footprint(operand.bufferBytes(), operand.alignment());
  }

  /** The room that so many bytes take. */
  public static long room(long bytes) {
    return LocalStore.footprint(Math.min(bytes, HUGE), 1);
  }
}
