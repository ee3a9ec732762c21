package dev.roadrunner.executor.pipeline;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roadrunner.alf.Mode;
import dev.roadrunner.alf.SpeKernel;
import dev.roadrunner.executor.describe.PartitionedDraft;
import dev.roadrunner.executor.mfc.DmaList;
import dev.roadrunner.executor.mfc.Mfc;
import dev.roadrunner.executor.mfc.QueuedMfc;
import dev.roadrunner.executor.schedule.Jobs;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Watches the commands that the pipeline issues, on an MFC that completes them all late. */
class PipelineOrderTest {
  private final List<String> events = new ArrayList<>();

  private final class LateMfc implements Mfc {
    private record Held(int tag, String event, Runnable issue) {}

    private final Mfc real;
    private final List<Held> held = new ArrayList<>();

    LateMfc(MemorySegment store) {
      real = new QueuedMfc(store);
    }

    private void hold(String event, int tag, Runnable issue) {
      events.add(event);
      held.add(new Held(tag, event, issue));
    }

    @Override
    public void get(long local, MemorySegment main, long offset, long bytes, int tag) {
      hold("get" + offset / bytes, tag, () -> real.get(local, main, offset, bytes, tag));
    }

    @Override
    public void put(long local, MemorySegment main, long offset, long bytes, int tag) {
      hold("put" + offset / bytes, tag, () -> real.put(local, main, offset, bytes, tag));
    }

    @Override
    public void getList(long local, MemorySegment main, DmaList list, int tag) {
      throw new AssertionError("an array needs no list");
    }

    @Override
    public void putList(long local, MemorySegment main, DmaList list, int tag) {
      getList(local, main, list, tag);
    }

    @Override
    public void await(int tags) {
      for (Held command : held) {
        if ((tags >>> command.tag() & 1) != 0) {
          command.issue().run();
          real.await(tags);
          events.add("/" + command.event());
        }
      }
      abandon(tags);
    }

    @Override
    public void abandon(int tags) {
      held.removeIf(command -> (tags >>> command.tag() & 1) != 0);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "3072, get0 get1 /get0 run0 put0 get2 /get1 run1 put1 /put0 get3 /get2 run2 put2 /get3 run3 put3 /put1 /put2 /put3",
    "2048, get0 get1 /get0 run0 put0 /put0 get2 /get1 run1 put1 /put1 get3 /get2 run2 put2 /get3 run3 put3 /put2 /put3",
    "1024, get0 /get0 run0 put0 /put0 get1 /get1 run1 put1 /put1 get2 /get2 run2 put2 /put2 get3 /get3 run3 put3 /put3"
  })
  void transfersOverlapKernelsAsDeeplyAsFits(int storeBytes, String expected) {
    byte[] data = new byte[4 * 1024];
    SpeKernel kernel =
        block -> {
          events.add("run" + block.number());
          block.inOut(0).fill((byte) (block.inOut(0).get(JAVA_BYTE, 0) + 1));
        };
    try (SpePool pool = new SpePool(1, storeBytes, Mode.STAGED, LateMfc::new)) {
      Jobs jobs = new Jobs(pool, List.of());
      new PartitionedDraft(jobs, storeBytes, kernel)
          .inOut(MemorySegment.ofArray(data), JAVA_BYTE)
          .grain(1024)
          .submit()
          .await();
      jobs.close(false).run(Duration.ZERO);
    }
    assertThat(String.join(" ", events)).isEqualTo(expected);
    assertThat(data).containsOnly(1);
  }
}
