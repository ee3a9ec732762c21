package dev.roadrunner.executor.program.usage;

import static dev.roadrunner.spe.Order.BARRIER;
import static dev.roadrunner.spe.Order.FENCE;
import static dev.roadrunner.spe.Order.NONE;
import static dev.roadrunner.spe.Signal.ONE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.roadrunner.alf.Mode;
import dev.roadrunner.spe.Order;
import dev.roadrunner.spe.SpeCheckException;
import dev.roadrunner.spe.SpeCheckException.Kind;
import dev.roadrunner.spe.Spu;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Random programs, judged by a plain model of the rules that keeps every pair of commands. */
class RandomProgramTest {
  private static final int CELLS = 12;
  private static final int TAGS = 4;

  private enum Verb {
    GET,
    PUT,
    BARRIER,
    WAIT,
    STORE
  }

  /** Places and sizes count quadwords. A wait's mask is in {@code size}. */
  private record Step(Verb verb, int local, int far, int size, int tag, Order order) {
    static Step random(SplittableRandom random) {
      Verb[] verbs = {
        Verb.GET, Verb.GET, Verb.GET, Verb.PUT, Verb.PUT, Verb.PUT, Verb.WAIT, Verb.STORE
      };
      Verb verb = random.nextInt(25) == 0 ? Verb.BARRIER : verbs[random.nextInt(verbs.length)];
      int size = verb == Verb.WAIT ? random.nextInt(1 << TAGS) : random.nextInt(1, 4);
      List<Order> orders = List.of(NONE, NONE, NONE, FENCE, FENCE, BARRIER);
      Order order = verb == Verb.GET || verb == Verb.PUT ? orders.get(random.nextInt(6)) : NONE;
      return new Step(
          verb,
          random.nextInt(CELLS - 2),
          random.nextInt(CELLS - 2),
          size,
          random.nextInt(TAGS),
          order);
    }

    boolean isCommand() {
      return verb != Verb.WAIT && verb != Verb.STORE;
    }

    boolean conflictsWith(Step other) {
      if (verb == Verb.BARRIER || verb == Verb.WAIT || other.verb == Verb.BARRIER) {
        return false;
      }
      boolean near = local < other.local + other.size && other.local < local + size;
      boolean distant =
          verb != Verb.STORE && far < other.far + other.size && other.far < far + size;
      boolean anyPut = verb == Verb.PUT || other.verb == Verb.PUT;
      return (near && !(verb == Verb.PUT && other.verb == Verb.PUT)) || (distant && anyPut);
    }

    void run(Spu spu, long base, int number) {
      switch (verb) {
        case GET -> spu.get(16 * local, base + 16L * far, 16 * size, tag, order);
        case PUT -> spu.put(16 * local, base + 16L * far, 16 * size, tag, order);
        case BARRIER -> spu.barrier(tag);
        case WAIT -> spu.awaitAll(size);
        case STORE -> spu.localStore().asSlice(16L * local, 16L * size).fill((byte) number);
      }
    }
  }

  private static final class Model {
    final List<Step> commands = new ArrayList<>();
    final List<Set<Integer>> predecessors = new ArrayList<>();
    final Set<Integer> waitedFor = new HashSet<>();

    Set<Integer> before(Step step) {
      Set<Integer> before = new HashSet<>(waitedFor);
      boolean allTags = step.verb == Verb.BARRIER;
      boolean ownTag = step.order != NONE;
      for (int i = commands.size() - 1; i >= 0 && step.isCommand(); i--) {
        Step earlier = commands.get(i);
        if (allTags || (ownTag && earlier.tag == step.tag)) {
          include(before, i);
        }
        allTags |= earlier.verb == Verb.BARRIER;
        ownTag |= earlier.order == BARRIER && earlier.tag == step.tag;
      }
      return before;
    }

    void include(Set<Integer> set, int command) {
      set.add(command);
      set.addAll(predecessors.get(command));
    }

    boolean races(Step step) {
      Set<Integer> before = before(step);
      return IntStream.range(0, commands.size())
          .anyMatch(i -> !before.contains(i) && step.conflictsWith(commands.get(i)));
    }

    void add(Step step) {
      if (step.isCommand()) {
        predecessors.add(before(step));
        commands.add(step);
      }
      for (int i = 0; i < commands.size() && step.verb == Verb.WAIT; i++) {
        if ((step.size >> commands.get(i).tag & 1) != 0) {
          include(waitedFor, i);
        }
      }
    }
  }

  private static List<Step> correctProgram(SplittableRandom random, Model model) {
    List<Step> steps = new ArrayList<>();
    boolean fewWaits = random.nextBoolean();
    for (int tries = random.nextInt(1, 150); tries > 0; tries--) {
      Step step = Step.random(random);
      if (!model.races(step) && !(fewWaits && step.verb == Verb.WAIT)) {
        model.add(step);
        steps.add(step);
      }
    }
    return steps;
  }

  /** SPEs take turns at the same memory, passing it on by a signal behind a barrier command. */
  private static byte[] outcome(Mode mode, List<List<Step>> programs) {
    try (Rig rig = new Rig(mode, programs.size())) {
      rig.output.copyFrom(rig.input);
      rig.spe(0).signal(ONE, 1);
      rig.runOnAll(
          (spu, _) -> {
            spu.readSignal(ONE);
            List<Step> steps = programs.get(spu.index());
            for (int i = 0; i < steps.size(); i++) {
              steps.get(i).run(spu, rig.out, i);
            }
            spu.barrier(TAGS);
            spu.sendSignal(
                rig.spe((spu.index() + 1) % programs.size()).signalAddress(ONE), 1, TAGS, NONE);
            spu.put(0, rig.out + 16L * CELLS * (spu.index() + 1), 16 * CELLS, TAGS);
            spu.awaitAll(1 << TAGS);
          });
      return rig.output(0, 16L * CELLS * (programs.size() + 1));
    }
  }

  @Property(tries = 150, seed = "1")
  void correctProgramsRaiseNothingAndGiveTheSameBytes(@ForAll long seed) {
    var random = new SplittableRandom(seed);
    List<List<Step>> programs =
        Stream.generate(() -> correctProgram(random, new Model())).limit(3).toList();
    assertThat(outcome(Mode.CHECKED, programs)).isEqualTo(outcome(Mode.STAGED, programs));
  }

  @Property(tries = 200, seed = "2")
  void oneMoreTransferIsReportedExactlyWhenItRaces(@ForAll long seed) {
    var random = new SplittableRandom(seed);
    var model = new Model();
    List<Step> steps = correctProgram(random, model);
    Step extra =
        Stream.generate(() -> Step.random(random))
            .filter(Step::isCommand)
            .findFirst()
            .orElseThrow();
    steps.add(extra);
    var finding =
        catchThrowableOfType(SpeCheckException.class, () -> outcome(Mode.CHECKED, List.of(steps)));
    assertThat(finding == null ? null : finding.kind())
        .isEqualTo(model.races(extra) ? Kind.RACE : null);
  }
}
