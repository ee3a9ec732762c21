package dev.roadrunner.executor.program.dma;

import dev.roadrunner.executor.program.sync.Monitor;
import dev.roadrunner.executor.program.sync.Port;
import dev.roadrunner.spe.DmaException;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A cell's effective addresses. The top 24 bits number a region and the rest are an offset, so a
 * lookup is one array load. Number 0 is unused, which catches null and local addresses, and no
 * number is reused, which catches stale ones. Changes need the monitor's lock; lookups do not.
 */
public final class AddressSpace {
  private static final int OFFSET_BITS = 40;
  private static final long MAX_BYTES = 1L << OFFSET_BITS;
  private static final int MAX_REGIONS = 1 << 23;
  private static final long PORT_BASE = (MAX_REGIONS - 1L) << OFFSET_BITS;
  private static final Thread STRANGER = Thread.ofVirtual().unstarted(() -> {});

  private final Monitor monitor;
  private final Set<Region> registered = new HashSet<>();
  private final Map<Long, Port> ports = new ConcurrentHashMap<>();

  /** Written again after each change to an element, to publish it. */
  private volatile @Nullable Region[] regions = new Region[16];

  private int next = 1;

  /** Starts with nothing mapped. */
  public AddressSpace(Monitor monitor) {
    this.monitor = monitor;
  }

  /** The offset of an address within its region. */
  public static long offset(long address) {
    return address & (MAX_BYTES - 1);
  }

  /** Maps the cell's own memory. */
  public Region map(String name, MemorySegment memory) {
    if (next == MAX_REGIONS - 1) {
      throw new IllegalStateException("the cell has used up its addresses; open another");
    }
    var region = new Region(monitor, name, memory, nextBase());
    @Nullable Region[] table = next < regions.length ? regions : Arrays.copyOf(regions, 2 * next);
    table[next++] = region;
    regions = table;
    return region;
  }

  /** Maps a register, and returns its address. */
  public long map(Port port) {
    long address = PORT_BASE + 16L * ports.size();
    ports.put(address, port);
    return address;
  }

  private long nextBase() {
    return (long) next << OFFSET_BITS;
  }

  /** Maps a user's segment. */
  public Region register(MemorySegment segment) {
    if (!segment.scope().isAlive()) {
      throw new IllegalArgumentException("the segment is already freed");
    }
    if (!segment.isAccessibleBy(STRANGER)) {
      throw new IllegalArgumentException(
          "the segment is confined to one thread; use alf.allocate or a shared arena");
    }
    if (segment.byteSize() > MAX_BYTES) {
      throw new IllegalArgumentException("a segment may have 1 TB at most; register it in slices");
    }
    // With two addresses for one byte, reservations and the checker would miss accesses.
    Region other = overlapping(segment);
    if (other != null) {
      throw new IllegalArgumentException(
          "the segment overlaps the one registered at 0x%x; add an offset to that address"
              .formatted(other.base()));
    }
    Region region = map("the segment at 0x" + Long.toHexString(nextBase()), segment);
    registered.add(region);
    return region;
  }

  /** A registered segment that shares a byte with this one. */
  public @Nullable Region overlapping(MemorySegment segment) {
    return registered.stream()
        .filter(region -> region.memory().scope().isAlive())
        .filter(region -> region.memory().asOverlappingSlice(segment).isPresent())
        .findAny()
        .orElse(null);
  }

  /** Unmaps a user's segment, and returns it. */
  public Region unregister(long address) {
    Region region = region(address);
    if (region.base() != address || !registered.remove(region)) {
      throw new IllegalArgumentException(
          "0x%x is not an address that register returned".formatted(address));
    }
    @Nullable Region[] table = regions;
    table[(int) (address >>> OFFSET_BITS)] = null;
    regions = table;
    return region;
  }

  /** Unmaps everything, so that a closed cell keeps no data alive. */
  public void clear() {
    registered.clear();
    regions = new Region[0];
  }

  /** The region that an address belongs to. */
  public Region region(long address) {
    @Nullable Region[] table = regions;
    int number = (int) (address >>> OFFSET_BITS);
    Region region = number < table.length ? table[number] : null;
    if (region == null) {
      throw unmapped(address);
    }
    return region;
  }

  /** The region that holds all these bytes, and allows this use of them. */
  Region resolve(long address, long bytes, boolean writes) {
    Region region = region(address);
    region.require(offset(address), bytes, writes);
    return region;
  }

  private DmaException unmapped(long address) {
    String hint = "";
    if (ports.containsKey(address)) {
      hint = "; it is a register, which only sendSignal writes";
    } else if (address >>> OFFSET_BITS == 0) {
      hint = "; is it a local address, or a pointer cut to 32 bits?";
    }
    return new DmaException(
        "storage error: no memory is mapped at effective address 0x%x%s".formatted(address, hint));
  }

  Port port(long address) {
    Port port = ports.get(address);
    if (port == null) {
      throw new DmaException(
          "storage error: no signal register or mailbox is at 0x%x".formatted(address));
    }
    return port;
  }
}
