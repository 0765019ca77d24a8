package dev.settle.report.drawing;

import dev.settle.graph.Location;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.mlir.syntax.TextPositions;
import dev.settle.report.drawing.Drawing.Box;
import dev.settle.sharding.source.Source;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Takes the folders of a program's source files out of sentences, since a page gets passed on. */
public final class PrivateFolders {
  /** The longest come first, since one path may end in another. */
  private final List<String> paths;

  public PrivateFolders(OpGraph graph) {
    Set<String> files = new HashSet<>();
    TextPositions inText = TextPositions.of(graph);
    for (Op op : graph.ops()) {
      Source.of(op).position().map(Location.Position::file).ifPresent(files::add);
      op.location().position().map(Location.Position::file).ifPresent(files::add);
      inText.get(op).map(Location.Position::file).ifPresent(files::add);
    }
    paths =
        files.stream()
            .filter(file -> !file.equals(Box.withoutFolder(file)))
            .sorted(Comparator.comparing(String::length).reversed().thenComparing(String::valueOf))
            .toList();
  }

  public String removeFrom(String sentence) {
    String text = sentence;
    for (String path : paths) {
      if (text.contains(path)) {
        text = text.replace(path, Box.withoutFolder(path));
      }
    }
    return text;
  }
}
