/**
 * Decides which blocks run where and when, and tells tasks' owners how they ended. The protocol is
 * described on {@link dev.roadrunner.executor.schedule.Scheduler}.
 */
@NullMarked
package dev.roadrunner.executor.schedule;

import org.jspecify.annotations.NullMarked;
