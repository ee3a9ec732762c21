package dev.roadrunner.executor.program.usage;

import static dev.roadrunner.spe.Order.NONE;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roadrunner.alf.Mode;
import dev.roadrunner.spe.DmaException;
import dev.roadrunner.spe.ListElement;
import dev.roadrunner.spe.Spu;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs a subclass's tests with prompt transfers and with checked ones, on a cell of eight. */
@ParameterizedClass
@EnumSource(names = {"STAGED", "CHECKED"})
abstract class InBothModes {
  static final Duration BRIEFLY = Duration.ofMillis(20);
  static final int LIST = 1 << 17;

  @Parameter Mode mode;
  Rig rig;

  @BeforeEach
  void open() {
    rig = new Rig(mode, 8);
  }

  @AfterEach
  void close() {
    rig.close();
  }

  static void writeList(Spu spu, long... elements) {
    spu.writing(LIST, 8 * elements.length).copyFrom(MemorySegment.ofArray(elements));
  }

  /** Issues a get of 32 bytes that stays incomplete until its stall is acknowledged. */
  static void stall(Spu spu, int local, long address, int tag) {
    writeList(spu, ListElement.stalling(address, 16), ListElement.of(address + 16, 16));
    spu.getList(local, address, LIST, 16, tag, NONE);
  }

  static void refused(ThrowingCallable call, String... words) {
    assertThatThrownBy(call).isInstanceOf(DmaException.class).hasMessageContainingAll(words);
  }
}
