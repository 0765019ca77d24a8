package dev.settle.sharding.cost.halo;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * XLA's "compact" halo exchange, for shards that read a little from far away. Each piece goes
 * straight to its reader, in rounds in which a device sends and receives at most once.
 */
final class DirectSends {
  /**
   * The elements of the sender's shard from {@code from} up to {@code to}.
   *
   * @param offset where they lie in all that the receiver reads
   */
  private record Piece(long sender, long receiver, long from, long to, long offset) {}

  private DirectSends() {}

  /** Returns one permute for each round. It sends the range that covers all its pieces. */
  static List<Permute> permutes(Halo halo) {
    Map<Long, Deque<Piece>> bySender = new TreeMap<>();
    for (Piece piece : pieces(halo)) {
      bySender.computeIfAbsent(piece.sender, sender -> new ArrayDeque<>()).add(piece);
    }
    List<Permute> rounds = new ArrayList<>();
    while (!bySender.isEmpty()) {
      rounds.add(round(bySender.values(), halo.shardSize()));
      bySender.values().removeIf(Deque::isEmpty);
    }
    return rounds;
  }

  private static List<Piece> pieces(Halo halo) {
    List<Piece> pieces = new ArrayList<>();
    long size = halo.shardSize();
    for (long receiver = 0; receiver < halo.shards(); receiver++) {
      long start = halo.start().applyAsLong(receiver);
      long limit = halo.limit().applyAsLong(receiver);
      long at = Math.max(0, start);
      while (at < Math.min(limit, halo.length())) {
        long sender = at / size;
        long to = Math.min(size, limit - sender * size);
        if (sender != receiver) {
          pieces.add(new Piece(sender, receiver, at % size, to, at - start));
        }
        at = sender * size + to;
      }
    }
    pieces.sort(Comparator.comparingLong(Piece::offset));
    return pieces;
  }

  private static Permute round(Iterable<Deque<Piece>> senders, long shardSize) {
    Set<Long> receivers = new HashSet<>();
    List<Permute.Route> routes = new ArrayList<>();
    long from = shardSize;
    long to = 0;
    for (Deque<Piece> waiting : senders) {
      Piece piece = waiting.element();
      // Pieces from opposite ends of a shard would make the permute carry all that lies between.
      boolean isOpposite =
          (piece.from == 0 && piece.to < from && to == shardSize)
              || (piece.to == shardSize && piece.from > to && from == 0);
      if (!isOpposite && receivers.add(piece.receiver)) {
        waiting.remove();
        routes.add(new Permute.Route(piece.sender, piece.receiver, 1));
        from = Math.min(from, piece.from);
        to = Math.max(to, piece.to);
      }
    }
    return new Permute(to - from, routes);
  }
}
