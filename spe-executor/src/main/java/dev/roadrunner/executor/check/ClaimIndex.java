package dev.roadrunner.executor.check;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Finds the claims that overlap another in logarithmic time. It is a treap ordered by address, and
 * a search skips a subtree that ends too early, that lies in other columns of the same rows, that
 * belongs wholly to the asker's own chain of tasks, or that an earlier search found to precede the
 * asker's prerequisite.
 */
final class ClaimIndex {
  private static final long MIXED = 0;

  /** A claim's place in the tree, and a summary of the subtree below it. */
  static final class Node {
    private final Claim claim;
    private final long serial;
    private @Nullable Node left;
    private @Nullable Node right;
    private long end;
    private long chain;
    private long period;

    /** The bounds of the cells' addresses modulo the period; the upper may exceed it. */
    private long low;

    private long high;

    /** A task that all of the subtree's tasks are known to precede. */
    private @Nullable TaskNode gate;

    private Node(Claim claim, long serial) {
      this.claim = claim;
      this.serial = serial;
    }

    /** Two multiplications scatter consecutive serials well enough to balance the tree. */
    private long priority() {
      long mixed = serial * 0x9E37_79B9_7F4A_7C15L;
      return (mixed ^ (mixed >>> 32)) * 0xBF58_476D_1CE4_E5B9L;
    }

    private Node summarize() {
      gate = null;
      end = claim.end;
      chain = claim.chain;
      period = claim.period;
      low = period == MIXED ? 0 : Math.floorMod(claim.start, period);
      high = low + claim.width;
      include(left);
      include(right);
      return this;
    }

    private void include(@Nullable Node child) {
      if (child != null) {
        end = Math.max(end, child.end);
        chain = chain == child.chain ? chain : MIXED;
        period = period == child.period ? period : MIXED;
        low = Math.min(low, child.low);
        high = Math.max(high, child.high);
      }
    }

    private boolean liesInOtherColumnsThan(Claim asker) {
      if (period == MIXED || (period != asker.period && !asker.isSolid())) {
        return false;
      }
      long shift = Math.floorMod(asker.start - low, period);
      return shift >= high - low && shift + asker.width <= period;
    }

    private boolean isBefore(Node other) {
      int order = compare(claim, other.claim);
      return order == 0 ? serial < other.serial : order < 0;
    }
  }

  private @Nullable Node root;
  private @Nullable Backlog backlog;
  private long added;

  private static int compare(Claim a, Claim b) {
    if (a.start != b.start) {
      return Long.compare(a.start, b.start);
    }
    return a.chain != b.chain ? Long.compare(a.chain, b.chain) : Long.compare(a.end, b.end);
  }

  boolean isEmpty() {
    return root == null && backlog == null;
  }

  /** A claim of the same chain on the same bytes, if one is found at the first try. */
  @Nullable Claim twinOf(Claim claim) {
    for (Node at = root; at != null; ) {
      int order = compare(claim, at.claim);
      if (order == 0) {
        return at.claim.covers(claim) && claim.covers(at.claim) ? at.claim : null;
      }
      at = order < 0 ? at.left : at.right;
    }
    return null;
  }

  /** Returns false if the claim adds nothing to those of its own queue. */
  boolean add(Claim claim) {
    if (claim.chain > 0 || !Backlog.isShort(claim)) {
      plant(claim);
      return true;
    }
    if (backlog == null || !backlog.isFor(claim)) {
      drainBacklog();
      backlog = new Backlog(claim.chain);
    }
    return backlog.add(claim);
  }

  private void drainBacklog() {
    if (backlog != null) {
      backlog.drainTo(this::plant);
      backlog = null;
    }
  }

  /** Adds a claim to the tree itself. */
  void plant(Claim claim) {
    Node node = new Node(claim, ++added);
    claim.node = node;
    root = insert(root, node);
  }

  private static Node insert(@Nullable Node tree, Node node) {
    if (tree == null) {
      return node.summarize();
    }
    Node child;
    if (node.isBefore(tree)) {
      child = insert(tree.left, node);
      tree.left = child;
      if (child.priority() > tree.priority()) {
        tree.left = child.right;
        child.right = tree.summarize();
        return child.summarize();
      }
    } else {
      child = insert(tree.right, node);
      tree.right = child;
      if (child.priority() > tree.priority()) {
        tree.right = child.left;
        child.left = tree.summarize();
        return child.summarize();
      }
    }
    return tree.summarize();
  }

  /** Takes a claim out while {@code change} alters it, and keeps its node. */
  <T> void change(Claim claim, BiConsumer<Claim, T> change, T argument) {
    Node node = claim.node;
    remove(claim);
    change.accept(claim, argument);
    if (node == null) {
      plant(claim);
      return;
    }
    node.left = null;
    node.right = null;
    claim.node = node;
    root = insert(root, node);
  }

  void remove(Claim claim) {
    if (backlog != null && claim.isInBacklog) {
      backlog.remove(claim);
      backlog = backlog.isEmpty() ? null : backlog;
      return;
    }
    root = delete(requireNonNull(root), requireNonNull(claim.node));
    claim.node = null;
  }

  private static @Nullable Node delete(Node tree, Node node) {
    if (tree.equals(node)) {
      return join(tree.left, tree.right);
    }
    if (node.isBefore(tree)) {
      tree.left = delete(requireNonNull(tree.left), node);
    } else {
      tree.right = delete(requireNonNull(tree.right), node);
    }
    return tree.summarize();
  }

  private static @Nullable Node join(@Nullable Node left, @Nullable Node right) {
    if (left == null || right == null) {
      return left == null ? right : left;
    }
    if (left.priority() > right.priority()) {
      left.right = join(left.right, right);
      return left.summarize();
    }
    right.left = join(left, right.left);
    return right.summarize();
  }

  /** Adds the claims that overlap the asker, in order of address, but not all that are ordered. */
  void collect(Claim asker, List<Claim> into) {
    if (backlog != null && backlog.mayOverlap(asker)) {
      drainBacklog();
    }
    List<TaskNode> prerequisites = asker.use.task().prerequisites();
    boolean gated = asker.firstBlock == Claim.WHOLE_TASK && prerequisites.size() == 1;
    collect(root, asker, gated ? prerequisites.getFirst() : null, into);
  }

  /**
   * Returns whether the whole subtree was found to precede the gate.
   *
   * @param gate the asker's only prerequisite, which many other tasks may share
   */
  private static boolean collect(
      @Nullable Node at, Claim asker, @Nullable TaskNode gate, List<Claim> into) {
    if (at == null) {
      return true;
    }
    long chain = asker.use.task().chain();
    if (at.end <= asker.start || at.chain == chain || at.liesInOtherColumnsThan(asker)) {
      return false;
    }
    boolean rival = at.claim.chain != chain && at.claim.overlaps(asker);
    // A search that fails is costly, and is unlikely only for a rival.
    if (rival && gate != null && at.gate != null && at.gate.precedes(gate)) {
      at.gate = gate;
      return true;
    }
    boolean all = collect(at.left, asker, gate, into);
    if (at.claim.start >= asker.end) {
      return false;
    }
    if (rival) {
      into.add(at.claim);
    }
    all &= collect(at.right, asker, gate, into);
    if (all && rival && gate != null && at.claim.use.task().precedes(gate)) {
      at.gate = gate;
      return true;
    }
    return false;
  }
}
