package dev.roadrunner.alf.spi;

import java.io.Serializable;
import java.util.List;

/**
 * One streamed buffer of a task, and where its cells lie in its region.
 *
 * @param index its number among the operands of its role
 * @param padding pairs of an offset and a length: the bytes of an element that hold nothing
 * @param origin the byte offset of the first cell
 * @param strides the distance in bytes between neighbouring cells
 * @param bufferBytes the most that one block holds
 * @param ragged whether it has an element for each entry of ragged rows, and not for each row
 * @param over the number of the input whose buffer this output shares, or -1
 */
public record Operand(
    Role role,
    int index,
    long elementBytes,
    long alignment,
    List<Long> padding,
    long origin,
    Axes strides,
    Ghost ghost,
    long bufferBytes,
    boolean ragged,
    int over)
    implements Serializable {
  /** Which way a buffer moves. */
  public enum Role {
    IN("in"),
    OUT("out"),
    IN_OUT("inOut");

    private final String method;

    Role(String method) {
      this.method = method;
    }

    /** A buffer's name as a kernel would write it, such as {@code in(0)}. */
    public String label(int index) {
      return method + "(" + index + ")";
    }
  }

  /** How many of the operands have a role that comes before this one. */
  public static int countBefore(List<Operand> operands, Role role) {
    int count = 0;
    for (int i = 0; i < operands.size(); i++) {
      count += operands.get(i).role.compareTo(role) < 0 ? 1 : 0;
    }
    return count;
  }

  /** A copy with a buffer of another size. */
  public Operand withBufferBytes(long bytes) {
    return with(this, ghost, bytes);
  }

  /** A copy whose cells lie where another's do, with another ghost zone and buffer. */
  public Operand with(Operand place, Ghost zone, long bytes) {
    return new Operand(
        role,
        index,
        elementBytes,
        alignment,
        padding,
        place.origin,
        place.strides,
        zone,
        bytes,
        ragged,
        over);
  }

  /** Whether the buffer is loaded. */
  public boolean reads() {
    return role != Role.OUT;
  }

  /** Whether the buffer is stored. */
  public boolean writes() {
    return role != Role.IN;
  }

  /** The buffer's name in errors. */
  public String label() {
    return role.label(index);
  }
}
