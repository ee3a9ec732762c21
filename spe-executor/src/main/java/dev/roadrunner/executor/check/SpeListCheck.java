package dev.roadrunner.executor.check;

import dev.roadrunner.alf.CheckException;
import dev.roadrunner.alf.SpeKernel;
import dev.roadrunner.alf.spi.Operand;
import dev.roadrunner.executor.engine.BlockFailure;
import dev.roadrunner.executor.engine.Descriptor;
import dev.roadrunner.executor.mfc.Mfc;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentNavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;

/**
 * Finds overlapping blocks in a task whose SPEs build the lists. Each block's contiguous transfers
 * are noted as it runs, and checked in the order of the blocks, so the report does not depend on
 * timing. Whether they met another task's claims would, so they are not compared with those.
 */
final class SpeListCheck {
  /** The transfers of a multi-use block beyond these are not noted. */
  private static final int MAX_WORDS = Descriptor.ENTRY_WORDS << 16;

  private final TaskGraph graph;
  private final List<Operand> operands;
  private final List<MemorySegment> regions;
  private final Map<Integer, Recorder> lanes = new ConcurrentHashMap<>();

  /** The transfers, in bytes, of the blocks that are not checked yet. */
  private final ConcurrentNavigableMap<Long, Descriptor> noted = new ConcurrentSkipListMap<>();

  // The graph's lock guards these.
  private final QueueClaims claims;
  private final DonePrefix done = new DonePrefix();
  private final Deque<Long> barriers = new ArrayDeque<>();

  SpeListCheck(
      TaskGraph graph, List<Operand> operands, List<MemorySegment> regions, List<Claim.Use> uses) {
    this.graph = graph;
    this.operands = operands;
    this.regions = regions;
    Map<Memory, Memory> own = new HashMap<>();
    List<Claim.Use> apart = new ArrayList<>();
    for (Claim.Use use : uses) {
      Memory memory = own.computeIfAbsent(use.memory(), _ -> Memory.unshared());
      apart.add(new Claim.Use(use.task(), use.label(), use.writes(), memory, use.address()));
    }
    claims = new QueueClaims(graph, uses.getFirst().task(), _ -> 1, apart);
  }

  /** There is a barrier before this block. The caller holds the graph's lock. */
  void barrier(long block) {
    barriers.add(block);
  }

  SpeKernel kernel(int lane, SpeKernel kernel) {
    Recorder recorder = lanes.computeIfAbsent(lane, _ -> new Recorder());
    return block -> {
      recorder.enter(block.number());
      kernel.compute(block);
    };
  }

  Mfc mfc(int lane, Mfc mfc) {
    Recorder recorder = lanes.computeIfAbsent(lane, _ -> new Recorder());
    return new LateMfc(mfc) {
      @Override
      public void get(long local, MemorySegment main, long offset, long bytes, int tag) {
        recorder.note(false, main, offset, bytes);
        super.get(local, main, offset, bytes, tag);
      }

      @Override
      public void put(long local, MemorySegment main, long offset, long bytes, int tag) {
        recorder.note(true, main, offset, bytes);
        super.put(local, main, offset, bytes, tag);
      }
    };
  }

  /** Checks the blocks that now have no unfinished one before them. */
  void runEnded(long firstBlock, long blocks) {
    synchronized (graph) {
      done.addRun(firstBlock, blocks);
      for (Map.Entry<Long, Descriptor> next : noted.headMap(done.end()).entrySet()) {
        long block = next.getKey();
        while (!barriers.isEmpty() && barriers.getFirst() <= block) {
          barriers.removeFirst();
          claims.barrier();
        }
        try {
          claims.add(block, next.getValue());
        } catch (CheckException report) {
          // The block stays noted, so that a run that ends later makes the same report.
          throw new BlockFailure(block, "block " + block, report);
        }
        noted.remove(block);
      }
    }
  }

  /** One lane's transfers. Gets come before the kernel call that tells whose they are. */
  private final class Recorder {
    private final Descriptor gets = new Descriptor();

    /** For each operand, where its latest entry in the current block is; -1 if it has none. */
    private final int[] latest = new int[operands.size()];

    private Descriptor current = new Descriptor();
    private long block = -1;

    void enter(long number) {
      if (number != block) {
        block = number;
        current = new Descriptor();
        Arrays.fill(latest, -1);
        noted.put(number, current);
      }
      long[] words = gets.words();
      for (int at = 0; at < gets.length(); at += Descriptor.ENTRY_WORDS) {
        append((int) words[at], words[at + 1], words[at + 2]);
      }
      gets.resize(0);
    }

    /** Leaves out residents, and the get of an inOut buffer, for which its put stands. */
    void note(boolean put, MemorySegment main, long offset, long bytes) {
      for (int i = 0; bytes > 0 && i < operands.size(); i++) {
        if (operands.get(i).writes() == put && regions.get(i).equals(main)) {
          if (put) {
            append(i, offset, bytes);
          } else {
            gets.addEntry(i, offset, bytes, 1, bytes);
          }
          return;
        }
      }
    }

    private void append(int operand, long offset, long bytes) {
      long[] words = current.words();
      int at = latest[operand];
      if (at >= 0 && words[at + 1] + words[at + 2] == offset) {
        words[at + 2] += bytes;
      } else if (current.length() < MAX_WORDS) {
        latest[operand] = current.length();
        current.addEntry(operand, offset, bytes, 1, bytes);
      }
    }
  }
}
