package dev.roadrunner.executor.schedule;

import dev.roadrunner.alf.ErrorHandler;
import dev.roadrunner.alf.Task;
import dev.roadrunner.alf.TaskEvent;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The host's code that a task calls. It never travels with the plan. */
public record Hooks(@Nullable ErrorHandler errors, List<Listener> listeners) {
  /** None. */
  public static final Hooks NONE = new Hooks(null, List.of());

  /** One reaction to one kind of event. */
  public record Listener(TaskEvent event, Consumer<Task> action) {}

  boolean wants(TaskEvent event) {
    return !listeners.isEmpty()
        && listeners.stream().anyMatch(listener -> listener.event() == event);
  }

  void fire(TaskEvent event, Task task) {
    for (Listener listener : listeners) {
      if (listener.event() == event) {
        listener.action().accept(task);
      }
    }
  }
}
