package dev.settle.placer.colocation;

import dev.settle.placer.groups.Tie;
import dev.settle.placer.workgraph.Vertex;
import dev.settle.placer.workgraph.Vertex.Label;
import dev.settle.placer.workgraph.WorkGraph;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The ties of each vertex to the first that has one of its {@code _class} labels, or is so named.
 * They follow from the graph alone, so they can be found while other ties are made.
 */
final class LabelTies {
  /** What is known of one label. */
  private static final class Entry {
    @Nullable Vertex first;

    /** The label as {@code first} has it, unless {@code first} is named by it. */
    @Nullable Label label;

    boolean namesVertex;
  }

  private final Map<String, Entry> entries = new HashMap<>();

  /** Few names are labels, and one whose {@link #sketch} is not here need not be hashed. */
  private final BitSet sketches = new BitSet();

  private final List<Tie> ties = new ArrayList<>();
  private final List<Label> dangling = new ArrayList<>();

  LabelTies(WorkGraph graph) {
    List<Label> labels = new ArrayList<>();
    List<Entry> ofLabels = new ArrayList<>();
    for (int id = 0; id < graph.size(); id++) {
      Vertex vertex = graph.vertex(id);
      for (int i = 0; i < vertex.labels.size() && !vertex.isRemoved; i++) {
        labels.add(vertex.labels.get(i));
        ofLabels.add(entry(vertex.labels.get(i)));
      }
    }
    Iterator<Entry> inTurn = ofLabels.iterator();
    for (int id = 0; id < graph.size() && !labels.isEmpty(); id++) {
      if (!graph.vertex(id).isRemoved) {
        visit(graph.vertex(id), inTurn);
      }
    }
    for (int i = 0; i < labels.size(); i++) {
      if (!ofLabels.get(i).namesVertex) {
        dangling.add(labels.get(i));
      }
    }
  }

  /** Joins the ends of each tie, and reports the labels that name no vertex. */
  void applyTo(Colocation colocation) {
    for (Tie tie : ties) {
      // TensorFlow meets a tie at its later end.
      Vertex later = tie.first().id > tie.second().id ? tie.first() : tie.second();
      colocation.join(tie, later, later);
    }
    dangling.forEach(colocation.conflicts::dangling);
  }

  private Entry entry(Label label) {
    sketches.set(sketch(label.name()));
    return entries.computeIfAbsent(label.name(), unused -> new Entry());
  }

  /** Returns 16 bits made from the length and the two ends of a name. */
  private static int sketch(String name) {
    int length = name.length();
    return length == 0
        ? 0
        : ((length * 61 + name.charAt(0)) * 61 + name.charAt(length - 1)) & 0xFFFF;
  }

  private void visit(Vertex vertex, Iterator<Entry> ofLabels) {
    for (int i = 0; i < vertex.labels.size(); i++) {
      Label label = vertex.labels.get(i);
      Entry entry = ofLabels.next();
      if (entry.first == null) {
        entry.first = vertex;
        entry.label = label;
      } else {
        ties.add(new Tie.SharedLabel(vertex, entry.first, label));
      }
    }
    Entry own = sketches.get(sketch(vertex.name)) ? entries.get(vertex.name) : null;
    if (own != null) {
      own.namesVertex = true;
      if (own.first == null) {
        own.first = vertex;
      } else if (own.label != null) {
        ties.add(new Tie.SharedLabel(own.first, vertex, own.label));
      }
    }
  }
}
