package dev.roadrunner.samples.kmeans;

import static dev.roadrunner.samples.kmeans.Points.COORDINATE;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.channels.FileChannel;
import java.nio.channels.FileChannel.MapMode;
import java.nio.file.Files;
import java.nio.file.Path;

/** Maps files of points. A mapping lasts until its arena is closed. */
public final class PointFile {
  private PointFile() {}

  static Points open(Path file, int dimensions, Arena arena) throws IOException {
    if (!Files.exists(file)) {
      throw new IOException(file + " does not exist");
    }
    if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
      throw new IOException(file + " is not a regular file that you may read");
    }
    try (FileChannel channel = FileChannel.open(file)) {
      long bytes = channel.size();
      long pointBytes = dimensions * COORDINATE.byteSize();
      if (bytes == 0) {
        throw new IOException(file + " is empty");
      }
      if (bytes % pointBytes != 0) {
        throw new IOException(
            "%s has %s bytes, which is no whole number of points of %s bytes: check --dimensions"
                .formatted(file, bytes, pointBytes));
      }
      return new Points(channel.map(MapMode.READ_ONLY, 0, bytes, arena), dimensions);
    }
  }

  /** Maps a new, writable file in the temporary folder, which goes when the mapping does. */
  public static Points temporary(long count, int dimensions, Arena arena) throws IOException {
    Path folder = Path.of(System.getProperty("java.io.tmpdir"));
    long pointBytes = dimensions * COORDINATE.byteSize();
    // A write to a mapping on a full disk would fail with no useful message.
    long room = Files.getFileStore(folder).getUsableSpace() / pointBytes;
    if (count > room) {
      throw new IOException(
          "%s has room for %s points, but %s were asked for".formatted(folder, room, count));
    }
    Path file = Files.createTempFile(folder, "kmeans", ".f32");
    try (FileChannel channel = FileChannel.open(file, READ, WRITE, DELETE_ON_CLOSE)) {
      return new Points(channel.map(MapMode.READ_WRITE, 0, count * pointBytes, arena), dimensions);
    }
  }
}
