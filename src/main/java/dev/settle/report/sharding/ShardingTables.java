package dev.settle.report.sharding;

import dev.settle.report.drawing.Drawing.Place;
import dev.settle.report.drawing.SentenceTable;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;

/** The tables that a sharded program adds to a {@link Drawing}. */
final class ShardingTables {
  /** A mesh, with its axes as {@code data=4, model=2}. */
  record MeshRow(String name, String axes, long devices) {}

  /** A number of bytes on each device. */
  record MemoryRow(String name, long bytes) {}

  /**
   * A result of a box, in one call of its function.
   *
   * @param source its line, which in a shared function may be that of the call
   * @param place how the legend lists its sharding
   * @param bytes its size on one device
   */
  record ValueRow(
      int box,
      String name,
      String type,
      String path,
      String source,
      String sharding,
      Place place,
      OptionalLong bytes) {}

  /** A step in the chain of an axis. Chains that start alike share their first steps. */
  record Step(int previous, int box, int sentence, String source) {}

  /** An axis of a value, and the last step of its chain. */
  record Origin(int value, String axis, int dimension, int step) {}

  /** Something that kept an axis from a value. */
  record Stop(int value, int dimension, int box, int sentence, String source) {}

  /** A line on how the order of ops decides a value. */
  record OrderRemark(int value, int sentence) {}

  /**
   * A collective.
   *
   * @param bytes the size of its result on one device
   * @param trips how often it runs, or nothing if that is not known
   * @param total its bytes over all trips that are known
   */
  record CollectiveRow(
      int box,
      String path,
      String kind,
      String axes,
      String purpose,
      long bytes,
      OptionalLong trips,
      long total) {}

  /** An arrow of the drawing carries a collective. */
  record Carried(int arrow, int collective) {}

  final List<MeshRow> meshes = new ArrayList<>();

  /** The options that the prediction was made with, as on the command line. */
  final List<String> options = new ArrayList<>();

  final List<MemoryRow> memory = new ArrayList<>();

  /** JAX's name for each box, or the empty string. */
  final List<String> jaxNames = new ArrayList<>();

  final List<ValueRow> values = new ArrayList<>();
  final List<Step> steps = new ArrayList<>();
  final List<Origin> origins = new ArrayList<>();
  final List<Stop> stops = new ArrayList<>();
  final List<OrderRemark> orderRemarks = new ArrayList<>();
  final SentenceTable sentences = new SentenceTable();
  final List<CollectiveRow> collectives = new ArrayList<>();
  final List<Carried> carried = new ArrayList<>();
}
