package dev.roadrunner.jmh;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;

/** The system's OpenBLAS. */
@SuppressWarnings("restricted")
final class OpenBlas {
  private static final SymbolLookup LIBRARY = load();
  private static final MethodHandle CORE_NAME =
      function("openblas_get_corename", FunctionDescriptor.of(ADDRESS));
  private static final MethodHandle THREADS =
      function("openblas_get_num_threads", FunctionDescriptor.of(JAVA_INT));
  private static final MethodHandle DGESV =
      function(
          "dgesv_",
          FunctionDescriptor.ofVoid(
              ADDRESS, ADDRESS, ADDRESS, ADDRESS, ADDRESS, ADDRESS, ADDRESS, ADDRESS));

  private OpenBlas() {}

  /** What the library chose. Variables such as OPENBLAS_CORETYPE can make it choose badly. */
  static String describe() throws Throwable {
    var name = (MemorySegment) CORE_NAME.invokeExact();
    return "OpenBLAS uses its %s kernel on %d threads"
        .formatted(name.reinterpret(Long.MAX_VALUE).getString(0), (int) THREADS.invokeExact());
  }

  /** Factors the column-major matrix {@code a} in place, and replaces {@code b} with x. */
  static void dgesv(int n, MemorySegment a, MemorySegment b) throws Throwable {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment order = arena.allocateFrom(JAVA_INT, n);
      MemorySegment one = arena.allocateFrom(JAVA_INT, 1);
      MemorySegment info = arena.allocate(JAVA_INT);
      DGESV.invokeExact(order, one, a, order, arena.allocate(JAVA_INT, n), b, order, info);
      if (info.get(JAVA_INT, 0) != 0) {
        throw new IllegalStateException("dgesv failed with info = " + info.get(JAVA_INT, 0));
      }
    }
  }

  private static SymbolLookup load() {
    try {
      return SymbolLookup.libraryLookup("libopenblas.so.0", Arena.global());
    } catch (IllegalArgumentException e) {
      throw new IllegalStateException("install OpenBLAS, as with: apt-get install libopenblas0", e);
    }
  }

  private static MethodHandle function(String name, FunctionDescriptor signature) {
    return Linker.nativeLinker().downcallHandle(LIBRARY.findOrThrow(name), signature);
  }
}
