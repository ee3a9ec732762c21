package dev.roadrunner.spe;

/** A group of SPEs that run programs. */
public interface Cell extends AutoCloseable {
  @Override
  void close();
}
