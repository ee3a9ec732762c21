package dev.roadrunner.executor;

import static dev.roadrunner.executor.Fixtures.NOTHING;
import static dev.roadrunner.executor.Fixtures.open;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roadrunner.alf.Alf;
import dev.roadrunner.alf.Edge;
import dev.roadrunner.alf.Grid;
import dev.roadrunner.alf.Reduction;
import dev.roadrunner.alf.SpeKernel;
import dev.roadrunner.alf.TaskBuilder;
import dev.roadrunner.alf.WorkBlock;
import java.lang.foreign.Arena;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What can be known up front is refused up front, so no kernel here ever runs. */
class BadUseTest {
  private final Alf alf = open(1);
  private final MemorySegment x = alf.allocate(JAVA_LONG, 100_000);
  private final MemorySegment y = alf.allocate(JAVA_LONG, 100_000);
  private final AtomicBoolean ran = new AtomicBoolean();

  private TaskBuilder task() {
    return alf.task(_ -> ran.set(true));
  }

  @AfterEach
  void nothingRan() {
    alf.close();
    assertThat(ran).isFalse();
  }

  private static void refused(ThrowingCallable call, String... parts) {
    assertThatThrownBy(call)
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContainingAll(parts);
  }

  @Test
  void aBlockThatDoesNotFitListsItsBuffersAndTheCure() {
    refused(
        task().in(x, JAVA_LONG).out(y, JAVA_LONG).scratch(1024).grain(20_000)::submit,
        "a block of 20000 elements",
        "needs 321024 bytes",
        "in(0) 160000, out(0) 160000, scratch 1024",
        "261120 free",
        "use grain(14336)",
        "localStoreBytes");
    refused(task().table(x)::submit, "table(0) 800000", "shrink the tables");
    refused(
        task().in(x, MemoryLayout.sequenceLayout(50_000, JAVA_LONG))::submit, "smaller elements");
    refused(task().in(x, JAVA_LONG, Edge.CLAMP, Integer.MAX_VALUE)::submit, "ghost zones");
    refused(task().scratch(Long.MAX_VALUE)::submit, "does not fit");
    refused(task().reduce(Reduction.histogram(40_000))::submit, "reduction 320000");
    refused(alf.blocks(NOTHING).in(x, JAVA_LONG, Long.MAX_VALUE)::open, "capacities");
  }

  @Test
  void shapesMustAgree() {
    refused(
        () -> task().in(x, JAVA_LONG).out(y, JAVA_INT).submit(),
        "out(0) has 200000 elements, but in(0) has 100000");
    refused(() -> task().range(5).in(x, JAVA_LONG).submit(), "the range has 5");
    refused(
        () ->
            task()
                .in(Grid.of(x, JAVA_LONG, 100, 1000))
                .in(Grid.of(y, JAVA_LONG, 1000, 100))
                .submit(),
        "in(1) has 1000 x 100");
    refused(() -> task().in(x.asSlice(1), JAVA_LONG), "not a whole number of 8-byte");
    refused(() -> task().in(x, MemoryLayout.structLayout(JAVA_LONG, JAVA_INT)), "add padding");
    refused(task().in(x, JAVA_LONG).grain(2, 2)::submit, "grain has 2 extents");
  }

  @Test
  void segmentsMustBeUsable() {
    refused(task().out(x.asReadOnly(), JAVA_LONG)::submit, "out(0) is read-only");
    refused(
        task().context(x.asSlice(0, 8).asReadOnly(), (_, _) -> {})::submit, "context is read-only");
    refused(alf.blocks(NOTHING).inOut(x.asReadOnly(), JAVA_LONG, 1)::open, "inOut(0) is read-only");
    try (Arena confined = Arena.ofConfined()) {
      refused(task().table(confined.allocate(8))::submit, "table(0) is confined", "ofShared");
    }
    alf.free(x);
    refused(task().in(x, JAVA_LONG)::submit, "in(0) is closed");
  }

  @Test
  void outputsMustNotOverlapOtherData() {
    refused(
        task().in(x, JAVA_LONG, Edge.CLAMP, 1).out(x, JAVA_LONG)::submit,
        "out(0) overlaps in(0)",
        "stencil");
    refused(
        task().in(x.asSlice(8, 80), JAVA_LONG).inOut(x.asSlice(0, 80), JAVA_LONG)::submit,
        "overlaps");
    refused(task().out(x, JAVA_LONG).out(x, JAVA_LONG)::submit, "both would write");
    refused(task().out(x, JAVA_LONG).table(x.asSlice(800, 8))::submit, "overlaps table(0)");
    MemorySegment array = MemorySegment.ofArray(new long[100]);
    Grid square = Grid.of(array, JAVA_LONG, 10, 10);
    refused(task().in(square.transposed()).out(square)::submit, "overlaps");
    refused(
        task().in(array.asReadOnly(), JAVA_LONG, Edge.PERIODIC, 1).out(array, JAVA_LONG)::submit,
        "overlaps");
    refused(
        task().in(square.sub(1, 1, 2, 2), Edge.SURROUNDING, 1).out(square.sub(3, 3, 2, 2))::submit,
        "overlaps");
    refused(
        task().out(Grid.strided(x, JAVA_LONG, new long[] {4, 4}, new long[] {3, 1}))::submit,
        "coincide");
  }

  @Test
  void numbersMustBeInRange() {
    refused(() -> task().range(-1), "range must be at least 0");
    refused(() -> task().grain(0), "grain must be at least 1");
    refused(() -> task().timeout(Duration.ZERO), "positive");
    refused(() -> task().in(Grid.of(x, JAVA_LONG), Edge.CLAMP, 1, 1), "one ghost width");
    refused(() -> task().in(x, JAVA_LONG, Edge.SURROUNDING, 1), "but there are 0");
    refused(() -> alf.allocate(JAVA_LONG, -1), "cannot allocate -1");
    refused(() -> alf.allocate(JAVA_LONG, Long.MAX_VALUE), "cannot allocate");
    refused(() -> Alf.builder().spes(0), "spes must be from 1");
    refused(() -> Grid.of(x, JAVA_LONG, 10, 10), "has 100 cells, but the segment holds 100000");
    refused(() -> Grid.of(x, JAVA_LONG, 1L << 40, 1L << 40), "too large");
    refused(() -> Grid.of(x, JAVA_LONG, 100, 1000).sub(50, 0, 51, 1), "leaves the grid");
  }

  @Test
  void aKernelsMistakesAreNamed() {
    Map<String, SpeKernel> mistakes =
        Map.of(
            "asked for in(1), but the task declares 1", block -> block.in(1),
            "asked for out(0)", block -> block.out(0),
            "read it with doubleParameter", block -> block.longParameter(0),
            "no context", WorkBlock::context,
            "lacks this reduction", block -> Reduction.sumOfLongs().add(block, 1),
            "out of bounds", block -> block.inIndex(0, 0, -1));
    mistakes.forEach(
        (message, kernel) ->
            assertThatThrownBy(alf.task(kernel).in(x, JAVA_LONG).parameter(0.5).submit()::await)
                .hasMessageContaining(message));
  }
}
