package dev.roadrunner.executor.program.sync;

import dev.roadrunner.executor.program.check.Site;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The threads that use a cell, and what each waits for. Guarded by the monitor's lock. */
final class Waiters {
  record Wait(Party party, String what, Site site, BooleanSupplier ready, boolean timed) {
    boolean isStuck() {
      return !timed && !ready.getAsBoolean();
    }
  }

  final Map<Thread, Party> programs = new HashMap<>();
  final Set<Thread> hostThreads = Collections.newSetFromMap(new WeakHashMap<>());
  final Map<Thread, Wait> waits = new HashMap<>();

  boolean areProgramsStuck() {
    return programs.keySet().stream().allMatch(this::isStuck);
  }

  boolean isEveryoneStuck() {
    return areProgramsStuck()
        && hostThreads.stream().filter(Thread::isAlive).allMatch(this::isStuck);
  }

  private boolean isStuck(Thread thread) {
    Wait wait = waits.get(thread);
    return wait != null && wait.isStuck();
  }

  /** A line for each waiting host thread and each program. */
  String describe() {
    record Line(Party party, String text) {}
    Stream<Line> waiting =
        waits.values().stream()
            .map(wait -> new Line(wait.party(), " waits for " + wait.what() + wait.site()));
    Stream<Line> running =
        programs.entrySet().stream()
            .filter(program -> !waits.containsKey(program.getKey()))
            .map(program -> new Line(program.getValue(), " is running"));
    return Stream.concat(waiting, running)
        .sorted(
            Comparator.comparingInt((Line line) -> line.party().row()).thenComparing(Line::text))
        .map(line -> "\n  " + line.party() + line.text())
        .collect(Collectors.joining());
  }
}
