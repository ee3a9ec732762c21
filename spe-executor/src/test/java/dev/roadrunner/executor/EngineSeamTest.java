package dev.roadrunner.executor;

import static dev.roadrunner.executor.Fixtures.INCREMENT;
import static dev.roadrunner.executor.Fixtures.open;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roadrunner.alf.Alf;
import dev.roadrunner.alf.BlockQueue;
import dev.roadrunner.alf.Edge;
import dev.roadrunner.alf.Grid;
import dev.roadrunner.alf.Mode;
import dev.roadrunner.alf.Reduction;
import dev.roadrunner.alf.SpeKernel;
import dev.roadrunner.alf.Task;
import dev.roadrunner.alf.spi.Plan;
import dev.roadrunner.alf.spi.Settings;
import dev.roadrunner.dacs.Accelerators;
import dev.roadrunner.executor.engine.Engine;
import dev.roadrunner.executor.engine.Instance;
import dev.roadrunner.executor.mfc.Mfc;
import dev.roadrunner.executor.pipeline.SpePool;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

/** A plan holds no addresses, so another engine can run a copy of it on copies of the data. */
class EngineSeamTest {
  /** Sends each plan through serialization to a second pool, which has its own input memory. */
  private record Relay(SpePool remote, AtomicInteger shipped) implements Engine {
    @Override
    public int lanes() {
      return remote.lanes();
    }

    @Override
    public Instance load(
        int lane, Plan plan, List<MemorySegment> regions, UnaryOperator<Mfc> decoration) {
      shipped.incrementAndGet();
      List<MemorySegment> theirs = new ArrayList<>();
      for (MemorySegment region : regions) {
        boolean written = plan.writes(theirs.size());
        theirs.add(
            written ? region : Arena.ofAuto().allocate(region.byteSize(), 8).copyFrom(region));
      }
      return remote.load(lane, copy(plan), theirs, decoration);
    }

    @Override
    public void close() {
      remote.close();
    }
  }

  private static Plan copy(Plan plan) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try {
      try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
        out.writeObject(plan);
      }
      return (Plan)
          new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    } catch (IOException | ClassNotFoundException e) {
      throw new AssertionError("the plan does not travel", e);
    }
  }

  private static List<Object> compute(Alf alf) {
    Reduction.OfDouble sum = Reduction.sumOfDoubles();
    SpeKernel stencil =
        block -> {
          for (long i = 0; i < block.count(); i++) {
            long above = block.inIndex(0, i / block.columns() - 1, i % block.columns());
            double value =
                block.in(0).getAtIndex(JAVA_DOUBLE, above) * block.table(0).get(JAVA_DOUBLE, 0)
                    + block.doubleParameter(0);
            block.out(0).setAtIndex(JAVA_DOUBLE, i, value);
            sum.add(block, value);
          }
          block.context().set(JAVA_LONG, 0, block.context().get(JAVA_LONG, 0) + block.count());
        };
    double[] in = new SplittableRandom(9).doubles(301 * 203).toArray();
    double[] out = new double[in.length];
    long[] cells = new long[1];
    Task task =
        alf.task(stencil)
            .in(Grid.of(MemorySegment.ofArray(in), JAVA_DOUBLE, 301, 203), Edge.constant(0.5), 1)
            .out(Grid.of(MemorySegment.ofArray(out), JAVA_DOUBLE, 301, 203))
            .table(MemorySegment.ofArray(new double[] {3}))
            .parameter(0.1)
            .reduce(sum)
            .context(
                MemorySegment.ofArray(cells),
                (into, from) ->
                    into.set(JAVA_LONG, 0, into.get(JAVA_LONG, 0) + from.get(JAVA_LONG, 0)))
            .submit();
    BlockQueue queue =
        alf.blocks(INCREMENT).inOut(MemorySegment.ofArray(cells), JAVA_LONG, 1).after(task).open();
    queue.writer().inOut(0, 0, 1).enqueue();
    queue.finish().await();
    assertThat(cells).containsExactly(in.length + 1);
    assertThat(out[0]).isEqualTo(0.5 * 3 + 0.1);
    return List.of(task.result(sum), Arrays.stream(out).boxed().toList());
  }

  @Test
  void aSerializedPlanGivesTheSameBitsOnASecondPool() {
    Relay relay = new Relay(new SpePool(3, 256 << 10, Mode.STAGED), new AtomicInteger());
    Settings settings =
        new Settings(Mode.STAGED, 3, 256 << 10, Accelerators.local(), Duration.ofSeconds(10));
    try (Alf here = open(2);
        Alf there = new Pool(settings, relay)) {
      assertThat(compute(there)).isEqualTo(compute(here));
      assertThat(relay.shipped().get()).isGreaterThanOrEqualTo(2);
    }
  }
}
