package dev.roadrunner.executor.reduce;

import static java.util.Objects.requireNonNull;

import dev.roadrunner.alf.Reduction;
import java.lang.foreign.MemorySegment;
import java.util.TreeMap;

/**
 * Collects one reduction's partial results from all lanes. Siblings merge as soon as they meet, so
 * it holds a logarithmic number of nodes for each gap between runs.
 */
public final class MergeTree {
  private final Reduction<?> reduction;
  private final TreeMap<Long, Node> nodes = new TreeMap<>();

  /** Makes an empty tree. */
  public MergeTree(Reduction<?> reduction) {
    this.reduction = reduction;
  }

  /** The reduction. */
  public Reduction<?> reduction() {
    return reduction;
  }

  /** Takes a copy of a node. */
  public synchronized void add(long firstBlock, int level, MemorySegment partial) {
    if (reduction.isOrderFree() && !nodes.isEmpty()) {
      reduction.merge(nodes.firstEntry().getValue().value, partial);
      return;
    }
    Node node = new Node(reduction);
    node.set(firstBlock, level, partial);
    while (nodes.containsKey(node.siblingFirst())) {
      Node sibling = requireNonNull(nodes.get(node.siblingFirst()));
      long key = sibling.first;
      if (sibling.absorb(node)) {
        node = sibling;
      } else if (!node.absorb(sibling)) {
        break;
      }
      nodes.remove(key);
    }
    nodes.put(node.first, node);
  }

  /** Merges what is left when the number of blocks is no power of two, from the right. */
  public synchronized void finish() {
    if (nodes.isEmpty()) {
      Node identity = new Node(reduction);
      reduction.identity(identity.value);
      nodes.put(0L, identity);
    }
    while (nodes.size() > 1) {
      Node right = nodes.pollLastEntry().getValue();
      reduction.merge(nodes.lastEntry().getValue().value, right.value);
    }
  }

  /** The result, once finished. */
  public synchronized MemorySegment root() {
    return nodes.firstEntry().getValue().value;
  }
}
