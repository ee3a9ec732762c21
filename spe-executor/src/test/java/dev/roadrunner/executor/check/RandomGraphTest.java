package dev.roadrunner.executor.check;

import static dev.roadrunner.executor.check.Checked.NOTHING;
import static dev.roadrunner.executor.check.Checked.open;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roadrunner.alf.Alf;
import dev.roadrunner.alf.CheckException;
import dev.roadrunner.alf.Grid;
import dev.roadrunner.alf.Task;
import dev.roadrunner.alf.TaskBuilder;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class RandomGraphTest {
  @Property(tries = 150, seed = "3")
  void aTaskIsRefusedExactlyIfAModelOfSetsSaysSo(@ForAll long seed) {
    record Model(Task task, BitSet cells, boolean writes, BitSet ancestors) {}
    SplittableRandom random = new SplittableRandom(seed);
    Grid matrix = Grid.of(MemorySegment.ofArray(new long[400]), JAVA_LONG, 20, 20);
    List<Model> tasks = new ArrayList<>();
    BitSet seen = new BitSet();
    try (Alf one = open(1);
        Alf two = open(1)) {
      for (int attempt = 0; attempt < 80; attempt++) {
        int row = 4 * random.nextInt(4);
        int column = 4 * random.nextInt(4);
        int rows = random.nextBoolean() ? 4 : random.nextInt(1, 8);
        int columns = random.nextBoolean() ? 4 : random.nextInt(1, 8);
        if (random.nextInt(3) == 0) {
          // Whole rows have no gaps, and take other paths.
          column = 0;
          columns = 20;
        }
        BitSet cells = new BitSet();
        for (int y = row; y < row + rows; y++) {
          cells.set(20 * y + column, 20 * y + column + columns);
        }
        Grid box = matrix.sub(row, column, rows, columns);
        box = random.nextInt(4) == 0 ? box.transposed() : box;
        boolean writes = random.nextBoolean();
        TaskBuilder task = (random.nextBoolean() ? one : two).task(NOTHING);
        task = writes ? task.inOut(box) : task.in(box);
        BitSet ancestors = new BitSet();
        for (int i = tasks.isEmpty() ? 0 : random.nextInt(4); i > 0; i--) {
          int prerequisite = Math.max(0, tasks.size() - 1 - random.nextInt(6));
          task.after(tasks.get(prerequisite).task());
          ancestors.or(tasks.get(prerequisite).ancestors());
        }
        boolean races = false;
        for (int i = 0; i < tasks.size(); i++) {
          Model other = tasks.get(i);
          boolean shares = (writes || other.writes()) && cells.intersects(other.cells());
          races |= shares && !ancestors.get(i) && !seen.get(i);
        }
        if (races) {
          assertThatThrownBy(task::submit).isInstanceOf(CheckException.class);
        } else {
          ancestors.set(tasks.size());
          tasks.add(new Model(task.submit(), cells, writes, ancestors));
        }
        if (random.nextInt(15) == 0) {
          Model awaited = tasks.get(random.nextInt(tasks.size()));
          awaited.task().await();
          seen.or(awaited.ancestors());
        }
      }
    }
  }
}
