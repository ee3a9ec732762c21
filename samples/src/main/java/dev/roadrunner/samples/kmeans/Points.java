package dev.roadrunner.samples.kmeans;

import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;

/** Points of little-endian floats, one after another. The segment is borrowed. */
public record Points(MemorySegment data, int dimensions) {
  /** One value of a point. */
  public static final ValueLayout.OfFloat COORDINATE =
      ValueLayout.JAVA_FLOAT.withOrder(ByteOrder.LITTLE_ENDIAN);

  /** The number of points. */
  public long count() {
    return data.byteSize() / layout().byteSize();
  }

  MemoryLayout layout() {
    return MemoryLayout.sequenceLayout(dimensions, COORDINATE);
  }

  float[] get(long index) {
    float[] point = new float[dimensions];
    MemorySegment.copy(data, COORDINATE, index * dimensions * Float.BYTES, point, 0, dimensions);
    return point;
  }

  static float squaredDistance(float[] a, float[] b) {
    float sum = 0;
    for (int d = 0; d < a.length; d++) {
      sum += (a[d] - b[d]) * (a[d] - b[d]);
    }
    return sum;
  }
}
