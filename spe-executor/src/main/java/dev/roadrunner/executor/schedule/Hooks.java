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

  /** After the end there is no task left to fail, so one listener must not keep the others out. */
  void fireEach(TaskEvent event, Task task) {
    for (Listener listener : listeners) {
      try {
        if (listener.event() == event) {
          listener.action().accept(task);
        }
      } catch (Throwable thrown) {
        Thread thread = Thread.currentThread();
        thread.getUncaughtExceptionHandler().uncaughtException(thread, thrown);
      }
    }
  }
}
