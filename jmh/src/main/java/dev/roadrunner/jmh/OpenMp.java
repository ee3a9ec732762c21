package dev.roadrunner.jmh;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_BOOLEAN;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;

/**
 * Makes the calls to libgomp that GCC emits for {@code omp task depend(inout: x)} in a parallel
 * region. Task bodies are a trivial C function, so only the submitting loop is Java.
 */
@SuppressWarnings("restricted")
final class OpenMp {
  private static final int DEPEND_FLAG = 8;

  /** Read first: once the library has pinned this thread, it sees a single core. */
  private static final int CORES = Runtime.getRuntime().availableProcessors();

  private static final Linker LINKER = Linker.nativeLinker();
  private static final SymbolLookup GOMP = load();
  private static final MemorySegment NOTHING = LINKER.defaultLookup().findOrThrow("labs");
  private static final MethodHandle START =
      function("GOMP_parallel_start", ADDRESS, ADDRESS, JAVA_INT);
  private static final MethodHandle END = function("GOMP_parallel_end");
  private static final MethodHandle TASK =
      function(
          "GOMP_task",
          ADDRESS, // body
          ADDRESS, // its data
          ADDRESS, // copy function
          JAVA_LONG, // size of the data
          JAVA_LONG, // its alignment
          JAVA_BOOLEAN, // if clause
          JAVA_INT, // flags
          ADDRESS, // dependences
          JAVA_INT, // priority
          ADDRESS); // detach event

  /** How many dependences, how many of them write, and the address of each: here, its own. */
  private static final MemorySegment DEPENDS = Arena.global().allocateFrom(JAVA_LONG, 1, 1, 0);

  static {
    DEPENDS.setAtIndex(JAVA_LONG, 2, DEPENDS.address());
  }

  private OpenMp() {}

  static void runChain(int tasks) throws Throwable {
    MemorySegment none = MemorySegment.NULL;
    START.invokeExact(NOTHING, none, CORES);
    for (int i = 0; i < tasks; i++) {
      TASK.invokeExact(NOTHING, none, none, 0L, 1L, true, DEPEND_FLAG, DEPENDS, 0, none);
    }
    END.invokeExact();
  }

  /**
   * The library reads its settings as it loads. These are its fastest: pinned, spinning threads.
   */
  private static SymbolLookup load() {
    NativeEnvironment.set("OMP_WAIT_POLICY", "active");
    NativeEnvironment.set("OMP_PROC_BIND", "spread");
    NativeEnvironment.set("OMP_PLACES", "cores");
    return SymbolLookup.libraryLookup("libgomp.so.1", Arena.global());
  }

  private static MethodHandle function(String name, MemoryLayout... arguments) {
    return LINKER.downcallHandle(GOMP.findOrThrow(name), FunctionDescriptor.ofVoid(arguments));
  }
}
